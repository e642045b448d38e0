local N <const> = 4800

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local price, gain, cut = {}, { [0] = 0 }, {}
for i = 1, N do price[i] = 10 * i + draw(i) - 20 end
for j = 1, N do
  local best = price[j]
  cut[j] = j
  for i = 1, j - 1 do
    local trial = price[i] + gain[j - i]
    if trial > best then
      best = trial
      cut[j] = i
    end
  end
  gain[j] = best
end
local pieces, rest = 0, N
while rest > 0 do
  rest = rest - cut[rest]
  pieces = pieces + 1
end
print(gain[N] .. " " .. pieces)
