local N <const> = 10

local function is_free(columns, row, column)
  for i = 1, row - 1 do
    if columns[i] == column or math.abs(columns[i] - column) == row - i then return false end
  end
  return true
end

local function place(columns, row, width)
  if row > width then return 1 end
  local solutions = 0
  for column = 1, width do
    if is_free(columns, row, column) then
      columns[row] = column
      solutions = solutions + place(columns, row + 1, width)
      columns[row] = 0
    end
  end
  return solutions
end

local total = 0
for _ = 1, 2 do
  for width = 1, N do
    local columns = {}
    for i = 1, width do columns[i] = 0 end
    total = total + place(columns, 1, width)
  end
end
print(total)
