local SYLLABLES = { "ba", "to", "ri", "mon", "cha", "pe", "lu" }

local function mirror(word)
  local backwards = ""
  for i = 1, #word do
    backwards = word:sub(i, i) .. backwards
  end
  return backwards
end

local counts, distinct, seed, lengths = {}, 0, 7, 0
for turn = 1, 120000 do
  local word = ""
  for _ = 1, 3 do
    seed = seed * 48271 % 2147483647
    word = word .. SYLLABLES[seed % 7 + 1]
  end
  word = mirror(word) .. "-" .. turn % 10
  for i = 1, #word - 2 do
    local piece = word:sub(i, i + 2)
    if counts[piece] then
      counts[piece] = counts[piece] + 1
    else
      counts[piece] = 1
      distinct = distinct + 1
    end
  end
  lengths = lengths + #word:upper()
end
print(distinct .. " " .. lengths)
