#include "tools/cli/flags.h"
#include "tools/cli/questions.h"
#include "tools/cli/session.h"
#include "tools/cli/sharing.h"
#include "tools/cli/sweeps.h"

namespace drillbook::cli {
namespace {

constexpr Flag exact_flag{"--exact", "", "Try harder for exact odds, and refuse rather than sample"};
constexpr Flag fractions_flag{"--fractions", "", "As --exact, and give each chance as a fraction too"};

void odds(Session& session) {
  using Kind = ask::Method::Kind;
  const Kind in_decimals = session.arguments.has(exact_flag) ? Kind::exact : Kind::exact_if_quick;
  answer_questions(session, session.arguments.has(fractions_flag) ? Kind::fractions : in_decimals);
}

[[maybe_unused]] const bool odds_added = add_command({
    .rank = 10,
    .name = "odds",
    .operands = "[RULES] [QUERY]",
    .most_operands = 2,
    .summary = "The odds of a query or of the saved questions: exact if that is quick, else sampled",
    .examples = {"'4d6.highest(3)'", "'2d6 >= 8' --fractions", "my_game.drill --with house_rules.drill",
                 "my_game.drill 'fight(a, b)' --for a in union --for b in confederate --svg grid.svg"},
    .flags = {exact_flag, fractions_flag, flags::sweep, flags::show, flags::csv, flags::svg, flags::trials,
              flags::within, flags::seed, flags::threads, flags::engine, flags::checkpoint, flags::assumptions,
              flags::all},
    .run = odds,
});

}  // namespace
}  // namespace drillbook::cli
