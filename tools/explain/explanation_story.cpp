#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "tools/explain/explanation.h"

namespace drillbook::explain {
namespace {

// A value that feeds a value that feeds another tells only what applied.
constexpr int deepest_with_reasons = 1;
constexpr std::ptrdiff_t uncarried_per_line = 3;

std::string operation_of(const Step& step, const check::Routine& routine) {
  constexpr std::array roundings{"rounded", "rounded up", "rounded down", "rounded"};
  if (step.kind == Step::Kind::rounding) {
    return roundings.at(static_cast<std::size_t>(routine.layering.rounding));
  }
  if (step.kind != Step::Kind::applied) {
    return {};
  }
  const ast::Change change = *step.effect->change;
  Datum amount = *step.amount;
  if (change != ast::Change::add && change != ast::Change::subtract) {
    return fmt::format("{} {}", change == ast::Change::multiply ? "times" : spelling_of(change), to_text(amount));
  }
  const bool lowers = amount.number != 0 ? (amount.number < 0) == (change == ast::Change::add) : false;
  amount.number = abs(amount.number);
  return (lowers ? "-" : "+") + to_text(amount);
}

class Explainer {
 public:
  Explainer(const Effects& effects, bool tells_all, std::size_t most_lines)
      : effects_(effects), model_(effects.model), tells_all_(tells_all), most_lines_(most_lines) {
    for (const check::Routine& routine : model_.routines) {
      if (routine.roll) {
        whole_roll_parts_.insert({routine.roll->dice, routine.roll->needed, routine.roll->bonus});
        die_parts_.insert({routine.roll->succeeds, routine.roll->score});
      }
    }
  }

  ask::Story tell(const Trace& trace) && {
    for (const Step& step : trace.steps) {
      tell_event(step, 0);
    }
    story_.cut_short = story_.cut_short || trace.cut_short;
    return std::move(story_);
  }

 private:
  void add_line(std::size_t depth, std::string text) {
    if (story_.lines.size() == most_lines_) {
      story_.cut_short = true;
    } else {
      story_.lines.push_back({depth, std::move(text)});
    }
  }

  /// Whether a rule or the dice had a hand in it, or a rule that someone here carries might have.
  bool is_notable(const Step& step) const {
    if (tells_all_ || step.kind == Step::Kind::applied || step.kind == Step::Kind::dice) {
      return true;
    }
    if (step.kind == Step::Kind::skipped) {
      return step.why != Why::not_carried;
    }
    return (step.kind == Step::Kind::call && model_.routines[step.routine].table) ||
           std::any_of(step.inner.begin(), step.inner.end(), [&](const Step& each) { return is_notable(each); });
  }

  std::string heading_of(const Step& call) const {
    const check::Routine& routine = model_.routines[call.routine];
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < call.arguments.size() && !whole_roll_parts_.contains(call.routine); ++i) {
      const std::string& name = model_.locals[routine.parameters[i].local].name;
      if (!die_parts_.contains(call.routine) || name == "natural") {
        arguments.push_back(fmt::format("{}: {}", check::spaced(name), to_text(call.arguments[i])));
      }
    }
    std::string subject = routine.field != check::no_id ? routine.title + " of " + to_text(call.arguments[0])
                          : arguments.empty()           ? routine.title
                                              : fmt::format("{} ({})", routine.title, fmt::join(arguments, ", "));
    if (!call.total) {
      return subject;
    }
    return fmt::format("{} {} {}", subject, is_quantity(routine) ? "is" : "gives", to_text(*call.total));
  }

  void tell_event(const Step& step, std::size_t depth) {
    if (step.kind == Step::Kind::dice) {
      add_line(depth, step.detail);
    } else if (step.kind == Step::Kind::applied) {
      add_line(depth, fmt::format("{} {}", effects_.cite(*step.effect),
                                  step.amount ? "rerolls " + to_text(*step.amount) : "acts " + step.effect->action));
      tell_events(step, depth + 1);
    } else if (is_quantity(model_.routines[step.routine])) {
      tell_quantity(step, depth, 0);
    } else {
      add_line(depth, heading_of(step));
      tell_events(step, depth + 1);
      if (is_news(step.routine, reasons_of(step))) {
        tell_skipped(step, depth + 1, 0);
      }
    }
  }

  void tell_events(const Step& within, std::size_t depth) {
    std::set<const Effect*> heard_of;
    for (const Step& call : within.inner) {
      for (const Step& step : call.inner) {
        if (step.kind == Step::Kind::applied) {
          heard_of.insert(step.effect);
        }
      }
    }
    // Of the faces that no modifier touched, one is enough to say why not.
    const auto says_more = [&](const Step& step) {
      return step.kind == Step::Kind::applied || (step.effect != nullptr && heard_of.insert(step.effect).second);
    };
    for (const Step& step : within.inner) {
      const bool is_call = step.kind == Step::Kind::call;
      const bool is_wanted = is_call && die_parts_.contains(step.routine)
                                 ? std::count_if(step.inner.begin(), step.inner.end(), says_more) > 0 || tells_all_
                                 : is_notable(step) || (is_call && whole_roll_parts_.contains(step.routine));
      if (is_wanted && step.kind != Step::Kind::skipped) {
        tell_event(step, depth);
      }
    }
  }

