local N <const> = 240

local function zeros(n)
  local m = {}
  for i = 1, n do
    m[i] = {}
    for j = 1, n do m[i][j] = 0 end
  end
  return m
end

local function parenthesise(d, n)
  local cost, cut = zeros(n), zeros(n)
  for gap = 1, n - 1 do
    for i = 1, n - gap do
      local j, best = i + gap, math.huge
      for k = i, j - 1 do
        local trial = cost[i][k] + cost[k + 1][j] + d[i] * d[k + 1] * d[j + 1]
        if trial < best then
          best = trial
          cut[i][j] = k
        end
      end
      cost[i][j] = best
    end
  end
  return cost[1][n], cut
end

local function depth(cut, i, j)
  if i == j then return 0 end
  local k = cut[i][j]
  return 1 + math.max(depth(cut, i, k), depth(cut, k + 1, j))
end

local dimensions, seed = {}, 17
for i = 1, N + 1 do
  seed = seed * 48271 % 2147483647
  dimensions[i] = seed % 90 + 10
end
local products, cut = parenthesise(dimensions, N)
print(products .. " " .. depth(cut, 1, N))
