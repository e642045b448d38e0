local GRIDS <const> = 18

local function prepare(grid, seed, shift)
  for i = 1, 9 do
    for j = 1, 9 do
      seed = seed * 48271 % 2147483647
      if seed % 100 < 38 then
        grid[i][j] = (3 * i + (i - 1) // 3 + j + shift) % 9 + 1
      else
        grid[i][j] = 0
      end
    end
  end
  return seed
end

local function fits(grid, row, column, digit)
  for k = 1, 9 do
    if grid[row][k] == digit or grid[k][column] == digit then return false end
  end
  local top, left = row - (row - 1) % 3, column - (column - 1) % 3
  for i = top, top + 2 do
    for j = left, left + 2 do
      if grid[i][j] == digit then return false end
    end
  end
  return true
end

local function solve(grid, rank)
  if rank == 81 then return true end
  local row, column = rank // 9 + 1, rank % 9 + 1
  if grid[row][column] ~= 0 then return solve(grid, rank + 1) end
  for digit = 1, 9 do
    if fits(grid, row, column, digit) then
      grid[row][column] = digit
      if solve(grid, rank + 1) then return true end
      grid[row][column] = 0
    end
  end
  return false
end

local grid, seed, solved, check = {}, 2024, 0, 0
for i = 1, 9 do grid[i] = {} end
for number = 1, GRIDS do
  seed = prepare(grid, seed, number)
  if solve(grid, 0) then
    solved = solved + 1
    for i = 1, 9 do check = (check * 10 + grid[i][i]) % 1000003 end
  end
end
print(solved .. " " .. check)
