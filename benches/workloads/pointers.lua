local function insert(head, x)
  local fresh = { value = x, next = nil }
  if head == nil or x < head.value then
    fresh.next = head
    return fresh
  end
  local p = head
  while p.next ~= nil and p.next.value <= x do
    p = p.next
  end
  fresh.next = p.next
  p.next = fresh
  return head
end

local seed, total = 5, 0
for _ = 1, 15000 do
  local head = nil
  for _ = 1, 40 do
    seed = seed * 48271 % 2147483647
    head = insert(head, seed % 1000)
  end
  while head ~= nil do
    total = (total * 3 + head.value) % 1000003
    head = head.next
  end
end
print(total)
