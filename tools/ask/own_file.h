// Where Drillbook itself is on the disk.
#pragma once

#include <filesystem>

namespace drillbook::ask {

struct OwnFile {
  std::filesystem::path folder;  // With no links in it. Empty if the system will not say.
  bool is_library = false;
};

/// The program or shared library that holds this code.
const OwnFile& own_file();

}  // namespace drillbook::ask
