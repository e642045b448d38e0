local TRIALS <const> = 19000

local function belongs(x, s)
  while s ~= nil and s.element ~= x do
    s = s.next
  end
  return s ~= nil
end

local function prepend(s, x)
  return { element = x, next = s }
end

local function fill(s, seed)
  for _ = 1, 20 do
    seed = seed * 16807 % 2147483647
    local x = seed % 40
    if not belongs(x, s) then
      s = prepend(s, x)
    end
  end
  return s, seed
end

local function intersection(a, b)
  local r = nil
  while a ~= nil do
    if belongs(a.element, b) then
      r = prepend(r, a.element)
    end
    a = a.next
  end
  return r
end

local function union(a, b)
  local r, p = nil, a
  while p ~= nil do
    r = prepend(r, p.element)
    p = p.next
  end
  p = b
  while p ~= nil do
    if not belongs(p.element, a) then
      r = prepend(r, p.element)
    end
    p = p.next
  end
  return r
end

local function cardinal(s)
  if s == nil then
    return 0
  end
  return 1 + cardinal(s.next)
end

local function clear(s)
  while s ~= nil do
    s = s.next
  end
  return s
end

local a, b = nil, nil
local seed, total_shared, total_joined = 8, 0, 0
for _ = 1, TRIALS do
  a, seed = fill(a, seed)
  b, seed = fill(b, seed)
  local shared = intersection(a, b)
  local joined = union(a, b)
  total_shared = total_shared + cardinal(shared)
  total_joined = total_joined + cardinal(joined)
  a = clear(a)
  b = clear(b)
  shared = clear(shared)
  joined = clear(joined)
end
print(total_shared .. " " .. total_joined)
