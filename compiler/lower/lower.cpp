#include "compiler/lower/lower.h"

#include "compiler/lower/phases.h"
#include "compiler/lower/probing.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

void add_granted_rules(const check::Model& model, Reach& reach) {
  std::multimap<int, int> granted_by;
  for (std::size_t rule = 0; rule < model.rules.size(); ++rule) {
    for (const check::Grant& grant : model.rules[rule].grants) {
      granted_by.emplace(grant.guard.rule, static_cast<int>(rule));
    }
  }
  std::vector<int> waiting(reach.rules.begin(), reach.rules.end());
  while (!waiting.empty()) {
    auto [grant, end] = granted_by.equal_range(waiting.back());
    for (waiting.pop_back(); grant != end; ++grant) {
      if (reach.rules.insert(grant->second).second) {
        waiting.push_back(grant->second);
      }
    }
  }
}

void start_legend(Lowering& l) {
  const check::Model& model = l.model;
  Legend& legend = l.lowered.legend;
  legend.written_texts = model.texts;
  legend.measure = model.measure;
  legend.measure_size = mpq_class(model.measure_size.numerator, model.measure_size.denominator);
  for (const check::CustomDie& die : model.dice) {
    l.lowered.program.custom_dice.push_back(die.faces);
    legend.face_names.push_back(shape_of(model, die.face, Detail::name).names);
  }
}

void lower_entry(Lowering& l, const check::Job& job) {
  const At at(l, job.body.span);
  rest_on(l, job);
  using Kind = check::Job::Kind;
  const bool has_outcome = job.kind == Kind::query || job.kind == Kind::battle;
  l.job = job.kind;
  l.list_file = job.kind == Kind::army_list || job.kind == Kind::battle ? job.body.span.file : 0;
  l.lowered.needs_interpreter = !has_outcome;
  prepare_refusals(l, job.body);
  l.lowered.program.entry = define(l, "main", {}, [&](const std::vector<Value>& /*none*/) {
                              l.frame.activity.oldest_holder =
                                  Activity::shared_state;  // The run ends here, so nothing need be forgotten.
                              start_game(l);
                              if (!has_outcome) {
                                run_body(l, job.body, {});
                                l.build.emit(ir::ScriptDice{});
                                return Value();
                              }
                              const Value outcome = evaluate(l, job.body);
                              l.lowered.legend.outcome = shape_of(l.model, outcome.type, Detail::fields);
                              return Value{{}, present(l, outcome, Detail::fields)};
                            }).id;
  const auto imagine = l.functions.find({FunctionKind::routine, job.imagine, l.narrates, l.probes != nullptr});
  if (imagine != l.functions.end()) {
    l.lowered.imagine = imagine->second.id;
  }
}

std::optional<Lowered> lower_until_settled(const check::Model& model, const check::Job& job, bool narrates,
                                           Probes* probes, const Sources& sources, const Limits& limits,
                                           Diagnostics& diagnostics) {
  try {
    for (Reach reach;;) {
      Lowering l(model, sources, limits, reach, narrates);
      if (probes != nullptr) {
        *probes = {.purpose = probes->purpose, .carried_rules = reach.rules};
        l.probes = probes;
      }
      start_legend(l);
      lower_entry(l, job);
      if (l.found == reach) {
        for (const int assumption : l.assumptions) {
          l.lowered.assumptions.push_back(describe_assumption(model.assumptions[assumption]));
        }
        return std::move(l.lowered);
      }
      reach = std::move(l.found);
      add_granted_rules(model, reach);
    }
  } catch (TooLarge& limit) {
    diagnostics.add(std::move(limit.diagnostic));
    return std::nullopt;
  }
}

}  // namespace

std::optional<Lowered> lower(const check::Model& model, const check::Job& job, bool narrates, const Sources& sources,
                             const Limits& limits, Diagnostics& diagnostics) {
  return lower_until_settled(model, job, narrates, nullptr, sources, limits, diagnostics);
}

std::optional<Probed> lower_probed(const check::Model& model, const check::Job& job, Probes::Purpose purpose,
                                   const Sources& sources, const Limits& limits, Diagnostics& diagnostics) {
  Probes probes{purpose};
  const bool narrates = purpose == Probes::Purpose::explanation || job.kind == check::Job::Kind::example;
  auto lowered = lower_until_settled(model, job, narrates, &probes, sources, limits, diagnostics);
  return lowered ? std::optional(Probed{std::move(*lowered), std::move(probes)}) : std::nullopt;
}

Assumption describe_assumption(const check::Assumed& assumed) {
  return {assumed.name, assumed.reason.text, assumed.reason.span};
}

}  // namespace drillbook::lower
