#include "tools/explain/trace.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "compiler/lower/remarks.h"
#include "tools/ask/dice_talk.h"
#include "tools/ask/runner.h"

namespace drillbook::explain {
namespace {

// Many notes are folded into one line, or into none.
constexpr std::size_t notes_per_line = 50;
constexpr std::size_t most_notes_kept = 500'000;

class Tracer : public sample::Listener {
 public:
  Tracer(const lower::Probed& probed, const Effects& effects, FractionLookup fractions, std::size_t most_notes)
      : legend_(probed.lowered.legend),
        probes_(probed.probes),
        effects_(effects),
        fractions_(std::move(fractions)),
        notes_left_(most_notes) {}

  void note(ir::Site site, const Words& words) override {
    const auto probe = probes_.at.find(site);
    if (probe == probes_.at.end() || !has_room()) {
      return;
    }
    if (probe->second.kind == Probe::Kind::skips) {
      skip(probe->second, legend_.tell(site, words, fractions_));
    } else {
      follow(probe->second, legend_.read(site, words, fractions_));
    }
  }

  void dice(const sample::DiceEvent& event) override {
    trace_.rolled_dice = trace_.rolled_dice || !event.rolled.empty();
    if (std::string talk = ask::talk_through(event, legend_); !talk.empty() && has_room()) {
      frames_.back().calls.push_back({.kind = Step::Kind::dice, .detail = std::move(talk)});
    }
  }

  /// What was under way when the run failed or grew too long is kept as far as it got.
  Trace finish(std::variant<Datum, ask::Failure> result) && {
    while (frames_.size() > 1) {
      close();
    }
    trace_.steps = std::move(frames_.front().calls);
    trace_.result = std::move(result);
    return std::move(trace_);
  }

 private:
  /// The query, a call or a trigger that is under way.
  struct Frame {
    Step step;
    std::vector<Step> calls;  // Made since the last step of a quantity, so they belong to the next.
    Step base{Step::Kind::base};
    std::map<const Effect*, Step> skips;
    std::map<const Effect*, std::vector<Step>> offers;  // The calls behind each `=`, which may yet lose.
  };

  bool has_room() {
    trace_.cut_short = notes_left_ == 0;
    notes_left_ -= trace_.cut_short ? 0 : 1;
    return !trace_.cut_short;
  }

  const check::Routine& routine_of(const Frame& frame) const { return effects_.model.routines[frame.step.routine]; }

  void follow(const Probe& probe, std::vector<Datum> values) {
    Frame& frame = frames_.back();
    switch (probe.kind) {
      case Probe::Kind::enters: enter(probe.id, std::move(values)); break;
      case Probe::Kind::leaves: leave(values); break;
      case Probe::Kind::starts_at: add_base(values[0]); break;
      case Probe::Kind::reads_row:
        frame.base.span = routine_of(frame).table->results[values[0].number.get_num().get_ui()].span;
        break;
      case Probe::Kind::finds: frame.base.detail = "as printed for " + effects_.model.rules[probe.id].title; break;
      case Probe::Kind::rounds: frame.step.inner.push_back({.kind = Step::Kind::rounding, .total = values[0]}); break;
      case Probe::Kind::offers: frame.offers[&effects_[probe.effect]] = std::exchange(frame.calls, {}); break;
      case Probe::Kind::fires: fire(effects_[probe.effect], values); break;
      case Probe::Kind::finishes: close(); break;
      case Probe::Kind::swallowed:
        for (Step& step : frame.step.inner) {
          step.rival = step.effect == &effects_[probe.effect] ? &effects_[probe.rival] : step.rival;
        }
        break;
      case Probe::Kind::skips:
      case Probe::Kind::matters: break;
    }
  }

  void enter(int id, std::vector<Datum> arguments) {
    const check::Routine& routine = effects_.model.routines[id];
    Frame& frame = frames_.emplace_back();
    frame.step = {Step::Kind::call, id, std::move(arguments)};
    frame.base.span = routine.field == check::no_id ? routine.span : Span();
    frame.base.detail = routine.table                   ? "from the table"
                        : routine.field != check::no_id ? "as printed"
                                                        : formula(routine);
  }

