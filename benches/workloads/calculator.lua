local M <const> = 10007

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function invent(depth, seed)
  seed = draw(seed)
  if depth == 0 then return tostring(seed % 10), seed end
  local signs, k = "+-*", seed % 3 + 1
  local sign = signs:sub(k, k)
  local left, right
  left, seed = invent(depth - 1, seed)
  right, seed = invent(depth - 1, seed)
  if seed % 2 == 0 then return "(" .. left .. sign .. right .. ")", seed end
  return left .. sign .. right, seed
end

local function priority(sign)
  if sign == "*" then
    return 2
  elseif sign == "+" or sign == "-" then
    return 1
  else
    return 0
  end
end

local function to_postfix(expression)
  local postfix, stack = "", {}
  for i = 1, #expression do
    local c = expression:sub(i, i)
    if c >= "0" and c <= "9" then
      postfix = postfix .. c
    elseif c == "(" then
      stack[#stack + 1] = c
    elseif c == ")" then
      while stack[#stack] ~= "(" do postfix = postfix .. table.remove(stack) end
      table.remove(stack)
    else
      while #stack > 0 and priority(stack[#stack]) >= priority(c) do
        postfix = postfix .. table.remove(stack)
      end
      stack[#stack + 1] = c
    end
  end
  while #stack > 0 do postfix = postfix .. table.remove(stack) end
  return postfix
end

local function evaluate(postfix)
  local stack = {}
  for i = 1, #postfix do
    local c = postfix:sub(i, i)
    if c >= "0" and c <= "9" then
      stack[#stack + 1] = c:byte() - string.byte("0")
    else
      local b = table.remove(stack)
      local a = table.remove(stack)
      if c == "+" then
        stack[#stack + 1] = (a + b) % M
      elseif c == "-" then
        stack[#stack + 1] = (a - b) % M
      elseif c == "*" then
        stack[#stack + 1] = (a * b) % M
      end
    end
  end
  return table.remove(stack)
end

local seed, total = 5, 0
for _ = 1, 14000 do
  local expression
  expression, seed = invent(4, seed)
  total = total + evaluate(to_postfix(expression))
end
print(total)
