#include "compiler/lower/builder.h"

#include <optional>

#include "compiler/lower/messages.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::lower {
namespace {

using WordOp = ir::Operator;

/// The result where one side decides it, or changes nothing.
std::optional<Operand> simplify(WordOp op, Operand left, Operand right) {
  const auto commuting = [&](ir::Word neutral, std::optional<ir::Word> deciding) -> std::optional<Operand> {
    if (deciding && (left == Operand(*deciding) || right == Operand(*deciding))) {
      return *deciding;
    }
    return left == Operand(neutral) ? right : right == Operand(neutral) ? std::optional(left) : std::nullopt;
  };
  const bool has_one = left == Operand(1) || right == Operand(1);
  switch (op) {
    case WordOp::add: return commuting(0, std::nullopt);
    case WordOp::multiply:
    case WordOp::both: return commuting(1, 0);
    case WordOp::either: return commuting(0, 1);
    case WordOp::subtract: return right == Operand(0) ? std::optional(left) : std::nullopt;
    case WordOp::floor_divide: return right == Operand(1) ? std::optional(left) : std::nullopt;
    case WordOp::floor_modulo: return right == Operand(1) ? std::optional(Operand(0)) : std::nullopt;
    case WordOp::gcd: return has_one ? std::optional(Operand(1)) : std::nullopt;
    default: return std::nullopt;
  }
}

}  // namespace

ir::Site Builder::add_site(Remark remark) {
  legend_.remarks.push_back(std::move(remark));
  return static_cast<ir::Site>(legend_.remarks.size() - 1);
}

ir::Site Builder::place() {
  const auto [entry, is_new] = places_.try_emplace({span_.file, span_.begin, span_.end});
  if (is_new) {
    entry->second = add_site({Remark::Kind::place, span_, {""}});
  }
  return entry->second;
}

void Builder::append(ir::Instruction instruction) {
  if (++instructions_ > limits_.instructions) {
    throw TooLarge{make_diagnostic(messages::program_too_large, span_, {std::to_string(limits_.instructions)})};
  }
  block_.push_back(std::move(instruction));
}

ir::Block Builder::capture(const Emit& body) {
  ir::Block outer = std::exchange(block_, {});
  if (body) {
    body();
  }
  return std::exchange(block_, std::move(outer));
}

void Builder::splice(ir::Block block) { std::move(block.begin(), block.end(), std::back_inserter(block_)); }

ir::VariableId Builder::hold(Operand value) {
  const ir::VariableId variable = fresh(storage_of(value));
  copy(variable, value);
  return variable;
}

ir::VariableId Builder::constant_list(std::vector<ir::Word> items) {
  const auto [entry, is_new] = constants_.try_emplace(items);
  if (is_new) {
    entry->second = program_.add_constant(std::move(items));
  }
  return entry->second;
}

ir::Storage Builder::storage_of(Operand operand) const {
  return operand.is_literal() ? ir::Storage::word : program_[operand.variable()].storage;
}

Operand Builder::compute(WordOp op, Operand left, Operand right) {
  if (left.is_literal() && right.is_literal()) {
    if (const auto folded = ir::apply(op, left.literal(), right.literal())) {
      return *folded;
    }
  } else if (const auto simple = simplify(op, left, right)) {
    return *simple;
  }
  const ir::VariableId result = fresh();
  emit(ir::Compute{result, op, left, right});
  return result;
}

Operand Builder::clamp(Operand value, Operand low, Operand high) {
  return compute(WordOp::minimum, compute(WordOp::maximum, value, low), high);
}

Operand Builder::select(Operand condition, Operand if_true, Operand if_false) {
  if (condition.is_literal() || if_true == if_false) {
    return condition == Operand(0) ? if_false : if_true;
  }
  const ir::VariableId result = fresh();
  emit(ir::Select{result, condition, if_true, if_false});
  return result;
}

Operand Builder::length(Operand list) {
  const ir::VariableId result = fresh();
  emit(ir::Length{result, list.variable()});
  return result;
}

Operand Builder::get(Operand list, Operand position) {
  const ir::VariableId result = fresh();
  emit(ir::Get{result, list.variable(), position});
  return result;
}

ir::VariableId Builder::slice(Operand list, Operand begin, Operand end) {
  const ir::VariableId result = fresh(ir::Storage::list);
  emit(ir::Slice{result, list.variable(), begin, end});
  return result;
}

void Builder::when(Operand condition, const Emit& then, const Emit& otherwise) {
  if (condition.is_variable()) {
    emit(ir::If{condition, capture(then), capture(otherwise)});
  } else if (const Emit& taken = condition.literal() != 0 ? then : otherwise) {
    taken();
  }
}

void Builder::scope(const std::function<void(ir::Label)>& body) {
  const auto label = static_cast<ir::Label>(labels_++);
  emit(ir::Scope{label, capture([&] { body(label); })});
}

void Builder::loop(const std::function<void(ir::Label)>& body) {
  const auto label = static_cast<ir::Label>(labels_++);
  emit(ir::Loop{label, capture([&] { body(label); })});
}

void Builder::count(Operand first, Operand last, const std::function<void(Operand, ir::Label)>& body) {
  const auto label = static_cast<ir::Label>(labels_++);
  const ir::VariableId counter = fresh();
  emit(ir::Count{label, counter, first, last, capture([&] { body(counter, label); })});
}

void Builder::repeat(Operand end, const std::function<void(Operand)>& body) {
  count(0, subtract(end, 1), [&](Operand position, ir::Label /*label*/) { body(position); });
}

}  // namespace drillbook::lower
