#include "tools/cli/single_run.h"
#include "tools/explain/explanation.h"

namespace drillbook::cli {
namespace {

void tell_trace(Session& session, const explain::Trace& trace, const explain::Effects& effects) {
  if (session.wants_json()) {
    session.result["steps"] = explain::explanation_json(trace.steps, effects);
    session.result["steps_cut_short"] = trace.cut_short;
  } else {
    session.print(report::story_text(
        explain::explanation_story(trace, effects, session.arguments.has(flags::all), session.telling().most_lines)));
  }
}

void explain_query(Session& session) {
  const Subject asked = subject_of_run(session);
  if (!session.load(asked.rules)) {
    return;
  }
  Compilation& compilation = session.compilation;
  const auto job = compilation.check_query(*asked.query);
  const auto probed = job ? lower::lower_probed(compilation.model(), *job, lower::Probes::Purpose::explanation,
                                                compilation.sources, compilation.limits, compilation.diagnostics)
                          : std::nullopt;
  session.report_compiler();
  if (!probed) {
    return;
  }
  session.show(probed->lowered.program);
  const ask::Dice dice = dice_of_run(session, probed->lowered.legend);
  const explain::Effects effects(compilation.model(), compilation.sources);
  const explain::Trace trace = explain::trace(*probed, effects, compilation.limits, dice, session.telling());
  if (trace.rolled_dice) {
    tell_seed(session, dice);
  }
  tell_trace(session, trace, effects);
  tell_ending(session, trace.result, probed->lowered, asked, dice);
}

[[maybe_unused]] const bool explain_added = add_command({
    .rank = 35,
    .name = "explain",
    .operands = "[RULES] QUERY",
    .most_operands = 2,
    .summary = "A value's arithmetic, and why each modifier did or did not apply",
    .examples = {"acwarmaster 'union.infantry_1500(elite).points'", "my_game.drill 'to_hit(archers, knights)'",
                 "my_game.drill 'fight(knights, pikes)' --seed 7"},
    .flags = {run_seed_flag, run_dice_flag, flags::assumptions, flags::all},
    .run = explain_query,
});

}  // namespace
}  // namespace drillbook::cli
