local function search(t, x)
  local low, high = 1, #t
  while low <= high do
    local middle = (low + high) // 2
    if t[middle] == x then
      return middle
    elseif t[middle] < x then
      low = middle + 1
    else
      high = middle - 1
    end
  end
  return 0
end

local t, total = {}, 0
for i = 1, 100000 do t[i] = 2 * i end
for x = 1, 200000 do total = total + search(t, x) end
print(total)
