#include "compiler/check/cells.h"

#include <algorithm>

#include "compiler/check/constants.h"
#include "compiler/check/dates.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"
#include "compiler/link/messages.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"

namespace drillbook::check {
namespace {

constexpr std::int64_t longest_range_in_a_cell = 10'000;
constexpr std::int64_t most_items_of_ranges = 1'000'000;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool says_none(std::string_view text) { return text == "-" || spells(text, "none"); }

std::string example_of(const Model& model, const Type& type) {
  switch (type.kind) {
    case Is::integer: return "3, 5+ or -1";
    case Is::ratio: return "1.5, 1/3 or 28%";
    case Is::distance: return "40cm or 18in";
    case Is::truth: return "yes or no";
    case Is::list: return type == digit_list() ? "765443" : "1, 2, 3";
    case Is::unit: return "the id of a unit";
    case Is::record: return "its fields with / between them";
    default: break;
  }
  return listed(model.enums[type.id].member_names(), "or");
}

/// For a cell that cannot be read, of which `cell` may be only a part.
void refuse_if_date(const Scope& scope, const CellText& cell) {
  if (const std::string_view whole = scope.context.sources.text(cell.span); looks_like_date(whole)) {
    refuse(messages::cell_is_date, cell.span, {std::string(whole)});
  }
}

Diagnostic unreadable(const Scope& scope, const CellText& cell, const Type& type) {
  refuse_if_date(scope, cell);
  if (says_none(cell.text)) {
    return make_diagnostic(messages::cell_is_none, cell.span, {scope.model.describe(type)});
  }
  return make_diagnostic(messages::bad_cell, cell.span,
                         {std::string(cell.text), scope.model.describe(type), example_of(scope.model, type)});
}

/// Whether a point or comma has exactly three digits after it, and so might be parting thousands.
bool may_group_thousands(std::string_view text) {
  const std::size_t mark = text.find_first_of(".,");
  const std::string_view rest = mark == std::string_view::npos ? "" : text.substr(mark + 1);
  return mark <= 4 && !text.starts_with('0') &&
         std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin() == 3;
}

/// The number as an expression would spell it. Spaces go only where they cannot join two numbers into one.
std::string plain_number(const CellText& cell) {
  std::string text(cell.text);
  for (const auto& [from, to] : {std::pair{"\"", "in"}, {"″", "in"}}) {
    text = replaced(text, from, to);
  }
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto digits_after =
        std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(i) + 1, text.end(), is_digit) - text.begin() -
        static_cast<std::ptrdiff_t>(i) - 1;
    const bool parts_numbers = i > 0 && is_digit(text[i - 1]) && digits_after != 0 && digits_after != 3;
    if (text[i] != ' ' || parts_numbers) {
      plain += text[i] == ',' && cell.decimal_comma ? '.' : text[i];
    }
  }
  return plain;
}

Node read_number(Scope& scope, const CellText& cell, const Type& type) {
  constexpr std::size_t longest_number = 100;
  if (cell.text.size() > longest_number) {
    refuse(unreadable(scope, cell.with(cell.text.substr(0, cell.text.find_first_not_of("0123456789+-., "))), type));
  }
  const std::string plain = plain_number(cell);
  std::string_view text = plain;
  const int sign = text.starts_with('-') ? -1 : 1;
  text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  text.remove_suffix(type.is(Is::integer) && text.ends_with('+') ? 1 : 0);
  if (may_group_thousands(text) &&
      (type.is(Is::integer) || cell.decimal_comma || cell.text.find(',') != std::string_view::npos)) {
    refuse(messages::unclear_number, cell.span, {std::string(cell.text)});
  }
  const std::size_t slash = type.is(Is::ratio) ? text.find('/') : std::string_view::npos;
  const auto number = parse_number(text.substr(0, slash));
  const auto divisor = slash == std::string_view::npos ? ast::Number{1} : parse_number(text.substr(slash + 1));
  if (!number || !divisor || divisor->numerator == 0 || !divisor->measure.empty() ||
      number->measure.empty() == type.is(Is::distance) ||
      (type.is(Is::integer) && (number->denominator != 1 || text.ends_with('%')))) {
    refuse(unreadable(scope, cell, type));
  }
  const Node written = check_number(scope.context, *number, cell.span);
  const mpq_class value = constant_of(scope.context, written) * sign * divisor->denominator / divisor->numerator;
  return with_id(written.id, constant_node(type, value, cell.span));
}

