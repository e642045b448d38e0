local function multiply(digits, factor)
  local carry = 0
  for i = 1, #digits do
    local product = digits[i] * factor + carry
    digits[i] = product % 10
    carry = product // 10
  end
  while carry > 0 do
    digits[#digits + 1] = carry % 10
    carry = carry // 10
  end
end

local digits, total = {1}, 0
for n = 2, 1750 do multiply(digits, n) end
for _, digit in ipairs(digits) do total = total + digit end
print(#digits .. " " .. total)
