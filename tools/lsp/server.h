// A server of the Language Server Protocol, for one editor.
#pragma once

#include <functional>
#include <string_view>

namespace drillbook::lsp {

/// Reads from a file descriptor until `exit` or the end of the input. Gives whether `shutdown` came first.
bool serve(int input, const std::function<void(std::string_view)>& write);

}  // namespace drillbook::lsp
