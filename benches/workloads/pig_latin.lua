local SENTENCES <const> = 58000
local WORDS <const> = {
  "le", "chat", "mange", "une", "souris", "grise", "dans", "un", "grand", "jardin", "avec",
  "trois", "amis", "pendant", "chaque", "printemps",
}

local function translate_word(word)
  local i = 1
  while i <= #word and not string.find("aeiouy", word:sub(i, i), 1, true) do i = i + 1 end
  if i == 1 then return word .. "way" end
  return word:sub(i) .. word:sub(1, i - 1) .. "ay"
end

local function translate(sentence)
  local result, word = "", ""
  for i = 1, #sentence do
    local c = sentence:sub(i, i)
    if c == " " or c == "." then
      result = result .. translate_word(word) .. c
      word = ""
    else
      word = word .. c
    end
  end
  return result:sub(1, 1):upper() .. result:sub(2)
end

local seed, letters = 26, 0
local translation
for _ = 1, SENTENCES do
  local sentence = ""
  for i = 1, 8 do
    seed = seed * 48271 % 2147483647
    sentence = sentence .. WORDS[seed % #WORDS + 1]
    if i < 8 then sentence = sentence .. " " end
  end
  translation = translate(sentence .. ".")
  letters = letters + #translation
end
print(letters)
print(translation)