  /// `nesting` counts the quantities that this one is within.
  void tell_quantity(const Step& call, std::size_t depth, int nesting) {
    if (story_.cut_short) {
      return;
    }
    const std::string heading = heading_of(call);
    const bool is_plain =
        call.inner.size() == 1 && call.inner[0].kind == Step::Kind::base && call.inner[0].inner.empty();
    const bool has_reasons = nesting <= deepest_with_reasons && call.inner.size() > 1;
    if (is_plain || (call.total && nesting > 0 && !is_notable(call) && !has_reasons)) {
      add_line(depth, fmt::format("{}, {}", heading, source_of(call.inner[0])));
    } else if (!is_news(call.routine, heading + report::json_text(explanation_json(call.inner, effects_)) +
                                          (nesting > deepest_with_reasons ? " in brief" : ""))) {
      add_line(depth, heading + ", as above");
    } else {
      add_line(depth, heading);
      tell_arithmetic(call, depth + 1, nesting);
      if (tells_all_ || nesting <= deepest_with_reasons) {
        tell_skipped(call, depth + 1, nesting);
      }
    }
  }

  bool is_news(int routine, std::string account) {
    return tells_all_ || told_.emplace(routine, std::move(account)).second;
  }

  std::string source_of(const Step& step) const {
    if (step.kind == Step::Kind::base) {
      return step.span.file == 0 ? step.detail
                                 : fmt::format("{} ({})", step.detail, citation(step.span, effects_.sources));
    }
    if (step.effect == nullptr) {
      return {};
    }
    return effects_.cite(*step.effect) + (step.rival != nullptr ? ", swallowed by " + effects_.cite(*step.rival) : "");
  }

  void tell_arithmetic(const Step& call, std::size_t depth, int nesting) {
    const check::Routine& routine = model_.routines[call.routine];
    const auto is_row = [](const Step& step) { return step.total && step.kind != Step::Kind::call; };
    std::size_t operation_width = 0;
    std::size_t total_width = 0;
    for (const Step& step : call.inner) {
      if (is_row(step)) {
        operation_width = std::max(operation_width, operation_of(step, routine).size());
        total_width = std::max(total_width, to_text(*step.total).size());
      }
    }
    for (const Step& step : call.inner) {
      if (is_row(step)) {
        const std::string operation = operation_of(step, routine);
        const std::string source = source_of(step);
        const std::string opening = operation_width == 0 ? ""
                                                         : fmt::format("{:<{}} {} ", operation, operation_width,
                                                                       operation.empty() ? "  " : "->");
        add_line(depth, source.empty()
                            ? opening + to_text(*step.total)
                            : fmt::format("{}{:<{}}  {}", opening, to_text(*step.total), total_width, source));
        tell_inputs(step, depth + 2, nesting + 1);
      } else if (step.kind == Step::Kind::call) {
        tell_quantity(step, depth, nesting + 1);
      }
    }
  }

  void tell_inputs(const Step& step, std::size_t depth, int nesting) {
    std::set<std::string> headings;
    for (const Step& call : step.inner) {
      if (call.kind == Step::Kind::dice) {
        add_line(depth, call.detail);
      } else if (headings.insert(heading_of(call)).second) {
        tell_quantity(call, depth, nesting);
      }
    }
  }

  std::string reasons_of(const Step& call) const {
    std::string reasons;
    for (const Step& step : call.inner) {
      reasons += step.kind == Step::Kind::skipped ? effects_.cite(*step.effect) + reason_for(step, effects_) : "";
    }
    return reasons;
  }

  /// A condition that only names a value has not yet said why it is false.
  void tell_condition(const Step& skipped, std::size_t depth, int nesting) {
    for (const Step& call : skipped.inner) {
      if (call.kind != Step::Kind::call) {
        continue;
      }
      const check::Routine& routine = model_.routines[call.routine];
      if (tells_all_ || (routine.kind == check::Routine::Kind::value && routine.result.is(check::Is::truth))) {
        tell_quantity(call, depth, nesting);
      }
    }
  }

  void tell_skipped(const Step& call, std::size_t depth, int nesting) {
    std::vector<std::string> uncarried;
    for (const Step& step : call.inner) {
      if (step.kind == Step::Kind::skipped && step.why == Why::not_carried) {
        uncarried.push_back(effects_.cite(*step.effect));
      } else if (step.kind == Step::Kind::skipped) {
        add_line(depth, fmt::format("not {}: {}", effects_.cite(*step.effect), reason_for(step, effects_)));
        tell_condition(step, depth + 2, nesting + 1);
      }
    }
    for (auto first = uncarried.begin(); first != uncarried.end();) {
      const auto end = first + std::min(uncarried_per_line, uncarried.end() - first);
      add_line(depth, fmt::format("nobody here carries {}", fmt::join(first, end, ", ")));
      first = end;
    }
  }

  const Effects& effects_;
  const check::Model& model_;
  bool tells_all_;
  std::size_t most_lines_;
  std::set<int> whole_roll_parts_;
  std::set<int> die_parts_;
  std::set<std::pair<int, std::string>> told_;
  ask::Story story_;
};

}  // namespace

ask::Story explanation_story(const Trace& trace, const Effects& effects, bool tells_all, std::size_t most_lines) {
  return Explainer(effects, tells_all, most_lines).tell(trace);
}

std::string reason_for(const Step& skipped, const Effects& effects) {
  switch (skipped.why) {
    case Why::not_carried: return "nobody here carries its rule";
    case Why::value_is_none: return "the value is none, which arithmetic leaves alone";
    case Why::not_bought: return "the unit was given the rule, and did not buy it";
    case Why::not_lasting: return "it lasts only once its trigger has started it, and until its period ends";
    case Why::used_up: return "it is used up until its period ends";
    case Why::no_dice: return "there is no die that it may reroll";
    case Why::declined: return "the player would rather not, as " + skipped.detail;
    case Why::overridden: return "it is overridden by " + effects.cite(*skipped.rival);
    case Why::other_role:
    case Why::when_false:
    case Why::within_cap: break;
  }
  return skipped.detail;
}

}  // namespace drillbook::explain
