local n, area, sqrt = 3000000, 0.0, math.sqrt
local width = 1 / n
for i = 1, n do
  local x = (i - 0.5) * width
  if x < 1.0 then area = area + sqrt(1.0 - x * x) * width end
end
print(math.floor(area * 4000000))
