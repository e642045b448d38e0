local n, capacity, m = 500, 5000, {}
for i = 1, n + 1 do
  m[i] = {}
  for c = 1, capacity + 1 do m[i][c] = 0 end
end
for i = 1, n do
  local weight, value = i * 37 % 101 + 1, i * 53 % 211 + 1
  for c = 1, capacity + 1 do
    if weight < c then
      m[i + 1][c] = math.max(m[i][c], m[i][c - weight] + value)
    else
      m[i + 1][c] = m[i][c]
    end
  end
end
print(m[n + 1][capacity + 1])
