local N <const> = 4000

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function insert(heap, candidate)
  heap[#heap + 1] = candidate
  local i = #heap
  while i > 1 and heap[i].distance < heap[i // 2].distance do
    heap[i], heap[i // 2] = heap[i // 2], heap[i]
    i = i // 2
  end
end

local function extract_minimum(heap)
  heap[1], heap[#heap] = heap[#heap], heap[1]
  local minimum = table.remove(heap)
  local n, i = #heap, 1
  while 2 * i <= n do
    local child = 2 * i
    if child < n and heap[child + 1].distance < heap[child].distance then child = child + 1 end
    if heap[i].distance <= heap[child].distance then break end
    heap[i], heap[child] = heap[child], heap[i]
    i = child
  end
  return minimum
end

local function distances_from(graph, start)
  local distances, heap = {}, {}
  for town = 1, N do distances[town] = math.huge end
  distances[start] = 0
  insert(heap, {town = start, distance = 0})
  while #heap > 0 do
    local current = extract_minimum(heap)
    if current.distance == distances[current.town] then
      for _, arc in ipairs(graph[current.town]) do
        local attempt = current.distance + arc.weight
        if attempt < distances[arc.target] then
          distances[arc.target] = attempt
          insert(heap, {town = arc.target, distance = attempt})
        end
      end
    end
  end
  return distances
end

local seed, graph = 11, {}
for town = 1, N do
  graph[town] = {}
  for _ = 1, 5 do
    seed = draw(seed)
    local target = seed % N + 1
    seed = draw(seed)
    table.insert(graph[town], {target = target, weight = seed % 100 + 1})
  end
end
local total = 0
for start = 1, 20 do
  for _, distance in ipairs(distances_from(graph, start)) do
    if distance < math.huge then total = total + distance end
  end
end
print(total)
