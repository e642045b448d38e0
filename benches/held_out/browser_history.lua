local ACTIONS <const> = 1200000

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function push(stack, page)
  stack.top = { page = page, below = stack.top }
end

local function pop(stack)
  local p = stack.top
  stack.top = p.below
  return p.page
end

local back, forward, current, total = {}, {}, 1, 0
for _ = 1, ACTIONS do
  local choice = draw(10)
  if choice <= 3 then
    push(back, current)
    current = draw(1000)
    while forward.top ~= nil do pop(forward) end
  elseif choice <= 8 then
    if back.top ~= nil then
      push(forward, current)
      current = pop(back)
    end
  elseif forward.top ~= nil then
    push(back, current)
    current = pop(forward)
  end
  total = total + current
end
print(current .. " " .. total)
