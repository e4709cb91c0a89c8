#include "tools/cli/save_result.h"

#include "tools/cli/messages.h"
#include "tools/os/save.h"

namespace drillbook::cli {

bool save_result(Session& session, const std::filesystem::path& path, std::string_view text) {
  const std::error_code error = os::save_file(path, text);
  if (error) {
    session.report(make_diagnostic(messages::output_failed, {}, {path.string() + ": " + error.message()}));
  }
  return !error;
}

}  // namespace drillbook::cli
