#include "tools/sweep/axes.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "compiler/check/checker.h"
#include "compiler/syntax/parse.h"
#include "tools/inventory/units.h"
#include "tools/report/words.h"
#include "tools/sweep/binding.h"
#include "tools/sweep/messages.h"
#include "tools/sweep/ranges.h"

namespace drillbook::sweep {
namespace {

constexpr std::size_t most_cells = 250'000;
constexpr std::size_t most_readings = 64;

/// Looks only outside brackets and quotes.
std::size_t find_outermost(std::string_view text, std::string_view wanted) {
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_quoted || text[at] == '"') {
      is_quoted = is_quoted != (text[at] == '"');
      at += text[at] == '\\' ? 1 : 0;
    } else if (depth == 0 && text.substr(at).starts_with(wanted)) {
      return at;
    } else if (text[at] == '(' || text[at] == '[') {
      ++depth;
    } else if (text[at] == ')' || text[at] == ']') {
      --depth;
    }
  }
  return std::string_view::npos;
}

/// Cuts the text at the separator, and gives what followed it.
std::optional<std::string_view> cut_at(std::string_view& text, std::string_view separator) {
  const std::size_t at = find_outermost(text, separator);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view rest = trimmed(text.substr(at + separator.size()));
  text = trimmed(text.substr(0, at));
  return rest;
}

class AxisReader {
 public:
  AxisReader(Compilation& compilation, const std::string& written)
      : compilation_(compilation),
        context_(compilation.checker().context()),
        whole_(compilation.sources.add("--for", printable(written))) {}

  /// Each way to read it, with the most values first.
  std::vector<Axis> read() {
    std::string_view name = compilation_.sources.text(whole_);
    std::optional<std::string_view> rest = cut_at(name, " in ");
    if (!rest || !is_axis_name(name)) {
      check::refuse(messages::axis_unreadable, whole_);
    }
    if (rest->starts_with('[') && find_outermost(rest->substr(1), "]") == rest->size() - 2) {
      rest = trimmed(rest->substr(1, rest->size() - 2));
    }
    while (rest && !rest->empty()) {
      std::string_view item = *rest;
      rest = cut_at(item, ",");
      read_item(item);
    }
    return readings_named(std::string(name));
  }

 private:
  static bool is_axis_name(std::string_view name) {
    const std::size_t dot = name.find('.');
    return is_name(name.substr(0, dot)) && (dot == std::string_view::npos || is_axis_name(name.substr(dot + 1)));
  }

  std::vector<Axis> readings_named(const std::string& name) const {
    if (values_.empty()) {
      check::refuse(messages::axis_empty, whole_, {name});
    }
    std::vector<int> types;
    for (const auto& [type, value] : values_) {
      if (type != check::no_id && std::find(types.begin(), types.end(), type) == types.end()) {
        types.push_back(type);
      }
    }
    types.resize(std::max<std::size_t>(types.size(), 1), check::no_id);
    std::vector<Axis> axes;
    for (const int wanted : types) {
      Axis& axis = axes.emplace_back(Axis{name});
      for (const auto& [type, value] : values_) {
        if (type == wanted || type == check::no_id) {
          axis.values.push_back(value);
        }
      }
      tell_apart(axis.values);
    }
    std::stable_sort(axes.begin(), axes.end(),
                     [](const Axis& one, const Axis& other) { return one.values.size() > other.values.size(); });
    return axes;
  }

  /// Two armies may each have their Infantry.
  static void tell_apart(std::vector<Value>& values) {
    std::map<std::string, int> uses;
    for (const Value& value : values) {
      ++uses[value.label];
    }
    for (Value& value : values) {
      value.label = uses[value.label] > 1 ? value.expression : value.label;
    }
  }

