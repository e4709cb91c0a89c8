#include "tools/scaffold/starters.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <string_view>
#include <system_error>

#include "compiler/source/language.h"
#include "starter_templates.h"
#include "tools/ask/library.h"
#include "tools/ask/play.h"
#include "tools/os/save.h"
#include "tools/os/temporary_folder.h"
#include "tools/report/words.h"
#include "tools/scaffold/changes.h"

namespace drillbook::scaffold {
namespace {

using Gaps = std::map<std::string_view, std::string>;

std::string filled(std::string_view form, const Gaps& gaps) {
  std::string text;
  for (std::size_t at = form.find("<<"); at != std::string_view::npos; at = form.find("<<")) {
    const std::size_t end = form.find(">>", at);
    text.append(form.substr(0, at)).append(gaps.at(form.substr(at + 2, end - at - 2)));
    form.remove_prefix(end + 2);
  }
  return std::string(trimmed(text.append(form))) + "\n";
}

/// The titles of the examples that fail. Nothing if the text has errors.
std::optional<std::set<std::string>> failures_of(const std::string& text, const Limits& limits) {
  const os::TemporaryFolder folder;
  const std::string file = (folder.path() / "trial.drill").string();
  if (const std::error_code error = os::create_file(file, text)) {
    throw std::system_error(error, file);
  }
  Compilation trial;
  trial.limits = limits;
  if (!trial.load(ask::request_for(file))) {
    return std::nullopt;
  }
  std::set<std::string> failures;
  const std::vector<Saved> examples = trial.examples();
  for (std::size_t number = 0; number < examples.size(); ++number) {
    const auto lowered = trial.lower_example(number);
    if (!lowered || !std::holds_alternative<Datum>(ask::play_example(*lowered, trial.sources, limits).result)) {
      failures.insert(examples[number].title);
    }
  }
  return failures;
}

std::string removals_of(const std::set<std::string>& examples) {
  std::string lines = examples.empty() ? "" : "\n# These examples of the base do not hold after the change above.\n";
  for (const std::string& title : examples) {
    lines += fmt::format("remove example {}\n", report::in_quotes(title));
  }
  return lines;
}

}  // namespace

std::string game_text(const Heading& heading) {
  return filled(game_template, {{"language", std::to_string(language_version)},
                                {"name", heading.name},
                                {"title", report::in_quotes(heading.title)}});
}

std::optional<std::string> variant_text(const Heading& heading, const Base& base, Compilation& loaded) {
  for (const Change& change : changes_to(loaded)) {
    const std::string example = fmt::format("{}: {} is {}", heading.title, change.query, change.expected);
    Gaps gaps{{"language", std::to_string(language_version)},
              {"name", heading.name},
              {"title", report::in_quotes(heading.title)},
              {"base", base.from_anywhere},
              {"change", change.lines},
              {"query", change.query},
              {"expected", change.expected},
              {"question", report::in_quotes(heading.title + ": " + change.query)},
              {"example", report::in_quotes(example)},
              {"removals", ""}};
    const auto failures = failures_of(filled(variant_template, gaps), loaded.limits);
    if (failures && !failures->contains(example)) {
      gaps["base"] = base.from_variant;
      gaps["removals"] = removals_of(*failures);
      return filled(variant_template, gaps);
    }
  }
  return std::nullopt;
}

}  // namespace drillbook::scaffold
