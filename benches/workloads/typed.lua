local N <const> = 200

local function gcd(a, b)
  while b ~= 0 do
    local remainder = a % b
    a = b
    b = remainder
  end
  return a
end

local function mean(t)
  local total = 0
  for i = 1, N do total = total + t[i] end
  return total / N
end

local function count_above(t, threshold)
  local count = 0
  for i = 1, N do
    if t[i] > threshold then count = count + 1 end
  end
  return count
end

local divisors, seed, total = {}, 1, 0
for _ = 1, 3500 do
  for i = 1, N do
    seed = seed * 16807 % 2147483647
    divisors[i] = gcd(seed % 1000, i)
  end
  local threshold = mean(divisors)
  total = total + count_above(divisors, threshold)
end
print(total)
