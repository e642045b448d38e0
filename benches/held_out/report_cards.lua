local CLASSES <const> = 4200
local PUPILS <const> = 30
local WEIGHTS <const> = {4, 3, 3, 2, 2, 1}

local function weighted_average(marks)
  local total, weight = 0.0, 0
  for k = 1, #marks do
    total = total + marks[k] * WEIGHTS[k]
    weight = weight + WEIGHTS[k]
  end
  return total / weight
end

local function deviation(pupils)
  local total = 0.0
  for _, pupil in ipairs(pupils) do total = total + pupil.average end
  local centre = total / PUPILS
  local squares = 0.0
  for _, pupil in ipairs(pupils) do squares = squares + (pupil.average - centre) ^ 2 end
  return math.sqrt(squares / PUPILS)
end

local seed, praised, deviations = 20, 0, 0.0
for _ = 1, CLASSES do
  local pupils = {}
  for i = 1, PUPILS do
    local marks = {}
    for k = 1, #WEIGHTS do
      seed = seed * 48271 % 2147483647
      marks[k] = 4 + (seed % 33) / 2
    end
    pupils[i] = {marks = marks, average = weighted_average(marks), rank = 1}
  end
  for i = 1, PUPILS do
    for j = 1, PUPILS do
      if pupils[j].average > pupils[i].average then pupils[i].rank = pupils[i].rank + 1 end
    end
    if pupils[i].rank <= 3 and pupils[i].average >= 15 then praised = praised + 1 end
  end
  deviations = deviations + deviation(pupils)
end
print(string.format("%d %.4f", praised, deviations / CLASSES))
