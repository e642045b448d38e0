local ACCESSES <const> = 370000
local CAPACITY <const> = 60

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function consult(head, page)
  local previous, p, rank = nil, head, 1
  while p ~= nil and p.page ~= page and rank < CAPACITY do
    previous = p
    p = p.next
    rank = rank + 1
  end
  local found = false
  if p ~= nil then
    found = p.page == page
    if previous == nil then head = p.next else previous.next = p.next end
  end
  return { page = page, next = head }, found
end

local cache, faults, found = nil, 0, false
for _ = 1, ACCESSES do
  cache, found = consult(cache, draw(draw(150)))
  if not found then faults = faults + 1 end
end
print(faults)
