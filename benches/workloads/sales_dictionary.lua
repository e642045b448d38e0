local N <const> = 300000

local sales, clients = {}, {}
local prices = {
  ["café"] = 6, ["thé"] = 4, ["pain"] = 1, ["lait"] = 2,
  ["crème"] = 3, ["riz"] = 2, ["pâtes"] = 2, ["miel"] = 9,
}

local function sell(town, product, client, quantity)
  if not sales[town] then
    sales[town] = {}
  end
  if sales[town][product] then
    sales[town][product] = sales[town][product] + quantity
  else
    sales[town][product] = quantity
  end
  if not clients[client] then
    clients[client] = { spent = 0, purchases = {} }
  end
  local card = clients[client]
  card.spent = card.spent + quantity * prices[product]
  card.purchases[#card.purchases + 1] = product
end

local towns = { "Paris", "Lyon", "Orléans", "Nîmes", "Lille", "Brest", "Besançon" }
local products = { "café", "thé", "pain", "lait", "crème", "riz", "pâtes", "miel" }
local g = 61
for _ = 1, N do
  g = g * 48271 % 2147483647
  sell(towns[g % 7 + 1], products[g // 7 % 8 + 1], "C" .. g // 56 % 2000, g % 5 + 1)
end
-- One client spends more than any other, so the order of the keys does not matter.
local best = "C0"
for c in pairs(clients) do
  if clients[c].spent > clients[best].spent then
    best = c
  end
end
local card = clients[best]
print(best .. " " .. card.spent .. " " .. #card.purchases .. " " .. sales["Nîmes"]["thé"])
