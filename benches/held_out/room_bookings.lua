local DAYS <const> = 1600
local REQUESTS <const> = 150

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function conflict(a, b)
  return a.room == b.room and a.start < b.stop and b.start < a.stop
end

local function book(schedule, request)
  for i = 1, #schedule do
    if conflict(schedule[i], request) then return false end
  end
  schedule[#schedule + 1] = request
  return true
end

local refused, minutes = 0, 0
for _ = 1, DAYS do
  local schedule = {}
  for _ = 1, REQUESTS do
    local time = 465 + 15 * draw(40)
    local request = { room = draw(20), start = time, stop = time + 30 * draw(4) }
    if book(schedule, request) then
      minutes = minutes + request.stop - request.start
    else
      refused = refused + 1
    end
  end
end
print(refused .. " " .. minutes)
