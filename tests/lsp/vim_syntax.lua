-- Checks Vim's file type and highlighting against highlights.tsv.
local tally = dofile('tests/lsp/tally.lua')

vim.cmd('silent edit unsaved.pat')
tally.expect('file type', vim.bo.filetype, 'pat')
tally.expect('comment string', vim.bo.commentstring, '// %s')
for _, row in ipairs(vim.list_slice(vim.fn.readfile('tests/lsp/highlights.tsv'), 2)) do
  local line, text, _, group = unpack(vim.split(row, '\t'))
  vim.cmd('enew | set filetype=pat') -- synID() keeps state about the last buffer that it read
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { line })
  local found = vim.fn.synIDattr(vim.fn.synID(1, line:find(text, 1, true), true), 'name')
  tally.expect(('`%s` in `%s`'):format(text, line), found == '' and '-' or found, group)
end
tally.finish()
