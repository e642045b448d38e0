local function zeros(n)
  local m = {}
  for i = 1, n do
    m[i] = {}
    for j = 1, n do m[i][j] = 0 end
  end
  return m
end

local function shortest_paths(d, n)
  for k = 1, n do
    for i = 1, n do
      for j = 1, n do
        if d[i][k] + d[k][j] < d[i][j] then d[i][j] = d[i][k] + d[k][j] end
      end
    end
  end
  return d
end

local function product(a, b, n)
  local c = zeros(n)
  for i = 1, n do
    for j = 1, n do
      for k = 1, n do c[i][j] = c[i][j] + a[i][k] * b[k][j] end
    end
  end
  return c
end

local n = 130
local weights, seed = zeros(n), 1
for i = 1, n do
  for j = 1, n do
    if i ~= j then
      seed = seed * 16807 % 2147483647
      weights[i][j] = seed % 1000 + 1
    end
  end
end
local distances, total = shortest_paths(weights, n), 0
for _, row in ipairs(product(distances, distances, n)) do
  for _, x in ipairs(row) do total = (total * 31 + x) % 1000003 end
end
print(total)
