local function count(values)
  local counts = {}
  for _, x in ipairs(values) do
    if counts[x] then
      counts[x] = counts[x] + 1
    else
      counts[x] = 1
    end
  end
  return counts
end

local function equal_pairs(counts)
  local total = 0
  for _, n in pairs(counts) do total = total + n * (n - 1) // 2 end
  return total
end

local syllables = {"ba", "che", "di", "fo", "gu", "lan", "mi", "non", "pou", "ra", "si", "tre"}
local seed, words, numbers = 1, {}, {}
for i = 1, 20000 do
  seed = seed * 16807 % 2147483647
  words[i] = syllables[seed % 12 + 1] .. syllables[seed % 11 + 1] .. syllables[seed % 7 + 1]
  numbers[i] = seed % 5000 * 37
end
local word_pairs, number_pairs = 0, 0
for _ = 1, 80 do
  word_pairs = word_pairs + equal_pairs(count(words))
  number_pairs = number_pairs + equal_pairs(count(numbers))
end
print(word_pairs .. " " .. number_pairs)
