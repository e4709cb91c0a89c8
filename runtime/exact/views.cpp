#include "runtime/exact/views.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/dice/cost.h"
#include "runtime/dice/recipe.h"
#include "runtime/exact/liveness.h"
#include "runtime/ir/arithmetic.h"
#include "runtime/ir/dice.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

/// More than this would leave few faces alike, and be slow to go through.
constexpr std::size_t most_looks = 12;
constexpr double look_work = 15;

}  // namespace

/// Passes each look back from the pool that it is taken at to all the pools that went into that one.
class Views::Finder {
 public:
  Finder(const sample::Code& code, dice::Budget& budget, std::vector<View>& views)
      : code_(code), memory_(budget), views_(views) {}

  void run() {
    for (Address address = 0; address < code_.ops.size(); ++address) {
      survey(address);
    }
    find_clashes();
    while (!open_.empty()) {
      const auto [pool, look] = std::move(open_.back());
      open_.pop_back();
      memory_.budget().spend(dice::tree_node_work);
      if (take_in(pool, look)) {
        for (const Slot source : sources_[pool]) {
          open_.emplace_back(source, views_[pool] ? look : std::nullopt);
        }
      }
    }
  }

 private:
  void survey(Address address) {
    const sample::Op& op = code_.ops[address];
    if (op.code == Opcode::draw) {
      survey_draw(code_.source<ir::Draw>(address), code_.details[address].reads);
      return;
    }
    for (const Slot slot : code_.details[address].reads) {
      if (op.code == Opcode::copy_pool || op.code == Opcode::join_pools) {
        sources_[op.to].push_back(slot);
      } else if (code_.storage(slot) == ir::Storage::pool) {
        open_.emplace_back(slot, std::nullopt);
      }
    }
  }

  void survey_draw(const ir::Draw& draw, const std::vector<Slot>& reads) {
    using Kind = ir::Step::Kind;
    if (!draw.input) {
      return;
    }
    const Slot input = reads.front();
    auto unread = reads.begin() + 1;
    const auto take_look = [&](const ir::Scoring& scoring) {
      const auto begin = std::exchange(unread, unread + std::ssize(scoring.operands));
      return scoring.kind == ir::Scoring::Kind::face ? std::nullopt : std::optional(Look{&scoring, {begin, unread}});
    };
    for (const ir::Step& step : draw.steps) {
      unread += 2;
      const std::optional<Look> look = take_look(step.scoring);
      if (!ir::only_keeps(step.kind)) {
        open_.emplace_back(input, step.kind == Kind::compound ? std::nullopt : look);
      }
      if (step.kind == Kind::chain) {
        return;
      }
    }
    for (const ir::Total& total : draw.totals) {
      open_.emplace_back(input, take_look(total.scoring));
    }
    if (draw.output) {
      sources_[sample::slot_of(*draw.output)].push_back(input);
    }
  }

  /// A look is known in advance only if its operands stay as they are for as long as the pool lives.
  void find_clashes() {
    std::set<Slot> variables;
    for (const auto& [pool, look] : open_) {
      if (look) {
        std::copy_if(look->operands.begin(), look->operands.end(), std::inserter(variables, variables.end()),
                     [&](Slot slot) { return !code_.is_literal[slot]; });
      }
    }
    if (variables.empty()) {
      return;
    }
    std::vector<std::pair<Slot, Address>> changes;  // Each with an address whose live pools outlast it.
    std::vector<bool> wanted(code_.ops.size());
    for (Address address = 0; address < code_.ops.size(); ++address) {
      for (const Slot slot : code_.details[address].writes) {
        if (variables.contains(slot)) {
          changes.emplace_back(slot, code_.ops[address].code == Opcode::count_on ? address : address + 1);
          wanted[changes.back().second] = true;
        }
      }
    }
    const std::vector<std::vector<Slot>> live = live_slots(code_, wanted, memory_);
    for (const auto& [operand, address] : changes) {
      for (const Slot slot : live[address]) {
        if (code_.storage(slot) == ir::Storage::pool && clashes_.emplace(slot, operand).second) {
          memory_.add(dice::tree_node_bytes);
        }
      }
    }
  }

  /// Liveness goes by function, so it cannot vouch for a global.
  bool may_change(Slot operand, Slot pool) const {
    const auto is_global = [&](Slot slot) { return code_.program->variables[slot].lifetime == ir::Lifetime::global; };
    return !code_.is_literal[operand] && (is_global(operand) || is_global(pool) || clashes_.contains({pool, operand}));
  }

  /// Whether that changed the pool's view. An absent look is one that sees every face.
  bool take_in(Slot pool, const std::optional<Look>& look) {
    View& view = views_[pool];
    if (!view || (look && std::find(view->begin(), view->end(), *look) != view->end())) {
      return false;
    }
    if (look && view->size() < most_looks &&
        std::none_of(look->operands.begin(), look->operands.end(), [&](Slot slot) { return may_change(slot, pool); })) {
      view->push_back(*look);
    } else {
      view.reset();
    }
    return true;
  }

  const sample::Code& code_;
  dice::Holding memory_;
  std::vector<View>& views_;
  std::map<Slot, std::vector<Slot>> sources_;
  std::set<std::pair<Slot, Slot>> clashes_;  // A pool, and a word that is written while it lives.
  std::vector<std::pair<Slot, std::optional<Look>>> open_;
};

Views::Views(const sample::Code& code, dice::Budget& budget)
    : budget_(budget), views_(code.program->variables.size(), std::vector<Look>()) {
  Finder(code, budget, views_).run();
}

const Words* Views::boundaries(Slot pool, const sample::Machine& machine) {
  if (!views_[pool]) {
    return nullptr;
  }
  boundaries_.clear();
  for (const Look& look : *views_[pool]) {
    budget_.spend(look_work + static_cast<double>(look.operands.size() * look.operands.size()));
    operands_.clear();
    for (const Slot slot : look.operands) {
      operands_.push_back(machine.words[slot]);
    }
    dice::add_boundaries({*look.scoring, operands_}, boundaries_);
  }
  std::sort(boundaries_.begin(), boundaries_.end());
  return &boundaries_;
}

const sample::Pool& Views::blurred(Slot pool, const sample::Machine& machine) {
  const Words* starts = boundaries(pool, machine);
  if (starts == nullptr) {
    return machine.pools[pool];
  }
  blurred_.reset(machine.pools[pool].die());
  for (const sample::Pool::Group& group : machine.pools[pool].groups()) {
    const auto above = std::upper_bound(starts->begin(), starts->end(), group.face);
    blurred_.add(above == starts->begin() ? ir::smallest_word : *std::prev(above), group.count);
  }
  return blurred_;
}

}  // namespace drillbook::exact
