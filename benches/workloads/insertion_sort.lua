local function sort(t)
  for i = 2, #t do
    local x, j = t[i], i - 1
    while j >= 1 and t[j] > x do
      t[j + 1] = t[j]
      j = j - 1
    end
    t[j + 1] = x
  end
  return t
end

local t = {}
for i = 1, 5000 do t[i] = i * 7919 % 10007 end
t = sort(t)
print(t[1] + t[2500] + t[5000])
