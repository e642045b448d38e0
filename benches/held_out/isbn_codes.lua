local BOOKS <const> = 220000

local seed = 2027

local function draw(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local function check_key(digits)
  local total = 0
  for i = 1, 9 do total = total + i * (digits:byte(i) - string.byte("0")) end
  if total % 11 == 10 then return "X" end
  return tostring(total % 11)
end

local function without_dashes(isbn)
  local clean = ""
  for i = 1, #isbn do
    local c = isbn:sub(i, i)
    if c ~= "-" then clean = clean .. c end
  end
  return clean
end

local valid, last = 0, ""
for _ = 1, BOOKS do
  local isbn = "2-"
  for i = 1, 8 do
    isbn = isbn .. (draw(10) - 1)
    if i % 4 == 0 then isbn = isbn .. "-" end
  end
  local k = draw(11)
  isbn = isbn .. string.sub("0123456789X", k, k)
  local clean = without_dashes(isbn)
  if check_key(clean) == clean:sub(10, 10) then
    valid = valid + 1
    last = isbn
  end
end
print(valid .. " " .. last)
