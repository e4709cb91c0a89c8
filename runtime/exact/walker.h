// Takes one state at a time from its place to the next, on the same machine that the interpreter uses.
#pragma once

#include "runtime/exact/places.h"
#include "runtime/exact/views.h"
#include "runtime/exact/words_table.h"
#include "runtime/sample/roller.h"

namespace drillbook::exact {

/// A pool as words: its die, its number of groups, and each group's face and count.
void append_pool(const sample::Pool& pool, Words& words);
/// Gives the first word after the pool.
const ir::Word* read_pool(const ir::Word* words, sample::Pool& pool);

class Walker {
 public:
  Walker(const ir::Program& program, const Limits& limits, dice::Budget& budget);

  /// Gives the machine a state that was saved at this place.
  void load(const Place& place, WordSpan state);

  /// Runs on to the next place. Throws the Fault if there is one.
  const Place& walk();

  /// All that is live in the machine, which is at this place. The words last until the next call, and may be added to.
  Words& save(const Place& place);

  Places places;
  Views views;
  sample::Machine machine;

 private:
  dice::Budget& budget_;
  sample::Roller roller_;  // Only for draws that roll no dice.
  Words saved_;
};

}  // namespace drillbook::exact
