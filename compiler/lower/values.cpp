#include "compiler/lower/values.h"

#include <algorithm>

#include "compiler/lower/phases.h"

namespace drillbook::lower {
namespace {

using ir::Storage;
using Fraction = ir::ComputeFraction::Kind;

constexpr std::size_t words_of_a_roll = 5;

template <class T>
void extend(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

Value convert_optional(Lowering& l, const Value& value, const Type& type) {
  if (!value.type.is(Is::optional)) {
    return wrap(convert(l, value, type.item()));
  }
  Value result = hold(l, zero(l, type));
  l.build.when(value.word(), [&] { assign(l, result, wrap(convert(l, payload(value), type.item()))); });
  return result;
}

Value convert_list(Lowering& l, const Value& value, const Type& type) {
  if (value.type.item() == type.item()) {
    return {type, value.parts};
  }
  if (value.type.item().is(Is::unknown)) {
    return zero(l, type);
  }
  Value result = hold(l, zero(l, type));
  for_each_item(l, value, [&](const Value& item) { append_item(l, result, convert(l, item, type.item())); });
  return result;
}

Value convert_number(Lowering& l, const Value& value, const Type& type) {
  if (value.type.is(Is::fraction)) {
    return {
        type,
        {fraction_step(l, Fraction::numerator, value.word()), fraction_step(l, Fraction::denominator, value.word())}};
  }
  const Operand denominator = value.type.is(Is::ratio) ? value.parts[1] : 1;
  if (type.is(Is::fraction)) {
    return word_value(type, fraction_step(l, Fraction::make, value.word(), denominator));
  }
  return type.is(Is::ratio) ? Value{type, {value.word(), denominator}} : word_value(type, value.word());
}

}  // namespace

Bind::Bind(Lowering& lowering, int local, Value value, bool is_mutable) : frame_(lowering.frame), local_(local) {
  if (const auto outer = frame_.locals.find(local); outer != frame_.locals.end()) {
    hidden_ = std::move(outer->second);
  }
  frame_.locals[local] = {std::move(value), is_mutable, frame_.next_age++};
}

Bind::~Bind() {
  const auto entry = frame_.locals.find(local_);
  if (entry != frame_.locals.end() && hidden_) {
    entry->second = std::move(*hidden_);
  } else if (entry != frame_.locals.end()) {
    frame_.locals.erase(entry);
  }
}

Layout layout_of(const check::Model& model, const Type& type) {
  Layout layout;
  switch (type.kind) {
    case Is::nothing: return layout;
    case Is::ratio:
    case Is::distance: return {Storage::word, Storage::word};
    case Is::list: return list_layout(layout_of(model, type.item()));
    case Is::pool: return {Storage::pool};
    case Is::roll:
      layout = {Storage::pool};
      layout.resize(1 + words_of_a_roll, Storage::word);
      return layout;
    case Is::optional:
      layout = {Storage::word};
      extend(layout, layout_of(model, type.item()));
      return layout;
    case Is::record:
      for (const int field : model.records[type.id].fields) {
        extend(layout, layout_of(model, model.fields[field].type));
      }
      // Even an empty record takes a word, or a list of them would have no length.
      return layout.empty() ? Layout{Storage::word} : layout;
    default: return {Storage::word};
  }
}

Layout list_layout(const Layout& item) {
  Layout layout(item.size() + std::count(item.begin(), item.end(), Storage::list), Storage::list);
  return layout;
}

bool holds_unit(const check::Model& model, const Type& type) {
  if (type.is(Is::optional) || type.is(Is::list)) {
    return holds_unit(model, type.item());
  }
  if (!type.is(Is::record)) {
    return type.is(Is::unit);
  }
  const std::vector<int>& fields = model.records[type.id].fields;
  return std::any_of(fields.begin(), fields.end(),
                     [&](int field) { return holds_unit(model, model.fields[field].type); });
}

Value fresh(Lowering& l, const Type& type, ir::Lifetime lifetime) {
  Value value{type};
  for (const Storage storage : layout_of(l.model, type)) {
    value.parts.emplace_back(l.lowered.program.add_variable(storage, lifetime));
  }
  return value;
}

Value zero(Lowering& l, const Type& type) {
  Value value{type};
  if (type.is(Is::ratio) || type.is(Is::distance)) {
    value.parts = {0, 1};
  } else if (type.is(Is::optional)) {
    value.parts = {0};
    extend(value.parts, zero(l, type.item()).parts);
  } else if (type.is(Is::record) && !l.model.records[type.id].fields.empty()) {
    for (const int field : l.model.records[type.id].fields) {
      extend(value.parts, zero(l, l.model.fields[field].type).parts);
    }
  } else {
    value.parts.resize(layout_of(l.model, type).size(),
                       type.is(Is::list) ? Operand(l.build.constant_list({})) : Operand(0));
  }
  return value;
}

Value hold(Lowering& l, const Value& value) {
  Value held{value.type};
  for (const Operand part : value.parts) {
    held.parts.emplace_back(l.build.hold(part));
  }
  return held;
}

void assign(Lowering& l, const Value& variables, const Value& value) {
  for (std::size_t i = 0; i < variables.parts.size(); ++i) {
    l.build.copy(variables.parts[i], value.parts[i]);
  }
}

Value convert(Lowering& l, const Value& value, const Type& type) {
  if (value.type == type) {
    return value;
  }
  if (value.type.is(Is::unknown) || (value.type.is(Is::optional) && value.word() == Operand(0))) {
    return zero(l, type);
  }
  if (type.is(Is::optional)) {
    return convert_optional(l, value, type);
  }
  switch (value.type.kind) {
    case Is::list: return convert_list(l, value, type);
    case Is::pool: return convert(l, word_value(Is::integer, sum_of_pool(l, value)), type);
    case Is::roll: return convert(l, part_of(l.model, value, static_cast<int>(check::RollPart::score)), type);
    default: return convert_number(l, value, type);
  }
}

Value text_value(Lowering& l, const std::string& text) { return word_value(Is::text, l.lowered.legend.add_text(text)); }

Value wrap(const Value& item) {
  Value value{Type(Is::optional, item.type), {1}};
  extend(value.parts, item.parts);
  return value;
}

Value payload(const Value& optional) {
  return {optional.type.item(), {optional.parts.begin() + 1, optional.parts.end()}};
}

Value part_of(const check::Model& model, const Value& whole, int position) {
  if (whole.type.is(Is::roll)) {
    return word_value(check::type_of_part(whole.type, static_cast<check::RollPart>(position)), whole.parts[position]);
  }
  const std::vector<int>& fields = model.records[whole.type.id].fields;
  auto begin = whole.parts.begin();
  for (int i = 0; i < position; ++i) {
    begin += std::ssize(layout_of(model, model.fields[fields[i]].type));
  }
  const Type& type = model.fields[fields[position]].type;
  return {type, {begin, begin + std::ssize(layout_of(model, type))}};
}

}  // namespace drillbook::lower
