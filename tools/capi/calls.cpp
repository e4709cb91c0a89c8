// The calls that do work. Each has a compilation of its own, so that a ruleset is only ever read.
#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/army/judge_text.h"
#include "compiler/driver/compilation.h"
#include "compiler/link/locate.h"
#include "compiler/source/messages.h"
#include "compiler/source/read_file.h"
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

/// Nothing after reporting that it is larger than a file may be.
std::optional<std::string> as_if_saved(const char* text, const std::string& name, Diagnostics& diagnostics) {
  const std::string_view bytes = text;
  if (bytes.size() > largest_file_bytes) {
    diagnostics.report(drillbook::messages::file_too_large, {}, {name});
    return std::nullopt;
  }
  return decode_text(bytes).value_or(printable(bytes));
}

/// Null after reporting why not.
std::unique_ptr<drillbook_ruleset> load(const link::Request& request, Reply& reply) {
  const std::string& rules = request.rules;
  auto ruleset = std::make_unique<drillbook_ruleset>();
  ruleset->rules = rules;
  Compilation& compilation = ruleset->compilation;
  const bool is_sound = compilation.load(request);
  std::vector<Diagnostic>& said = ruleset->said_on_loading = compilation.diagnostics.take();
  if (ask::is_hidden_by_shipped(rules)) {
    said.insert(said.begin(), make_diagnostic(ask::messages::ruleset_hidden, {}, {rules}));
  }
  reply.report_all(said, compilation.sources);
  return is_sound ? std::move(ruleset) : nullptr;
}

std::unique_ptr<drillbook_ruleset> load_text(link::Request request, const char* text, Reply& reply) {
  std::error_code absent;
  if (link::ending_of(request.rules) != ".drill" || std::filesystem::is_directory(request.rules, absent)) {
    throw Misuse(fmt::format("`{}` is not the path of a .drill file", request.rules),
                 "Give one such as \"rules.drill\". The file need not exist.");
  }
  Diagnostics refusal;
  auto decoded = as_if_saved(text, request.rules, refusal);
  if (!decoded) {
    reply.report_all(refusal.take(), Sources());
    return nullptr;
  }
  request.unsaved[link::identity_of(request.rules)] = std::move(*decoded);
  return load(request, reply);
}

template <class Loader>
drillbook_status perform_load(drillbook_ruleset** ruleset, drillbook_result** result, const Loader& loader) {
  drillbook_ruleset* loaded = nullptr;
  const drillbook_status status = perform(result, [&](Reply& reply) {
    require_given(static_cast<const void*>(ruleset), "ruleset", "Give the address of a pointer, to be set.");
    loaded = loader(reply).release();
  });
  if (status != DRILLBOOK_OK) {
    drillbook_ruleset_free(std::exchange(loaded, nullptr));
  }
  if (ruleset != nullptr) {
    *ruleset = loaded;
  }
  return status;
}

std::unique_ptr<Compilation> begin_call(const drillbook_ruleset* ruleset, const drillbook_options* options,
                                        Reply& reply) {
  require_given(ruleset, "ruleset", "Pass one that was loaded with the status DRILLBOOK_OK.");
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

void pass_on(const std::optional<army::Verdict>& verdict, Compilation& compilation, Reply& reply) {
  if (verdict) {
    reply.give_verdict(*verdict, compilation.sources);
    return;
  }
  const std::vector<Diagnostic> faults = compilation.diagnostics.take();
  reply.json = report::unread_list_json(faults, compilation.sources);
  reply.report_all(faults, compilation.sources);
}

void judge_list(const drillbook_ruleset* ruleset, const char* path, const drillbook_options* options, Reply& reply) {
  require_given(path, "path", "Give the path of an army list.");
  const auto compilation = begin_call(ruleset, options, reply);
  pass_on(compilation->judge_army(path), *compilation, reply);
}

void judge_list_text(const drillbook_ruleset* ruleset, const char* name, const char* text,
                     const drillbook_options* options, Reply& reply) {
  require_given(name, "name", "Give the list a name, for messages to use.");
  require_given(text, "text", "Give the lines of an army list.");
  const auto compilation = begin_call(ruleset, options, reply);
  std::optional<army::Verdict> verdict;
  if (auto decoded = as_if_saved(text, name, compilation->diagnostics)) {
    const Span file = compilation->sources.add(name, std::move(*decoded));
    verdict = army::judge_text(file, compilation->checker(), compilation->limits);
  }
  pass_on(verdict, *compilation, reply);
}

}  // namespace
}  // namespace drillbook::capi

namespace capi = drillbook::capi;

int drillbook_api_level() { return DRILLBOOK_API_LEVEL; }

const char* drillbook_version() { return DRILLBOOK_VERSION; }

drillbook_status drillbook_load(const char* rules, const char* const* variants, size_t variant_count,
                                drillbook_ruleset** ruleset, drillbook_result** result) {
  return capi::perform_load(ruleset, result, [&](capi::Reply& reply) {
    capi::require_given(rules, "rules", "Give a name or a path, or \"\" for plain dice.");
    return capi::load(drillbook::ask::request_for(rules, capi::variants_in(variants, variant_count)), reply);
  });
}

drillbook_status drillbook_load_text(const char* path, const char* text, const char* const* variants,
                                     size_t variant_count, drillbook_ruleset** ruleset, drillbook_result** result) {
  return capi::perform_load(ruleset, result, [&](capi::Reply& reply) {
    capi::require_given(path, "path", "Give one such as \"rules.drill\". The file need not exist.");
    capi::require_given(text, "text", "Give the text of a .drill file.");
    return capi::load_text(drillbook::ask::request_for(path, capi::variants_in(variants, variant_count)), text, reply);
  });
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

drillbook_status drillbook_army(const drillbook_ruleset* ruleset, const char* path, const drillbook_options* options,
                                drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) { capi::judge_list(ruleset, path, options, reply); });
}

drillbook_status drillbook_army_text(const drillbook_ruleset* ruleset, const char* name, const char* text,
                                     const drillbook_options* options, drillbook_result** result) {
  return capi::perform(result, [&](capi::Reply& reply) { capi::judge_list_text(ruleset, name, text, options, reply); });
}
