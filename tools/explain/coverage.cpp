#include "tools/explain/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "tools/explain/tally.h"

namespace drillbook::explain {
namespace {

using Finding = Coverage::Finding;

constexpr const char* uncarried_text = "no unit in an example or question carries the rule";

bool is_carried(int rule, const check::Model& model, const Tally& tally) {
  return model.rules[rule].record == check::no_id || tally.carried_rules.contains(rule);
}

Finding why_never(const Effect& effect, const check::Model& model, const Tally& tally) {
  constexpr std::array texts{"no unit that takes part carries the rule",
                             "its carrier is always in another role",
                             "the value is always none",
                             "the rule is never bought",
                             "its `lasting` trigger is never in force at the time",
                             "it is always used up",
                             "its `when` is never true",
                             "there is never a die that it may reroll",
                             "its `prefer when` is never true",
                             "it is always overridden",
                             "the value never passes it"};
  const check::Guard& guard = *effect.guard;
  const Why why = tally.of(&guard).nearest;
  Finding finding{&effect, guard.rule, guard.span, name_of(why), texts.at(static_cast<std::size_t>(why))};
  if (!is_carried(guard.rule, model, tally)) {
    finding.why = name_of(Why::not_carried);
    finding.text = uncarried_text;
  } else if (effect.kind == Effect::Kind::grant && why == Why::not_carried) {
    finding.why = "not_reached";
    finding.text = "nothing asks whether a carrier has the rule that it grants";
  } else if (effect.kind != Effect::Kind::grant && !tally.entered_routines.contains(effect.routine)) {
    finding.why = "not_reached";
    finding.text = fmt::format("nothing reaches `{}`", model.routines[effect.routine].name);
  }
  return finding;
}

class Findings {
 public:
  Findings(const link::Ruleset& ruleset, const Effects& effects, const Tally& tally)
      : ruleset_(ruleset), effects_(effects), model_(effects.model), tally_(tally), layers_(ruleset.layers.size()) {}

  std::vector<Coverage::Layer> by_layer() && {
    for (const Effect& effect : effects_.all()) {
      if (effect.kind != Effect::Kind::cost) {
        judge_effect(effect);
      }
    }
    for (int rule = 0; rule < std::ssize(model_.rules); ++rule) {
      judge_rule(rule);
    }
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      layers_[i].name = ruleset_.layers[i].name;
      for (const int base : ruleset_.layers[i].bases) {
        layers_[base].is_base = true;
      }
      put_in_order(layers_[i].never_fire);
      put_in_order(layers_[i].swallowed);
    }
    std::reverse(layers_.begin(), layers_.end());
    return std::move(layers_);
  }

 private:
  Coverage::Layer& layer_at(Span span) {
    const auto found = ruleset_.layer_of_file.find(span.file);
    return layers_[found == ruleset_.layer_of_file.end() ? ruleset_.top : found->second];
  }

  static void put_in_order(std::vector<Finding>& findings) {
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& left, const Finding& right) {
      return std::pair(left.span.file, left.span.begin) < std::pair(right.span.file, right.span.begin);
    });
  }

  void judge_effect(const Effect& effect) {
    const check::Guard& guard = *effect.guard;
    const Tally::Record record = tally_.of(&guard);
    Coverage::Layer& layer = layer_at(guard.span);
    ++layer.effects;
    if (!record.fired) {
      layer.never_fire.push_back(why_never(effect, model_, tally_));
      return;
    }
    ++layer.fired;
    working_rules_.insert(guard.rule);
    if (!record.mattered && !record.swallowed_by.empty()) {
      Finding finding{&effect, guard.rule, guard.span, "swallowed"};
      for (const Effect* cap : effects_.aimed_at(effect.routine)) {
        if (record.swallowed_by.contains(cap->guard)) {
          finding.text += (finding.caps.empty() ? "by " : " or ") + effects_.cite(*cap);
          finding.caps.push_back(cap);
        }
      }
      layer.swallowed.push_back(std::move(finding));
    }
  }

  /// A `modifier`, or a trigger that stands alone, has been judged already as an effect.
  void judge_rule(int id) {
    const check::Rule& rule = model_.rules[id];
    if (rule.kind == ast::Rule::Kind::modifier || rule.name.empty() || working_rules_.contains(id) ||
        tally_.found_rules.contains(id)) {
      return;
    }
    const bool is_here = is_carried(id, model_, tally_);
    layer_at(rule.span).never_fire.push_back(
        {nullptr, id, rule.span, is_here ? "idle" : name_of(Why::not_carried),
         is_here ? "no effect of it fires, and no `has` finds it" : uncarried_text});
  }

  const link::Ruleset& ruleset_;
  const Effects& effects_;
  const check::Model& model_;
  const Tally& tally_;
  std::vector<Coverage::Layer> layers_;
  std::set<int> working_rules_;
};

}  // namespace

Coverage measure_coverage(const Compilation& compilation, const Effects& effects, const ask::Watcher& watcher) {
  const check::Model& model = effects.model;
  Coverage coverage;
  Tally tally;
  for (const auto* jobs : {&model.examples, &model.questions}) {
    for (const check::Job& job : *jobs) {
      Diagnostics unreported;  // Coverage must not change the exit status.
      const auto probed = lower::lower_probed(model, job, lower::Probes::Purpose::coverage, compilation.sources,
                                              compilation.limits, unreported);
      if (!probed || !explore(*probed, jobs == &model.examples, compilation.limits, watcher, tally)) {
        coverage.incomplete.push_back(job.title);
      }
    }
  }
  coverage.layers = Findings(compilation.ruleset(), effects, tally).by_layer();
  return coverage;
}

}  // namespace drillbook::explain
