// Finds the game systems, catalogues and rosters in files, archives and folders.
#pragma once

#include <string>
#include <vector>

#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/tree/data.h"

namespace drillbook::battlescribe {

struct Game {
  System system;
  std::vector<Element> rosters;
};

struct Reading {
  /// In order of name. None if any file was damaged, for a package would then lose what that file holds.
  std::vector<Game> games;
  std::vector<Problem> diagnostics;
};

Reading read_data(const std::vector<std::string>& paths);

}  // namespace drillbook::battlescribe
