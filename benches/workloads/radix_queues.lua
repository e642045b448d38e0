local BATCHES <const> = 30
local CODES <const> = 8000
local DIGITS <const> = 5

local function enqueue(queue, x)
  local p = { value = x, next = nil }
  if queue.last == nil then queue.first = p else queue.last.next = p end
  queue.last = p
end

local function dequeue(queue)
  local p = queue.first
  local x = p.value
  queue.first = p.next
  if queue.first == nil then queue.last = nil end
  return x
end

-- Each pass deals the values into ten queues, starting with the last digit.
local function radix_sort(queue)
  local bins = {}
  for c = 0, 9 do bins[c] = { first = nil, last = nil } end
  local weight = 1
  for _ = 1, DIGITS do
    while queue.first ~= nil do
      local x = dequeue(queue)
      enqueue(bins[(x // weight) % 10], x)
    end
    for c = 0, 9 do
      while bins[c].first ~= nil do enqueue(queue, dequeue(bins[c])) end
    end
    weight = weight * 10
  end
end

local seed = 1890
local codes = { first = nil, last = nil }
local duplicates, checksum = 0, 0
for _ = 1, BATCHES do
  for _ = 1, CODES do
    seed = seed * 48271 % 2147483647
    enqueue(codes, 1000 + seed % 95000)
  end
  radix_sort(codes)
  local previous = 0
  while codes.first ~= nil do
    local x = dequeue(codes)
    if x == previous then duplicates = duplicates + 1 end
    checksum = (checksum * 31 + x) % 1000003
    previous = x
  end
end
print(duplicates .. " " .. checksum)
