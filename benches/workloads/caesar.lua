local function shift(text, key)
  local result = ""
  for i = 1, #text do
    local c = text:sub(i, i)
    if c >= "a" and c <= "z" then
      result = result .. string.char((c:byte() - ("a"):byte() + key) % 26 + ("a"):byte())
    else
      result = result .. c
    end
  end
  return result
end

local words = { "le chat", "un petit jardin", "bonjour", "attaque a l'aube", "zebre" }
local whole = 0
for turn = 1, 150000 do
  local word = words[turn % 5 + 1]
  if shift(shift(word, turn % 26), 26 - turn % 26) == word then
    whole = whole + 1
  end
end
print(whole)
