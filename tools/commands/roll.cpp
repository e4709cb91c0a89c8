#include "tools/ask/play.h"
#include "tools/cli/single_run.h"

namespace drillbook::cli {
namespace {

void roll(Session& session) {
  const Subject asked = subject_of_run(session);
  if (!session.load(asked.rules)) {
    return;
  }
  Compilation& compilation = session.compilation;
  const auto lowered = compilation.lower_query(*asked.query, Narration::on);
  session.report_compiler();
  if (!lowered) {
    return;
  }
  session.show(lowered->program);
  const ask::Dice dice = dice_of_run(session, lowered->legend);
  tell_seed(session, dice);
  const auto [story, result] = ask::play(*lowered, compilation.sources, compilation.limits, dice, session.telling());
  session.print(report::story_text(story));
  session.result.update(report::story_json(story));
  tell_ending(session, result, *lowered, asked, dice);
}

[[maybe_unused]] const bool roll_added = add_command({
    .rank = 30,
    .name = "roll",
    .operands = "[RULES] QUERY",
    .most_operands = 2,
    .summary = "One run, telling each die and each modifier",
    .examples = {"'3d6.reroll(== 1)'", "2d6 --dice 6,4", "my_game.drill 'fight(knights, pikes)' --seed 7"},
    .flags = {run_seed_flag, run_dice_flag, flags::assumptions, flags::all},
    .run = roll,
});

}  // namespace
}  // namespace drillbook::cli
