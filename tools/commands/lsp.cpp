#include <unistd.h>

#include "tools/cli/session.h"
#include "tools/lsp/server.h"

namespace drillbook::cli {
namespace {

void serve_editor(Session& session) {
  if (!lsp::serve(STDIN_FILENO, [&](std::string_view message) { session.console.out(message); })) {
    session.status = Status::faulty_input;
  }
}

[[maybe_unused]] const bool lsp_added = add_command({
    .rank = 190,
    .name = "lsp",
    .summary = "Serves an editor with errors, hover, definitions and completion",
    .examples = {"--stdio"},
    .flags = {{"--stdio", "", "Talks on standard input and output, as it does anyway"}},
    .run = serve_editor,
});

}  // namespace
}  // namespace drillbook::cli
