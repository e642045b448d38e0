local STUDENTS <const> = 240000
local CONSONANTS <const> = "bdlmnrst"
local VOWELS <const> = "aeiou"

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function invent(syllables)
  local word = ""
  for _ = 1, syllables do
    local c = draw(8)
    local v = draw(5)
    word = word .. CONSONANTS:sub(c, c) .. VOWELS:sub(v, v)
  end
  return word:sub(1, 1):upper() .. word:sub(2)
end

local function assign(taken, first, last)
  local base = (first:sub(1, 1) .. last:sub(1, 4)):lower()
  if taken[base] then
    taken[base] = taken[base] + 1
    return base .. taken[base]
  end
  taken[base] = 1
  return base
end

local taken, signs, login = {}, 0, ""
for _ = 1, STUDENTS do
  local first = invent(2)
  local last = invent(1 + draw(3))
  login = assign(taken, first, last)
  signs = signs + #login
end
local record = 0
for _, count in pairs(taken) do record = math.max(record, count) end
print(signs .. " " .. record .. " " .. login)
