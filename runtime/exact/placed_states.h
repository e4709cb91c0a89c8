// Numbers the states of several places together, as the nodes of one graph.
#pragma once

#include <utility>

#include "runtime/exact/graph.h"
#include "runtime/exact/places.h"
#include "runtime/exact/words_table.h"

namespace drillbook::exact {

class PlacedStates {
 public:
  PlacedStates(const Places& places, dice::Budget& budget) : places_(places), table_(budget) {}

  /// Its node, and whether that is new. To spare a copy, `state` is left with one word more.
  std::pair<Node, bool> insert(const Place& place, Words& state) {
    state.push_back(static_cast<ir::Word>(place.number));
    return table_.insert(state);
  }

  const Place& place(Node node) const { return places_[static_cast<std::size_t>(table_[node].back())]; }
  /// Lasts until the next `insert`.
  WordSpan state(Node node) const { return table_[node].first(table_[node].size() - 1); }

  std::size_t size() const { return table_.size(); }
  double bytes() const { return table_.bytes(); }

 private:
  const Places& places_;
  WordsTable table_;
};

}  // namespace drillbook::exact
