local SEQUENCES <const> = 40
local TERMS <const> = 1000

local function filled(n, value)
  local t = {}
  for i = 1, n do t[i] = value end
  return t
end

-- The cell best[i] is the length of the best subsequence that ends at i.
local function longest_increasing(t)
  local n = #t
  local best, previous, last = filled(n, 1), filled(n, 0), 1
  for i = 2, n do
    for j = 1, i - 1 do
      if t[j] < t[i] and best[j] + 1 > best[i] then
        best[i] = best[j] + 1
        previous[i] = j
      end
    end
    if best[i] > best[last] then last = i end
  end
  local chosen = filled(best[last], 0)
  for k = #chosen, 1, -1 do
    chosen[k] = t[last]
    last = previous[last]
  end
  return chosen
end

local seed, lengths, total = 1935, 0, 0
for _ = 1, SEQUENCES do
  local sequence = {}
  for _ = 1, TERMS do
    seed = seed * 48271 % 2147483647
    sequence[#sequence + 1] = seed % 10000
  end
  local chosen = longest_increasing(sequence)
  lengths = lengths + #chosen
  for _, x in ipairs(chosen) do total = total + x end
end
print(lengths .. " " .. total)
