local PASSES <const> = 80
local N <const> = 120

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function blur(source)
  local blurred = {}
  for i = 1, N do blurred[i] = table.move(source[i], 1, N, 1, {}) end
  for i = 2, N - 1 do
    for j = 2, N - 1 do
      local total = 0
      for k = i - 1, i + 1 do
        for m = j - 1, j + 1 do total = total + source[k][m] end
      end
      blurred[i][j] = (total + 4) // 9
    end
  end
  return blurred
end

local photo = {}
for i = 1, N do
  photo[i] = {}
  for j = 1, N do photo[i][j] = draw(256) - 1 end
end
for _ = 1, PASSES do photo = blur(photo) end
local total = 0
for i = 1, N do
  for j = 1, N do total = total + photo[i][j] end
end
print(total .. " " .. photo[10][20])
