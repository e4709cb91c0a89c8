// The page of one army list.
#include "compiler/army/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/check/checker.h"
#include "compiler/check/expressions.h"
#include "compiler/source/read_file.h"
#include "tools/inventory/quietly.h"
#include "tools/report/words.h"
#include "tools/sheet/parts.h"

namespace drillbook::sheet {
namespace {

/// The verdict has said all that there is to say about the list, so nothing is reported again.
army::Roster read_again(Compilation& compilation, const std::filesystem::path& list) {
  return inventory::quietly(compilation, [&] {
    const Span file = read_file(list, {}, compilation.sources, compilation.diagnostics).value_or(Span{});
    return army::read_roster(compilation.checker().context(), army::lines_of(compilation.sources, file), file);
  });
}

std::optional<Datum> stat_as_listed(Compilation& compilation, const army::Entry& entry, const Stat& stat) {
  check::Context& context = compilation.checker().context();
  check::Scope scope(context, context.dependencies.add("", entry.span));
  const check::Job job{{"", "", entry.span}, check::read_field(scope, stat.field, entry.creation, entry.span)};
  return inventory::value_of(compilation, job);
}

Html verdict_box(const army::Verdict& verdict, const Sources& sources) {
  const std::string points = points_words(verdict.points) +
                             (verdict.points_limit ? fmt::format(" of {}", *verdict.points_limit) : "") + " points. ";
  if (verdict.problems.empty()) {
    return element("div.verdict", element("b", points + "The list is legal."));
  }
  Html problems;
  for (const Diagnostic& problem : verdict.problems) {
    problems += element("li", fmt::format("Line {}: {}", sources.position(problem.span).line, problem.text));
  }
  const std::string count = report::counted(verdict.problems.size(), "problem");
  return element("div.verdict.illegal",
                 element("b", points + "The list is not legal: " + count + ".") + element("ul", problems));
}

class RosterTables {
 public:
  RosterTables(Book& book, const std::vector<Muster>& musters) : book_(book), musters_(musters) {}

  void add(const army::Entry& entry, const army::PricedLine& line) {
    for (const Muster& muster : musters_) {
      for (const Troop& troop : muster.troops) {
        if (troop.unit.reference == line.unit) {
          add(entry, line, muster, troop);
        }
      }
    }
  }

  Html finish() {
    end_table();
    const Html entries = book_.rule_entries(rules_);
    return tables_ + headed("Special rules and options", in_columns(entries));
  }

 private:
  void add(const army::Entry& entry, const army::PricedLine& line, const Muster& muster, const Troop& troop) {
    if (&muster != muster_ || line.group != group_) {
      end_table();
      tables_ += line.group == group_ || line.group.empty() ? Html{} : element("h2", line.group);
      muster_ = &muster;
      group_ = line.group;
    }
    const auto cells = stat_cells(book_, muster, troop,
                                  [&](const Stat& stat) { return stat_as_listed(book_.compilation, entry, stat); });
    const Html name = text(fmt::format("{} × {}", line.count, line.title)) + book_.marks(troop.row->assumptions);
    rows_ += element("tr", element("th", name) + stat_row(cells) + element("td", troop.rule_titles) +
                               element("td.points", points_words(line.points)));
    rules_.insert(troop.rules.begin(), troop.rules.end());
    for (const check::Node& part : entry.creation.children) {
      if (part.is(check::Does::carry)) {
        rules_.insert(book_.compilation.model().rules[part.id].name);
      }
    }
  }

  void end_table() {
    if (muster_ != nullptr) {
      const Html headings = element("th", "Unit") + stat_headings(*muster_) + element("th", "Special rules") +
                            element("th.points", "Points");
      tables_ += table("table.units", headings, std::exchange(rows_, {}));
    }
  }

  Book& book_;
  const std::vector<Muster>& musters_;
  const Muster* muster_ = nullptr;
  std::string group_;
  Html rows_;
  Html tables_;
  std::set<std::string> rules_;
};

}  // namespace

Html roster_page(Book& book, const std::vector<Muster>& musters, const std::filesystem::path& list,
                 const army::Verdict& verdict) {
  const army::Roster roster = read_again(book.compilation, list);
  RosterTables tables(book, musters);
  for (std::size_t at = 0; at < std::min(roster.entries.size(), verdict.lines.size()); ++at) {
    tables.add(roster.entries[at], verdict.lines[at]);
  }
  return book.page(verdict.army.empty() ? "Roster" : capitalised(verdict.army) + " roster",
                   verdict_box(verdict, book.compilation.sources) + tables.finish());
}

}  // namespace drillbook::sheet
