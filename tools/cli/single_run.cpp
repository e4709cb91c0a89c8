#include "tools/cli/single_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <random>

#include "tools/report/rows.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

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

std::optional<std::uint64_t> given_seed(const Arguments& arguments) {
  return arguments.number(run_seed_flag, 0, std::numeric_limits<std::uint64_t>::max());
}

}  // namespace

Subject subject_of_run(const Session& session) {
  if (given_seed(session.arguments) && session.arguments.has(run_dice_flag)) {
    throw UsageError("`--seed` and `--dice` both say how the dice fall", "Give one or the other.");
  }
  Subject asked = session.subject();
  if (!asked.query) {
    const std::string_view command = session.arguments.command->name;
    throw UsageError(fmt::format("`{}` needs a query after the ruleset `{}`", command, asked.rules),
                     fmt::format("For example: drillbook {} my_game.drill 'fight(knights, pikes)'", command));
  }
  return asked;
}

ask::Dice dice_of_run(const Session& session, const Legend& legend) {
  if (const auto faces = session.arguments.value(run_dice_flag)) {
    return {.script = read_faces(*faces, legend)};
  }
  const auto seed = given_seed(session.arguments);
  return {seed ? *seed : fresh_seed()};
}

void tell_seed(Session& session, const ask::Dice& dice) {
  if (!dice.script) {
    session.print(fmt::format("Seed {}\n", dice.seed));
    session.result["seed"] = dice.seed;
  }
}

void tell_ending(Session& session, const std::variant<Datum, ask::Failure>& ending, const Lowered& lowered,
                 const Subject& asked, const ask::Dice& dice) {
  if (const auto* failure = std::get_if<ask::Failure>(&ending)) {
    const std::string again = fmt::format("{} --seed {}", session.roll_command(asked), dice.seed);
    session.report(failure->diagnostic, dice.script ? session.command_line : again);
  } else {
    tell_result(session, std::get<Datum>(ending), lowered);
  }
}

}  // namespace drillbook::cli
