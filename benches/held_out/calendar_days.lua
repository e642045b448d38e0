local DAYS <const> = 3600000

local function is_leap(year)
  return (year % 4 == 0 and year % 100 ~= 0) or year % 400 == 0
end

local function days_in_month(month, year)
  if month == 4 or month == 6 or month == 9 or month == 11 then
    return 30
  elseif month == 2 then
    if is_leap(year) then return 29 end
    return 28
  else
    return 31
  end
end

local function advance(d)
  if d.day < days_in_month(d.month, d.year) then
    d.day = d.day + 1
  elseif d.month < 12 then
    d.day = 1
    d.month = d.month + 1
  else
    d.day = 1
    d.month = 1
    d.year = d.year + 1
  end
end

-- The first of January 1601 was a Monday.
local d = { day = 1, month = 1, year = 1601 }
local weekday, fridays_13, sunday_christmases = 1, 0, 0
for _ = 1, DAYS do
  advance(d)
  weekday = weekday % 7 + 1
  if weekday == 5 and d.day == 13 then
    fridays_13 = fridays_13 + 1
  elseif weekday == 7 and d.day == 25 and d.month == 12 then
    sunday_christmases = sunday_christmases + 1
  end
end
print(d.day .. "/" .. d.month .. "/" .. d.year .. " " .. fridays_13 .. " " .. sunday_christmases)
