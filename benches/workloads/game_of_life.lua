local HEIGHT <const> = 40
local WIDTH <const> = 60

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function neighbours(g, row, column)
  local alive = 0
  for i = row - 1, row + 1 do
    for j = column - 1, column + 1 do
      if i >= 1 and i <= HEIGHT and j >= 1 and j <= WIDTH then
        if g[i][j] and (i ~= row or j ~= column) then alive = alive + 1 end
      end
    end
  end
  return alive
end

local function evolve(g)
  local following = {}
  for i = 1, HEIGHT do
    following[i] = {}
    for j = 1, WIDTH do
      local n = neighbours(g, i, j)
      following[i][j] = n == 3 or (n == 2 and g[i][j])
    end
  end
  return following
end

local world, seed = {}, 2024
for i = 1, HEIGHT do
  world[i] = {}
  for j = 1, WIDTH do
    seed = draw(seed)
    world[i][j] = seed % 3 == 0
  end
end
for _ = 1, 110 do world = evolve(world) end
local total = 0
for i = 1, HEIGHT do
  for j = 1, WIDTH do
    if world[i][j] then total = total + i * WIDTH + j end
  end
end
print(total)
