-- Lua indexes a string by byte, so the words are arrays of code points.
local function colours(guess, secret)
  local free = {true, true, true, true, true}
  for i = 1, 5 do
    if guess[i] == secret[i] then free[i] = false end
  end
  local result = ""
  for i = 1, 5 do
    local colour = "G"
    if guess[i] == secret[i] then
      colour = "V"
    else
      for j = 1, 5 do
        if free[j] and secret[j] == guess[i] then
          free[j], colour = false, "J"
          break
        end
      end
    end
    result = result .. colour
  end
  return result
end

local words, grey = {}, 0
for i, word in ipairs({"élève", "crème", "forêt", "pêche", "bébés", "leçon", "hôtel", "mûres", "râpée", "étage"}) do
  words[i] = {utf8.codepoint(word, 1, -1)}
end
for _ = 1, 1500 do
  for _, guess in ipairs(words) do
    for _, secret in ipairs(words) do
      if colours(guess, secret) == "GGGGG" then grey = grey + 1 end
    end
  end
end
print(grey)
