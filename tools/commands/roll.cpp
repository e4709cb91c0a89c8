#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <random>

#include "tools/ask/play.h"
#include "tools/cli/flags.h"
#include "tools/cli/session.h"
#include "tools/report/rows.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

constexpr Flag seed_flag{flags::seed.name, "S", "Roll the same dice as another time (a new seed, which is shown)"};
constexpr Flag dice_flag{"--dice", "FACES", "Use these faces, such as 6,4,1, in the order rolled"};

/// Short enough to type again.
std::uint64_t fresh_seed() { return 1 + std::random_device{}() % 999'999; }

/// A number, or the name on a custom die's face.
ir::Word read_face(std::string_view text, const Legend& legend) {
  ir::Word face = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), face);
  if (error == std::errc{} && end == text.data() + text.size()) {
    return face;
  }
  std::optional<ir::Word> named;
  for (const auto& names : legend.face_names) {
    if (const auto found = std::find(names.begin(), names.end(), text); found != names.end()) {
      if (named && *named != found - names.begin()) {
        throw UsageError(fmt::format("`{}` is a face of two kinds of die", text),
                         "Give its place in its enum instead, counting from 0.");
      }
      named = found - names.begin();
    }
  }
  if (!named) {
    throw UsageError(fmt::format("`--dice` needs faces, and `{}` is not one", text), "Write them like 6,4,1.");
  }
  return *named;
}

Words read_faces(std::string_view text, const Legend& legend) {
  Words faces;
  for (bool more = !trimmed(text).empty(); more;) {
    const std::size_t comma = text.find(',');
    faces.push_back(read_face(trimmed(text.substr(0, comma)), legend));
    more = comma != std::string_view::npos;
    text.remove_prefix(more ? comma + 1 : 0);
  }
  return faces;
}

void tell_result(Session& session, const Datum& value, const Lowered& lowered) {
  const Sources& sources = session.compilation.sources;
  const report::Style style = session.style();
  if (lowered.legend.outcome.kind != Shape::Kind::nothing) {
    session.print(report::inked("Result: " + report::label_of(value), report::Ink::bold, style.colour) + "\n");
  }
  session.print(report::reliance_text(lowered.assumptions, sources, style));
  session.result.update(report::value_json(value));
  if (const std::string measure = ask::measure_of(lowered.legend); !measure.empty()) {
    session.result["measure"] = measure;
  }
  session.result["assumptions"] = report::assumptions_json(lowered.assumptions, sources);
}

void play(Session& session, const Lowered& lowered, const Subject& asked, ask::Dice dice) {
  if (const auto faces = session.arguments.value(dice_flag)) {
    dice.script = read_faces(*faces, lowered.legend);
  } else {
    session.print(fmt::format("Seed {}\n", dice.seed));
    session.result["seed"] = dice.seed;
  }
  const Compilation& compilation = session.compilation;
  const auto [story, result] = ask::play(lowered, compilation.sources, compilation.limits, dice, session.telling());
  session.print(report::story_text(story));
  session.result.update(report::story_json(story));
  if (const auto* failure = std::get_if<ask::Failure>(&result)) {
    const std::string again = fmt::format("{} --seed {}", session.roll_command(asked), dice.seed);
    session.report(failure->diagnostic, dice.script ? session.command_line : again);
  } else {
    tell_result(session, std::get<Datum>(result), lowered);
  }
}

void roll(Session& session) {
  const auto seed = session.arguments.number(seed_flag, 0, std::numeric_limits<std::uint64_t>::max());
  if (seed && session.arguments.has(dice_flag)) {
    throw UsageError("`--seed` and `--dice` both say how the dice fall", "Give one or the other.");
  }
  const Subject asked = session.subject();
  if (!asked.query) {
    throw UsageError(fmt::format("`roll` needs a query after the ruleset `{}`", asked.rules),
                     "For example: drillbook roll my_game.drill 'fight(knights, pikes)'");
  }
  if (!session.load(asked.rules)) {
    return;
  }
  const auto lowered = session.compilation.lower_query(*asked.query, Narration::on);
  session.report_compiler();
  if (lowered) {
    session.show(lowered->program);
    play(session, *lowered, asked, {seed ? *seed : fresh_seed()});
  }
}

[[maybe_unused]] const bool roll_added = add_command({
    .rank = 30,
    .name = "roll",
    .operands = "[RULES] QUERY",
    .most_operands = 2,
    .summary = "One run, telling each die and each modifier",
    .examples = {"'3d6.reroll(== 1)'", "2d6 --dice 6,4", "my_game.drill 'fight(knights, pikes)' --seed 7"},
    .flags = {seed_flag, dice_flag, flags::assumptions, flags::all},
    .run = roll,
});

}  // namespace
}  // namespace drillbook::cli