  /// The body, if it is one expression that says more than its value.
  std::string formula(const check::Routine& routine) const {
    const check::Node* node = &routine.body;
    while ((node->is(check::Does::block) || node->is(check::Does::give_back) || node->is(check::Does::convert)) &&
           node->children.size() == 1) {
      node = &node->children.front();
    }
    const bool is_formula = node->kind < check::Does::block && !node->is(check::Does::literal) &&
                            !node->is(check::Does::none) && node->span != routine.span;
    return is_formula ? "from `" + lower::words_at(effects_.sources, node->span) + "`" : "as written";
  }

  void add_base(const Datum& value) {
    Frame& frame = frames_.back();
    frame.base.total = value;
    frame.base.inner = std::exchange(frame.calls, {});
    frame.step.inner.push_back(std::move(frame.base));
  }

  void fire(const Effect& effect, const std::vector<Datum>& values) {
    Frame& frame = frames_.back();
    Step step{.kind = Step::Kind::applied, .effect = &effect};
    if (effect.kind == Effect::Kind::trigger) {
      frames_.push_back({std::move(step)});
    } else if (effect.kind == Effect::Kind::reroll) {
      step.amount = values[0];
      frame.calls.push_back(std::move(step));
    } else if (effect.change) {
      step.amount = values[0];
      step.total = values[1];
      step.inner = std::exchange(frame.offers.contains(&effect) ? frame.offers[&effect] : frame.calls, {});
      frame.step.inner.push_back(std::move(step));
    }
  }

  /// An effect may be tried for several carriers. The one that came nearest speaks for it.
  void skip(const Probe& probe, const std::string& detail) {
    Frame& frame = frames_.back();
    const Effect& effect = effects_[probe.effect];
    Step& step = frame.skips[&effect];
    if (probe.why > step.why) {
      step = {.why = probe.why, .rival = probe.rival != nullptr ? &effects_[probe.rival] : nullptr, .detail = detail};
    } else if (probe.why == step.why && step.detail.find(detail) == std::string::npos) {
      step.detail += " and " + detail;
    }
    if (effect.change) {
      std::move(frame.calls.begin(), frame.calls.end(), std::back_inserter(step.inner));
      frame.calls.clear();
    }
  }

  void leave(const std::vector<Datum>& result) {
    Frame& frame = frames_.back();
    std::vector<Step>& steps = frame.step.inner;
    if (!result.empty()) {
      frame.step.total = result[0];
    }
    if (is_quantity(routine_of(frame)) && steps.empty()) {
      add_base(result[0]);
    }
    std::move(frame.calls.begin(), frame.calls.end(), std::back_inserter(steps));
    frame.calls.clear();
    for (const Effect* effect : effects_.aimed_at(frame.step.routine)) {
      if (std::none_of(steps.begin(), steps.end(), [&](const Step& step) { return step.effect == effect; })) {
        steps.push_back(std::move(frame.skips[effect]));
        steps.back().kind = Step::Kind::skipped;
        steps.back().effect = effect;
      }
    }
    close();
  }

  void close() {
    Frame frame = std::move(frames_.back());
    frames_.pop_back();
    std::move(frame.calls.begin(), frame.calls.end(), std::back_inserter(frame.step.inner));
    frames_.back().calls.push_back(std::move(frame.step));
  }

  const Legend& legend_;
  const lower::Probes& probes_;
  const Effects& effects_;
  FractionLookup fractions_;
  std::size_t notes_left_;
  std::vector<Frame> frames_ = std::vector<Frame>(1);
  Trace trace_;
};

}  // namespace

Trace trace(const lower::Probed& probed, const Effects& effects, const Limits& limits, const ask::Dice& dice,
            const ask::Telling& telling) {
  ask::Runner runner(probed.lowered, limits, telling.watcher);
  Tracer tracer(probed, effects, runner.lookup(), std::min(telling.most_lines * notes_per_line, most_notes_kept));
  auto result = runner.run(dice, &tracer);
  return std::move(tracer).finish(std::move(result));
}

}  // namespace drillbook::explain