Node read_truth(const Scope& scope, const CellText& cell) {
  const bool is_true = spells(cell.text, "yes") || spells(cell.text, "true");
  if (!is_true && !spells(cell.text, "no") && !spells(cell.text, "false")) {
    refuse(unreadable(scope, cell, Is::truth));
  }
  return literal(Is::truth, cell.span, is_true ? 1 : 0);
}

Node read_member(const Scope& scope, const CellText& cell, const Type& type) {
  const Enumeration& enumeration = scope.model.enums[type.id];
  std::string_view text = cell.text;
  text.remove_prefix(text.starts_with(enumeration.name + ".") ? enumeration.name.size() + 1 : 0);
  const auto& members = enumeration.members;
  auto found = std::find_if(members.begin(), members.end(), [&](const Named& member) { return text == member.name; });
  if (found == members.end()) {
    found = std::find_if(members.begin(), members.end(),
                         [&](const Named& member) { return spells_with_signs(text, member); });
  }
  if (found == members.end()) {
    found = std::find_if(members.begin(), members.end(),
                         [&](const Named& member) { return spells(text, member.name) || spells(text, member.title); });
  }
  if (found == members.end()) {
    refuse(unreadable(scope, cell, type).suggest(text, enumeration.member_names()));
  }
  return literal(type, cell.span, found - members.begin());
}

/// `100,200` is two numbers, but `1,000` and the start of `1,500, 2,000` can only be meant as one.
bool groups_thousands_in_list(const CellText& cell) {
  const std::vector<CellText> items = cell.split(", ");
  return std::any_of(items.begin(), items.end(), [&](const CellText& item) {
    const std::size_t mark = item.text.find_first_of(".,");
    return may_group_thousands(item.text) && item.text[mark] == ',' && (items.size() > 1 || item.text[mark + 1] == '0');
  });
}

Node read_list(Scope& scope, CellText cell, const Type& type) {
  Node list = make_node(Does::list, type, cell.span);
  if (cell.text.starts_with('[') && cell.text.ends_with(']')) {
    cell = cell.with(cell.text.substr(1, cell.text.size() - 2));
  }
  if (cell.text.empty() || says_none(cell.text)) {
    return list;
  }
  if (type == digit_list()) {
    for (const char digit : cell.text) {
      if (!is_digit(digit)) {
        refuse(unreadable(scope, cell, type));
      }
      list.children.push_back(literal(Is::integer, cell.span, digit - '0'));
    }
    return list;
  }
  if (!type.item().is(Is::text) && groups_thousands_in_list(cell)) {
    refuse(messages::unclear_number, cell.span, {std::string(cell.text)});
  }
  for (const CellText& part : cell.split(",")) {
    const std::vector<CellText> ends = part.split("..");
    if (ends.size() != 2 || !type.item().is(Is::integer)) {
      list.children.push_back(read_cell(scope, part, type.item()));
      continue;
    }
    const std::int64_t first = read_cell(scope, ends[0], Is::integer).numerator;
    const mpz_class length = mpz_class(read_cell(scope, ends[1], Is::integer).numerator) - first + 1;
    if (length + list.children.size() > longest_range_in_a_cell) {
      refuse(unreadable(scope, cell, type));
    }
    scope.context.items_of_ranges += length > 0 ? length.get_si() : 0;
    if (scope.context.items_of_ranges > most_items_of_ranges) {
      refuse(messages::ruleset_too_large, cell.span,
             {std::to_string(most_items_of_ranges) + " items from ranges in cells"});
    }
    for (std::int64_t i = 0; i < length; ++i) {
      list.children.push_back(literal(Is::integer, cell.span, first + i));
    }
  }
  return list;
}

