#include "compiler/check/table_keys.h"

#include <algorithm>
#include <array>

#include "compiler/check/constants.h"
#include "compiler/check/messages.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::check {
namespace {

mpq_class read_point(Scope& scope, const CellText& cell, const Type& type) {
  return constant_of(scope.context, read_cell(scope, cell, type));
}

/// A member called `A+` or `Under Strength` is itself, though it reads like a threshold.
bool is_one_member(const Model& model, const CellText& cell, const Type& type) {
  return type.is(Is::choice) && cell.text.find_first_of("<>=,.") == std::string_view::npos &&
         std::any_of(model.enums[type.id].members.begin(), model.enums[type.id].members.end(),
                     [&](const Named& member) { return spells_with_signs(cell.text, member); });
}

/// `1..6`, or as rulebooks print it, `1-6`.
std::vector<CellText> range_ends(const CellText& cell, const Type& type) {
  for (const std::string_view mark : {"..", "-"}) {
    std::vector<CellText> ends = cell.split(mark);
    if (ends.size() == 2 && !ends[0].text.empty() && (mark == ".." || !type.is(Is::choice))) {
      return ends;
    }
  }
  return {cell, cell};
}

Key::Stretch read_stretch(Scope& scope, const CellText& cell, const Type& type) {
  const Type& present = type.present();
  if (type.is(Is::optional) && (cell.text == "-" || spells(cell.text, "none"))) {
    return {};
  }
  const std::vector<CellText> ends = present.is_ordered() ? range_ends(cell, present) : std::vector{cell, cell};
  Key::Stretch stretch{read_point(scope, ends[0], present), read_point(scope, ends[1], present)};
  const bool is_threshold =
      present.is_ordered() && cell.text.ends_with('+') && !is_one_member(scope.model, cell, present);
  if (*stretch.low > *stretch.high || is_threshold) {
    refuse(messages::bad_key, cell.span, {std::string(cell.text)});
  }
  return stretch;
}

std::optional<Key> read_threshold(Scope& scope, const CellText& cell, const Type& type) {
  struct Wording {
    std::string_view before;
    std::string_view after;
    Key::Kind kind;
    bool leaves_out_end;
  };
  using enum Key::Kind;
  static constexpr std::array<Wording, 10> wordings{{
      {"", "+", from, false},
      {"", " or more", from, false},
      {">=", "", from, false},
      {">", "", from, true},
      {"over ", "", from, true},
      {"up to ", "", up_to, false},
      {"", " or less", up_to, false},
      {"<=", "", up_to, false},
      {"<", "", up_to, true},
      {"under ", "", up_to, true},
  }};
  std::string text(cell.text);
  std::transform(text.begin(), text.end(), text.begin(), [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  });
  for (const auto& [before, after, kind, leaves_out_end] : wordings) {
    if (text.starts_with(before) && text.ends_with(after) && text.find(", ") == std::string::npos) {
      const mpq_class end = read_point(
          scope, cell.with(cell.text.substr(before.size(), text.size() - before.size() - after.size())), type);
      return Key{kind,
                 {kind == from ? Key::Stretch{end, std::nullopt, leaves_out_end}
                               : Key::Stretch{std::nullopt, end, leaves_out_end}}};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_continuous(const Type& type) { return type.present().is(Is::ratio) || type.present().is(Is::distance); }

Key read_key(Scope& scope, const CellText& cell, const Type& type) {
  const std::string_view text = cell.text;
  const Type& present = type.present();
  if (spells(text, "else")) {
    return {Key::Kind::otherwise, {{}}};
  }
  const bool may_be_threshold = present.is_ordered() && !is_one_member(scope.model, cell, present);
  if (auto threshold = may_be_threshold ? read_threshold(scope, cell, present) : std::nullopt) {
    return std::move(*threshold);
  }
  // `1,000` and `1,5` are each one number, for the cell reader to judge; `1, 5` is two.
  const bool is_one_number = (present.is_number() || present.is(Is::distance)) && cell.split(",").size() == 2 &&
                             text.find(", ") == std::string_view::npos &&
                             (is_continuous(type) ? cell.decimal_comma : cell.split(",")[1].text.size() == 3);
  Key key;
  for (const CellText& part : present.is(Is::text) || is_one_number ? std::vector{cell} : cell.split(",")) {
    key.stretches.push_back(read_stretch(scope, part, type));
  }
  return key;
}

Table::Axis place_keys(const std::vector<Key*>& keys, const Type& type, Span span) {
  mpz_class scale = 1;
  for (const Key* key : keys) {
    for (const Key::Stretch& stretch : key->stretches) {
      scale = lcm(lcm(scale, stretch.low.value_or(0).get_den()), stretch.high.value_or(0).get_den());
    }
    constant_node(Is::integer, scale, span);
  }
  const auto position = [&](const mpq_class& point, int offset) {
    return constant_node(Is::integer, point * (is_continuous(type) ? 2 * scale : scale) + offset, span).numerator;
  };
  Table::Axis axis{is_continuous(type) ? scale.get_si() : 0, {ir::smallest_word}};
  for (Key* key : keys) {
    for (const auto& [low, high, leaves_out_end] : key->stretches) {
      const bool is_none = !low && !high && key->kind == Key::Kind::plain;
      const std::int64_t lowest = ir::smallest_word + (high && type.is(Is::optional) ? 1 : 0);
      const std::int64_t first = low ? position(*low, leaves_out_end ? 1 : 0) : lowest;
      const std::int64_t last = high ? position(*high, leaves_out_end ? -1 : 0) : is_none ? first : ir::largest_word;
      key->positions.emplace_back(first, last);
      key->strength = key->kind == Key::Kind::from ? first : key->kind == Key::Kind::up_to ? ~last : 0;
      axis.starts.push_back(first);
      if (last != ir::largest_word) {
        axis.starts.push_back(last + 1);
      }
    }
  }
  std::sort(axis.starts.begin(), axis.starts.end());
  axis.starts.erase(std::unique(axis.starts.begin(), axis.starts.end()), axis.starts.end());
  return axis;
}

}  // namespace drillbook::check
