local N <const> = 110000

local function sift(t, parent, last)
  while 2 * parent <= last do
    local child = 2 * parent
    if child < last and t[child + 1] > t[child] then child = child + 1 end
    if t[parent] >= t[child] then return end
    t[parent], t[child] = t[child], t[parent]
    parent = child
  end
end

local function sort(t, n)
  for i = n // 2, 1, -1 do sift(t, i, n) end
  for i = n, 2, -1 do
    t[1], t[i] = t[i], t[1]
    sift(t, 1, i - 1)
  end
end

local values, seed, check = {}, 5, 0
for i = 1, N do
  seed = seed * 48271 % 2147483647
  values[i] = seed % 1000000
end
sort(values, N)
for i = 1, N do check = (check * 31 + values[i]) % 1000003 end
print(values[1] .. " " .. values[N] .. " " .. check)
