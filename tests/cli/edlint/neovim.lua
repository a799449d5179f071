-- Helpers for the scripts in test_neovim.py, which work on a buffer as a person would.

local function wait_for(condition)
  assert(vim.wait(60000, condition, 5), "the server did not answer")
end

local function client()
  return select(2, next(vim.lsp.buf_get_clients(0)))
end

local published = 0
local show_diagnostics = vim.lsp.handlers["textDocument/publishDiagnostics"]
vim.lsp.handlers["textDocument/publishDiagnostics"] = function(...)
  show_diagnostics(...)
  published = published + 1
end

-- Runs an action, and waits for the diagnostics that it brings.
function change(action)
  local before = published
  action()
  wait_for(function() return published > before end)
end

function type_keys(keys)
  change(function() vim.cmd("normal " .. keys) end)
end

function diagnostics()
  return vim.tbl_map(function(each)
    return { each.lnum + 1, vim.fn.getline(each.lnum + 1):sub(each.col + 1, each.end_col), each.code }
  end, vim.diagnostic.get(0))
end

-- Asks about the first place that matches a pattern.
function ask(method, pattern, more)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
  local params = vim.lsp.util.make_position_params()
  params.range = { start = params.position, ["end"] = params.position }
  params = vim.tbl_extend("force", params, more or {})
  local answer = client().request_sync("textDocument/" .. method, params, 60000, 0)
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

function apply(edit)
  change(function() vim.lsp.util.apply_workspace_edit(edit, client().offset_encoding) end)
end

function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n"
end

-- Opens a file, runs a script on it, and saves what that returns.
function main(file, script)
  local ok, result = pcall(function()
    change(function() vim.cmd("edit " .. file) end)
    return dofile(script)
  end)
  vim.fn.writefile({ vim.fn.json_encode({ ok = ok, result = result }) }, "result.json")
  vim.cmd("qall!")
end
