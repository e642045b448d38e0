local MESSAGES <const> = 90000
local ALPHABET <const> = "ABCDEFGHIJKLMNOPQRSTUVWXYZ "
local SIGNALS <const> = {
  ".-", "-...", "-.-.", "-..", ".", "..-.", "--.", "....", "..",
  ".---", "-.-", ".-..", "--", "-.", "---", ".--.", "--.-", ".-.",
  "...", "-", "..-", "...-", ".--", "-..-", "-.--", "--..", "/",
}
local WORDS <const> = {
  "NAVIRE", "EN", "VUE", "CAP", "AU", "NORD", "BRUME", "PHARE", "QUAI",
  "VENT", "FORT", "JETEZ", "ANCRE",
}

local function encode(message, to_morse)
  local result = ""
  for i = 1, #message do
    result = result .. to_morse[message:sub(i, i)] .. " "
  end
  return result
end

local function decode(morse, to_letter)
  local result, signal = "", ""
  for i = 1, #morse do
    local sign = morse:sub(i, i)
    if sign == " " then
      result = result .. to_letter[signal]
      signal = ""
    else
      signal = signal .. sign
    end
  end
  return result
end

local to_morse, to_letter = {}, {}
for i = 1, #ALPHABET do
  to_morse[ALPHABET:sub(i, i)] = SIGNALS[i]
  to_letter[SIGNALS[i]] = ALPHABET:sub(i, i)
end

local seed, received, signs = 1844, 0, 0
for _ = 1, MESSAGES do
  local message = "ICI"
  for _ = 1, 4 do
    seed = seed * 16807 % 2147483647
    message = message .. " " .. WORDS[seed % #WORDS + 1]
  end
  local morse = encode(message, to_morse)
  signs = signs + #morse
  if decode(morse, to_letter) == message then
    received = received + 1
  end
end
print(received .. " " .. signs)
