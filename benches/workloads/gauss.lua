local N <const> = 40

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function triangulate(a, b)
  for k = 1, N - 1 do
    local pivot = k
    for i = k + 1, N do
      if math.abs(a[i][k]) > math.abs(a[pivot][k]) then pivot = i end
    end
    a[k], a[pivot] = a[pivot], a[k]
    b[k], b[pivot] = b[pivot], b[k]
    for i = k + 1, N do
      local factor = a[i][k] / a[k][k]
      for j = k, N do a[i][j] = a[i][j] - factor * a[k][j] end
      b[i] = b[i] - factor * b[k]
    end
  end
end

local function substitute(a, b)
  local x = {}
  for i = 1, N do x[i] = 0.0 end
  for i = N, 1, -1 do
    local rest = b[i]
    for j = i + 1, N do rest = rest - a[i][j] * x[j] end
    x[i] = rest / a[i][i]
  end
  return x
end

local a, b, seed, total = {}, {}, 1789, 0
for i = 1, N do a[i] = {} end
for _ = 1, 170 do
  for i = 1, N do
    for j = 1, N do
      seed = draw(seed)
      a[i][j] = seed / 2147483647 - 0.5
    end
    seed = draw(seed)
    b[i] = seed / 2147483647
  end
  triangulate(a, b)
  local x, norm = substitute(a, b), 0.0
  for i = 1, N do norm = norm + x[i] * x[i] end
  total = total + math.floor(1000 * math.sqrt(norm))
end
print(total)
