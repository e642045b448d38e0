local CLOUDS <const> = 210
local POINTS <const> = 500

local function orientation(a, b, c)
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
end

local function hull(points)
  local n, start = #points, 1
  for i = 2, n do
    if points[i].x < points[start].x then start = i end
  end
  local outline, current = {}, start
  repeat
    outline[#outline + 1] = points[current]
    local following = current % n + 1
    for i = 1, n do
      if orientation(points[current], points[following], points[i]) < 0 then following = i end
    end
    current = following
  until current == start
  return outline
end

local function perimeter(outline)
  local total, a = 0.0, outline[#outline]
  for _, b in ipairs(outline) do
    total = total + math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2)
    a = b
  end
  return total
end

local seed, vertices, total = 1973, 0, 0.0
for _ = 1, CLOUDS do
  local points = {}
  for i = 1, POINTS do
    seed = seed * 48271 % 2147483647
    local x = seed / 2147483647
    seed = seed * 48271 % 2147483647
    points[i] = {x = x, y = seed / 2147483647}
  end
  local outline = hull(points)
  vertices = vertices + #outline
  total = total + perimeter(outline)
end
print(string.format("%d %.4f", vertices, total / CLOUDS))
