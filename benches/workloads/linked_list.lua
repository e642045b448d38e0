local function reverse(chain)
  local result = nil
  while chain ~= nil do
    result = {value = chain.value, next = result}
    chain = chain.next
  end
  return result
end

local function checksum(chain)
  local total = 0
  while chain ~= nil do
    total = (total * 31 + chain.value) % 1000003
    chain = chain.next
  end
  return total
end

local seed, total = 1, 0
for _ = 1, 550 do
  local chain = nil
  for _ = 1, 1000 do
    seed = seed * 16807 % 2147483647
    chain = {value = seed % 1000, next = chain}
  end
  total = total + checksum(chain) + checksum(reverse(chain))
end
print(total)
