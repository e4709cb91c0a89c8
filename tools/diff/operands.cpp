#include "tools/diff/operands.h"

#include <filesystem>
#include <utility>

#include "compiler/link/locate.h"
#include "tools/ask/library.h"
#include "tools/diff/revision.h"

namespace drillbook::diff {
namespace {

bool is_at_hand(const std::string& operand) {
  std::error_code ignored;
  return std::filesystem::exists(operand, ignored) || ask::ruleset_named(operand);
}

link::Path path_of(const std::string& rules) { return ask::ruleset_named(rules).value_or(rules.empty() ? "." : rules); }

/// A revision may hold a colon between braces, as `main@{10:30}` does.
Side side_of(const std::string& operand) {
  const std::size_t brace = operand.find('{');
  const std::size_t colon = operand.find(':', brace < operand.find(':') ? operand.find('}') : 0);
  if (colon == std::string::npos || is_at_hand(operand)) {
    return {operand};
  }
  const std::string path = operand.substr(colon + 1);
  return {path.empty() ? "." : path, colon == 0 ? ":" : operand.substr(0, colon)};
}

/// A revision alone stands for the other side's rules at that revision, or else for the current folder's.
void find_lone_revisions(Side& before, Side& after) {
  const auto may_be_lone = [](const Side& side) { return side.revision.empty() && !is_at_hand(side.rules); };
  const std::string rules = !may_be_lone(after) ? after.rules : !may_be_lone(before) ? before.rules : ".";
  for (Side* side : {&before, &after}) {
    const bool is_plainly_git = side->rules.starts_with("HEAD") && link::ending_of(side->rules).empty();
    if (may_be_lone(*side) && (is_plainly_git || is_revision(side->rules, path_of(rules)))) {
      *side = {rules, side->rules};
    }
  }
}

bool is_version(const std::string& operand, const std::string& other) {
  return is_at_hand(operand) || link::ending_of(operand) == ".drill" ||
         is_revision(operand.substr(0, operand.find(':')), path_of(side_of(other).rules));
}

}  // namespace

std::optional<Operands> read_operands(const std::vector<std::string>& operands,
                                      const std::vector<std::string>& variants) {
  const auto operand = [&](std::size_t place) {
    return place < operands.size() ? std::optional(operands[place]) : std::nullopt;
  };
  if (operands.empty() || operands[0].empty() || operand(1) == "" || (operands.size() == 1 && variants.empty())) {
    return std::nullopt;
  }
  Side before = side_of(operands[0]);
  if (operands.size() == 1 || (operands.size() == 2 && !variants.empty() && !is_version(operands[1], operands[0]))) {
    return Operands{before, {before.rules, before.revision, variants}, operand(1)};
  }
  Side after = side_of(operands[1]);
  find_lone_revisions(before, after);
  before.variants = after.variants = variants;
  return Operands{std::move(before), std::move(after), operand(2)};
}

std::unique_ptr<Version> read_version(const Side& side, const Limits& limits, const ask::Method& method) {
  const link::Request request = ask::request_for(side.rules, side.variants);
  if (side.revision.empty()) {
    return std::make_unique<Version>(request, limits, method);
  }
  const Snapshot snapshot(side.revision, path_of(side.rules));
  return std::make_unique<Version>(snapshot.redirect(request), limits, method, snapshot.alias());
}

std::unique_ptr<Version> read_later_version(const Operands& operands, const Limits& limits, const ask::Method& method) {
  const auto& [before, after, query] = operands;
  std::unique_ptr<Version> alone = read_version(after, limits, method);
  if (alone->is_sound() || !before.revision.empty() || !after.revision.empty() || before.rules == after.rules) {
    return alone;
  }
  Side stacked = before;
  stacked.variants.push_back(after.rules);
  std::unique_ptr<Version> on_top = read_version(stacked, limits, method);
  return on_top->error_count() < alone->error_count() ? std::move(on_top) : std::move(alone);
}

}  // namespace drillbook::diff
