local WORDS <const> = 220000
local LETTERS <const> = "aeeilnorstu"

local function contains(t, x)
  for i = 1, #t do
    if t[i] == x then return true end
  end
  return false
end

-- Two words are anagrams when their letters are the same once sorted.
local function signature(word)
  local ordered = ""
  for i = 1, #word do
    local letter = word:sub(i, i)
    local n, k = #ordered, 0
    while k < n and ordered:sub(k + 1, k + 1) < letter do k = k + 1 end
    ordered = ordered:sub(1, k) .. letter .. ordered:sub(k + 1, n)
  end
  return ordered
end

local seed, families = 1960, {}
for _ = 1, WORDS do
  local word = ""
  seed = seed * 48271 % 2147483647
  local letter_count = 4 + seed % 4
  for _ = 1, letter_count do
    seed = seed * 48271 % 2147483647
    local k = seed % #LETTERS + 1
    word = word .. LETTERS:sub(k, k)
  end
  local key = signature(word)
  if families[key] == nil then
    families[key] = { word }
  elseif not contains(families[key], word) then
    table.insert(families[key], word)
  end
end
local family_count, distinct, record, best = 0, 0, 0, ""
for key, family in pairs(families) do
  local size = #family
  family_count = family_count + 1
  distinct = distinct + size
  if size > record or (size == record and key < best) then
    record = size
    best = key
  end
end
print(family_count .. " " .. distinct)
print(best .. " " .. record .. " " .. families[best][1])
