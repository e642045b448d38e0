local GAMES <const> = 2000
local CARDS <const> = 32
local MAX_ROUNDS <const> = 500

local seed = 1515

local function draw(n)
  seed = seed * 48271 % 2147483647
  return seed % n + 1
end

local function put_under(pile, value)
  local card = { value = value, next = nil }
  if pile.bottom == nil then pile.top = card else pile.bottom.next = card end
  pile.bottom = card
end

local function take(pile)
  local card = pile.top
  pile.top = card.next
  if pile.top == nil then pile.bottom = nil end
  return card.value
end

local function collect(source, target)
  while source.top ~= nil do
    local value = take(source)
    put_under(target, value)
  end
end

local function empty(pile)
  while pile.top ~= nil do take(pile) end
end

local function deal(north, south)
  local deck = {}
  for i = 1, CARDS do deck[i] = 7 + (i - 1) % 8 end
  for i = CARDS, 2, -1 do
    local j = draw(i)
    deck[i], deck[j] = deck[j], deck[i]
  end
  for i = 1, CARDS, 2 do
    put_under(north, deck[i])
    put_under(south, deck[i + 1])
  end
end

local north_wins, south_wins, total_rounds = 0, 0, 0
local north, south, pot = {}, {}, {}
for _ = 1, GAMES do
  deal(north, south)
  local rounds = 0
  while north.top ~= nil and south.top ~= nil and rounds < MAX_ROUNDS do
    local a = take(north)
    local b = take(south)
    -- The cards fall in a random order, so that a game does not loop.
    if draw(2) == 1 then
      put_under(pot, a)
      put_under(pot, b)
    else
      put_under(pot, b)
      put_under(pot, a)
    end
    -- After a tie, the cards stay on the table.
    if a > b then
      collect(pot, north)
    elseif b > a then
      collect(pot, south)
    end
    rounds = rounds + 1
  end
  if north.top ~= nil and south.top == nil then
    north_wins = north_wins + 1
  elseif south.top ~= nil and north.top == nil then
    south_wins = south_wins + 1
  end
  total_rounds = total_rounds + rounds
  empty(north)
  empty(south)
  empty(pot)
end
print(north_wins .. " " .. south_wins .. " " .. total_rounds)
