#include "compiler/check/type.h"

#include <algorithm>

namespace drillbook::check {

Type optional_of(const Type& type) { return type.is(Is::optional) ? type : Type(Is::optional, type); }

Type list_of(const Type& type) { return {Is::list, type}; }

Type digit_list() {
  Type type = list_of(Is::integer);
  type.id = 1;
  return type;
}

Type settled(const Type& type) {
  const bool is_dice = type.is(Is::roll) || (type.is(Is::pool) && type.item().is(Is::integer));
  return is_dice ? Type(Is::integer) : type;
}

bool converts(const Type& from, const Type& to) {
  if (from == to || from.is(Is::unknown)) {
    return true;
  }
  switch (to.kind) {
    case Is::optional: return converts(from.present(), to.item());
    case Is::list: return from.is(Is::list) && converts(from.item(), to.item());
    case Is::integer: return settled(from).is(Is::integer);
    case Is::ratio:
    case Is::fraction: return settled(from).is_number();
    default: return false;
  }
}

std::optional<Type> common_type(const Type& left, const Type& right) {
  if (left == right || right.is(Is::unknown)) {
    return left;
  }
  if (left.is(Is::unknown)) {
    return right;
  }
  if (left.is(Is::optional) || right.is(Is::optional)) {
    const auto item = common_type(settled(left.present()), settled(right.present()));
    return item && !item->is(Is::nothing) ? std::optional(optional_of(*item)) : std::nullopt;
  }
  if (left.is(Is::list) && right.is(Is::list)) {
    const auto item = common_type(left.item(), right.item());
    return item ? std::optional(list_of(*item)) : std::nullopt;
  }
  if (settled(left).is_number() && settled(right).is_number()) {
    return Type(std::max(settled(left).kind, settled(right).kind));
  }
  return std::nullopt;
}

}  // namespace drillbook::check
