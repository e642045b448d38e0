local TRIALS <const> = 2200
local N <const> = 1000
local BLUE <const> = 1
local WHITE <const> = 2

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function arrange(t, swaps)
  local b, i, r = 1, 1, N
  while i <= r do
    if t[i] == BLUE then
      t[b], t[i] = t[i], t[b]
      swaps = swaps + 1
      b = b + 1
      i = i + 1
    elseif t[i] == WHITE then
      i = i + 1
    else
      t[r], t[i] = t[i], t[r]
      swaps = swaps + 1
      r = r - 1
    end
  end
  return swaps
end

local function is_arranged(t)
  for i = 2, N do
    if t[i - 1] > t[i] then return false end
  end
  return true
end

local balls, swaps, passed = {}, 0, 0
for _ = 1, TRIALS do
  for i = 1, N do balls[i] = draw(3) end
  swaps = arrange(balls, swaps)
  if is_arranged(balls) then passed = passed + 1 end
end
print(passed .. " " .. swaps)
