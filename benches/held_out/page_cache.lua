local ACCESSES <const> = 600000
local CAPACITY <const> = 32

-- The pages go from the most recently used to the least recently used.
local head, tail = nil, nil
local seed = 1968

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function find(number)
  local page = head
  while page ~= nil and page.number ~= number do page = page.next end
  return page
end

local function detach(page)
  if page.previous == nil then head = page.next else page.previous.next = page.next end
  if page.next == nil then tail = page.previous else page.next.previous = page.previous end
end

local function put_first(page)
  page.previous = nil
  page.next = head
  if head == nil then tail = page else head.previous = page end
  head = page
end

local page_count, faults = 0, 0
for _ = 1, ACCESSES do
  local number
  if draw(10) <= 8 then number = draw(20) else number = draw(500) end
  local page = find(number)
  if page ~= nil then
    detach(page)
  else
    faults = faults + 1
    if page_count == CAPACITY then detach(tail) else page_count = page_count + 1 end
    page = { number = number, previous = nil, next = nil }
  end
  put_first(page)
end
local total = 0
while head ~= nil do
  total = total + head.number
  detach(head)
end
print(faults .. " " .. total)
