local YEARS <const> = 3000
local DAYS <const> = 365

local function warmest_week(readings)
  local best_day, best_total = 1, 0
  for day = 1, DAYS - 6 do
    local total = 0
    for k = day, day + 6 do total = total + readings[k] end
    if day == 1 or total > best_total then
      best_day = day
      best_total = total
    end
  end
  return best_day
end

local function longest_frost(readings)
  local longest, streak = 0, 0
  for day = 1, DAYS do
    if readings[day] < 0 then
      streak = streak + 1
      longest = math.max(longest, streak)
    else
      streak = 0
    end
  end
  return longest
end

local readings, seed, days, frost = {}, 1956, 0, 0
for _ = 1, YEARS do
  for day = 1, DAYS do
    seed = seed * 48271 % 2147483647
    readings[day] = 20 - math.abs(day - 200) // 7 + seed % 11
  end
  days = days + warmest_week(readings)
  frost = frost + longest_frost(readings)
end
print(days .. " " .. frost)
