local function hanoi(n, start, goal, spare)
  if n == 0 then return 0 end
  return hanoi(n - 1, start, spare, goal) + 1 + hanoi(n - 1, spare, goal, start)
end

print(hanoi(22, "A", "C", "B"))
