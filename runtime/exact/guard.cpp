#include "runtime/exact/guard.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace drillbook::exact {
namespace {

Term passes_all(Diagrams& diagrams, std::span<const Term> tests) {
  Term all{1};
  for (const Term test : tests) {
    all = diagrams.select(all, test, {0});
  }
  return all;
}

}  // namespace

bool Guard::allows(Diagrams& diagrams, Term test) const {
  // Tests that share no roll with it, even by way of each other, cannot rule it out.
  std::vector<Term> unused = tests_;
  while (!test.is_constant()) {
    diagrams.spend(static_cast<double>(unused.size()));
    const std::uint32_t rolls = diagrams.question(test).rolls;
    const auto related = std::find_if(unused.rbegin(), unused.rend(),
                                      [&](Term other) { return (diagrams.question(other).rolls & rolls) != 0; });
    if (related == unused.rend()) {
      return true;
    }
    test = diagrams.select(*related, test, {0});
    unused.erase(related.base() - 1);
  }
  return test.offset != 0;
}

Term Guard::widen(Diagrams& diagrams, const Guard& other) {
  const auto [ours, theirs] = std::mismatch(tests_.cbegin(), tests_.cend(), other.tests_.begin(), other.tests_.end());
  const Term is_ours = passes_all(diagrams, {ours, tests_.cend()});
  const Term is_either = diagrams.select(is_ours, {1}, passes_all(diagrams, {theirs, other.tests_.end()}));
  tests_.erase(ours, tests_.cend());
  if (!is_either.is_constant()) {
    narrow(is_either);
  }
  return is_ours;
}

Term Guard::whole(Diagrams& diagrams) const { return passes_all(diagrams, tests_); }

}  // namespace drillbook::exact
