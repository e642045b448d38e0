local PROJECTS <const> = 125
local TASKS <const> = 1000

local function topological_sort(successors)
  local n, waits = #successors, {}
  for u = 1, n do waits[u] = 0 end
  for u = 1, n do
    for _, v in ipairs(successors[u]) do waits[v] = waits[v] + 1 end
  end
  local ready, head, order = {}, 1, {}
  for u = 1, n do
    if waits[u] == 0 then ready[#ready + 1] = u end
  end
  while head <= #ready do
    local u = ready[head]
    head = head + 1
    order[#order + 1] = u
    for _, v in ipairs(successors[u]) do
      waits[v] = waits[v] - 1
      if waits[v] == 0 then ready[#ready + 1] = v end
    end
  end
  return order
end

local function project_duration(successors, durations)
  local earliest, deadline = {}, 0
  for u = 1, #durations do earliest[u] = 0 end
  for _, u in ipairs(topological_sort(successors)) do
    local finish = earliest[u] + durations[u]
    deadline = math.max(deadline, finish)
    for _, v in ipairs(successors[u]) do earliest[v] = math.max(earliest[v], finish) end
  end
  return deadline
end

local seed, total = 1958, 0
for _ = 1, PROJECTS do
  local successors, durations = {}, {}
  for u = 1, TASKS do
    successors[u] = {}
    seed = seed * 48271 % 2147483647
    durations[u] = seed % 20 + 1
  end
  for _ = 1, 4 * TASKS do
    seed = seed * 48271 % 2147483647
    local u = seed % TASKS + 1
    seed = seed * 48271 % 2147483647
    local v = seed % TASKS + 1
    if u < v then
      table.insert(successors[u], v)
    elseif v < u then
      table.insert(successors[v], u)
    end
  end
  total = total + project_duration(successors, durations)
end
print(total)
