local SUMS <const> = 60000

local function to_binary(n)
  local bits = ""
  repeat
    if n % 2 == 0 then bits = "0" .. bits else bits = "1" .. bits end
    n = n // 2
  until n == 0
  return bits
end

local function add(a, b)
  while #a < #b do a = "0" .. a end
  while #b < #a do b = "0" .. b end
  local total, carry = "", 0
  for i = #a, 1, -1 do
    local column = carry
    if a:sub(i, i) == "1" then column = column + 1 end
    if b:sub(i, i) == "1" then column = column + 1 end
    total = (column % 2) .. total
    carry = column // 2
  end
  if carry == 1 then total = "1" .. total end
  return total
end

local seed, right, bit_count = 101, 0, 0
local total
for _ = 1, SUMS do
  seed = seed * 48271 % 2147483647
  local x = seed % 65536
  seed = seed * 48271 % 2147483647
  local y = seed % 65536
  total = add(to_binary(x), to_binary(y))
  bit_count = bit_count + #total
  if total == to_binary(x + y) then right = right + 1 end
end
print(right .. " " .. bit_count)
print(total)
