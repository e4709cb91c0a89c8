#include "tools/report/reference.h"

#include "compiler/link/locate.h"
#include "compiler/syntax/parse.h"
#include "tools/ask/library.h"
#include "tools/report/words.h"

namespace drillbook::report {

std::string reference_to(const std::string& asked, const std::filesystem::path& main_file,
                         const std::optional<std::filesystem::path>& folder) {
  const std::filesystem::path file = link::identity_of(main_file);
  if (const auto named = ask::ruleset_named(asked);
      named && (link::identity_of(*named) == file || link::identity_of(*named) == file.parent_path())) {
    return is_name(asked) ? asked : in_quotes(asked);
  }
  std::error_code error;
  const std::filesystem::path from_folder =
      folder ? std::filesystem::relative(file, std::filesystem::absolute(*folder, error), error) : "";
  return in_quotes((from_folder.empty() ? file : from_folder).string());
}

}  // namespace drillbook::report
