-- Counts the checks of a test that runs inside Neovim, and ends Neovim with their verdict.
local tally = { passed = 0, failed = 0 }

---@param name string
---@param actual any
---@param expected any
function tally.expect(name, actual, expected)
  if vim.deep_equal(actual, expected) then
    tally.passed = tally.passed + 1
  else
    tally.failed = tally.failed + 1
    io.write(('%s: expected %s, got %s\n'):format(name, vim.inspect(expected), vim.inspect(actual)))
  end
end

function tally.finish()
  io.write(('%d passed, %d failed\n'):format(tally.passed, tally.failed))
  vim.cmd(tally.failed == 0 and 'qall!' or 'cquit')
end

return tally
