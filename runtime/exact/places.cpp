#include "runtime/exact/places.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "runtime/dice/cost.h"
#include "runtime/exact/hoist.h"
#include "runtime/exact/liveness.h"
#include "runtime/ir/dice.h"
#include "runtime/sample/flow.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Op;
using sample::Opcode;
using sample::Slot;

constexpr double op_work = 0.5;

bool rolls(const ir::Draw& draw) {
  return std::any_of(draw.steps.begin(), draw.steps.end(), [](const ir::Step& step) {
    return step.kind != ir::Step::Kind::drop && !ir::only_keeps(step.kind);
  });
}

}  // namespace

Places::Places(const ir::Program& program, dice::Budget& budget)
    : memory_(budget),
      code_(sample::flatten(program)),
      owners_(owners_of(code_)),
      stops_(code_.ops.size()),
      ways_(code_.ops.size() + 1),
      latest_(code_.ops.size()) {
  hoist_past_draws(code_);
  std::vector<std::optional<bool>> rolls_dice(code_.routines.size());
  mark_stops(static_cast<std::uint32_t>(program.entry), rolls_dice);
  stops_[sample::finish_address] = sample::finish_address;

  std::vector<bool> wanted(code_.ops.size());
  for (Address address = 1; address < code_.ops.size(); ++address) {
    wanted[address] = stops_[address] || code_.ops[address - 1].code == Opcode::call;
  }
  live_ = live_slots(code_, wanted, memory_);
  measure_ways();
}

/// Goes through the function and all that it calls, and says whether any of them rolls dice.
bool Places::mark_stops(std::uint32_t function, std::vector<std::optional<bool>>& rolls_dice) {
  if (!rolls_dice[function]) {
    std::optional<Address> last_roll;
    for (Address address = code_.routines[function].begin; address < code_.routines[function].end; ++address) {
      const Op& op = code_.ops[address];
      if (op.code == Opcode::draw && rolls(code_.source<ir::Draw>(address))) {
        stops_[address] = address;
        last_roll = address;
      } else if (op.code == Opcode::call && mark_stops(owners_[op.target], rolls_dice)) {
        last_roll = address;
      } else if (jumps_back(op, address) && last_roll >= op.target) {
        // A loop begins with a `spend`, and a machine pauses at any note.
        code_.ops[op.target].code = Opcode::note;
        stops_[op.target] = address;
      }
    }
    rolls_dice[function] = last_roll.has_value();
  }
  return *rolls_dice[function];
}

/// Calls and the turns of other loops are left out, since the machine counts steps for those.
void Places::measure_ways() {
  for (auto address = static_cast<Address>(code_.ops.size()); address-- > 0;) {
    const Op& op = code_.ops[address];
    const bool jumps_on = (op.code == Opcode::jump || op.code == Opcode::jump_unless) && op.target > address;
    const bool goes_on = runs_on(op) && !stops_[address];
    ways_[address] = 1 + std::max(jumps_on ? ways_[op.target] : 0, goes_on ? ways_[address + 1] : 0);
  }
}

const Place* Places::find(const sample::Machine& machine) {
  if (end_ != nullptr && end_->pause == machine.address) {
    return end_;
  }
  if (!stops_[machine.address]) {
    return nullptr;
  }
  const Place*& latest = latest_[machine.address];
  // The entry function is called from only one place.
  if (latest != nullptr && latest->path.size() <= 2) {
    return latest;
  }
  path_.assign(1, *stops_[machine.address]);
  while (owners_[path_.back()] < code_.routines.size()) {
    path_.push_back(static_cast<Address>(machine.words[code_.routines[owners_[path_.back()]].return_address] - 1));
  }
  std::reverse(path_.begin(), path_.end());
  memory_.budget().spend(3 * path_.size());
  if (latest == nullptr || latest->path != path_) {
    const auto found = by_path_.find(path_);
    latest = found != by_path_.end() ? &found->second : &make(path_, machine.address);
  }
  return latest;
}

const Place& Places::make(const std::vector<Address>& path, Address pause) {
  const Op& op = code_.ops[path.back()];
  Place place{Place::Kind::draw, by_number_.size(), path, pause, code_.details[path.back()].site()};
  if (op.code == Opcode::finish) {
    place.kind = Place::Kind::finish;
  } else if (op.code != Opcode::draw) {
    place.kind = op.code == Opcode::jump ? Place::Kind::open_turn : Place::Kind::counted_turn;
  }
  furnish(place, live_at(place));
  by_number_.push_back(&by_path_.emplace(path, std::move(place)).first->second);
  return *by_number_.back();
}

const Place& Places::add_end(const Place& start, Address end, const std::vector<Slot>& slots) {
  Place& place = ends_.emplace_back(Place{Place::Kind::finish, by_number_.size(), start.path, end, start.site});
  place.path.back() = end;
  furnish(place, slots);
  by_number_.push_back(&place);
  return place;
}

Places::Ending::Ending(Places& places, const Place& end)
    : places_(places), covered_(std::exchange(places.code_.ops[end.pause].code, Opcode::note)) {
  places.end_ = &end;
}

Places::Ending::~Ending() { places_.code_.ops[std::exchange(places_.end_, nullptr)->pause].code = covered_; }

void Places::furnish(Place& place, const std::vector<Slot>& live) {
  const std::vector<Address>& path = place.path;
  place.work = op_work * ways_[place.pause + 1];
  for (const Address call : std::span(path).first(path.size() - 1)) {
    place.work += op_work * ways_[call + 1];
  }
  memory_.budget().spend(dice::tree_node_work + 4 * static_cast<double>(path.size() + live.size()));
  memory_.add(4 * dice::tree_node_bytes + 8 * static_cast<double>(path.size() + live.size()));
  for (const Slot slot : live) {
    const ir::Storage storage = code_.storage(slot);
    (storage == ir::Storage::word   ? place.words
     : storage == ir::Storage::list ? place.lists
                                    : place.pools)
        .push_back(slot);
  }
}

/// What the place's own function needs, and what each caller needs besides the results that it is waiting for.
std::vector<Slot> Places::live_at(const Place& place) const {
  std::vector<Slot> live = live_[place.pause];
  for (const Address call : std::span(place.path).first(place.path.size() - 1)) {
    const auto& results = code_.program->functions[owners_[code_.ops[call].target]].results;
    memory_.budget().spend(live_[call + 1].size() * (10 + results.size() / 4));
    std::copy_if(live_[call + 1].begin(), live_[call + 1].end(), std::back_inserter(live), [&](Slot slot) {
      return std::find(results.begin(), results.end(), static_cast<ir::VariableId>(slot)) == results.end();
    });
  }
  std::sort(live.begin(), live.end());
  live.erase(std::unique(live.begin(), live.end()), live.end());
  return live;
}

void move_to(std::span<const Address> path, Address pause, sample::Machine& machine) {
  machine.address = pause;
  for (const Address call : path.first(path.size() - 1)) {
    machine.words[machine.code.ops[call].to] = call + 1;
  }
}

}  // namespace drillbook::exact
