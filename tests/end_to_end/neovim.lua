local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), 'timed out waiting for ' .. what)
end

vim.cmd('filetype plugin on')
vim.cmd.edit('my pack/shaders/finish.fsh')
local shader = vim.api.nvim_get_current_buf()
wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = shader }) == 1 end)

vim.fn.search('result =')
vim.cmd('normal! Ofloat extra; grain += extra;')
wait_for('the mistake', function() return #vim.diagnostic.get(shader) == 1 end)
assert(vim.diagnostic.get(shader)[1].code == 'U101')

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for('the fix', function() return #vim.diagnostic.get(shader) == 0 end)

vim.fn.search('tone(')
vim.lsp.buf.definition()
wait_for('the include', function() return vim.fn.expand('%:t') == 'tone.glsl' end)
assert(vim.fn.expand('<cword>') == 'tone')

vim.cmd.buffer(shader)
vim.fn.search('HalfSampler')
vim.lsp.buf.rename('SmallSampler')
wait_for('the new name', function() return vim.fn.search('SmallSampler', 'n') > 0 end)
vim.cmd('wall')
