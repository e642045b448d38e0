local MESSAGES <const> = 1800
local ALPHABET <const> = "abcdefghijklmnopqrstuvwxyz "
local WORDS <const> = {"le", "un", "chat", "chien", "regarde", "poursuit", "petit", "jardin", "dans"}

local function compress(message)
  local numbers = {}
  for i = 1, #ALPHABET do numbers[ALPHABET:sub(i, i)] = i end
  local following, codes, pattern = #ALPHABET + 1, {}, ""
  for i = 1, #message do
    local letter = message:sub(i, i)
    local longer = pattern .. letter
    if numbers[longer] then
      pattern = longer
    else
      codes[#codes + 1] = numbers[pattern]
      numbers[longer] = following
      following = following + 1
      pattern = letter
    end
  end
  codes[#codes + 1] = numbers[pattern]
  return codes
end

local function decompress(codes)
  local patterns = {}
  for i = 1, #ALPHABET do patterns[i] = ALPHABET:sub(i, i) end
  local previous = patterns[codes[1]]
  local message = previous
  for i = 2, #codes do
    local pattern
    if codes[i] <= #patterns then
      pattern = patterns[codes[i]]
    else
      pattern = previous .. previous:sub(1, 1)
    end
    message = message .. pattern
    patterns[#patterns + 1] = previous .. pattern:sub(1, 1)
    previous = pattern
  end
  return message
end

local seed, before, after, intact = 84, 0, 0, 0
for _ = 1, MESSAGES do
  local message = ""
  for _ = 1, 150 do
    seed = seed * 48271 % 2147483647
    message = message .. WORDS[seed % #WORDS + 1] .. " "
  end
  local codes = compress(message)
  before = before + #message
  after = after + #codes
  if decompress(codes) == message then intact = intact + 1 end
end
print(before .. " " .. after .. " " .. intact)
