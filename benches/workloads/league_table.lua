local SEASONS <const> = 1500
local TEAMS <const> = 20

local function note(team, scored, conceded)
  team.scored = team.scored + scored
  team.conceded = team.conceded + conceded
  if scored > conceded then
    team.points = team.points + 3
  elseif scored == conceded then
    team.points = team.points + 1
  end
end

local function is_ahead(a, b)
  if a.points ~= b.points then return a.points > b.points end
  return a.scored - a.conceded > b.scored - b.conceded
end

local function rank(teams)
  for i = 1, TEAMS - 1 do
    local best = i
    for j = i + 1, TEAMS do
      if is_ahead(teams[j], teams[best]) then best = j end
    end
    teams[i], teams[best] = teams[best], teams[i]
  end
end

local seed, total = 1998, 0
local teams
for _ = 1, SEASONS do
  teams = {}
  for i = 1, TEAMS do
    teams[i] = {name = "Club " .. i, level = 3 + i % 3, points = 0, scored = 0, conceded = 0}
  end
  for i = 1, TEAMS do
    for j = 1, TEAMS do
      if i ~= j then
        seed = seed * 48271 % 2147483647
        local home = seed % (teams[i].level + 1)
        seed = seed * 48271 % 2147483647
        local away = seed % teams[j].level
        note(teams[i], home, away)
        note(teams[j], away, home)
      end
    end
  end
  rank(teams)
  total = total + teams[1].points
end
print(total)
for i = 1, 3 do print(teams[i].name .. " " .. teams[i].points) end
