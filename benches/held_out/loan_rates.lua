local LOANS <const> = 3600
local PRECISION <const> = 0.000000001

local function balance_due(capital, payment, rate, months)
  local balance = capital
  for _ = 1, months do
    local interest = balance * rate / 12
    balance = balance + interest - payment
  end
  return balance
end

-- Bisection finds the yearly rate at which the last payment clears the debt.
local function find_rate(capital, payment, months)
  local low, high = 0.0, 0.5
  while high - low > PRECISION do
    local middle = (low + high) / 2
    if balance_due(capital, payment, middle, months) > 0 then high = middle else low = middle end
  end
  return (low + high) / 2
end

local seed, total, dearest = 1789, 0.0, 0.0
for _ = 1, LOANS do
  seed = seed * 48271 % 2147483647
  local capital = 20000.0 + seed % 200000
  seed = seed * 48271 % 2147483647
  local months = 12 * (5 + seed % 16)
  seed = seed * 48271 % 2147483647
  local payment = capital * (1.05 + (seed % 40) / 100) / months
  local rate = find_rate(capital, payment, months)
  total = total + rate
  dearest = math.max(dearest, rate)
end
print(string.format("%.4f %.4f", 100 * total / LOANS, 100 * dearest))
