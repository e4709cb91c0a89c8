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

class Compilation {
 public:
  Compilation();
  ~Compilation();

  /// Parses, links and checks. The functions below may be called only if this succeeded.
  bool load(const link::Request& request);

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

  std::optional<link::Ruleset> ruleset_;
  std::unique_ptr<check::Checker> checker_;
};

}  // namespace drillbook
