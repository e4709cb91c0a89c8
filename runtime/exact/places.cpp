#include "runtime/exact/places.h"

#include <algorithm>
#include <iterator>

#include "runtime/dice/cost.h"
#include "runtime/exact/liveness.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Op;
using sample::Opcode;
using sample::Slot;

constexpr double op_work = 0.5;

bool rolls(const ir::Step& step) {
  using Kind = ir::Step::Kind;
  return step.kind != Kind::drop && step.kind != Kind::highest && step.kind != Kind::lowest;
}

bool jumps_back(const Op& op, Address address) {
  return (op.code == Opcode::jump || op.code == Opcode::count_on) && op.target <= address;
}

}  // namespace

Places::Places(const ir::Program& program, dice::Budget& budget)
    : memory_(budget),
      code_(sample::flatten(program)),
      owners_(owners_of(code_)),
      is_stop_(code_.ops.size()),
      ways_(code_.ops.size() + 1),
      latest_(code_.ops.size()) {
  std::vector<std::optional<bool>> known(code_.routines.size());
  rolls_dice(static_cast<std::uint32_t>(program.entry), known);
  is_stop_[sample::finish_address] = true;

  std::vector<bool> wanted(code_.ops.size());
  for (Address address = 0; address < code_.ops.size(); ++address) {
    const Op& op = code_.ops[address];
    if (op.code == Opcode::call) {
      wanted[address + 1] = true;
    } else if (is_stop_[address]) {
      wanted[jumps_back(op, address) ? op.target : address] = true;
    }
  }
  live_ = live_slots(code_, wanted, memory_);
  measure_ways();
  add_pauses();
}

/// Also marks the stops of the function and of all that it calls.
bool Places::rolls_dice(std::uint32_t function, std::vector<std::optional<bool>>& known) {
  if (!known[function]) {
    std::optional<Address> last_roll;
    for (Address address = code_.routines[function].begin; address < code_.routines[function].end; ++address) {
      const Op& op = code_.ops[address];
      if (op.code == Opcode::draw) {
        const auto& steps = code_.source<ir::Draw>(address).steps;
        is_stop_[address] = std::any_of(steps.begin(), steps.end(), rolls);
      }
      if (is_stop_[address] || (op.code == Opcode::call && rolls_dice(owners_[op.target], known))) {
        last_roll = address;
      } else if (jumps_back(op, address)) {
        is_stop_[address] = last_roll >= op.target;
      }
    }
    known[function] = last_roll.has_value();
  }
  return *known[function];
}

/// Calls and the turns of loops are left out, since the machine counts steps for those.
void Places::measure_ways() {
  for (auto address = static_cast<Address>(code_.ops.size()); address-- > 0;) {
    const Op& op = code_.ops[address];
    const bool jumps_on = (op.code == Opcode::jump || op.code == Opcode::jump_unless) && op.target > address;
    const bool runs_on = op.code != Opcode::jump && op.code != Opcode::go_back && op.code != Opcode::fail &&
                         (!is_stop_[address] || op.code == Opcode::count_on);
    ways_[address] = 1 + std::max(jumps_on ? ways_[op.target] : 0, runs_on ? ways_[address + 1] : 0);
  }
}

/// A machine pauses at any note, so each jump back is sent to a note of its own.
void Places::add_pauses() {
  for (Address address = 0; address < is_stop_.size(); ++address) {
    if (is_stop_[address] && jumps_back(code_.ops[address], address)) {
      const Address head = std::exchange(code_.ops[address].target, static_cast<Address>(code_.ops.size()));
      code_.ops.push_back({.code = Opcode::note, .target = head});
      code_.details.push_back({code_.details[address].source});
      paused_jumps_.push_back(address);
    }
  }
}

const Place* Places::find(const sample::Machine& machine) {
  const Address own =
      machine.address < is_stop_.size() ? machine.address : paused_jumps_[machine.address - is_stop_.size()];
  if (!is_stop_[own]) {
    return nullptr;
  }
  const Place*& latest = latest_[own];
  // The entry function is called from only one place.
  if (latest != nullptr && latest->path.size() <= 2) {
    return latest;
  }
  path_.assign(1, own);
  while (owners_[path_.back()] < code_.routines.size()) {
    path_.push_back(static_cast<Address>(machine.words[code_.routines[owners_[path_.back()]].return_address] - 1));
  }
  std::reverse(path_.begin(), path_.end());
  memory_.budget().spend(3 * path_.size());
  if (latest == nullptr || latest->path != path_) {
    const auto found = by_path_.find(path_);
    latest = found != by_path_.end() ? &found->second : &make(path_);
  }
  return latest;
}

const Place& Places::make(const std::vector<Address>& path) {
  const Op& op = code_.ops[path.back()];
  Place place{Place::Kind::draw, by_number_.size(), path, path.back(), code_.details[path.back()].site()};
  if (op.code == Opcode::finish) {
    place.kind = Place::Kind::finish;
  } else if (op.code != Opcode::draw) {
    place.kind = op.code == Opcode::jump ? Place::Kind::open_turn : Place::Kind::counted_turn;
    place.resume = code_.ops[op.target].target;
  }
  place.work = op_work * ways_[place.resume + 1];
  for (const Address call : std::span(path).first(path.size() - 1)) {
    place.work += op_work * ways_[call + 1];
  }
  const std::vector<Slot> live = live_at(place);
  memory_.budget().spend(dice::tree_node_work + 4 * static_cast<double>(path.size() + live.size()));
  memory_.add(4 * dice::tree_node_bytes + 8 * static_cast<double>(path.size() + live.size()));
  for (const Slot slot : live) {
    const ir::Storage storage = code_.storage(slot);
    (storage == ir::Storage::word   ? place.words
     : storage == ir::Storage::list ? place.lists
                                    : place.pools)
        .push_back(slot);
  }
  by_number_.push_back(&by_path_.emplace(path, std::move(place)).first->second);
  return *by_number_.back();
}

/// What the place's own function needs, and what each caller needs besides the results that it is waiting for.
std::vector<Slot> Places::live_at(const Place& place) const {
  std::vector<Slot> live = live_[place.resume];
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

void Places::move_to(const Place& place, sample::Machine& machine) const {
  machine.address = place.resume;
  for (const Address call : std::span(place.path).first(place.path.size() - 1)) {
    machine.words[code_.ops[call].to] = call + 1;
  }
}

}  // namespace drillbook::exact
