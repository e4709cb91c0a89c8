// One ruleset, taken through the compiler's phases, and the programs that can be made from it.
// The phases recurse over trees as deep as the limits allow, so call them on a stack of `compiler_stack_bytes`.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/army/verdict.h"
#include "compiler/link/link.h"
#include "compiler/lower/legend.h"
#include "compiler/source/diagnostics.h"

namespace drillbook {

namespace check {
class Checker;
struct Job;
struct Model;
}  // namespace check

namespace link {
struct Focus;
}

inline constexpr std::size_t compiler_stack_bytes = std::size_t{256} << 20;

enum class Narration : bool { off, on };

/// A saved question or example.
struct Saved {
  std::string title;
  Span span;  // For a question, its query.
};

/// A scenario, ready to play.
struct Battle {
  Lowered lowered;
  std::string title;
  std::array<std::string, 2> sides;
};

/// The one query, or the one army list, for which a ruleset is loaded.
struct Purpose {
  std::string query;
  std::string list_path;
};

class Compilation {
 public:
  Compilation();
  ~Compilation();

  /// Parses, links and checks. The functions below may be called only if this succeeded.
  bool load(const link::Request& request);
  /// As `load`, but may leave out what the purpose cannot reach: see compiler/link/focus.h. Only `lower_query` or
  /// `judge_army` may follow, with that query or list. They load the rest if they are in any doubt.
  bool load(const link::Request& request, const Purpose& purpose);

  /// In place of `load`: checks afresh what another has loaded whole, with no file read and no warning repeated. A
  /// query or a list leaves its mark on a compilation, but many threads may each start from one that none of them uses.
  void start_from(const Compilation& loaded);

  /// In place of `load`, for a scenario may stack variants of its own. Nothing after reporting an error.
  std::optional<Battle> load_battle(link::Request request, const std::string& scenario);

  const link::Ruleset& ruleset() const;
  const check::Model& model() const;
  /// For tools that build a job of their own, to be given to `lower`.
  check::Checker& checker() { return *checker_; }
  std::vector<Saved> questions() const;
  std::vector<Saved> examples() const;
  std::vector<Assumption> assumptions() const;

  /// Nothing after reporting an error.
  std::optional<check::Job> check_query(std::string_view query);

  /// Each gives nothing after reporting an error. An example is always narrated.
  std::optional<Lowered> lower_query(std::string_view query, Narration narration);
  std::optional<Lowered> lower_question(std::size_t number, Narration narration);
  std::optional<Lowered> lower_example(std::size_t number);
  std::optional<Lowered> lower(const check::Job& job, Narration narration);

  /// Nothing after reporting that the list cannot be read.
  std::optional<army::Verdict> judge_army(const std::string& list_path);

  Sources sources;
  Diagnostics diagnostics;
  Limits limits;

 private:
  bool check_linked(std::optional<link::Ruleset> linked);

  bool load_the_rest();

  link::Request request_;
  std::unique_ptr<link::Focus> focus_;  // Null once all is loaded.
  std::shared_ptr<const link::Ruleset> ruleset_;
  std::unique_ptr<check::Checker> checker_;
};

}  // namespace drillbook
