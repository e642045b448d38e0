local MAPS <const> = 70
local SIDE <const> = 100
local DIRECTIONS <const> = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

local function sink(land, row, column)
  local stack, area = {{row, column}}, 0
  land[row][column] = false
  while #stack > 0 do
    local place = table.remove(stack)
    area = area + 1
    for _, direction in ipairs(DIRECTIONS) do
      local i, j = place[1] + direction[1], place[2] + direction[2]
      if i >= 1 and i <= SIDE and j >= 1 and j <= SIDE and land[i][j] then
        land[i][j] = false
        stack[#stack + 1] = {i, j}
      end
    end
  end
  return area
end

local land, seed, islands, largest = {}, 1492, 0, 0
for i = 1, SIDE do land[i] = {} end
for _ = 1, MAPS do
  for i = 1, SIDE do
    for j = 1, SIDE do
      seed = seed * 48271 % 2147483647
      land[i][j] = seed % 100 < 55
    end
  end
  for i = 1, SIDE do
    for j = 1, SIDE do
      if land[i][j] then
        islands = islands + 1
        largest = math.max(largest, sink(land, i, j))
      end
    end
  end
end
print(islands .. " " .. largest)
