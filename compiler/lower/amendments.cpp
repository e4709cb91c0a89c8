#include "compiler/lower/amendments.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "compiler/lower/entries.h"
#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

struct WorkedAmendment {
  const check::Amendment* source;
  Operand applies;
  Entries entries;
};

void refuse_clash(Lowering& l, const WorkedAmendment& earlier, const WorkedAmendment& later, const Value& unit) {
  for (const auto& setting : later.entries.settings) {
    const auto rival = earlier.entries.settings.find(setting.first);
    if (rival == earlier.entries.settings.end() || l.model.builds_on(later.source->layer, earlier.source->layer)) {
      continue;
    }
    const At at(l, later.source->span);
    const Operand differ = compare(l, ast::Operator::not_equal, setting.second, rival->second);
    l.build.when(l.build.both(l.build.both(earlier.applies, later.applies), differ), [&] {
      fail(l, messages::amendments_clash, {unit, l.model.fields[setting.first].name, setting.second, rival->second},
           {{earlier.source->span, "this is the other one"}});
    });
  }
}

/// An amendment of one unit outranks an `amend every` of its own variant or of a base.
void give_way(Lowering& l, WorkedAmendment& general, const WorkedAmendment& particular, const Value& unit) {
  const int layer = general.source->layer;
  if (particular.source->layer == layer || l.model.builds_on(particular.source->layer, layer)) {
    general.entries.settings.erase(particular.source->changes[0].id);
  } else {
    refuse_clash(l, particular, general, unit);
  }
}

/// Every `amend every` sees the unit as printed, so all are worked out before any is applied.
/// With `above`, only those in the bases of that layer count.
std::vector<WorkedAmendment> work_out_general(Lowering& l, const Value& unit, const std::vector<WorkedAmendment>& own,
                                              std::optional<int> above = {}) {
  const check::Record& record = l.model.records[unit.type.id];
  const Bind self(l, record.self, unit);
  std::vector<WorkedAmendment> amendments;
  for (const check::Amendment& source : record.amendments) {
    if (above && !l.model.builds_on(*above, source.layer)) {
      continue;
    }
    rest_on(l, source);
    WorkedAmendment worked{&source, source.where ? evaluate_word(l, *source.where) : 1};
    Entries inside;
    ir::Block block = l.build.capture([&] { inside = evaluate_entries(l, source.changes); });
    worked.entries.carries = inside.carries;
    for (const auto& [field, value] : inside.settings) {
      worked.entries.settings[field] = hold(l, zero(l, value.type));
    }
    l.build.when(worked.applies, [&] {
      l.build.splice(std::move(block));
      for (const auto& [field, value] : inside.settings) {
        assign(l, worked.entries.settings[field], value);
      }
    });
    for (const WorkedAmendment& particular : own) {
      give_way(l, worked, particular, unit);
    }
    for (const WorkedAmendment& earlier : amendments) {
      refuse_clash(l, earlier, worked, unit);
    }
    amendments.push_back(std::move(worked));
  }
  return amendments;
}

void apply_amendments(Lowering& l, const std::vector<WorkedAmendment>& amendments, const Value& unit) {
  for (const WorkedAmendment& worked : amendments) {
    l.build.when(worked.applies, [&] {
      apply_entries(l, worked.entries, unit.word());
      for (const Node& change : worked.source->changes) {
        if (change.is(Does::lose)) {
          take_rule_away(l, change.id, unit.word());
        }
      }
    });
  }
}

/// Makes the unit what the bases of the amendment's layer leave it, reads it, and puts it back. So no variant sees
/// another that is merely stacked beside it.
Entries evaluate_relative(Lowering& l, const check::Unit& row, const check::Amendment& source,
                          const std::vector<WorkedAmendment>& earlier, const Value& unit) {
  std::map<int, Value> saved;
  const auto lend = [&](int field, const Value& value, Operand applies) {
    if (!saved.contains(field)) {
      saved[field] = hold(l, load_field(l, field, unit.word()));
    }
    l.build.when(applies, [&] { store_field(l, field, unit.word(), value); });
  };
  const auto lend_all = [&](const std::vector<WorkedAmendment>& amendments) {
    for (const WorkedAmendment& worked : amendments) {
      for (const auto& [field, value] : worked.entries.settings) {
        lend(field, value, worked.applies);
      }
    }
  };
  std::vector<WorkedAmendment> inherited;
  std::copy_if(earlier.begin(), earlier.end(), std::back_inserter(inherited),
               [&](const WorkedAmendment& worked) { return l.model.builds_on(source.layer, worked.source->layer); });
  lend_all(inherited);
  lend_all(work_out_general(l, unit, inherited, source.layer));
  if (source.profile != no_id) {
    lend(l.model.rules[source.profile].carried_field, word_value(Is::truth, 1), 1);
  }
  // State whose default looks at the unit has not started yet.
  check::for_each_node(source.changes[0], [&](const Node& read) {
    const auto sets_it = [&](const Node& cell) { return cell.id == read.id; };
    if (read.is(Does::stored) && l.model.fields[read.id].record == row.record &&
        l.model.fields[read.id].default_reads_self && !saved.contains(read.id) &&
        std::none_of(row.printed_cells.begin(), row.printed_cells.end(), sets_it)) {
      lend(read.id, default_of(l, read.id, unit), 1);
    }
  });
  const Bind self(l, l.model.records[row.record].self, unit);
  Entries entries = evaluate_entries(l, source.changes);
  for (auto& [field, value] : entries.settings) {
    value = hold(l, value);
  }
  for (const auto& [field, value] : saved) {
    set_item(l, column_of(l, field), unit.word(), value);
  }
  return entries;
}

}  // namespace

void fill_from_row(Lowering& l, const check::Unit& row, const Value& unit) {
  const auto is_amended = [&](const Node& entry) {
    return entry.is(Does::setting) &&
           std::any_of(row.amendments.begin(), row.amendments.end(),
                       [&](const check::Amendment& each) { return each.changes[0].id == entry.id; });
  };
  Entries printed;
  for (const Node& entry : row.entries) {
    if (!is_amended(entry)) {
      evaluate_entry(l, entry, printed);
    }
  }
  for (const Node& cell : row.printed_cells) {
    if (is_amended(cell)) {
      evaluate_entry(l, cell, printed);
    }
  }
  apply_entries(l, printed, unit.word());
  std::vector<WorkedAmendment> own;
  for (const check::Amendment& source : row.amendments) {
    if (is_in_play(l, source.profile)) {
      own.push_back(
          {&source, 1,
           source.is_relative ? evaluate_relative(l, row, source, own, unit) : evaluate_entries(l, source.changes)});
    }
  }
  apply_amendments(l, own, unit);
  apply_amendments(l, work_out_general(l, unit, own), unit);
}

void amend_rowless(Lowering& l, const Value& unit) { apply_amendments(l, work_out_general(l, unit, {}), unit); }

}  // namespace drillbook::lower
