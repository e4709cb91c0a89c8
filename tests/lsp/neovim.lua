-- Edits a copy of game/ as a user would, with the set-up that docs/editors.md gives.
local function wait_for(what, holds)
  assert(vim.wait(20000, holds, 10), "waited in vain for " .. what)
end

local function put_cursor_on(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, "there is no " .. text)
end

local function errors()
  return vim.diagnostic.get(0)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

vim.cmd("edit parts/fire.drill")
local original = text_of(0)

-- A mistake that is never saved is marked at its very byte, after letters of two and four bytes.
local mistake = 'question "é 🎲": stands(north.fot)'
vim.fn.append("$", mistake)
wait_for("the error", function() return #errors() > 0 end)
assert(#errors() == 1 and errors()[1].message:find("Did you mean `north.foot`"), vim.inspect(errors()))
assert(errors()[1].col == mistake:find("north") - 1, vim.inspect(errors()))

vim.fn.setline("$", 'question "é 🎲": stands(north.)')
put_cursor_on("north.)")
local offered = vim.lsp.buf_request_sync(0, "textDocument/completion", {
  textDocument = vim.lsp.util.make_text_document_params(),
  position = { line = vim.fn.line("$") - 1, character = 30 },
}, 20000)[1].result
local words = vim.tbl_map(function(item) return item.word end,
  vim.lsp.util.text_document_completion_list_to_complete_items(offered, ""))
assert(vim.deep_equal(words, { "foot", "horse" }), vim.inspect(words))

vim.cmd("$delete")
wait_for("the error to go", function() return #errors() == 0 end)

vim.fn.setline(1, (vim.fn.getline(1):gsub("$", "   ")))
vim.lsp.buf.formatting_sync(nil, 20000)
assert(text_of(0) == original, text_of(0))

put_cursor_on("to_hit(shooter, target)")
vim.cmd("normal K")
wait_for("the hover", function() return #vim.api.nvim_list_wins() == 2 end)
local hover = text_of(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]))
assert(hover:find("Target in cover", 1, true), hover)

put_cursor_on("shots")
vim.cmd("normal gd")
wait_for("the jump", function() return vim.fn.expand("%:t") == "game.drill" end)
assert(vim.fn.getline("."):find("shots: int"), vim.fn.getline("."))

print("Neovim showed errors, completed, formatted, hovered and jumped.\n")
vim.cmd("qall!")
