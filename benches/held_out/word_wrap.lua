local SENTENCES <const> = 17000
local WIDTH <const> = 30
local LETTERS <const> = "abcdefghijklmnopqrstuvwxyz"

local seed = 1789

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function invent_sentence(word_count)
  local sentence = ""
  for _ = 1, word_count do
    for _ = 1, draw(9) do
      local k = draw(26)
      sentence = sentence .. LETTERS:sub(k, k)
    end
    sentence = sentence .. " "
  end
  return sentence
end

-- Each word of the sentence is followed by a space.
local function wrap(sentence)
  local result, line, word = {}, "", ""
  for i = 1, #sentence do
    local character = sentence:sub(i, i)
    if character ~= " " then
      word = word .. character
    else
      if line == "" then
        line = word
      elseif #line + 1 + #word <= WIDTH then
        line = line .. " " .. word
      else
        result[#result + 1] = line
        line = word
      end
      word = ""
    end
  end
  result[#result + 1] = line
  return result
end

local line_count, full, last = 0, 0, ""
for _ = 1, SENTENCES do
  for _, line in ipairs(wrap(invent_sentence(10 + draw(20)))) do
    line_count = line_count + 1
    if #line == WIDTH then
      full = full + 1
      last = line
    end
  end
end
print(line_count .. " " .. full)
print(last)
