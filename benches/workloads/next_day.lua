local N <const> = 950000

local function is_leap(year)
  return (year % 4 == 0 and year % 100 ~= 0) or year % 400 == 0
end

local function days_in_month(m, year)
  local lengths = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }
  if m == 2 and is_leap(year) then
    lengths[2] = 29
  end
  return lengths[m]
end

local function increment(x, limit)
  if x == limit then
    return 1, true
  end
  return x + 1, false
end

local function next_day(weekday, d, m, year)
  local carry
  weekday, carry = increment(weekday, 7)
  d, carry = increment(d, days_in_month(m, year))
  if carry then
    m, carry = increment(m, 12)
    if carry then
      year = year + 1
    end
  end
  return weekday, d, m, year
end

local weekday, d, m, year = 1, 1, 1, 1900
local count = 0
for _ = 1, N do
  weekday, d, m, year = next_day(weekday, d, m, year)
  if weekday == 5 and d == 13 then
    count = count + 1
  end
end
print(d .. " " .. m .. " " .. year .. " " .. count)
