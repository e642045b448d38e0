local SPEEDS <const> = 28
local GRAVITY <const> = 9.81
local DRAG <const> = 0.004
local DT <const> = 0.01

local function reach(speed, angle)
  local x, y = 0.0, 0.0
  local vx, vy = speed * math.cos(angle), speed * math.sin(angle)
  while y >= 0 do
    local v = math.sqrt(vx * vx + vy * vy)
    vx = vx - DRAG * v * vx * DT
    vy = vy - (GRAVITY + DRAG * v * vy) * DT
    x = x + vx * DT
    y = y + vy * DT
  end
  return x
end

local total, angle_sum = 0.0, 0
for k = 1, SPEEDS do
  local speed, record, best_angle = 30 + 2.5 * k, 0.0, 0
  for degrees = 1, 89 do
    local distance = reach(speed, degrees * math.pi / 180)
    if distance > record then
      record = distance
      best_angle = degrees
    end
  end
  total = total + record
  angle_sum = angle_sum + best_angle
end
print(string.format("%.3f", total / SPEEDS))
print(angle_sum)
