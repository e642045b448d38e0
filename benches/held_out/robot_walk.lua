local WALKS <const> = 2000
local DURATION <const> = 1000

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function visited_cells()
  local visits, x, y, distinct = {}, 0, 0, 0
  for _ = 1, DURATION do
    local way = draw(4)
    if way == 1 then
      x = x + 1
    elseif way == 2 then
      x = x - 1
    elseif way == 3 then
      y = y + 1
    else
      y = y - 1
    end
    -- Lua has no pair keys, so a text stands for the pair.
    local place = x .. "," .. y
    if visits[place] then
      visits[place] = visits[place] + 1
    else
      visits[place] = 1
      distinct = distinct + 1
    end
  end
  return distinct
end

local total, record = 0, 0
for _ = 1, WALKS do
  local count = visited_cells()
  total = total + count
  record = math.max(record, count)
end
print(total .. " " .. record)
