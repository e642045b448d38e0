local BASES <const> = "ACGT"

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function make_strand(n, seed)
  local strand = {}
  for i = 1, n do
    seed = draw(seed)
    local k = seed % 4 + 1
    strand[i] = BASES:sub(k, k)
  end
  return table.concat(strand), seed
end

local function occurrences(pattern, sequence)
  local n, m, found = #sequence, #pattern, 0
  for i = 1, n - m + 1 do
    local j = 1
    while j <= m and sequence:byte(i + j - 1) == pattern:byte(j) do j = j + 1 end
    if j > m then found = found + 1 end
  end
  return found
end

local sequence, seed = make_strand(10000, 1953)
local total = 0
for attempt = 1, 330 do
  local pattern
  pattern, seed = make_strand(3 + attempt % 5, seed)
  total = total + attempt * occurrences(pattern, sequence)
end
print(total)
