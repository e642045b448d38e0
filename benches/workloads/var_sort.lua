local function swap(t, i, j)
  local c = t[i]
  t[i] = t[j]
  t[j] = c
end

local function sort(t, low, high)
  if low < high then
    local pivot, place = t[high], low
    for i = low, high - 1 do
      if t[i] < pivot then
        swap(t, i, place)
        place = place + 1
      end
    end
    swap(t, place, high)
    sort(t, low, place - 1)
    sort(t, place + 1, high)
  end
end

local t, seed = {}, 1
for i = 1, 140000 do
  seed = seed * 16807 % 2147483647
  t[i] = seed % 1000000
end
sort(t, 1, #t)
local total = 0
for _, x in ipairs(t) do total = (total * 31 + x) % 1000003 end
print(total)
