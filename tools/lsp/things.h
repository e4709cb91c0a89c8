// Whatever a name can stand for, in one form.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/context.h"

namespace drillbook::lsp {

struct Thing {
  enum class Kind : std::uint8_t {
    keyword,
    file,
    built_in,
    local,
    field,
    member,
    routine,
    rule,
    unit,
    type,
    other,
  };
  Kind kind = Kind::other;
  std::string name;  // As it is written at the place in question.
  std::string what;  // Such as "a stat of Unit: a whole number".
  Span span;
  std::string title;
  std::vector<int> assumptions;
  int id = check::no_id;  // Within the model's list of that kind.
  bool is_label = false;  // A colon follows it.
};

using Things = std::vector<Thing>;

void operator+=(Things& things, const Things& more);

/// Null if nothing has that name, if it is broken, or if it is of another kind.
const check::Symbol* symbol_named(const check::Context& context, std::string_view name,
                                  std::optional<check::Names> kind = std::nullopt);

Thing local_thing(const check::Model& model, int local);
Things field_things(const check::Model& model, const std::vector<int>& fields);
/// None unless the type is an enum, or an optional or list of one.
Things member_things(const check::Model& model, const check::Type& type);
/// In alphabetical order.
Things declared_things(const check::Context& context, std::initializer_list<check::Names> kinds);
Things routine_things(const check::Context& context, std::initializer_list<check::Routine::Kind> kinds);
/// The rules that a unit of this type can carry, or with no_id that any can.
Things carried_things(const check::Context& context, int record);
/// Every declaration and enum member.
Things global_things(const check::Context& context);
/// The parts of a roll that are open to modifiers, as routines.
Things roll_parts(const check::Context& context, const check::Roll& roll);
Things plain_things(Thing::Kind kind, const std::vector<std::string>& names, const std::string& what = {});

}  // namespace drillbook::lsp
