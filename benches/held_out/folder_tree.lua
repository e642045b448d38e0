local DISKS <const> = 750

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function create(levels)
  local d = { weight = draw(500), child = nil, sibling = nil }
  if levels > 0 then
    for _ = 1, draw(5) do
      local child = create(levels - 1)
      child.sibling = d.child
      d.child = child
    end
  end
  return d
end

local function weigh(d)
  local total, p = d.weight, d.child
  while p ~= nil do
    total = total + weigh(p)
    p = p.sibling
  end
  return total
end

local function destroy(d)
  while d.child ~= nil do
    local p = d.child
    d.child = p.sibling
    destroy(p)
  end
end

local total = 0
for _ = 1, DISKS do
  local tree = create(6)
  total = total + weigh(tree)
  destroy(tree)
end
print(total)
