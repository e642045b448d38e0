local PRODUCTS <const> = 3200

-- A polynomial is a list of terms, from the highest degree to the lowest.
local function add_term(head, coefficient, degree)
  local previous, p = nil, head
  while p ~= nil and p.degree > degree do
    previous = p
    p = p.next
  end
  if p ~= nil and p.degree == degree then
    p.coefficient = p.coefficient + coefficient
    return head
  end
  local term = {coefficient = coefficient, degree = degree, next = p}
  if previous == nil then return term end
  previous.next = term
  return head
end

local function multiply(a, b)
  local product, p = nil, a
  while p ~= nil do
    local q = b
    while q ~= nil do
      product = add_term(product, p.coefficient * q.coefficient, p.degree + q.degree)
      q = q.next
    end
    p = p.next
  end
  return product
end

local function derivative_at_one(p)
  local total = 0
  while p ~= nil do
    total = total + p.coefficient * p.degree
    p = p.next
  end
  return total
end

local seed, total = 314, 0
for _ = 1, PRODUCTS do
  local a, b = nil, nil
  for _ = 1, 15 do
    seed = seed * 48271 % 2147483647
    a = add_term(a, seed % 9 + 1, seed % 40)
    seed = seed * 48271 % 2147483647
    b = add_term(b, seed % 9 + 1, seed % 40)
  end
  local product = multiply(a, b)
  total = total + derivative_at_one(product)
end
print(total)
