// The inputs that each target starts from, and the words that mutations put in. All come from the project's own files.
#pragma once

#include "tests/fuzz/target.h"

namespace drillbook::fuzz {

std::filesystem::path project_path(const std::string& relative);
std::string project_file(const std::string& relative);
/// The files directly in a folder of the project, in order of name. None if there is no such folder.
Texts project_files(const std::string& folder);

/// At least one, without their line ends.
Texts lines_in(std::string_view text);

Texts rules_seeds();
Texts engines_seeds();
Texts lists_seeds();
Texts data_seeds();

/// The grammar's words and signs, or for `data` the names that the importer looks for.
Texts dictionary_for(const Target& target);

}  // namespace drillbook::fuzz
