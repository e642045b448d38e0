local CHEQUES <const> = 620000
local UNITS <const> = {
  "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix",
  "onze", "douze", "treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf",
}
local TENS <const> = {
  "dix", "vingt", "trente", "quarante", "cinquante", "soixante", "soixante",
  "quatre-vingt", "quatre-vingt",
}

local function below_hundred(n)
  if n < 20 then return UNITS[n] end
  local d, u = n // 10, n % 10
  if d == 7 or d == 9 then u = u + 10 end
  if u == 0 then
    return TENS[d]
  elseif (u == 1 or u == 11) and d < 8 then
    return TENS[d] .. " et " .. UNITS[u]
  end
  return TENS[d] .. "-" .. UNITS[u]
end

local function join(left, right)
  if left == "" then return right end
  return left .. " " .. right
end

local function below_thousand(n)
  local words = ""
  if n >= 200 then
    words = UNITS[n // 100] .. " cent"
  elseif n >= 100 then
    words = "cent"
  end
  if n % 100 > 0 then words = join(words, below_hundred(n % 100)) end
  return words
end

-- The number lies between 1 and 999999.
local function spell(n)
  local words = ""
  if n >= 2000 then
    words = below_thousand(n // 1000) .. " mille"
  elseif n >= 1000 then
    words = "mille"
  end
  local rest = n % 1000
  if rest > 0 then words = join(words, below_thousand(rest)) end
  if rest % 100 == 80 or (rest % 100 == 0 and rest >= 200) then words = words .. "s" end
  return words
end

local seed, characters, longest = 1990, 0, ""
for _ = 1, CHEQUES do
  seed = seed * 48271 % 2147483647
  local amount = spell(seed % 999998 + 2) .. " euros"
  characters = characters + #amount
  if #amount > #longest then longest = amount end
end
print(characters)
print(longest)
