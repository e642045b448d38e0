local coins, total, m = {1, 3, 4, 10, 25}, 700000, {}
for s = 1, total do
  m[s] = total
  for i = 1, #coins do
    local p = coins[i]
    if p == s then
      m[s] = 1
    elseif p < s and m[s - p] + 1 < m[s] then
      m[s] = m[s - p] + 1
    end
  end
end
print(m[total])
