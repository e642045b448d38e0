local LIMIT <const> = 35000

local function divisor_sum(n)
  local total, d = 1, 2
  while d * d < n do
    if n % d == 0 then total = total + d + n // d end
    d = d + 1
  end
  if d * d == n then total = total + d end
  return total
end

local perfect, abundant, couples, total = 0, 0, 0, 0
for n = 2, LIMIT do
  local s = divisor_sum(n)
  if s == n then
    perfect = perfect + 1
  elseif s > n then
    abundant = abundant + 1
    if divisor_sum(s) == n then
      couples = couples + 1
      total = total + n + s
    end
  end
end
print(perfect .. " " .. abundant)
print(couples .. " " .. total)
