// A program that musters a roster's units and reports on them, so that lists are judged by the one runtime.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "compiler/army/roster.h"
#include "compiler/lower/legend.h"

namespace drillbook::army {

class Survey {
 public:
  using Facts = std::vector<Datum>;
  using Reader = std::function<void(const Facts&)>;

  /// The units of one type, in the whole army or in one group.
  struct Members {
    check::Node list;
    std::vector<std::size_t> entries;  // For each unit.
  };

  Survey(check::Context& context, const Roster& roster);

  const Members& members(int record, std::optional<std::size_t> group);
  /// The first unit of a line, as its type's `self`, within the statement.
  check::Node about_entry(std::size_t entry, check::Node statement) const;
  /// The same expression, with `every(Unit)` meaning the units of the army or group.
  check::Node within(std::optional<std::size_t> group, check::Node expression);

  /// Adds a local that starts with this value, and gives its name.
  check::Node declare(check::Node value, bool is_mutable);
  /// A statement that hands these values to the reader.
  check::Node report(std::vector<check::Node> values, Reader reader);
  void add(check::Node statement) { job_.body.children.push_back(std::move(statement)); }

  /// Counts the declaration's assumptions among those that the verdict rests on.
  void rest_on(const check::Named& declaration);

  const check::Job& job() const { return job_; }
  /// Takes what one report gave.
  void receive(Facts facts) const;

 private:
  check::Context& context_;
  const Roster& roster_;
  check::Job job_;
  std::vector<check::Node> entry_lists_;
  std::map<std::pair<int, std::optional<std::size_t>>, Members> members_;
  std::vector<Reader> readers_;
};

/// `if condition { then } else { otherwise }`
check::Node branch(check::Node condition, check::Node then, check::Node otherwise = {});
/// The words of a message whose parts were reported.
std::string joined_text(const Survey::Facts& facts);

}  // namespace drillbook::army
