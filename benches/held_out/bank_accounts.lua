local OPERATIONS <const> = 650000
local ACCOUNTS <const> = 200
local OVERDRAFT <const> = 300

local balances, seed, refusals = {}, 2002, 0

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function deposit(account, amount)
  balances[account] = balances[account] + amount
end

local function withdraw(account, amount)
  if balances[account] - amount < -OVERDRAFT then
    refusals = refusals + 1
    return false
  end
  balances[account] = balances[account] - amount
  return true
end

local function transfer(source, target, amount)
  if withdraw(source, amount) then deposit(target, amount) end
end

for i = 1, ACCOUNTS do balances[i] = 1000 end
local paid_out = 0
for _ = 1, OPERATIONS do
  local account = draw(ACCOUNTS)
  local amount = draw(500)
  local kind = draw(4)
  if kind == 1 then
    deposit(account, amount)
  elseif kind == 2 or kind == 3 then
    if withdraw(account, amount) then paid_out = paid_out + amount end
  else
    transfer(account, draw(ACCOUNTS), amount)
  end
end
local total = 0
for i = 1, ACCOUNTS do total = total + balances[i] end
print(total .. " " .. paid_out .. " " .. refusals)
