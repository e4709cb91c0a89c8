// Each slot is followed backwards from its reads to its writes, so the work is the length of the live ranges and not
// the number of slots times the number of ops.
#include "runtime/exact/liveness.h"

#include <algorithm>
#include <utility>

#include "runtime/sample/flow.h"

namespace drillbook::exact {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

/// Lists of addresses by key, chained through one array because most of them hold one or two.
class AddressLists {
 public:
  explicit AddressLists(std::size_t keys) : newest_(keys) {}

  void add(std::size_t key, Address address) {
    links_.push_back({address, newest_[key]});
    newest_[key] = static_cast<std::uint32_t>(links_.size());
  }

  template <class Visit>
  void for_each(std::size_t key, const Visit& visit) const {
    for (std::uint32_t link = newest_[key]; link != 0; link = links_[link - 1].older) {
      visit(links_[link - 1].address);
    }
  }

 private:
  struct Link {
    Address address;
    std::uint32_t older;
  };

  std::vector<std::uint32_t> newest_;
  std::vector<Link> links_;
};

class Flow {
 public:
  explicit Flow(const sample::Code& code)
      : code_(code), owners_(owners_of(code)), jumps_to_(code.ops.size()), readers_(code.initial_words.size()) {
    for (Address address = 0; address < code.ops.size(); ++address) {
      const Opcode opcode = code.ops[address].code;
      if (has_target(code.ops[address])) {
        jumps_to_.add(code.ops[address].target, address);
      }
      if (opcode == Opcode::go_back) {
        for (const ir::VariableId result : function_at(address).results) {
          readers_.add(sample::slot_of(result), address);
        }
        continue;
      }
      for (const Slot slot : code.details[address].reads) {
        if (!is_constant(slot)) {
          readers_.add(slot, address);
        }
      }
    }
  }

  const AddressLists& readers() const { return readers_; }

  /// The ops at which a slot is live because it is live at `address`.
  template <class Visit>
  void for_each_before(Address address, Slot slot, const Visit& visit) const {
    // Of those that jump, only count_on writes a variable, and it reads that variable too.
    jumps_to_.for_each(address, visit);
    if (address > 0 && runs_on(code_.ops[address - 1]) && !writes(address - 1, slot)) {
      visit(address - 1);
    }
  }

 private:
  const ir::Function& function_at(Address address) const { return code_.program->functions[owners_[address]]; }

  bool is_constant(Slot slot) const {
    const auto& variables = code_.program->variables;
    return code_.is_literal[slot] || (slot < variables.size() && variables[slot].lifetime == ir::Lifetime::constant);
  }

  bool writes(Address address, Slot slot) const {
    const sample::Op& op = code_.ops[address];
    if (op.code == Opcode::call) {
      const auto& results = function_at(op.target).results;
      return std::find(results.begin(), results.end(), static_cast<ir::VariableId>(slot)) != results.end();
    }
    const auto& written = code_.details[address].writes;
    return std::find(written.begin(), written.end(), slot) != written.end();
  }

  const sample::Code& code_;
  std::vector<std::uint32_t> owners_;
  AddressLists jumps_to_;
  AddressLists readers_;
};

}  // namespace

std::vector<std::uint32_t> owners_of(const sample::Code& code) {
  std::vector<std::uint32_t> owners(code.ops.size(), static_cast<std::uint32_t>(code.routines.size()));
  for (std::uint32_t function = 0; function < code.routines.size(); ++function) {
    std::fill(owners.begin() + code.routines[function].begin, owners.begin() + code.routines[function].end, function);
  }
  return owners;
}

std::vector<std::vector<Slot>> live_slots(const sample::Code& code, const std::vector<bool>& wanted,
                                          dice::Holding& memory) {
  const Flow flow(code);
  const auto slots = static_cast<Slot>(code.initial_words.size());
  std::vector<std::vector<Slot>> live(code.ops.size());
  std::vector<Slot> last_marked(code.ops.size(), slots);
  std::vector<Address> open;
  for (Slot slot = 0; slot < slots; ++slot) {
    const auto mark = [&](Address address) {
      if (std::exchange(last_marked[address], slot) != slot) {
        open.push_back(address);
      }
    };
    flow.readers().for_each(slot, mark);
    while (!open.empty()) {
      const Address address = open.back();
      open.pop_back();
      memory.budget().spend(3);
      if (wanted[address]) {
        memory.push(live[address], slot);
      }
      flow.for_each_before(address, slot, mark);
    }
  }
  return live;
}

}  // namespace drillbook::exact
