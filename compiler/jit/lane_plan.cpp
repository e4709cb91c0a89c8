#include "compiler/jit/lane_plan.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/jit/lane_frame.h"
#include "compiler/jit/lane_pools.h"
#include "runtime/sample/flow.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Opcode;

/// Every lane goes through every branch, so a larger program gains too little to repay LLVM's time.
constexpr std::size_t most_lane_ops = 5000;
/// A pool is rolled and sorted die by die.
constexpr std::size_t ops_for_a_pool = 20;
constexpr std::size_t most_lane_items = 1 << 14;
constexpr std::int64_t ample_bytes_per_list = 1 << 14;
/// Code after a loop that is any longer is not run on every turn, for the few lanes that have just left.
constexpr Address longest_shared_ending = 30;

class LanePlanner {
 public:
  LanePlanner(const sample::Prepared& prepared, const Limits& limits)
      : prepared_(prepared), limits_(limits), code_(prepared.code), entry_(code_.entry()) {}

  LanePlan run() {
    const ir::Function& entry = (*code_.program)[code_.program->entry];
    if (!std::all_of(entry.results.begin(), entry.results.end(), [&](ir::VariableId result) {
          return (*code_.program)[result].lifetime != ir::Lifetime::constant;
        })) {
      return {.refusal = "the outcome has a constant list"};
    }
    plan_.list_room = room_for_lists();
    check(entry_);
    if (!plan_.refusal.empty()) {
      return plan_;
    }
    place_stops();
    if (plan_.stops.size() > LaneFrame::most_queues - LaneQueue::first_waiting ||
        code_.draws.size() > LaneFrame::most_draws || entry.parameters.size() > LaneFrame::most_inputs) {
      return {.refusal = "the program is too large"};
    }
    return plan_;
  }

 private:
  void check(const sample::Routine& routine) {
    for (Address address = routine.begin; address < routine.end && plan_.refusal.empty(); ++address) {
      const sample::Op& op = code_.ops[address];
      plan_.op_count += 1 + work_on_long_list(op);
      if (plan_.op_count > most_lane_ops) {
        plan_.refusal = "the program is too large";
      } else if (op.code == Opcode::call) {
        check(code_.routines[code_.callee(address)]);
      } else if (goes_back(address) && &routine != &entry_) {
        plan_.refusal = "a function that is called has a loop";
      } else {
        plan_.refusal = refusal_of(address);
      }
    }
  }

  std::string_view refusal_of(Address address) {
    const sample::Op& op = code_.ops[address];
    switch (op.code) {
      case Opcode::draw: {
        const sample::DrawPlan& plan = prepared_.draws.plans[op.target];
        if (plan.method == sample::DrawPlan::Method::roll) {
          return is_only_for_its_fault(code_, address) ? "" : refusal_of_pool(address);
        }
        const bool is_lone = plan.method == sample::DrawPlan::Method::lone_die;
        const bool fits = is_lone ? is_usual(code_.initial_words[op.b]) : plan.keys.size() <= LaneTable::most_keys;
        return fits ? "" : "a draw is too large";
      }
      case Opcode::get:
        return code_.program->variables[op.a].contents.size() <= most_lane_items ? "" : "a list is too long";
      case Opcode::set:
      case Opcode::append:
      case Opcode::make_list:
      case Opcode::copy_list:
      case Opcode::slice:
      case Opcode::copy_pool:
      case Opcode::join_pools:
      case Opcode::sort_pool:
      case Opcode::append_list: return has_room_for_lists() ? "" : "the limits leave too little room for lists";
      case Opcode::native: return "it measures the table";
      case Opcode::choose: return "a decision is searched";
      case Opcode::copy:
      case Opcode::length:
      case Opcode::select:
      case Opcode::spend:
      case Opcode::go_back:
      case Opcode::fail:
      case Opcode::note: return "";
      default: return op.code <= Opcode::either || is_jump(op) ? "" : "only the interpreter can run it";
    }
  }

  std::string_view refusal_of_pool(Address address) {
    plan_.op_count += ops_for_a_pool;
    const bool fits = is_small_pool_draw(code_.source<ir::Draw>(address)) && has_room_for_lists();
    return fits ? "" : "dice are kept as a pool that is large, explodes or has faces of its own";
  }

  /// Lanes do not check these limits.
  bool has_room_for_lists() const {
    return std::cmp_greater_equal(limits_.list_items, longest_lane_list) &&
           std::cmp_greater_equal(limits_.pool_dice, longest_lane_list) &&
           limits_.solver_bytes / ample_bytes_per_list >= std::ssize(code_.collections);
  }