void read_parts(Scope& scope, const std::vector<int>& fields, const CellText& cell, std::vector<Node>& settings) {
  const std::vector<CellText> parts = fields.size() == 1 ? std::vector{cell} : cell.split("/");
  if (parts.size() > fields.size()) {
    refuse_if_date(scope, cell);
    refuse(messages::too_many_parts, cell.span, {std::string(cell.text), std::to_string(fields.size())});
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!parts[i].text.empty()) {
      const Type& type = scope.model.fields[fields[i]].type;
      settings.push_back(with_id(fields[i], make_node(Does::setting, {}, cell.span, read_cell(scope, parts[i], type))));
    }
  }
}

Node read_record(Scope& scope, const CellText& cell, const Type& type) {
  Node record = make_node(Does::create, type, cell.span);
  read_parts(scope, scope.model.records[type.id].fields, cell, record.children);
  require_fields(scope.context, type.id, record.children, {"'" + std::string(cell.text) + "'", cell.span});
  scope.use(scope.model.records[type.id].vertex, cell.span);
  return record;
}

Node read_unit(Scope& scope, const CellText& cell, const Type& type) {
  const int row = scope.context.resolve({std::string(cell.text), cell.span}, Names::unit);
  return coerce(scope, check_creation(scope, scope.model.units[row].record, row, {}, cell.span), type);
}

}  // namespace

CellText CellText::with(std::string_view part) const {
  const std::size_t begin = std::min(part.find_first_not_of(" \t"), part.size());
  const std::size_t end = part.find_last_not_of(" \t") + 1;
  return {part.substr(begin, std::max(begin, end) - begin), span, decimal_comma};
}

std::vector<CellText> CellText::split(std::string_view separator) const {
  std::vector<CellText> parts;
  std::size_t begin = 0;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator, begin)) {
    parts.push_back(with(text.substr(begin, end - begin)));
    begin = end + separator.size();
  }
  parts.push_back(with(text.substr(begin)));
  return parts;
}

Node read_cell(Scope& scope, const CellText& cell, const Type& type) {
  if (cell.text.empty() && !type.is(Is::text)) {
    refuse(messages::blank_cell, cell.span, {scope.model.describe(type)});
  }
  switch (type.kind) {
    case Is::optional:
      return says_none(cell.text) ? make_node(Does::none, type, cell.span)
                                  : coerce(scope, read_cell(scope, cell, type.item()), type);
    case Is::truth: return read_truth(scope, cell);
    case Is::choice: return read_member(scope, cell, type);
    case Is::list: return read_list(scope, cell, type);
    case Is::record: return read_record(scope, cell, type);
    case Is::unit: return read_unit(scope, cell, type);
    case Is::text: {
      const bool is_quoted = cell.text.size() >= 2 && cell.text.starts_with('"') && cell.text.ends_with('"');
      return scope.context.text(std::string(is_quoted ? cell.text.substr(1, cell.text.size() - 2) : cell.text),
                                cell.span);
    }
    default: return read_number(scope, cell, type);
  }
}

void read_field_cells(Scope& scope, int record, const ast::Name& column, const CellText& cell,
                      std::vector<Node>& settings) {
  std::vector<int> fields;
  for (const CellText& part : CellText{column.text, column.span}.split("/")) {
    std::string name(part.text);
    if (const std::vector<int>& declared = scope.model.records[record].fields;
        scope.model.find_field(declared, name) == no_id) {
      const auto spelt = std::find_if(declared.begin(), declared.end(),
                                      [&](int field) { return spells(name, scope.model.fields[field].name); });
      name = spelt == declared.end() ? name : scope.model.fields[*spelt].name;
    }
    fields.push_back(resolve_field(scope.context, record, {name, column.span}));
    if (std::any_of(settings.begin(), settings.end(),
                    [&](const Node& setting) { return setting.id == fields.back(); })) {
      refuse(messages::given_twice, column.span, {name});
    }
  }
  read_parts(scope, fields, cell, settings);
}

bool spells(std::string_view written, const std::string& name) {
  if (written == name) {
    return true;
  }
  const std::string plain = name_from_words(written);
  return !plain.empty() && plain == name_from_words(name);
}

bool spells_with_signs(std::string_view written, const Named& named) {
  const std::string signs = signs_in(written);
  return (signs.empty() && spells(written, named.name)) ||
         (signs == signs_in(named.title) && spells(written, named.title));
}

}  // namespace drillbook::check
