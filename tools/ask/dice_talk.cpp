#include "tools/ask/dice_talk.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace drillbook::ask {
namespace {

constexpr std::size_t most_faces_told = 100;

std::string face_name(ir::Word face, ir::Die die, const Legend& legend) {
  const auto custom = static_cast<std::size_t>(-1 - die);
  const auto place = static_cast<std::size_t>(face);
  if (die < 0 && custom < legend.face_names.size() && place < legend.face_names[custom].size()) {
    return legend.face_names[custom][place];
  }
  return std::to_string(face);
}

std::string faces(std::span<const ir::Word> all, ir::Die die, const Legend& legend) {
  std::string text;
  for (const ir::Word face : all.first(std::min(all.size(), most_faces_told))) {
    text += (text.empty() ? "" : " ") + face_name(face, die, legend);
  }
  return all.size() > most_faces_told ? fmt::format("{} and {} more", text, all.size() - most_faces_told) : text;
}

std::string handful(std::size_t count, ir::Die die) {
  return die > 0 ? fmt::format("{}d{}", count, die) : fmt::format("{} {}", count, count == 1 ? "die" : "dice");
}

std::string kept(const sample::DiceEvent& event, const Legend& legend) {
  Words sorted(static_cast<std::size_t>(event.pool.size()));
  event.pool.write_sorted(sorted.data());
  if (sorted.empty()) {
    return "keeps no dice";
  }
  return fmt::format("keeps the {}: {}", event.kind == ir::Step::Kind::highest ? "highest" : "lowest",
                     faces(sorted, event.die, legend));
}

}  // namespace

std::string talk_through(const sample::DiceEvent& event, const Legend& legend) {
  if (event.rolled.empty() && event.removed.empty()) {
    return {};
  }
  const std::string rolled = faces(event.rolled, event.die, legend);
  const std::string removed = faces(event.removed, event.die, legend);
  switch (event.kind) {
    case ir::Step::Kind::roll:
    case ir::Step::Kind::chain: return fmt::format("rolls {}: {}", handful(event.rolled.size(), event.die), rolled);
    case ir::Step::Kind::reroll: return fmt::format("rerolls {} and gets {}", removed, rolled);
    case ir::Step::Kind::drop: return "picks up " + removed;
    case ir::Step::Kind::explode: return fmt::format("rolls {} more: {}", event.rolled.size(), rolled);
    case ir::Step::Kind::compound: return "rolls again and adds: " + rolled;
    case ir::Step::Kind::highest:
    case ir::Step::Kind::lowest: return kept(event, legend);
  }
  return {};
}

}  // namespace drillbook::ask
