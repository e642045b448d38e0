local ELECTIONS <const> = 500
local VOTERS <const> = 500
local CANDIDATES <const> = {"Alice", "Bruno", "Camille", "David", "Emma", "Farid"}

-- Each ballot goes to its first candidate who is still in the race.
local function count(ballots, eliminated)
  local votes = {}
  for _, name in ipairs(CANDIDATES) do
    if not eliminated[name] then votes[name] = 0 end
  end
  for _, ballot in ipairs(ballots) do
    for _, name in ipairs(ballot) do
      if votes[name] then
        votes[name] = votes[name] + 1
        break
      end
    end
  end
  return votes
end

local function elect(ballots)
  local eliminated = {}
  local last
  for _ = 1, #CANDIDATES do
    local votes = count(ballots, eliminated)
    last = ""
    for _, name in ipairs(CANDIDATES) do
      if votes[name] and (last == "" or votes[name] < votes[last]) then last = name end
    end
    eliminated[last] = true
  end
  -- The last candidate to leave the race is the winner.
  return last
end

local seed, wins = 1848, {}
for _, name in ipairs(CANDIDATES) do wins[name] = 0 end
for _ = 1, ELECTIONS do
  local ballots = {}
  for voter = 1, VOTERS do
    local ballot = {table.unpack(CANDIDATES)}
    for i = #ballot, 2, -1 do
      seed = seed * 48271 % 2147483647
      local j = seed % i + 1
      ballot[i], ballot[j] = ballot[j], ballot[i]
    end
    ballots[voter] = ballot
  end
  local winner = elect(ballots)
  wins[winner] = wins[winner] + 1
end
for _, name in ipairs(CANDIDATES) do print(name .. " " .. wins[name]) end
