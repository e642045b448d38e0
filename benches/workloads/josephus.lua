local LARGEST <const> = 1900

-- The result is the last player, whose neighbour is the first.
local function form_circle(n)
  local first = {number = 1, neighbour = nil}
  local last = first
  for i = 2, n do
    local p = {number = i, neighbour = nil}
    last.neighbour = p
    last = p
  end
  last.neighbour = first
  return last
end

local function survivor(n, k)
  local p = form_circle(n)
  while p.neighbour ~= p do
    for _ = 1, k - 1 do p = p.neighbour end
    local out = p.neighbour
    p.neighbour = out.neighbour
  end
  return p.number
end

local total = 0
for n = 1, LARGEST do total = total + survivor(n, 2 + n % 9) end
print(survivor(41, 3) .. " " .. total)
