local HEIGHT <const> = 4
local WIDTH <const> = 5
local DR <const> = {-2, -2, -1, -1, 1, 1, 2, 2}
local DC <const> = {-1, 1, -2, 2, -2, 2, -1, 1}

local visited, tours, calls = {}, 0, 0

local function explore(row, column, rank)
  calls = calls + 1
  if rank == HEIGHT * WIDTH then
    tours = tours + 1
  else
    visited[row][column] = true
    for k = 1, 8 do
      local i, j = row + DR[k], column + DC[k]
      if i >= 1 and i <= HEIGHT and j >= 1 and j <= WIDTH and not visited[i][j] then
        explore(i, j, rank + 1)
      end
    end
    visited[row][column] = false
  end
end

for i = 1, HEIGHT do
  visited[i] = {}
  for j = 1, WIDTH do visited[i][j] = false end
end
for i = 1, HEIGHT do
  for j = 1, WIDTH do explore(i, j, 1) end
end
print(tours .. " " .. calls)