  /// A guess, from the longest list that is built item by item, such as one of each unit's wounds.
  ir::Word room_for_lists() const {
    std::vector<std::size_t> sizes;
    sizes.reserve(code_.program->variables.size());
    for (const ir::Variable& variable : code_.program->variables) {
      sizes.push_back(variable.contents.size());
    }
    std::size_t room = longest_lane_list;
    for (Address address = 0; address < code_.ops.size(); ++address) {
      const sample::Op& op = code_.ops[address];
      std::size_t size = 0;
      switch (op.code) {
        case Opcode::make_list: size = sizes[op.to] = code_.details[address].reads.size(); break;
        case Opcode::copy_list: size = sizes[op.to] = sizes[op.a]; break;
        case Opcode::append: size = ++sizes[op.a]; break;
        default: break;
      }
      room = size <= most_list_room ? std::max(room, size) : room;
    }
    return std::min(static_cast<ir::Word>(room), limits_.list_items);
  }

  /// In ops. An item at a place that is not known is found by a select for each place.
  std::size_t work_on_long_list(const sample::Op& op) const {
    const auto extra = static_cast<std::size_t>(std::max<ir::Word>(plan_.list_room - ir::Word{longest_lane_list}, 0));
    switch (op.code) {
      case Opcode::get:
      case Opcode::set: {
        const bool is_constant = code_.program->variables[op.a].lifetime == ir::Lifetime::constant;
        return is_constant || code_.is_literal[op.b] ? 0 : extra;
      }
      case Opcode::append: return extra / 4;
      case Opcode::slice:
      case Opcode::append_list: return extra * extra / 2;
      default: return 0;
    }
  }

  bool goes_back(Address address) const { return jumps_back(code_.ops[address], address); }

  void place_stops() {
    for (Address address = entry_.begin; address < entry_.end; ++address) {
      if (goes_back(address)) {
        plan_.stop_by_head[code_.ops[address].target] = 0;
      }
    }
    std::set<Address> stops;
    // From the last loop to the first, for each must know where the next stop is.
    for (Address tail = entry_.end; tail-- > entry_.begin;) {
      if (goes_back(tail)) {
        const Address head = code_.ops[tail].target;
        const auto next = stops.upper_bound(tail);
        if (is_costly(tail + 1, next == stops.end() ? entry_.end : *next)) {
          stops.insert(tail + 1);
        }
        stops.insert(plan_.stop_by_head[head] = after_opening_tests(head, tail));
      }
    }
    plan_.stops.assign(stops.begin(), stops.end());
  }

  /// A loop's stop comes after the tests that it opens with, so that no trial queues for a turn only to leave.
  Address after_opening_tests(Address head, Address tail) const {
    Address stop = head;
    Address furthest_landing = head;
    for (Address address = head; address < tail && !is_costly(address, address + 1); ++address) {
      const sample::Op& op = code_.ops[address];
      if (address != head && plan_.stop_by_head.contains(address)) {
        break;
      }
      if (is_jump(op) && op.target <= tail) {
        furthest_landing = std::max(furthest_landing, op.target);
      } else if (is_jump(op) && furthest_landing <= address + 1) {
        stop = address + 1;
      }
    }
    return stop;
  }

  bool is_costly(Address begin, Address end) const {
    return end - begin > longest_shared_ending ||
           std::any_of(code_.ops.begin() + begin, code_.ops.begin() + end,
                       [](const sample::Op& op) { return op.code == Opcode::draw || op.code == Opcode::call; });
  }

  const sample::Prepared& prepared_;
  const Limits& limits_;
  const sample::Code& code_;
  const sample::Routine& entry_;
  LanePlan plan_;
};

}  // namespace

LanePlan plan_lanes(const sample::Prepared& prepared, const Limits& limits) {
  return LanePlanner(prepared, limits).run();
}

bool total_is_its_own_code(const ir::Draw& draw) {
  constexpr ir::Word largest_small = 20;
  if (draw.totals.size() != 1) {
    return false;
  }
  const ir::Scoring& scoring = draw.totals[0].scoring;
  const auto is_small = [](ir::Operand operand) {
    return operand.is_literal() && 0 <= operand.literal() && operand.literal() <= largest_small;
  };
  const auto has_small_die = [&](const ir::Step& step) { return is_small(step.die); };
  return scoring.kind == ir::Scoring::Kind::face
             ? std::all_of(draw.steps.begin(), draw.steps.end(), has_small_die)
             : scoring.kind != ir::Scoring::Kind::listed ||
                   std::all_of(scoring.operands.begin(), scoring.operands.end(), is_small);
}

}  // namespace drillbook::jit
