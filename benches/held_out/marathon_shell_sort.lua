local RUNNERS <const> = 2000
local RACES <const> = 140

local function precedes(a, b)
  return a.time < b.time or (a.time == b.time and a.bib < b.bib)
end

local function shell_sort(t, n)
  local gap = 1
  while gap < n // 3 do gap = 3 * gap + 1 end
  while gap >= 1 do
    for i = gap + 1, n do
      local current = t[i]
      local j = i
      while j > gap and precedes(current, t[j - gap]) do
        t[j] = t[j - gap]
        j = j - gap
      end
      t[j] = current
    end
    gap = gap // 3
  end
end

local function first_veteran_rank(t, n)
  for i = 1, n do
    if t[i].age >= 65 then return i end
  end
  return 0
end

local runners = {}
local seed, medians, ranks = 42195, 0, 0
for _ = 1, RACES do
  for i = 1, RUNNERS do
    seed = seed * 48271 % 2147483647
    local age = 18 + seed % 55
    seed = seed * 48271 % 2147483647
    runners[i] = { bib = i, age = age, time = 7500 + 20 * age + seed % 9000 }
  end
  shell_sort(runners, RUNNERS)
  medians = medians + runners[RUNNERS // 2].time
  ranks = ranks + first_veteran_rank(runners, RUNNERS)
end
print(medians .. " " .. ranks .. " " .. runners[1].bib)
