-- For Neovim 0.11 or later: copy this file into the `plugin` folder of your configuration.
vim.filetype.add({ extension = { algo = "algo" } })
vim.lsp.config("algo", {
  cmd = { "algo", "lsp" },
  filetypes = { "algo" },
  root_markers = { "algo.conf", ".git" },
})
vim.lsp.enable("algo")
vim.api.nvim_create_autocmd("FileType", {
  pattern = "algo",
  command = "setlocal expandtab shiftwidth=4 commentstring=//\\ %s",
})
