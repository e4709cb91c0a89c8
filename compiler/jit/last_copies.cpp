#include "compiler/jit/last_copies.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/sample/flow.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

/// Whether the op takes a list from the function just called, which will write it afresh before it is next read.
bool takes_result(const sample::Code& code, Address address) {
  const auto* call = std::get_if<ir::Call>(&code.details[address].source->op);
  const auto list = static_cast<ir::VariableId>(code.ops[address].a);
  return call != nullptr && std::ranges::count((*code.program)[call->function].results, list) == 1;
}

/// Goes backwards. Outside loops every jump is forward, so the last read in the code is the last to be run.
void find_in_function(const sample::Code& code, std::size_t number, std::vector<bool>& is_last) {
  const ir::Function& function = code.program->functions[number];
  std::unordered_set<Slot> read_later;
  for (const ir::VariableId result : function.results) {
    read_later.insert(sample::slot_of(result));
  }
  // The entry's inputs serve every trial.
  if (number == ir::index(code.program->entry)) {
    for (const ir::VariableId input : function.parameters) {
      read_later.insert(sample::slot_of(input));
    }
  }
  Address loop_top = code.routines[number].end;
  for (Address address = code.routines[number].end; address-- > code.routines[number].begin;) {
    const sample::Op& op = code.ops[address];
    if (jumps_back(op, address)) {
      loop_top = std::min(loop_top, op.target);
    }
    if (op.code == Opcode::copy_list && code.program->variables[op.a].lifetime == ir::Lifetime::local) {
      is_last[address] = takes_result(code, address) || (address < loop_top && !read_later.contains(op.a));
    }
    read_later.insert(code.details[address].reads.begin(), code.details[address].reads.end());
  }
}

}  // namespace

std::vector<bool> find_last_copies(const sample::Code& code) {
  std::vector<bool> is_last(code.ops.size());
  for (std::size_t function = 0; function < code.routines.size(); ++function) {
    find_in_function(code, function, is_last);
  }
  return is_last;
}

}  // namespace drillbook::jit
