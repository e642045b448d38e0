local function sequence(n, seed)
  local bases, result = "ACGT", ""
  for _ = 1, n do
    seed = seed * 16807 % 2147483647
    local k = seed % 4 + 1
    result = result .. bases:sub(k, k)
  end
  return result
end

local function distance(a, b)
  local n, p, d = #a, #b, {}
  for i = 1, n + 1 do
    d[i] = {}
    for j = 1, p + 1 do d[i][j] = 0 end
  end
  for i = 1, n do d[i + 1][1] = i end
  for j = 1, p do d[1][j + 1] = j end
  for i = 1, n do
    for j = 1, p do
      local cost = a:byte(i) == b:byte(j) and 0 or 1
      d[i + 1][j + 1] = math.min(d[i][j + 1] + 1, d[i + 1][j] + 1, d[i][j] + cost)
    end
  end
  return d[n + 1][p + 1]
end

print(distance(sequence(1000, 1), sequence(1000, 2026)))
