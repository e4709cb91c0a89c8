#include "compiler/jit/survey.h"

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
    for (Address address = routine.begin; address < routine.end; ++address) {
      switch (code.ops[address].code) {
        case Opcode::jump:
        case Opcode::jump_unless:
        case Opcode::count_on: result.is_target[code.ops[address].target] = true; break;
        case Opcode::call:
          if (const std::size_t callee = ir::index(code.source<ir::Call>(address).function); !reached[callee]) {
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

void place_words(const sample::Code& code, Survey& result) {
  const sample::Routine* entry = &code.routines[result.functions.front()];
  std::vector<const sample::Routine*> last_user(code.initial_words.size());
  result.in_register.resize(last_user.size());
  const auto use = [&](const std::vector<Slot>& slots, const sample::Routine* user) {
    for (const Slot slot : slots) {
      if (last_user[slot] != user) {
        result.in_register[slot] = last_user[slot] == nullptr && code.storage(slot) == ir::Storage::word;
        last_user[slot] = user;
      }
    }
  };
  use(code.details[sample::finish_address].reads, entry);
  for (const std::size_t function : result.functions) {
    const sample::Routine& routine = code.routines[function];
    for (Address address = routine.begin; address < routine.end; ++address) {
      use(code.details[address].reads, &routine);
      use(code.details[address].writes, &routine);
    }
  }
  // Only the entry lasts as long as a global.
  for (const Slot global : code.globals) {
    if (last_user[global] != entry) {
      result.in_register[global] = false;
    }
  }
}

}  // namespace

Survey survey(const sample::Code& code) {
  Survey result;
  find_reach(code, result);
  place_words(code, result);
  return result;
}

}  // namespace drillbook::jit
