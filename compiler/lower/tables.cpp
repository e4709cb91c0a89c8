// A look-up finds each key's segment, and then reads the row and its result from constant lists.
#include <algorithm>

#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::lower {
namespace {

constexpr std::size_t most_segments_tested_in_turn = 12;

Operand position_of(Lowering& l, const check::Table::Axis& axis, const Value& key) {
  if (key.type.is(Is::optional)) {
    return l.build.select(key.word(), position_of(l, axis, payload(key)), ir::smallest_word);
  }
  if (axis.scale == 0) {
    return key.word();
  }
  const Operand scaled = l.build.multiply(key.word(), axis.scale);
  return l.build.add(l.build.divide(scaled, key.parts[1]), divide_rounding_up(l, scaled, key.parts[1]));
}

Operand search_segment(Builder& build, const std::vector<ir::Word>& starts, Operand position) {
  const Operand list = build.constant_list(starts);
  Operand segment = 0;
  for (std::size_t left = starts.size(); left > 1; left -= left / 2) {
    const Operand probe = build.add(segment, static_cast<ir::Word>(left / 2));
    segment = build.select(build.less(position, build.get(list, probe)), segment, probe);
  }
  return segment;
}

Operand segment_of(Builder& build, const std::vector<ir::Word>& starts, Operand position) {
  const bool is_dense = starts.size() > 1 &&
                        std::adjacent_find(starts.begin() + 1, starts.end(),
                                           [](ir::Word one, ir::Word next) { return one + 1 != next; }) == starts.end();
  if (is_dense) {
    return build.subtract(build.clamp(position, starts[1] - 1, starts.back()), starts[1] - 1);
  }
  if (starts.size() > most_segments_tested_in_turn) {
    return search_segment(build, starts, position);
  }
  Operand segment = 0;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    segment = build.add(segment, build.compute(ir::Operator::less_equal, starts[i], position));
  }
  return segment;
}

/// A row's result, with the instructions that work it out, if it takes any.
struct Result {
  Value value;
  ir::Block work;
};

void choose_by_halving(Lowering& l, std::vector<Result>& results, std::size_t begin, std::size_t end, Operand row,
                       const Value& chosen) {
  if (end - begin == 1) {
    l.build.splice(std::move(results[begin].work));
    assign(l, chosen, results[begin].value);
    return;
  }
  const std::size_t middle = (begin + end) / 2;
  l.build.when(
      l.build.less(row, static_cast<ir::Word>(middle)),
      [&] { choose_by_halving(l, results, begin, middle, row, chosen); },
      [&] { choose_by_halving(l, results, middle, end, row, chosen); });
}

Value result_of(Lowering& l, const check::Routine& routine, Operand row) {
  std::vector<Result> results;
  bool is_constant = true;
  for (const Node& node : routine.table->results) {
    Result& result = results.emplace_back();
    result.work = l.build.capture([&] { result.value = evaluate(l, node); });
    const auto& parts = result.value.parts;
    is_constant &=
        result.work.empty() && std::all_of(parts.begin(), parts.end(), [](Operand part) { return part.is_literal(); });
  }
  Value chosen = fresh(l, routine.result);
  if (!is_constant) {
    choose_by_halving(l, results, 0, results.size(), row, chosen);
    return chosen;
  }
  for (std::size_t part = 0; part < chosen.parts.size(); ++part) {
    std::vector<ir::Word> column;
    column.reserve(results.size());
    for (const Result& result : results) {
      column.push_back(result.value.parts[part].literal());
    }
    chosen.parts[part] = l.build.get(l.build.constant_list(std::move(column)), row);
  }
  return chosen;
}

}  // namespace

Value look_up(Lowering& l, const check::Routine& table, const std::vector<Value>& keys) {
  Builder& build = l.build;
  Operand cell = 0;
  Phrase missing{"the table '" + table.name + "' has no row for "};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const check::Table::Axis& axis = table.table->axes[i];
    const Operand segment = segment_of(build, axis.starts, position_of(l, axis, keys[i]));
    cell = build.add(build.multiply(cell, std::ssize(axis.starts)), segment);
    missing.insert(missing.end(),
                   {(i == 0 ? "" : ", ") + l.model.locals[table.parameters[i].local].name + ": ", keys[i]});
  }
  const Operand row = build.get(build.constant_list(table.table->result_at), cell);
  build.when(build.less(row, 0), [&] { fail_saying(l, messages::outside_table, missing); });
  probe(l, {Probe::Kind::reads_row}, {word_value(Is::integer, row)});
  return result_of(l, table, row);
}

}  // namespace drillbook::lower
