#include "runtime/exact/endless.h"

#include <algorithm>
#include <vector>

#include "runtime/exact/footprint.h"
#include "runtime/exact/placed_states.h"

namespace drillbook::exact {

bool has_endless_states(const Places& places, const Place& turn, WordSpan state, const Expand& expand,
                        dice::Budget& budget, std::int64_t deadline) {
  Footprint footprint(places.code(), budget);
  footprint.add_live(turn.words);
  for (sample::Address address = turn.pause; address < turn.path.back(); ++address) {
    footprint.add(address);
  }
  const auto is_tally = [&](sample::Slot slot) { return footprint.changes(slot) && !footprint.is_input(slot); };
  if (std::ranges::none_of(turn.words, is_tally)) {
    return false;
  }
  const auto is_alike = [&](WordSpan left, WordSpan right) {
    bool alike = left.size() == right.size();
    for (std::size_t i = 0; alike && i < left.size(); ++i) {
      alike = left[i] == right[i] || (i < turn.words.size() && is_tally(turn.words[i]));
    }
    return alike;
  };

  dice::Holding memory(budget);
  PlacedStates nodes(places, budget);
  std::vector<Node> last_turns;  // By node: the turn before it on the way there, which for the first is itself.
  Words words;
  bool found = false;
  const auto reach = [&](const Place& place, WordSpan reached, Node last_turn) {
    words.assign(reached.begin(), reached.end());
    if (turn < place || !nodes.insert(place, words).second) {
      return;
    }
    memory.push(last_turns, last_turn);
    for (auto node = static_cast<Node>(nodes.size() - 1); &place == &turn && node != 0 && !found;) {
      node = last_turns[node];
      budget.spend(2);
      found = is_alike(nodes.state(node), reached);
    }
  };

  reach(turn, state, 0);
  for (Node node = 0; node < nodes.size() && !found && budget.spent() < deadline; ++node) {
    const Place& place = nodes.place(node);
    const Words copy(nodes.state(node).begin(), nodes.state(node).end());
    expand(place, copy, [&](const Place& next, WordSpan reached) {
      reach(next, reached, &place == &turn ? node : last_turns[node]);
    });
  }
  return found;
}

}  // namespace drillbook::exact
