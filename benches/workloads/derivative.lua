local FORMULAS <const> = 600

local function formula(symbol, number, left, right)
  return {symbol = symbol, number = number, left = left, right = right}
end

local function leaf(n)
  return formula("n", n, nil, nil)
end

local function invent(height, seed)
  seed = seed * 48271 % 2147483647
  local draw = seed % 6
  if height == 0 then
    if draw < 3 then return formula("x", 0, nil, nil), seed end
    return leaf(draw), seed
  end
  local left, right
  left, seed = invent(height - 1, seed)
  right, seed = invent(height - 1, seed)
  if draw < 4 then return formula("+", 0, left, right), seed end
  return formula("*", 0, left, right), seed
end

local function derive(f)
  local symbol = f.symbol
  if symbol == "n" then
    return leaf(0)
  elseif symbol == "x" then
    return leaf(1)
  elseif symbol == "+" then
    return formula("+", 0, derive(f.left), derive(f.right))
  else
    local first = formula("*", 0, derive(f.left), f.right)
    local second = formula("*", 0, f.left, derive(f.right))
    return formula("+", 0, first, second)
  end
end

local function evaluate(f, x)
  local symbol = f.symbol
  if symbol == "n" then
    return f.number
  elseif symbol == "x" then
    return x
  elseif symbol == "+" then
    return (evaluate(f.left, x) + evaluate(f.right, x)) % 10007
  else
    return evaluate(f.left, x) * evaluate(f.right, x) % 10007
  end
end

local seed, total = 1684, 0
for _ = 1, FORMULAS do
  local f
  f, seed = invent(7, seed)
  local derivative = derive(f)
  for x = 1, 5 do total = total + evaluate(derivative, x) end
end
print(total)
