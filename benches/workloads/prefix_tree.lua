local WORDS <const> = 100000
local QUERIES <const> = 35000

local seed = 1959

local function invent_word(letter_count)
  local word = ""
  for _ = 1, letter_count do
    seed = seed * 48271 % 2147483647
    word = word .. string.char(string.byte("a") + seed % 8)
  end
  return word
end

-- A node points to its first child and to its next sibling.
local function new_node(letter, sibling)
  return { letter = letter, terminal = false, child = nil, sibling = sibling }
end

local function find_child(parent, letter)
  local p = parent.child
  while p ~= nil and p.letter ~= letter do p = p.sibling end
  return p
end

local function insert(tree, word)
  local p = tree
  for i = 1, #word do
    local letter = word:sub(i, i)
    local q = find_child(p, letter)
    if q == nil then
      q = new_node(letter, p.child)
      p.child = q
    end
    p = q
  end
  p.terminal = true
end

local function count_words(p)
  local count = 0
  if p.terminal then count = 1 end
  local q = p.child
  while q ~= nil do
    count = count + count_words(q)
    q = q.sibling
  end
  return count
end

local function completions(tree, prefix)
  local p = tree
  for i = 1, #prefix do
    p = find_child(p, prefix:sub(i, i))
    if p == nil then return 0 end
  end
  return count_words(p)
end

-- The result is the number of nodes that were freed.
local function destroy(p)
  if p == nil then return 0 end
  local count = 1 + destroy(p.child) + destroy(p.sibling)
  p.child, p.sibling = nil, nil
  return count
end

local lexicon = new_node("*", nil)
for i = 1, WORDS do insert(lexicon, invent_word(3 + i % 6)) end
local suggestions = 0
for i = 1, QUERIES do
  suggestions = suggestions + completions(lexicon, invent_word(3 + i % 4))
end
print(count_words(lexicon) .. " " .. suggestions)
print(destroy(lexicon))
