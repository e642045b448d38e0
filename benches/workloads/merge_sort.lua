local function merge(a, b)
  local result, i, j = {}, 1, 1
  while i <= #a and j <= #b do
    if a[i] <= b[j] then
      result[#result + 1] = a[i]
      i = i + 1
    else
      result[#result + 1] = b[j]
      j = j + 1
    end
  end
  for k = i, #a do result[#result + 1] = a[k] end
  for k = j, #b do result[#result + 1] = b[k] end
  return result
end

local function sort(t)
  local n = #t
  if n <= 1 then return t end
  local middle = n // 2
  local left = sort(table.move(t, 1, middle, 1, {}))
  local right = sort(table.move(t, middle + 1, n, 1, {}))
  return merge(left, right)
end

local t, seed = {}, 1
for _ = 1, 120000 do
  seed = seed * 16807 % 2147483647
  t[#t + 1] = seed % 1000000
end
local total = 0
for _, x in ipairs(sort(t)) do total = (total * 31 + x) % 1000003 end
print(total)
