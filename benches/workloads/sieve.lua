local n, prime, count = 3000000, {}, 0
for i = 1, n do prime[i] = true end
for i = 2, n do
  if prime[i] then
    count = count + 1
    local j = i * i
    while j <= n do
      prime[j] = false
      j = j + i
    end
  end
end
print(count)
