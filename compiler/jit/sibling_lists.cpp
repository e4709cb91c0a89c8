#include "compiler/jit/sibling_lists.h"

#include <compare>
#include <map>
#include <utility>

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Opcode;
using sample::Slot;

/// What one op does to a list's size. A stretch is a run of ops that are all done before any size matters.
struct SizeChange {
  enum class Kind : std::uint8_t { grows_by_one, becomes, is_unknown };

  Address stretch;
  Kind kind;
  std::size_t number;  // What it becomes, or if that is unknown then something that no other change has.

  auto operator<=>(const SizeChange&) const = default;
};

bool ends_stretch(Opcode code) {
  switch (code) {
    case Opcode::length:
    case Opcode::get:
    case Opcode::set:
    case Opcode::jump:
    case Opcode::jump_unless:
    case Opcode::count_on:
    case Opcode::call:
    case Opcode::go_back:
    case Opcode::choose: return true;
    default: return false;
  }
}

SizeChange size_change(const sample::Code& code, Address stretch, Address address, Slot list) {
  using enum SizeChange::Kind;
  const sample::Op& op = code.ops[address];
  if (op.code == Opcode::append) {
    return {stretch, grows_by_one, 0};
  }
  if (op.code == Opcode::make_list) {
    return {stretch, becomes, code.details[address].reads.size()};
  }
  if (op.code == Opcode::copy_list && code.program->variables[op.a].lifetime == ir::Lifetime::constant) {
    return {stretch, becomes, code.program->variables[op.a].contents.size()};
  }
  return {stretch, is_unknown, list};
}

}  // namespace

std::vector<Slot> find_eldest_siblings(const sample::Code& code, const Survey& survey) {
  const std::vector<ir::Variable>& variables = code.program->variables;
  std::vector<std::vector<SizeChange>> changes(variables.size());
  for (const std::size_t function : survey.functions) {
    Address stretch = code.routines[function].begin;
    for (Address address = stretch; address < code.routines[function].end; ++address) {
      const bool is_boundary = ends_stretch(code.ops[address].code);
      stretch = is_boundary || survey.is_target[address] ? address : stretch;
      for (const Slot slot : code.details[address].writes) {
        if (!is_boundary && code.storage(slot) == ir::Storage::list) {
          changes[slot].push_back(size_change(code, stretch, address, slot));
        }
      }
    }
  }
  std::map<std::vector<SizeChange>, Slot> families;
  std::vector<Slot> eldest(variables.size());
  for (Slot slot = 0; slot < variables.size(); ++slot) {
    // Only globals are sure to start each run alike.
    const bool may_have_siblings =
        variables[slot].storage == ir::Storage::list && variables[slot].lifetime == ir::Lifetime::global;
    eldest[slot] = may_have_siblings ? families.try_emplace(std::move(changes[slot]), slot).first->second : slot;
  }
  return eldest;
}

}  // namespace drillbook::jit
