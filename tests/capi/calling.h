// The C API, with its handles owned.
#pragma once

#include <drillbook.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace drillbook::testing {

inline constexpr const char* muster_path = DRILLBOOK_SOURCE_DIR "/tests/capi/muster.drill";

using Ruleset = std::shared_ptr<drillbook_ruleset>;
using Options = std::shared_ptr<drillbook_options>;
using Reply = std::shared_ptr<drillbook_result>;

/// Calls a function whose last parameter is its result.
template <class Function, class... Arguments>
Reply call(Function function, Arguments... arguments) {
  drillbook_result* result = nullptr;
  function(arguments..., &result);
  return {result, drillbook_result_free};
}

/// Null on failure.
inline Ruleset loaded(const std::string& rules, const std::vector<const char*>& variants = {}) {
  drillbook_ruleset* ruleset = nullptr;
  drillbook_load(rules.c_str(), variants.data(), variants.size(), &ruleset, nullptr);
  return {ruleset, drillbook_ruleset_free};
}

inline Options options_of(const std::vector<std::pair<drillbook_setting, std::uint64_t>>& settings) {
  Options options(drillbook_options_new(), drillbook_options_free);
  for (const auto& [setting, value] : settings) {
    drillbook_options_set(options.get(), setting, value);
  }
  return options;
}

inline drillbook_status status_of(const Reply& reply) { return drillbook_result_status(reply.get()); }
inline std::string json_of(const Reply& reply) { return drillbook_result_json(reply.get()); }
inline std::string code_of(const Reply& reply) { return drillbook_result_code(reply.get()); }
inline std::string messages_of(const Reply& reply) { return drillbook_result_messages(reply.get()); }

}  // namespace drillbook::testing
