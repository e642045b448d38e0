local LIMIT <const> = 30000

local function flight(n)
  local duration, height = 0, n
  while n ~= 1 do
    if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end
    if n > height then
      height = n
    end
    duration = duration + 1
  end
  return duration, height
end

local champion, longest, highest = 1, 0, 1
for start = 1, LIMIT do
  local duration, height = flight(start)
  if duration > longest then
    champion = start
    longest = duration
  end
  highest = math.max(highest, height)
end
print(champion .. " " .. longest .. " " .. highest)
