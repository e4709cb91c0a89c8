#include "compiler/army/requirement.h"

namespace drillbook::army {

using ast::Operator;
using check::Does;
using check::Node;

const Node* failures_in(const Node& test) {
  const bool is_all = test.is_binary(Operator::equal) && test[0].is(Does::count) && test[0][0].is(Does::every) &&
                      test[0][1].is(Does::invert) && test[1].is(Does::literal) && test[1].numerator == 0;
  return is_all ? &test[0] : nullptr;
}

const Node* last_comparison(const Node& test) {
  if (test.is_binary(Operator::either)) {
    return last_comparison(test[1]);
  }
  const bool is_bound = test.is_binary(Operator::less_equal) || test.is_binary(Operator::greater_equal) ||
                        test.is_binary(Operator::equal);
  return is_bound && test[0].type.is_number() && !test[0].is(Does::literal) && failures_in(test) == nullptr ? &test
                                                                                                            : nullptr;
}

}  // namespace drillbook::army
