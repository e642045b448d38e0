local LIMIT <const> = 170000

local function is_prime(n)
  if n < 2 then return false end
  if n % 2 == 0 then return n == 2 end
  local d = 3
  while d * d <= n do
    if n % d == 0 then return false end
    d = d + 2
  end
  return true
end

-- The result is the smallest odd prime p such that n - p is also prime.
local function smallest_term(n)
  local p = 3
  while not (is_prime(p) and is_prime(n - p)) do p = p + 2 end
  return p
end

local total, record, record_number = 0, 0, 0
for n = 6, LIMIT, 2 do
  local p = smallest_term(n)
  total = total + p
  if p > record then
    record = p
    record_number = n
  end
end
print(total)
print(record_number .. " = " .. record .. " + " .. record_number - record)
