// Making, moving and taking apart values; see lowering.h for their layout.
#pragma once

#include "compiler/lower/lowering.h"

namespace drillbook::lower {

using Layout = std::vector<ir::Storage>;

// values.cpp

Layout layout_of(const check::Model& model, const Type& type);
Layout list_layout(const Layout& item);
bool holds_unit(const check::Model& model, const Type& type);

/// Variables that have not been written yet.
Value fresh(Lowering& l, const Type& type, ir::Lifetime lifetime = ir::Lifetime::local);
/// Zero, false, none or empty.
Value zero(Lowering& l, const Type& type);
/// New variables that start with this value.
Value hold(Lowering& l, const Value& value);
void assign(Lowering& l, const Value& variables, const Value& value);
Value convert(Lowering& l, const Value& value, const Type& type);
Value text_value(Lowering& l, const std::string& text);

Value wrap(const Value& item);
Value payload(const Value& optional);
/// A field of a record or a part of a roll, by position.
Value part_of(const check::Model& model, const Value& whole, int position);

// arithmetic.cpp

/// Any of the operators from `==` to `mod`, on operands that the checker has accepted.
Value combine(Lowering& l, ast::Operator op, const Value& left, const Value& right);
Operand compare(Lowering& l, ast::Operator op, const Value& left, const Value& right);
/// The two numerators.
std::pair<Operand, Operand> over_one_denominator(Lowering& l, const Value& left, const Value& right);
Value round(Lowering& l, ast::Rounding rounding, const Value& number);
Operand divide_rounding_up(Lowering& l, Operand numerator, Operand denominator);
Operand fraction_step(Lowering& l, ir::ComputeFraction::Kind kind, Operand left, Operand right = 0);

// lists.cpp. Positions count from 0.

Operand size_of(Lowering& l, const Value& list);
Value item_at(Lowering& l, const Value& list, Operand position);
/// These three change the list's own variables. The item's parts need only match in layout.
void append_item(Lowering& l, const Value& list, const Value& item);
void set_item(Lowering& l, const Value& list, Operand position, const Value& item);
void truncate(Lowering& l, const Value& list, Operand size);
void remove_item(Lowering& l, const Value& list, Operand position);
void append_all(Lowering& l, const Value& list, const Value& more);
void for_each_item(Lowering& l, const Value& list, const std::function<void(const Value&)>& body);
/// The words from `first` to `last`.
Value range_list(Lowering& l, const Type& item, Operand first, Operand last);

}  // namespace drillbook::lower
