// BattleScribe data of any size, with what real data has: stats, rules, shared options, limits and changing costs.
#pragma once

#include <filesystem>

namespace drillbook::bench {

/// Writes a game system, and a catalogue for each army.
void write_made_up_game(const std::filesystem::path& folder, int armies, int units_in_each);

}  // namespace drillbook::bench
