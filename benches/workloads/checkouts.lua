local CHECKOUTS <const> = 5
local CUSTOMERS <const> = 190000

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function least_busy(checkouts)
  local choice = 1
  for k = 2, CHECKOUTS do
    if #checkouts[k].waiting < #checkouts[choice].waiting then choice = k end
  end
  return choice
end

local checkouts = {}
for k = 1, CHECKOUTS do checkouts[k] = {waiting = {}, remaining = 0, served = 0} end
local seed, clock, gone, total = 314, 0, 0, 0
repeat
  clock = clock + 1
  seed = draw(seed)
  if seed % 100 < 70 then
    seed = draw(seed)
    local kind = seed % 10
    local items
    if kind <= 4 then
      items = 2
    elseif kind <= 7 then
      items = 6
    elseif kind == 8 then
      items = 10
    else
      items = 20
    end
    local k = least_busy(checkouts)
    table.insert(checkouts[k].waiting, {arrival = clock, items = items})
  end
  for k = 1, CHECKOUTS do
    if checkouts[k].remaining > 0 then
      checkouts[k].remaining = checkouts[k].remaining - 1
    elseif #checkouts[k].waiting > 0 then
      local customer = table.remove(checkouts[k].waiting, 1)
      checkouts[k].remaining = customer.items
      checkouts[k].served = checkouts[k].served + 1
      total = total + clock - customer.arrival
      gone = gone + 1
    end
  end
until gone >= CUSTOMERS
print(clock .. " " .. total .. " " .. checkouts[1].served)
