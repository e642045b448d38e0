local TRIALS <const> = 12
local ORDER <const> = 8

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function minor(m, n, column)
  local part = {}
  for i = 2, n do
    part[i - 1] = {}
    for j = 1, n do
      if j < column then
        part[i - 1][j] = m[i][j]
      elseif j > column then
        part[i - 1][j - 1] = m[i][j]
      end
    end
  end
  return part
end

local function determinant(m, n)
  if n == 1 then return m[1][1] end
  local total, sign = 0, 1
  for j = 1, n do
    total = total + sign * m[1][j] * determinant(minor(m, n, j), n - 1)
    sign = -sign
  end
  return total
end

local a, total = {}, 0
for i = 1, ORDER do a[i] = {} end
for _ = 1, TRIALS do
  for i = 1, ORDER do
    for j = 1, ORDER do a[i][j] = draw(19) - 10 end
  end
  total = total + determinant(a, ORDER)
end
print(total)
