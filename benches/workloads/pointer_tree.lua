local N <const> = 110000

local function insert(a, x)
  if a == nil then
    return { key = x, left = nil, right = nil }
  end
  if x < a.key then
    a.left = insert(a.left, x)
  elseif x > a.key then
    a.right = insert(a.right, x)
  end
  return a
end

local function extract_max(a)
  if a.right == nil then
    return a.left, a.key
  end
  local m
  a.right, m = extract_max(a.right)
  return a, m
end

local function remove(a, x)
  if a ~= nil then
    if x < a.key then
      a.left = remove(a.left, x)
    elseif x > a.key then
      a.right = remove(a.right, x)
    elseif a.left == nil then
      return a.right
    else
      a.left, a.key = extract_max(a.left)
    end
  end
  return a
end

local function height(a)
  if a == nil then
    return 0
  end
  return 1 + math.max(height(a.left), height(a.right))
end

local function count(a)
  if a == nil then
    return 0
  end
  return 1 + count(a.left) + count(a.right)
end

local root, g = nil, 17
for _ = 1, N do
  g = g * 48271 % 2147483647
  root = insert(root, g % 20000)
  g = g * 48271 % 2147483647
  root = remove(root, g % 20000)
end
print(count(root) .. " " .. height(root))