  void read_item(std::string_view item) {
    const Span span = compilation_.sources.span_of(item, whole_);
    if (auto last = cut_at(item, "..")) {
      auto step = cut_at(*last, " by ");
      step = step ? step : cut_at(*last, " step ");
      read_range(item, *last, step.value_or(""), span);
      return;
    }
    const bool says_every = item.starts_with("every(") && item.ends_with(')');
    const check::Symbol* symbol =
        context_.find(std::string(says_every ? trimmed(item.substr(6, item.size() - 7)) : item));
    const check::Names kind = symbol == nullptr ? check::Names::broken : symbol->kind;
    if (kind == check::Names::enumeration) {
      add_members(symbol->id, 0, std::ssize(context_.model.enums[symbol->id].members) - 1);
    } else if (kind == check::Names::army || kind == check::Names::record) {
      for (const inventory::Unit& unit : inventory::units_of(compilation_)) {
        if (kind == check::Names::army ? unit.army == context_.model.armies[symbol->id].name
                                       : unit.record == symbol->id) {
          values_.push_back({unit.record, {unit.title, unit.reference}});
        }
      }
    } else {
      values_.push_back({check::no_id, {std::string(item), std::string(item)}});
    }
  }

  void read_range(std::string_view first, std::string_view last, std::string_view step, Span span) {
    const auto from = read_quantity(first);
    const auto to = read_quantity(last);
    if (from && to) {
      for (Value& value : range_values(*from, *to, step, span)) {
        values_.emplace_back(check::no_id, std::move(value));
      }
      return;
    }
    for (int id = 0; id < std::ssize(context_.model.enums) && step.empty(); ++id) {
      const auto begin = position_in(context_.model.enums[id], first);
      const auto end = position_in(context_.model.enums[id], last);
      if (begin && end) {
        add_members(id, *begin, *end);
        return;
      }
    }
    check::refuse(messages::axis_bad_range, span, {"it needs two numbers, or two members of one enum and no step"});
  }

  static std::optional<std::ptrdiff_t> position_in(const check::Enumeration& enumeration, std::string_view name) {
    const auto& members = enumeration.members;
    const auto found = std::find_if(members.begin(), members.end(), [&](const check::Named& member) {
      return name == member.name || name == enumeration.name + "." + member.name;
    });
    return found == members.end() ? std::nullopt : std::optional(found - members.begin());
  }

  void add_members(int id, std::ptrdiff_t first, std::ptrdiff_t last) {
    const check::Enumeration& enumeration = context_.model.enums[id];
    const std::ptrdiff_t way = first <= last ? 1 : -1;
    for (std::ptrdiff_t member = first; member != last + way; member += way) {
      const std::string& name = enumeration.members[member].name;
      values_.push_back({check::no_id, {name, enumeration.name + "." + name}});
    }
  }

  Compilation& compilation_;
  const check::Context& context_;
  Span whole_;
  std::vector<std::pair<int, Value>> values_;  // With its type, if an army gave it; otherwise with no_id.
};

std::vector<Axis> choose_reading(Compilation& compilation, const std::vector<std::vector<Axis>>& readings,
                                 const std::optional<std::string>& query) {
  const auto combination = [&](std::size_t number) {
    std::vector<Axis> axes;
    for (const std::vector<Axis>& ways : readings) {
      axes.push_back(ways[number % ways.size()]);
      number /= ways.size();
    }
    return axes;
  };
  std::size_t count = 1;
  for (const std::vector<Axis>& ways : readings) {
    count = std::min(most_readings, count * ways.size());
  }
  for (std::size_t number = 0; query && count > 1 && number < count; ++number) {
    if (std::vector<Axis> axes = combination(number); suits_query(compilation, axes, *query)) {
      return axes;
    }
  }
  return combination(0);
}

}  // namespace

std::optional<std::vector<Axis>> read_axes(Compilation& compilation, const std::vector<std::string>& written,
                                           const std::optional<std::string>& query) {
  std::vector<std::vector<Axis>> readings;
  const bool is_read = compilation.checker().context().attempt([&] {
    std::size_t cells = 1;
    for (const std::string& one : written) {
      readings.push_back(AxisReader(compilation, one).read());
      cells *= readings.back().front().values.size();
      if (cells > most_cells) {
        check::refuse(messages::grid_too_large, {}, {report::with_commas(most_cells), "cells"});
      }
    }
  });
  return is_read ? std::optional(choose_reading(compilation, readings, query)) : std::nullopt;
}

}  // namespace drillbook::sweep
