-- For Neovim 0.11 or later. Add these lines to init.lua.
vim.filetype.add({ extension = { gw = "gridwright" } })
vim.lsp.config("gridwright", { cmd = { "gridwright", "lsp" }, filetypes = { "gridwright" } })
vim.lsp.enable("gridwright")
