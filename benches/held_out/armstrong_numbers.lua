local LIMIT <const> = 700000

local function digit_count(n)
  local count = 1
  while n >= 10 do
    n = n // 10
    count = count + 1
  end
  return count
end

local function is_armstrong(n)
  local p = digit_count(n)
  local total, rest = 0, n
  while rest > 0 do
    total = total + (rest % 10) ^ p
    rest = rest // 10
  end
  return total == n
end

local found, total = 0, 0
for n = 1, LIMIT do
  if is_armstrong(n) then
    found = found + 1
    total = total + n
  end
end
print(found .. " " .. total)
