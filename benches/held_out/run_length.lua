local LINES <const> = 35000
local COLOURS <const> = "BNRV"

local function compress(line)
  local result, count = "", 1
  for i = 2, #line do
    if line:sub(i, i) == line:sub(i - 1, i - 1) then
      count = count + 1
    else
      result = result .. count .. line:sub(i - 1, i - 1)
      count = 1
    end
  end
  return result .. count .. line:sub(-1)
end

local function expand(text)
  local line, digits = "", ""
  for i = 1, #text do
    local c = text:sub(i, i)
    if c >= "0" and c <= "9" then
      digits = digits .. c
    else
      for _ = 1, tonumber(digits) do line = line .. c end
      digits = ""
    end
  end
  return line
end

local seed, right, saved = 17, 0, 0
local short
for _ = 1, LINES do
  local line, colour = "", "B"
  for _ = 1, 40 do
    seed = seed * 48271 % 2147483647
    if seed % 3 == 0 then
      local k = seed % 4 + 1
      colour = COLOURS:sub(k, k)
    end
    line = line .. colour
  end
  short = compress(line)
  saved = saved + #line - #short
  if expand(short) == line then right = right + 1 end
end
print(right .. " " .. saved)
print(short)
