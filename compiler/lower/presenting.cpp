// Values as they are shown: with stats modified, and units named.
#include <algorithm>

#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

using Looks = Shape::Kind;

/// A unit from a table has its name first. Its army is left out.
std::vector<int> shown_fields(const check::Model& model, int record) {
  std::vector<int> fields;
  const auto is_its_row = [&](const check::Unit& unit) { return unit.record == record; };
  if (std::any_of(model.units.begin(), model.units.end(), is_its_row)) {
    fields.push_back(model.find_field(model.records[record].fields, "name"));
  }
  for (const int field : model.records[record].fields) {
    if (!model.fields[field].is_hidden && (fields.empty() || field != fields.front())) {
      fields.push_back(field);
    }
  }
  return fields;
}

Detail within(const Type& type, Detail detail) { return type.is(Is::unit) ? Detail::name : detail; }

/// A list of three words: the army's title, the name, and how many of that name there have been.
Value make_label(Lowering& l, const Value& unit) {
  Builder& build = l.build;
  const check::Record& record = l.model.records[unit.type.id];
  const auto name_of = [&](Operand index) {
    return read_printed(l, record.name_field, word_value(unit.type, index)).word();
  };
  const Operand name = name_of(unit.word());
  const Operand army = load_field(l, record.army_field, unit.word()).word();
  const ir::VariableId number = build.hold(1);
  build.repeat(unit.word(), [&](Operand other) {
    const Operand is_namesake = build.both(build.equal(name_of(other), name),
                                           build.equal(load_field(l, record.army_field, other).word(), army));
    build.copy(number, build.add(number, is_namesake));
  });
  Operand army_title = text_value(l, "").word();
  for (const check::Named& each : l.model.armies) {
    if (l.model.armies.size() > 1) {
      army_title = build.select(build.equal(army, text_value(l, each.name).word()), text_value(l, each.title).word(),
                                army_title);
    }
  }
  const ir::VariableId words = build.fresh(ir::Storage::list);
  build.emit(ir::MakeList{words, {army_title, name, number}});
  return word_value(check::list_of(Is::integer), words);
}

std::vector<Operand> present_unit(Lowering& l, const Value& unit, Detail detail) {
  if (detail != Detail::label) {
    return read_printed(l, l.model.records[unit.type.id].name_field, unit).parts;
  }
  return call_shared(l, FunctionKind::label, unit.type.id, "label", {unit},
                     [&](const auto& given) { return make_label(l, given[0]); })
      .parts;
}

/// Variables for a shape, all zero or empty.
Value blank(Lowering& l, const Shape& shape) {
  Value value;
  for (const ir::Storage storage : layout_of(shape)) {
    value.parts.emplace_back(
        l.build.hold(storage == ir::Storage::list ? Operand(l.build.constant_list({})) : Operand(0)));
  }
  return value;
}

}  // namespace

Shape shape_of(const check::Model& model, const Type& type, Detail detail) {
  Shape shape;
  switch (type.kind) {
    case Is::nothing: return shape;
    case Is::ratio: return {Looks::ratio};
    case Is::fraction: return {Looks::fraction};
    case Is::distance: return {Looks::distance};
    case Is::truth: return {Looks::truth};
    case Is::text: return {Looks::text};
    case Is::optional: return {Looks::optional, {}, {shape_of(model, type.item(), detail)}};
    case Is::pool:
    case Is::list: return {Looks::list, {}, {shape_of(model, type.item(), detail)}};
    case Is::choice:
      shape.kind = Looks::choice;
      for (const check::Named& member : model.enums[type.id].members) {
        shape.names.push_back(detail <= Detail::title ? member.title : member.name);
      }
      return shape;
    case Is::unit:
    case Is::record:
      if (type.is(Is::unit) && detail != Detail::fields) {
        return {detail == Detail::label ? Looks::label : Looks::text};
      }
      shape.kind = Looks::record;
      for (const int field : shown_fields(model, type.id)) {
        shape.names.push_back(model.fields[field].name);
        shape.parts.push_back(shape_of(model, model.fields[field].type, within(type, detail)));
      }
      return shape;
    default: return {Looks::integer};
  }
}

std::vector<Operand> present(Lowering& l, const Value& value, Detail detail) {
  const Type& type = value.type;
  if (type.is(Is::roll)) {
    return convert(l, value, Is::integer).parts;
  }
  if (!type.mentions(Is::record) && !type.mentions(Is::unit)) {
    return value.parts;
  }
  if (type.is(Is::unit) && detail != Detail::fields) {
    return present_unit(l, value, detail);
  }
  if (type.is(Is::optional) || type.is(Is::list)) {
    const Value shown = blank(l, shape_of(l.model, type, detail));
    if (type.is(Is::list)) {
      for_each_item(l, value, [&](const Value& item) { append_item(l, shown, {{}, present(l, item, detail)}); });
    } else {
      l.build.when(value.word(), [&] { assign(l, shown, wrap({{}, present(l, payload(value), detail)})); });
    }
    return shown.parts;
  }
  std::vector<Operand> parts;
  for (const int field : shown_fields(l.model, type.id)) {
    const std::vector<Operand> more = present(l, read_field(l, field, value), within(type, detail));
    parts.insert(parts.end(), more.begin(), more.end());
  }
  return parts.empty() ? value.parts : parts;
}

Layout layout_of(const Shape& shape) {
  Layout layout;
  switch (shape.kind) {
    case Looks::nothing: return layout;
    case Looks::ratio:
    case Looks::distance: return {ir::Storage::word, ir::Storage::word};
    case Looks::label: return {ir::Storage::list};
    case Looks::list: return list_layout(layout_of(shape.parts[0]));
    default: break;
  }
  if (shape.kind != Looks::record || shape.parts.empty()) {
    layout.push_back(ir::Storage::word);
  }
  for (const Shape& part : shape.parts) {
    const Layout more = layout_of(part);
    layout.insert(layout.end(), more.begin(), more.end());
  }
  return layout;
}

}  // namespace drillbook::lower
