local N <const> = 150

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function distance(p, q)
  local dx, dy = p.x - q.x, p.y - q.y
  return math.sqrt(dx * dx + dy * dy)
end

local function tour(towns, start)
  local visited = {}
  for v = 1, N do visited[v] = false end
  visited[start] = true
  local current, length = start, 0.0
  for _ = 2, N do
    local nearest, minimum = 0, math.huge
    for v = 1, N do
      if not visited[v] then
        local d = distance(towns[current], towns[v])
        if d < minimum then
          minimum = d
          nearest = v
        end
      end
    end
    visited[nearest] = true
    length = length + minimum
    current = nearest
  end
  return length + distance(towns[current], towns[start])
end

local towns, seed = {}, 1515
for v = 1, N do
  seed = draw(seed)
  local x = seed / 2147483.647
  seed = draw(seed)
  towns[v] = {x = x, y = seed / 2147483.647}
end
local total = 0
for start = 1, 150 do total = total + math.floor(tour(towns, start)) end
print(total)
