local FORMULAS <const> = 80000
local OPENING <const> = "([{"
local CLOSING <const> = ")]}"

local seed = 1957

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function push(stack, sign)
  return { sign = sign, below = stack }
end

local function pop(stack)
  return stack.below
end

local function is_balanced(formula)
  local stack, correct, i = nil, true, 1
  while correct and i <= #formula do
    local c = formula:sub(i, i)
    if OPENING:find(c, 1, true) then
      local k = OPENING:find(c, 1, true)
      stack = push(stack, CLOSING:sub(k, k))
    elseif CLOSING:find(c, 1, true) then
      if stack ~= nil and stack.sign == c then stack = pop(stack) else correct = false end
    end
    i = i + 1
  end
  while stack ~= nil do
    correct = false
    stack = pop(stack)
  end
  return correct
end

-- About one closing bracket in twenty is forgotten.
local function invent(depth)
  if depth == 0 then return "x" end
  local k = draw(3)
  local formula = OPENING:sub(k, k) .. invent(depth - 1) .. "+" .. invent(draw(depth) - 1)
  if draw(20) > 1 then formula = formula .. CLOSING:sub(k, k) end
  return formula
end

local balanced, characters = 0, 0
local formula
for _ = 1, FORMULAS do
  formula = invent(4)
  characters = characters + #formula
  if is_balanced(formula) then balanced = balanced + 1 end
end
print(balanced .. " " .. characters)
print(formula)
