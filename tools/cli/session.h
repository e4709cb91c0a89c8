// One use of the command line: its ruleset, its output as text or JSON, and its exit status.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/ask/play.h"
#include "tools/cli/arguments.h"
#include "tools/cli/console.h"
#include "tools/report/json.h"
#include "tools/report/status.h"
#include "tools/report/text.h"

namespace drillbook::cluster {
class Team;
}

namespace drillbook::cli {

using report::Status;

/// The operands of a command that takes [RULES] [QUERY].
struct Subject {
  std::string rules;
  std::optional<std::string> query;
};

class Session {
 public:
  explicit Session(bool json) : json_(json) {}

  Subject subject() const;
  /// The operand of a command that takes only RULES.
  std::string rules() const;

  /// With the variants and limits of the command line. False after reporting why not.
  bool load(const std::string& rules, const std::optional<Purpose>& purpose = std::nullopt);
  /// In place of `load`.
  std::optional<Battle> load_battle(const std::string& rules, const std::string& scenario);
  /// Gives `compilation` the limits of the command line. Loading does this too.
  void set_limits();
  /// Reports what the compiler has had to say so far.
  void report_compiler();
  /// `reproduce` is a command that meets the same fault, or is empty.
  void report(const Diagnostic& diagnostic, const std::string& reproduce = {});
  /// For a file that is not among the compiler's sources. `line` is 0 for the file as a whole.
  void report_in_file(const Diagnostic& diagnostic, const std::string& file, std::size_t line);
  /// Reports a fault met at run time, with a `roll` of the query that shows it, if a seed can be found.
  void report_failure(const ask::Failure& failure, const Subject& asked);
  /// The `roll` command for a query, under this session's variants and limits.
  std::string roll_command(const Subject& asked) const;
  /// These flags as they were given, then the variants and limits, each after a space.
  std::string flags_again(std::vector<Flag> wanted = {}) const;
  /// For --show-ir.
  void show(const ir::Program& program);

  bool wants_json() const { return json_; }
  report::Style style() const;
  ask::Telling telling();
  /// Text is dropped if JSON is wanted, and `result` if it is not.
  void print(std::string_view text);
  /// Writes the JSON, with every diagnostic.
  void finish();

  Status status = Status::fine;
  std::string command_line;
  Arguments arguments;
  cluster::Team* team = nullptr;  // Only in drillbook-mpi.
  Console console;
  Compilation compilation;
  report::Json result = report::Json::object();

 private:
  bool json_;
  report::Json diagnostics_ = report::Json::array();
};

}  // namespace drillbook::cli
