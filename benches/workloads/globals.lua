local t, log = {}, {}
local seed, swaps = 3, 0

local function draw()
  seed = seed * 48271 % 2147483647
  return seed % 1000
end

local function swap(i, j)
  local x = t[i]
  t[i] = t[j]
  t[j] = x
  swaps = swaps + 1
  log[#log + 1] = "x"
end

local function sort()
  for i = 1, #t - 1 do
    for j = 1, #t - i do
      if t[j] > t[j + 1] then
        swap(j, j + 1)
      end
    end
  end
end

local total = 0
for _ = 1, 700 do
  t, log = {}, {}
  for _ = 1, 100 do
    t[#t + 1] = draw()
  end
  sort()
  total = total + #log + t[50]
end
print(swaps .. " " .. total)
