local function encrypt(message, shift)
  local result = ""
  for i = 1, #message do
    local c = message:sub(i, i):upper()
    if c >= "A" and c <= "Z" then
      c = string.char((c:byte() - 65 + shift) % 26 + 65)
    end
    result = result .. c
  end
  return result
end

local message, seed = "", 1
for _ = 1, 500 do
  seed = seed * 16807 % 2147483647
  if seed % 6 == 0 then
    message = message .. " "
  else
    message = message .. string.char(97 + seed % 26)
  end
end
local total = 0
for shift = 1, 2300 do
  local secret = encrypt(message, shift)
  for i = 1, #secret do total = (total * 31 + secret:byte(i)) % 1000003 end
end
print(total)
