local DRAWS <const> = 16
local TILES <const> = 6
local VALUES <const> = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 25, 50, 75, 100 }

-- Each step combines the running total with one tile that is still free.
local function solutions(tiles, taken, total, target)
  if total == target then return 1 end
  local count = 0
  for i = 1, TILES do
    if not taken[i] then
      taken[i] = true
      local x = tiles[i]
      count = count + solutions(tiles, taken, total + x, target)
      if total > x then count = count + solutions(tiles, taken, total - x, target) end
      if total > 0 and x > 1 then
        count = count + solutions(tiles, taken, total * x, target)
        if total % x == 0 then count = count + solutions(tiles, taken, total // x, target) end
      end
      taken[i] = false
    end
  end
  return count
end

local seed, tiles, taken = 1972, {}, {}
for i = 1, TILES do tiles[i], taken[i] = 0, false end
local solved, total = 0, 0
for _ = 1, DRAWS do
  for i = 1, TILES do
    seed = seed * 48271 % 2147483647
    tiles[i] = VALUES[seed % #VALUES + 1]
  end
  seed = seed * 48271 % 2147483647
  local count = solutions(tiles, taken, 0, 101 + seed % 899)
  if count > 0 then solved = solved + 1 end
  total = total + count
end
print(solved .. " " .. total)
