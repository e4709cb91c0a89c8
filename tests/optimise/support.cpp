#include "tests/optimise/support.h"

namespace drillbook::testing {

Program Sample::optimised_unchecked(Reshaping reshaping) const {
  Program result = optimise(program, limits, Notes::drop, reshaping);
  REQUIRE_THAT(verify(result).value_or(""), Catch::Equals(""));
  return result;
}

Program Sample::optimised() const {
  reshaped();
  return checked(Reshaping::forbidden);
}

Program Sample::checked(Reshaping reshaping) const {
  INFO(print(program));
  Program result = optimised_unchecked(reshaping);
  INFO(print(result));
  const auto before = exact::solve<mpq_class>(program, limits);
  const auto after = exact::solve<mpq_class>(result, limits);
  REQUIRE(before.index() == after.index());
  if (const auto* odds = std::get_if<Odds>(&before)) {
    REQUIRE(*odds == std::get<Odds>(after));
  }
  return result;
}

std::size_t size_of(const Program& program) {
  std::size_t size = 0;
  for (const Function& function : program.functions) {
    for_each_instruction(function.body, [&](const Instruction&) { ++size; });
  }
  return size;
}

bool has_only_words(const Program& program) {
  return std::all_of(program.variables.begin(), program.variables.end(), [](const Variable& variable) {
    return variable.storage == Storage::word && variable.lifetime == Lifetime::local;
  });
}

}  // namespace drillbook::testing
