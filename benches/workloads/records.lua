local balls, seed = {}, 1
for i = 1, 1000 do
  seed = seed * 16807 % 2147483647
  balls[i] = {position = seed % 100 + 0.5, speed = seed % 37 - 18.25, bounces = 0}
end
for _ = 1, 3200 do
  for i = 1, #balls do
    balls[i].position = balls[i].position + balls[i].speed * 0.125
    if balls[i].position < 0.0 or balls[i].position > 100.0 then
      balls[i].speed = -balls[i].speed
      balls[i].bounces = balls[i].bounces + 1
    end
  end
end
local bounces, total = 0, 0.0
for _, ball in ipairs(balls) do
  bounces = bounces + ball.bounces
  total = total + ball.position
end
print(bounces .. " " .. math.floor(total))
