#include "tools/battlescribe/onto.h"

#include <string_view>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/ask/library.h"
#include "tools/translate/translate.h"

namespace drillbook::battlescribe {

std::optional<std::string> earlier_base(const std::filesystem::path& folder) {
  for (const std::string& name : link::rulesets_in(folder)) {
    const std::string text = decode_text(bytes_of_file(folder / name).value_or("")).value_or("");
    if (!text.starts_with(translate::onto_comment)) {
      continue;
    }
    std::string line = text.substr(0, text.find('\n')).substr(translate::onto_comment.size());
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
  return ask::ruleset_named(name) ? name : "";
}

}  // namespace drillbook::battlescribe
