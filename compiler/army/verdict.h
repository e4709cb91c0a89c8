// Prices an army list, and finds every limit that it breaks.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/lower/legend.h"

namespace drillbook::check {
class Checker;
struct Context;
}  // namespace drillbook::check

namespace drillbook::army {

struct Roster;

struct PricedLine {
  Span span;
  std::string unit;  // As a query would name it.
  std::string title;
  std::string group;
  std::int64_t count = 1;
  mpq_class points;  // For all of them.
};

struct Verdict {
  std::string army;
  std::optional<std::int64_t> points_limit;
  mpq_class points;
  std::vector<PricedLine> lines;
  std::vector<Diagnostic> problems;  // In the order of the list's lines.
  std::vector<Assumption> assumptions;
};

/// Nothing after reporting that the rules faulted on it.
std::optional<Verdict> judge(const Roster& roster, check::Context& context, const Limits& limits);
/// Nothing after reporting that the list cannot be read, or that the rules faulted on it.
std::optional<Verdict> judge(const std::filesystem::path& list, check::Checker& checker, Sources& sources,
                             const Limits& limits);

}  // namespace drillbook::army
