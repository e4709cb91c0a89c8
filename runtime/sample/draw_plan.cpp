#include "runtime/sample/draw_plan.h"

#include <algorithm>
#include <bit>

#include "runtime/ir/arithmetic.h"

namespace drillbook::sample {
namespace {

using Method = DrawPlan::Method;

constexpr std::uint64_t budget_of_a_draw = 1 << 25;
constexpr std::uint64_t largest_budget = 1 << 21;
constexpr std::uint64_t smallest_budget = 1 << 10;
constexpr std::size_t few_keys = 12;

Method method_for(const ir::Draw& draw) {
  if (draw.input || draw.output || draw.totals.empty()) {
    return Method::roll;
  }
  const ir::Step& first = draw.steps.front();
  const bool one_plain_die = first.amount == ir::Operand(1) && first.die.is_literal() && first.die.literal() > 0;
  const bool face_only =
      draw.steps.size() == 1 && draw.totals.size() == 1 && draw.totals[0].scoring.kind == ir::Scoring::Kind::face;
  return one_plain_die && face_only ? Method::lone_die : Method::table;
}

std::vector<Slot> keys_of(const Code& code, Address address) {
  std::vector<Slot> keys = code.details[address].reads;
  std::erase_if(keys, [&](Slot slot) { return code.is_literal[slot]; });
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

}  // namespace

DrawPlans plan_draws(const Code& code) {
  // A program with very many draws gets fewer lines for each.
  const auto line_bits =
      static_cast<unsigned>(std::clamp(16 - static_cast<int>(std::bit_width(code.draws.size())), 2, 10));
  DrawPlans result;
  for (const Address address : code.draws) {
    const auto& draw = code.source<ir::Draw>(address);
    DrawPlan& plan = result.plans.emplace_back(DrawPlan{.method = method_for(draw)});
    if (plan.method == Method::table) {
      plan.keys = keys_of(code, address);
      plan.totals = draw.totals.size();
      plan.first_word = result.cache_words;
      plan.line_bits = plan.keys.empty() ? 0 : line_bits;
      result.cache_words += plan.line_size() << plan.line_bits;
    }
  }
  return result;
}

// A table pays only if it is used again, yet the choice may not look at history, or counts would vary with the number
// of threads. So it goes by the keys' size. Their product is about how many sets of keys are no larger, and dividing
// by it bounds the work on all the tables that one draw could ever ask for.
std::int64_t table_budget(std::span<const ir::Word> keys) {
  std::uint64_t budget = budget_of_a_draw;
  // Zeros and ones leave the product alone, but very many of them also make very many sets.
  for (std::size_t count = few_keys; count < keys.size(); ++count) {
    budget /= 2;
  }
  for (const ir::Word key : keys) {
    const bool is_open_end = key == ir::smallest_word || key == ir::largest_word;
    budget /= is_open_end ? 1 : std::max<std::uint64_t>(ir::magnitude(key), 1);
  }
  return budget < smallest_budget ? 0 : static_cast<std::int64_t>(std::min(budget, largest_budget));
}

}  // namespace drillbook::sample
