// A set of hands, as the tests that they have passed.
#pragma once

#include <vector>

#include "runtime/exact/diagrams.h"

namespace drillbook::exact {

/// It is never empty. The tests are kept apart, so that what is worked out from one roll under a test of another does
/// not come to depend on both.
class Guard {
 public:
  /// Whether any of its hands passes a test, which is 0 or 1.
  bool allows(Diagrams& diagrams, Term test) const;
  /// The test must be allowed.
  void narrow(Term test) { tests_.push_back(test); }
  /// Takes in a set that has no hand in common with it. Gives a test that passes the old hands and fails the new.
  Term widen(Diagrams& diagrams, const Guard& other);
  /// 1 for its hands and 0 for others.
  Term whole(Diagrams& diagrams) const;

 private:
  std::vector<Term> tests_;  // Outermost first.
};

}  // namespace drillbook::exact
