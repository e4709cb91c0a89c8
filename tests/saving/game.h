// A copy of the game in tests/saving/game, which has a file of each kind.
#pragma once

#include <catch2/catch.hpp>

#include "tests/saving/ways.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {

struct SavedGame : Scratch {
  SavedGame() {
    std::filesystem::copy(DRILLBOOK_SOURCE_DIR "/tests/saving/game", folder() / "game",
                          std::filesystem::copy_options::recursive);
  }

  void edit(const Path& file, std::string_view from, std::string_view to) const {
    const std::string text = read_file(folder() / file);
    REQUIRE(contains(text, from));
    write(file, replaced(text, from, to));
  }
};

}  // namespace drillbook::testing
