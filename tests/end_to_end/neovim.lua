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

local function lines_with(word)
  return #vim.tbl_filter(function(line) return line:find(word) end, vim.api.nvim_buf_get_lines(0, 0, -1, false))
end

local function findings(severity)
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity[severity] })
end

vim.fn.append(1, { '#define QUALITY 1 // [0 1]', '#if QUALITY == 1', 'const int RAY_STEPS = 16;', '#else', 'const int RAY_STEPS = 4;', '#endif' })
vim.fn.search('result =')
vim.cmd('normal! Ograin += 0.001 * float(RAY_STEPS);')
wait_for('the dimming', function() return #findings('HINT') == 1 and findings('HINT')[1]._tags.unnecessary end)
vim.fn.search('RAY_STEPS', 'b')
vim.lsp.buf.rename('STEPS')
wait_for('all three new names', function() return lines_with('RAY_STEPS') == 0 and lines_with('STEPS') == 3 end)

vim.cmd.edit('my pack/shaders/sepia.fsh')
wait_for('the empty file', function() return #vim.diagnostic.get(0) > 0 end)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('Add a pass') end })
wait_for('the pass', function() return lines_with('InSampler') == 2 and #vim.diagnostic.get(0) == 0 end)
vim.cmd('wall')
