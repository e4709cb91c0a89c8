// One thread's alias tables, built when first wanted and found through a small cache for each draw.
#pragma once

#include <cstddef>
#include <unordered_map>

#include "runtime/sample/alias_table.h"
#include "runtime/sample/draw_plan.h"
#include "runtime/sample/machine.h"
#include "runtime/sample/stream.h"
#include "runtime/sample/tally.h"

namespace drillbook::sample {

class Tables {
 public:
  /// By keys and then address. Empty where over budget.
  using Held = std::unordered_map<Words, AliasTable, HashWords>;

  explicit Tables(const DrawPlans& plans) : plans_(plans), cache_(plans.cache_words) { forget_all(); }

  /// Does the draw at which the machine has paused, or gives false if its present operands get no table.
  bool draw(const DrawPlan& plan, Machine& machine, Stream& stream);

  /// Laid out as the plans say. It never moves, so compiled code may keep the address.
  const ir::Word* cache() const { return cache_.data(); }
  const Held& held() const { return tables_; }

 private:
  void forget_all();
  bool fill_line(const DrawPlan& plan, const Machine& machine, ir::Word* line);
  const AliasTable& find_or_build(const DrawPlan& plan, const Machine& machine, std::int64_t budget);

  const DrawPlans& plans_;
  Words cache_;
  Words key_;
  Held tables_;
  std::size_t words_held_ = 0;
};

}  // namespace drillbook::sample
