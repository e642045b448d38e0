-- Writes and mends `somme.algo` with Neovim's own commands. `tests/suite/lsp.rs` runs it.
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "algo.lua"))

local function await(what, is_there)
  local text = function() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") end
  assert(vim.wait(30000, function() return is_there(text()) end), what .. ":\n" .. text())
end

local function holds(part)
  await(part, function(text) return text:find(part, 1, true) ~= nil end)
end

local function problems(expected)
  await("problems " .. expected, function()
    return table.concat(vim.tbl_map(function(it) return it.code end, vim.diagnostic.get(0)), " ") == expected
  end)
end

local function go_to(part)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(part, "c") > 0, part)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  return assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))[1].result
end

vim.cmd.edit("somme.algo")
vim.bo.fileformat = "dos"
await("the server", function() return vim.lsp.get_clients({ bufnr = 0 })[1] ~= nil end)

-- Half written, with a decomposed accent and an emoji before the names.
vim.api.nvim_buf_set_lines(0, 0, -1, true, {
  "// La somme des cases.",
  "fonction Somme(t)",
  "re\u{301}sultat <- 0",
  "pour i de 1 a lon",
  "résultat <- résultat + t[i]",
  "finpour",
  "retourner résultat",
  "finfonction",
  'ecrire "😀", Somme([1, 2, 3])',
  'lire "n"',
})
problems("nom-inconnu lecture-invalide")
vim.o.virtualedit = "onemore"
vim.fn.cursor(4, 99)
local item = ask("completion").items[1]
vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
holds("1 a Longueur")
vim.cmd([[4s/$/(t)/]])
problems("lecture-invalide")

go_to("lire")
vim.lsp.buf.code_action({ apply = true })
holds("lire n")
vim.cmd("$delete")
problems("")

go_to("Somme(\\[")
assert(ask("hover").contents.value:find("La somme des cases.", 1, true))
vim.lsp.buf.definition()
await("the definition", function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 9 }) end)
await("colours", function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 8, 15) or {})[1]
  return token and token.type == "function" and token.end_col == 20
end)
vim.lsp.buf.document_symbol()
await("the outline", function() return #vim.fn.getloclist(0) == 1 end)
vim.cmd.lclose()

go_to("retourner \\zsr")
vim.lsp.buf.references()
await("the references", function() return #vim.fn.getqflist() == 4 end)
vim.cmd.cclose()
vim.lsp.buf.rename("total")
holds("total <- 0\npour i de 1 a Longueur(t)\ntotal <- total + t[i]")

vim.lsp.buf.format({ timeout_ms = 30000 })
holds("    Pour i de 1 à Longueur(t) Faire\n        total ← total + t[i]\n    FinPour\n")
vim.cmd.write()
