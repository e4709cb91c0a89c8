// The calls that do work. Each has a compilation of its own, so that a ruleset is only ever read.
#include <fmt/core.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/ask/answer.h"
#include "tools/ask/library.h"
#include "tools/ask/messages.h"
#include "tools/ask/saved.h"
#include "tools/capi/misuse.h"
#include "tools/capi/options.h"
#include "tools/capi/shelter.h"
#include "tools/report/summary.h"
#include "tools/report/verdict.h"

struct drillbook_ruleset {
  std::string rules;
  drillbook::Compilation compilation;
  std::vector<drillbook::Diagnostic> said_on_loading;  // Every result repeats these, as every command does.
};

namespace drillbook::capi {
namespace {

std::vector<std::string> variants_in(const char* const* variants, std::size_t count) {
  std::vector<std::string> names;
  for (std::size_t number = 0; number < count; ++number) {
    require_given(static_cast<const void*>(variants), "variants", "With no variants, give a count of 0.");
    require_given(variants[number], fmt::format("variants[{}]", number), "Give a variant's name or path.");
    names.emplace_back(variants[number]);
  }
  return names;
}

/// Null after reporting why not.
std::unique_ptr<drillbook_ruleset> load(const std::string& rules, std::vector<std::string> variants, Reply& reply) {
  auto ruleset = std::make_unique<drillbook_ruleset>();
  ruleset->rules = rules;
  Compilation& compilation = ruleset->compilation;
  const bool is_sound = compilation.load(ask::request_for(rules, std::move(variants)));
  std::vector<Diagnostic>& said = ruleset->said_on_loading = compilation.diagnostics.take();
  if (ask::is_hidden_by_shipped(rules)) {
    said.insert(said.begin(), make_diagnostic(ask::messages::ruleset_hidden, {}, {rules}));
  }
  reply.report_all(said, compilation.sources);
  return is_sound ? std::move(ruleset) : nullptr;
}

std::unique_ptr<Compilation> begin_call(const drillbook_ruleset* ruleset, const drillbook_options* options,
                                        Reply& reply) {
  require_given(ruleset, "ruleset", "Pass one from a drillbook_load that gave DRILLBOOK_OK.");
  auto compilation = std::make_unique<Compilation>();
  compilation->limits = limits_in(options);
  compilation->start_from(ruleset->compilation);
  reply.report_all(ruleset->said_on_loading, compilation->sources);
  return compilation;
}

void check_rules(const drillbook_ruleset* ruleset, const drillbook_options* options, Reply& reply) {
  const auto compilation = begin_call(ruleset, options, reply);
  if (ruleset->rules.empty()) {
    throw Misuse("there is no ruleset to check", "Give drillbook_load a name or a path.");
  }
  ask::lower_all_saved(*compilation);
  reply.report_all(compilation->diagnostics.take(), compilation->sources);
  if (reply.status == report::Status::fine) {
    reply.json = report::summary_json(*compilation, ruleset->rules);
  }
}

void answer_query(const drillbook_ruleset* ruleset, const char* query, const drillbook_options* options,
                  const ask::Method& method, Reply& reply) {
  require_given(query, "query", "Give one, such as \"2d6 >= 8\".");
  const auto compilation = begin_call(ruleset, options, reply);
  const auto lowered = compilation->lower_query(query, Narration::off);
  reply.report_all(compilation->diagnostics.take(), compilation->sources);
  if (!lowered) {
    return;
  }
  const ask::Answer answer = ask::answer(*lowered, compilation->limits, method);
  if (const auto* failure = std::get_if<ask::Failure>(&answer)) {
    reply.report(failure->diagnostic, compilation->sources);
  } else {
    reply.give_odds(std::get<ask::Odds>(answer), compilation->sources);
  }
}

void judge_list(const drillbook_ruleset* ruleset, const char* list_path, const drillbook_options* options,
                Reply& reply) {
  require_given(list_path, "list_path", "Give the path of an army list.");
  const auto compilation = begin_call(ruleset, options, reply);
  if (const auto verdict = compilation->judge_army(list_path)) {
    reply.give_verdict(*verdict, compilation->sources);
    return;
  }
  const std::vector<Diagnostic> faults = compilation->diagnostics.take();
  reply.json = report::unread_list_json(faults, compilation->sources);
  reply.report_all(faults, compilation->sources);
}

}  // namespace
}  // namespace drillbook::capi

namespace capi = drillbook::capi;

int drillbook_api_level() { return DRILLBOOK_API_LEVEL; }

const char* drillbook_version() { return DRILLBOOK_VERSION; }

drillbook_status drillbook_load(const char* rules, const char* const* variants, size_t variant_count,
                                drillbook_ruleset** ruleset, drillbook_result** result) {
  drillbook_ruleset* loaded = nullptr;
  const drillbook_status status = capi::perform(result, [&](capi::Reply& reply) {
    capi::require_given(rules, "rules", "Give a name or a path, or \"\" for plain dice.");
    capi::require_given(static_cast<const void*>(ruleset), "ruleset", "Give the address of a pointer, to be set.");
    loaded = capi::load(rules, capi::variants_in(variants, variant_count), reply).release();
  });
  if (status != DRILLBOOK_OK) {
    drillbook_ruleset_free(std::exchange(loaded, nullptr));
  }
  if (ruleset != nullptr) {
    *ruleset = loaded;
  }
  return status;
}

// Trees are freed by recursion. With no thread to do it on, a leak is better than overrunning the caller's stack.
void drillbook_ruleset_free(drillbook_ruleset* ruleset) {
  if (ruleset != nullptr) {
    capi::perform(nullptr, [&](capi::Reply& /*reply*/) { delete ruleset; });
  }
}

drillbook_status drillbook_check(const drillbook_ruleset* ruleset, const drillbook_options* options,
                                 drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) { capi::check_rules(ruleset, options, reply); });
}

drillbook_status drillbook_odds(const drillbook_ruleset* ruleset, const char* query, const drillbook_options* options,
                                drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) {
    capi::answer_query(ruleset, query, options, capi::odds_method_in(options), reply);
  });
}

drillbook_status drillbook_simulate(const drillbook_ruleset* ruleset, const char* query,
                                    const drillbook_options* options, drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) {
    capi::answer_query(ruleset, query, options, capi::sampling_method_in(options), reply);
  });
}

drillbook_status drillbook_army(const drillbook_ruleset* ruleset, const char* list_path,
                                const drillbook_options* options, drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) { capi::judge_list(ruleset, list_path, options, reply); });
}
