#include "tools/cli/flags.h"
#include "tools/cli/questions.h"
#include "tools/cli/sharing.h"
#include "tools/cli/sweeps.h"

namespace drillbook::cli {
namespace {

void sim(Session& session) { answer_questions(session, ask::Method::Kind::sampled); }

[[maybe_unused]] const bool sim_added = add_command({
    .rank = 20,
    .name = "sim",
    .operands = "[RULES] [QUERY]",
    .most_operands = 2,
    .summary = "The odds of a query or of the saved questions, always sampled",
    .examples = {"'10d6.count(>= 5)' --trials 1e7", "my_game.drill 'fight(knights, pikes)' --seed 7 --json",
                 "'3d6 >= threat' --for threat in 5..18 --csv threat.csv"},
    .flags = {flags::sweep, flags::show, flags::csv, flags::svg, flags::trials, flags::within, flags::seed,
              flags::threads, flags::engine, flags::checkpoint, flags::assumptions, flags::all},
    .run = sim,
});

}  // namespace
}  // namespace drillbook::cli
