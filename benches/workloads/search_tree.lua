local function insert(a, x)
  if a == nil then return {value = x, left = nil, right = nil} end
  if x < a.value then
    a.left = insert(a.left, x)
  elseif x > a.value then
    a.right = insert(a.right, x)
  end
  return a
end

local function contains(a, x)
  while a ~= nil do
    if x == a.value then
      return true
    elseif x < a.value then
      a = a.left
    else
      a = a.right
    end
  end
  return false
end

local function height(a)
  if a == nil then return 0 end
  return 1 + math.max(height(a.left), height(a.right))
end

local tree, seed, found = nil, 1, 0
for _ = 1, 60000 do
  seed = seed * 16807 % 2147483647
  tree = insert(tree, seed % 100000)
end
for _ = 1, 100000 do
  seed = seed * 16807 % 2147483647
  if contains(tree, seed % 100000) then found = found + 1 end
end
print(found .. " " .. height(tree))
