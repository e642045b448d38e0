local MAX_ORDER <const> = 281

-- The Siamese method moves up and right, or down when that cell is taken.
local function build(n)
  local square = {}
  for i = 1, n do
    local row = {}
    for j = 1, n do row[j] = 0 end
    square[i] = row
  end
  local i, j = 1, n // 2 + 1
  for k = 1, n * n do
    square[i][j] = k
    local row = i - 1
    if row < 1 then row = n end
    local column = j + 1
    if column > n then column = 1 end
    if square[row][column] == 0 then
      i = row
      j = column
    else
      i = i + 1
    end
  end
  return square
end

local function is_magic(square, n)
  local expected = n * (n * n + 1) // 2
  local diagonal, antidiagonal = 0, 0
  for i = 1, n do
    local row_sum, column_sum = 0, 0
    for j = 1, n do
      row_sum = row_sum + square[i][j]
      column_sum = column_sum + square[j][i]
    end
    if row_sum ~= expected or column_sum ~= expected then return false end
    diagonal = diagonal + square[i][i]
    antidiagonal = antidiagonal + square[i][n + 1 - i]
  end
  return diagonal == expected and antidiagonal == expected
end

local magic, corners = 0, 0
for n = 3, MAX_ORDER, 2 do
  local square = build(n)
  if is_magic(square, n) then magic = magic + 1 end
  corners = corners + square[1][1] + square[n][1]
end
print(magic .. " " .. corners)
