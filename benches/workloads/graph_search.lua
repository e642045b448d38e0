local function sum_of_distances(neighbours, start)
  local distance = {}
  for s = 1, #neighbours do distance[s] = -1 end
  distance[start] = 0
  local total, queue, first, last = 0, {start}, 1, 1
  while first <= last do
    local s = queue[first]
    first = first + 1
    total = total + distance[s]
    for _, v in ipairs(neighbours[s]) do
      if distance[v] < 0 then
        distance[v] = distance[s] + 1
        last = last + 1
        queue[last] = v
      end
    end
  end
  return total
end

local function explore(neighbours, s, visited)
  visited[s] = true
  local reached = 1
  for _, v in ipairs(neighbours[s]) do
    if not visited[v] then reached = reached + explore(neighbours, v, visited) end
  end
  return reached
end

local n, neighbours, seed = 2000, {}, 1
for s = 1, n do
  neighbours[s] = {}
  for _ = 1, 4 do
    seed = seed * 16807 % 2147483647
    table.insert(neighbours[s], seed % n + 1)
  end
end
local distances, reached = 0, 0
for start = 1, 250 do
  distances = distances + sum_of_distances(neighbours, start)
  local visited = {}
  for s = 1, n do visited[s] = false end
  reached = reached + explore(neighbours, start, visited)
end
print(distances .. " " .. reached)
