#include "compiler/jit/survey.h"

#include <algorithm>
#include <set>

#include "compiler/jit/last_copies.h"
#include "compiler/jit/resuming.h"
#include "compiler/jit/sibling_lists.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

void find_reach(const sample::Code& code, Survey& result) {
  std::vector<bool> reached(code.routines.size());
  result.functions = {ir::index(code.program->entry)};
  result.is_target.resize(code.ops.size());
  for (std::size_t i = 0; i < result.functions.size(); ++i) {
    const sample::Routine& routine = code.routines[result.functions[i]];
    result.op_count += routine.end - routine.begin;
    result.most_ops_in_a_function = std::max<std::size_t>(result.most_ops_in_a_function, routine.end - routine.begin);
    for (Address address = routine.begin; address < routine.end; ++address) {
      switch (code.ops[address].code) {
        case Opcode::jump:
        case Opcode::jump_unless:
        case Opcode::count_on: result.is_target[code.ops[address].target] = true; break;
        case Opcode::call:
          if (const std::size_t callee = code.callee(address); !reached[callee]) {
            reached[callee] = true;
            result.functions.push_back(callee);
          }
          break;
        case Opcode::script_dice:
        case Opcode::expectation:
        case Opcode::compute_fraction: result.needs_interpreter = true; break;
        default: break;
      }
    }
  }
}

/// Calls `visit(address, routine)` for every op reached, in order within each routine.
template <class Visit>
void for_each_op(const sample::Code& code, const Survey& survey, Visit visit) {
  for (const std::size_t function : survey.functions) {
    const sample::Routine& routine = code.routines[function];
    for (Address address = routine.begin; address < routine.end; ++address) {
      visit(address, routine);
    }
  }
}

void find_doomed(const sample::Code& code, Survey& result) {
  result.is_doomed.resize(code.ops.size() + 1);
  for (std::size_t address = code.ops.size(); address-- > 0;) {
    const Opcode opcode = code.ops[address].code;
    const bool goes_straight_on = opcode < Opcode::jump || opcode == Opcode::make_list || opcode == Opcode::copy_list ||
                                  opcode == Opcode::append_list;
    result.is_doomed[address] = opcode == Opcode::fail || (goes_straight_on && result.is_doomed[address + 1]);
  }
}

void find_locals(const sample::Code& code, Survey& result) {
  const sample::Routine* entry = &code.routines[result.functions.front()];
  std::vector<const sample::Routine*> last_user(code.initial_words.size());
  result.homes.resize(last_user.size());
  const auto use = [&](const std::vector<Slot>& slots, const sample::Routine* user) {
    for (const Slot slot : slots) {
      if (last_user[slot] != user) {
        const bool is_own =
            last_user[slot] == nullptr && code.storage(slot) == ir::Storage::word && !code.is_literal[slot];
        result.homes[slot] = is_own ? Home::local : Home::memory;
        last_user[slot] = user;
      }
    }
  };
  use(code.details[sample::finish_address].reads, entry);
  for_each_op(code, result, [&](Address address, const sample::Routine& routine) {
    use(code.details[address].reads, &routine);
    use(code.details[address].writes, &routine);
  });
  for (const ir::VariableId input : (*code.program)[code.program->entry].parameters) {
    result.homes[sample::slot_of(input)] = Home::memory;
  }
  // Only the entry lasts as long as a global.
  for (const Slot global : code.globals) {
    if (last_user[global] != entry) {
      result.homes[global] = Home::memory;
    }
  }
}

/// A run that is taken up inside a loop also comes to the top of that loop without passing what lies before it.
std::set<Address> landings_of_resumption(const sample::Code& code, const sample::Routine& routine,
                                         const std::vector<Address>& points) {
  std::set<Address> landings(points.begin(), points.end());
  for (Address address = routine.begin; address < routine.end && !points.empty(); ++address) {
    const sample::Op& op = code.ops[address];
    if (op.code == Opcode::jump || op.code == Opcode::count_on) {
      const auto point = std::lower_bound(points.begin(), points.end(), op.target);
      if (point != points.end() && *point <= address) {
        landings.insert(op.target);
      }
    }
  }
  return landings;
}

/// Loops are otherwise entered only at the top. So whatever follows an op must pass it, as far as the first place where
/// a jump from before it lands.
void find_values(const sample::Code& code, Survey& result) {
  constexpr Address unwritten = 0;
  constexpr Address ruled_out = 1;  // Below the address of any routine.
  std::vector<Address> valid_before(result.homes.size(), unwritten);
  const auto read = [&](Address source, Address place) {
    for (const Slot slot : code.details[source].reads) {
      valid_before[slot] = place < valid_before[slot] ? valid_before[slot] : ruled_out;
    }
  };
  std::set<Address> landings;
  for_each_op(code, result, [&](Address address, const sample::Routine& routine) {
    const sample::Op& op = code.ops[address];
    landings.erase(address);
    if (address == routine.begin) {
      landings = landings_of_resumption(code, routine, result.resume_points[&routine - code.routines.data()]);
    }
    read(address, address);
    for (const Slot slot : code.details[address].writes) {
      // A draw is written on both its quick path and its slow one.
      const bool is_first = valid_before[slot] == unwritten && op.code != Opcode::draw;
      valid_before[slot] = !is_first ? ruled_out : landings.empty() ? routine.end : *landings.begin();
    }
    if ((op.code == Opcode::jump || op.code == Opcode::jump_unless) && op.target > address) {
      landings.insert(op.target);
    }
  });
  read(sample::finish_address, code.routines[result.functions.front()].end - 1);
  // Each trial begins by writing these.
  for (const Slot global : code.globals) {
    valid_before[global] = ruled_out;
  }
  for (Slot slot = 0; slot < valid_before.size(); ++slot) {
    if (result.homes[slot] == Home::local && valid_before[slot] > ruled_out) {
      result.homes[slot] = Home::value;
    }
  }
}

}  // namespace

Survey survey(const sample::Code& code) {
  Survey result;
  find_reach(code, result);
  find_doomed(code, result);
  result.is_last_copy = find_last_copies(code);
  result.resume_points = find_resume_points(code);
  for (const auto& points : result.resume_points) {
    for (const Address point : points) {
      result.is_target[point] = true;
    }
  }
  result.eldest_siblings = find_eldest_siblings(code, result);
  find_locals(code, result);
  find_values(code, result);
  return result;
}

}  // namespace drillbook::jit
