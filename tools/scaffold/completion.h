// Shell completion. Each shell's script only asks the program, so it never falls behind the commands.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::scaffold {

struct Completions {
  std::vector<std::string> words;
  bool offers_paths = false;  // The shell lists those itself, as it knows about quotes and `~`.
};

/// For the last of the words that follow the program's name, which may be empty.
Completions complete(std::vector<std::string> words);

/// Nothing for a shell that is not known.
std::optional<std::string_view> completion_script(std::string_view shell);

}  // namespace drillbook::scaffold
