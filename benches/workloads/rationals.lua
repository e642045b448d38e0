local function draw(seed)
  return seed * 16807 % 2147483647
end

local function gcd(a, b)
  repeat
    local rest = a % b
    a = b
    b = rest
  until b == 0
  return a
end

local function reduce(n, d)
  local divisor = gcd(n, d)
  return {numerator = n // divisor, denominator = d // divisor}
end

local function add(p, q)
  return reduce(p.numerator * q.denominator + q.numerator * p.denominator,
    p.denominator * q.denominator)
end

local function multiply(p, q)
  return reduce(p.numerator * q.numerator, p.denominator * q.denominator)
end

local function horner(polynomial, x)
  local image = {numerator = 0, denominator = 1}
  for i = #polynomial, 1, -1 do image = add(multiply(image, x), polynomial[i]) end
  return image
end

local function split(p)
  return p.numerator // p.denominator,
    {numerator = p.numerator % p.denominator, denominator = p.denominator}
end

local seed, total = 42, 0
for _ = 1, 3400 do
  local polynomial = {}
  for i = 1, 6 do
    seed = draw(seed)
    polynomial[i] = reduce(seed % 19 + 1, seed % 10 + 1)
  end
  for k = 1, 12 do
    local units, rest = split(horner(polynomial, reduce(k, 7)))
    total = (total + units + rest.numerator) % 1000000007
  end
end
print(total)
