local ITEMS <const> = 500

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function reference(number)
  return string.char(string.byte("A") + number % 26) .. "-" .. number
end

local function sell(item, demand, takings)
  local served = math.min(demand, item.quantity)
  item.quantity = item.quantity - served
  item.sold = item.sold + served
  return takings + served * item.price
end

local function review(stock)
  local value, record = 0, 0
  for _, item in pairs(stock) do
    value = value + item.quantity * item.price
    record = math.max(record, item.sold)
  end
  return value, record
end

local stock, seed, takings, total = {}, 99, 0, 0
for _ = 1, 380 do
  for _ = 1, 1000 do
    seed = draw(seed)
    local key = reference(seed % ITEMS)
    seed = draw(seed)
    if stock[key] then
      local kind = seed % 20
      if kind <= 12 then
        takings = sell(stock[key], seed % 7 + 1, takings)
      elseif kind <= 16 then
        stock[key].quantity = stock[key].quantity + 12
      elseif kind <= 18 then
        stock[key].price = stock[key].price * 103 // 100
      else
        stock[key] = nil
      end
    else
      stock[key] = {quantity = 20, price = seed % 900 + 100, sold = 0}
    end
  end
  local value, record = review(stock)
  total = total + value + record
end
print(takings .. " " .. total)
