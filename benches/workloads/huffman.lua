local LETTERS <const> = "eeeeeeeaaaasssiiinnntttrrruulloodcpmvqfbghjxyz      "

local function draw(seed)
  return seed * 16807 % 2147483647
end

local function remove_lightest(forest)
  local best = 1
  for i = 2, #forest do
    if forest[i].weight < forest[best].weight then best = i end
  end
  forest[best], forest[#forest] = forest[#forest], forest[best]
  return table.remove(forest)
end

local function build(message)
  local forest, ranks = {}, {}
  for i = 1, #message do
    local c = message:sub(i, i)
    if ranks[c] == nil then
      forest[#forest + 1] = {letter = c, weight = 0}
      ranks[c] = #forest
    end
    local k = ranks[c]
    forest[k].weight = forest[k].weight + 1
  end
  while #forest > 1 do
    local a = remove_lightest(forest)
    local b = remove_lightest(forest)
    forest[#forest + 1] = {letter = "", weight = a.weight + b.weight, left = a, right = b}
  end
  return forest[1]
end

local function label(tree, prefix, codes)
  if tree.left == nil then
    codes[tree.letter] = prefix
  else
    label(tree.left, prefix .. "0", codes)
    label(tree.right, prefix .. "1", codes)
  end
end

local function encode(message, codes)
  local bits = {}
  for i = 1, #message do bits[i] = codes[message:sub(i, i)] end
  return table.concat(bits)
end

local function decode(bits, tree)
  local letters, current = {}, tree
  for i = 1, #bits do
    if bits:sub(i, i) == "0" then
      current = current.left
    else
      current = current.right
    end
    if current.left == nil then
      letters[#letters + 1] = current.letter
      current = tree
    end
  end
  return table.concat(letters)
end

local seed, total = 77, 0
for _ = 1, 1000 do
  local letters = {}
  for i = 1, 400 do
    seed = draw(seed)
    local k = seed % #LETTERS + 1
    letters[i] = LETTERS:sub(k, k)
  end
  local message = table.concat(letters)
  local tree, codes = build(message), {}
  label(tree, "", codes)
  local bits = encode(message, codes)
  if decode(bits, tree) == message then total = total + #bits end
end
print(total)
