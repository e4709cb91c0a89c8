#include "tools/battlescribe/onto.h"

#include <string_view>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/parse.h"
#include "tools/ask/library.h"
#include "tools/report/words.h"
#include "tools/translate/translate.h"

namespace drillbook::battlescribe {

std::string reference_to(const std::string& asked, const std::filesystem::path& main_file,
                         const std::optional<std::filesystem::path>& folder) {
  const std::filesystem::path file = link::identity_of(main_file);
  if (const auto named = link::find_named(asked, ask::request_for("").ruleset_folders);
      named && (link::identity_of(*named) == file || link::identity_of(*named) == file.parent_path())) {
    return is_name(asked) ? asked : report::in_quotes(asked);
  }
  std::error_code error;
  const std::filesystem::path from_folder =
      folder ? std::filesystem::relative(file, std::filesystem::absolute(*folder, error), error) : "";
  return report::in_quotes((from_folder.empty() ? file : from_folder).string());
}

std::optional<std::string> earlier_base(const std::filesystem::path& folder) {
  for (const std::string& name : link::rulesets_in(folder)) {
    const std::string text = bytes_of_file(folder / name).value_or("");
    if (!text.starts_with(translate::onto_comment)) {
      continue;
    }
    const std::string line = text.substr(0, text.find_first_of("\r\n")).substr(translate::onto_comment.size());
    if (!line.starts_with('"')) {
      return line;
    }
    const std::string path = line.substr(1, line.size() - 2);
    return link::looks_like_path(path) ? (folder / path).lexically_normal().string() : path;
  }
  return std::nullopt;
}

std::string adapter_for(const std::string& id) {
  const std::string name = id + "_adapter";
  return link::find_named(name, ask::request_for("").ruleset_folders) ? name : "";
}

}  // namespace drillbook::battlescribe
