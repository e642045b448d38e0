local function change(s)
  if s == 0 then return 0 end
  local coins = {1, 3, 4}
  local best = 99
  for i = 1, #coins do
    if coins[i] <= s then
      local attempt = 1 + change(s - coins[i])
      if attempt < best then best = attempt end
    end
  end
  return best
end

print(change(30))
