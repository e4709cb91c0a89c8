// Settles which row answers for each combination of keys, and reports overlaps and gaps.
#include <algorithm>

#include "compiler/check/constants.h"
#include "compiler/check/declarations.h"
#include "compiler/check/messages.h"
#include "compiler/check/table_rows.h"
#include "runtime/ir/arithmetic.h"

namespace drillbook::check {
namespace {

constexpr std::int64_t most_cells = 1'000'000;
constexpr std::int64_t most_cell_visits = 100'000'000;

/// Whether the left row is nowhere vaguer than the right, and somewhere more exact.
bool is_more_exact(const TableRow& left, const TableRow& right) {
  bool somewhere = false;
  for (std::size_t i = 0; i < left.keys.size(); ++i) {
    const Key& mine = left.keys[i];
    const Key& theirs = right.keys[i];
    if (mine.kind == theirs.kind ? mine.strength < theirs.strength : theirs.kind != Key::Kind::otherwise) {
      return false;
    }
    somewhere |= mine.kind != theirs.kind || mine.strength > theirs.strength;
  }
  return somewhere;
}

class TableBuilder {
 public:
  TableBuilder(Context& context, const Routine& routine, std::vector<TableRow> rows)
      : context_(context), model_(context.model), routine_(routine), rows_(std::move(rows)) {}

  Table build() {
    cut_axes();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for_each_cell(rows_[row], [&](std::int64_t& winner) {
        winner = winner < 0 || beats(rows_[row], rows_[winner]) ? static_cast<std::int64_t>(row) : winner;
      });
    }
    for (const TableRow& row : rows_) {
      context_.attempt([&] { for_each_cell(row, [&](std::int64_t& winner) { require_beaten(row, rows_[winner]); }); });
    }
    report_first_gap();
    for (TableRow& row : rows_) {
      table_.results.push_back(std::move(row.result));
    }
    return std::move(table_);
  }

 private:
  const Local& key(std::size_t position) const { return model_.locals[routine_.parameters[position].local]; }

  [[noreturn]] void refuse_size() const {
    refuse(messages::table_too_large, routine_.span, {routine_.name, std::to_string(most_cells)});
  }

  /// The positions that a key of this type can have, where they are few.
  std::int64_t member_count(const Type& type) const {
    return type.present().is(Is::choice)  ? std::ssize(model_.enums[type.present().id].members)
           : type.present().is(Is::truth) ? 2
                                          : 0;
  }

  void cut_axes() {
    std::int64_t cells = 1;
    for (std::size_t i = 0; i < routine_.parameters.size(); ++i) {
      std::vector<Key*> keys;
      keys.reserve(rows_.size() + 1);
      for (TableRow& row : rows_) {
        keys.push_back(&row.keys[i]);
      }
      Key members;
      for (std::int64_t member = 0; member < member_count(key(i).type); ++member) {
        members.stretches.push_back({mpq_class(member), mpq_class(member)});
      }
      keys.push_back(&members);
      table_.axes.push_back(place_keys(keys, key(i).type, routine_.span));
      cells *= std::ssize(table_.axes.back().starts);
      if (cells > most_cells) {
        refuse_size();
      }
    }
    table_.result_at.assign(cells, -1);
  }

  template <class Visit>
  void for_each_cell(const TableRow& row, const Visit& visit, std::size_t axis = 0, std::size_t cell = 0) {
    if (axis == row.keys.size()) {
      if (++visits_ > most_cell_visits) {
        refuse_size();
      }
      visit(table_.result_at[cell]);
      return;
    }
    const std::vector<std::int64_t>& starts = table_.axes[axis].starts;
    for (const auto& [first, last] : row.keys[axis].positions) {
      for (auto at = std::lower_bound(starts.begin(), starts.end(), first); at != starts.end() && *at <= last; ++at) {
        for_each_cell(row, visit, axis + 1, cell * starts.size() + (at - starts.begin()));
      }
    }
  }

  bool beats(const TableRow& left, const TableRow& right) const {
    const bool amends = left.grid > right.grid && (right.grid == 0 || model_.builds_on(left.layer, right.layer));
    return is_more_exact(left, right) || (amends && !is_more_exact(right, left));
  }

  void require_beaten(const TableRow& row, const TableRow& winner) const {
    if (&row == &winner || beats(winner, row) || (row.grid != winner.grid && row.result_text == winner.result_text)) {
      return;
    }
    const Message& message = row.layer == winner.layer ? messages::rows_overlap : messages::row_clash;
    refuse(make_diagnostic(message, row.span, {routine_.name}).also(winner.span, "this is the other row"));
  }

  /// Words for a segment that rows ought to cover; nothing for one beyond the table's ends.
  std::optional<std::string> describe_segment(std::size_t axis, std::size_t segment) const {
    const std::vector<std::int64_t>& starts = table_.axes[axis].starts;
    const Type& type = key(axis).type.present();
    if (segment == 0 || segment + 1 == starts.size() || starts[segment] == ir::smallest_word + 1 || type.is(Is::text)) {
      return std::nullopt;
    }
    const std::int64_t first = starts[segment];
    const std::int64_t last = starts[segment + 1] - 1;
    if (member_count(type) > 0) {
      if (first < 0 || first >= member_count(type)) {
        return std::nullopt;
      }
      return type.is(Is::truth) ? (first == 0 ? "false" : "true") : model_.enums[type.id].members[first].name;
    }
    if (is_continuous(type)) {
      return "some values between the rows";
    }
    return std::to_string(first) + (first == last ? "" : ".." + std::to_string(last));
  }

  void report_first_gap() const {
    for (std::size_t cell = 0; cell < table_.result_at.size(); ++cell) {
      std::vector<std::string> keys;
      bool is_certain = true;
      std::size_t rest = cell;
      for (std::size_t axis = table_.axes.size(); table_.result_at[cell] < 0 && axis-- > 0;) {
        const std::size_t segments = table_.axes[axis].starts.size();
        const auto words = describe_segment(axis, rest % segments);
        if (!words) {
          break;
        }
        keys.insert(keys.begin(), key(axis).name + ": " + *words);
        is_certain &= !is_continuous(key(axis).type);
        rest /= segments;
      }
      if (keys.size() == table_.axes.size()) {
        context_.diagnostics.report(is_certain ? messages::table_gap : messages::possible_gap, routine_.span,
                                    {routine_.name, listed(keys, "")});
        return;
      }
    }
  }

  Context& context_;
  const Model& model_;
  const Routine& routine_;
  std::vector<TableRow> rows_;
  Table table_;
  std::int64_t visits_ = 0;
};

}  // namespace

void check_table(Context& context, const ast::Table& syntax, int routine) {
  Routine& checked = context.model.routines[routine];
  for (const Parameter& parameter : checked.parameters) {
    const Local& key = context.model.locals[parameter.local];
    const Type& type = key.type.present();
    if (!type.is_ordered() && !type.is(Is::truth) && !type.is(Is::text)) {
      refuse(messages::bad_key_type, key.span, {checked.name});
    }
  }
  if (checked.parameters.empty()) {
    refuse(messages::bad_key_type, checked.span, {checked.name});
  }
  Scope scope = scope_within(context, checked);
  std::vector<TableRow> rows;
  read_rows(scope, checked, syntax.grid, 0, rows);
  for (std::size_t i = 0; i < syntax.amendments.size(); ++i) {
    read_rows(scope, checked, syntax.amendments[i], static_cast<int>(i) + 1, rows);
  }
  checked.table = TableBuilder(context, checked, std::move(rows)).build();
}

}  // namespace drillbook::check
