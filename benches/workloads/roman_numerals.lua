local NUMBERS <const> = 120000
local VALUES <const> = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
local SYMBOLS <const> = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"}

local function to_roman(n)
  local roman = ""
  for i = 1, #VALUES do
    while n >= VALUES[i] do
      roman = roman .. SYMBOLS[i]
      n = n - VALUES[i]
    end
  end
  return roman
end

local function value_of(letter)
  if letter == "I" then return 1
  elseif letter == "V" then return 5
  elseif letter == "X" then return 10
  elseif letter == "L" then return 50
  elseif letter == "C" then return 100
  elseif letter == "D" then return 500
  else return 1000 end
end

local function to_decimal(roman)
  local n, previous = 0, 0
  for i = #roman, 1, -1 do
    local value = value_of(roman:sub(i, i))
    if value < previous then n = n - value else n = n + value end
    previous = value
  end
  return n
end

local seed, right, letters, longest = 753, 0, 0, ""
for _ = 1, NUMBERS do
  seed = seed * 48271 % 2147483647
  local n = seed % 3999 + 1
  local roman = to_roman(n)
  letters = letters + #roman
  if #roman > #longest then longest = roman end
  if to_decimal(roman) == n then right = right + 1 end
end
print(right .. " " .. letters)
print(longest)
