#include "tools/report/summary.h"

#include <fmt/core.h>

#include <vector>

#include "compiler/source/spelling.h"
#include "tools/report/text.h"
#include "tools/report/words.h"

namespace drillbook::report {
namespace {

link::Layer named_top_layer(const link::Ruleset& ruleset, const std::string& rules) {
  link::Layer top = ruleset.layers.at(static_cast<std::size_t>(ruleset.top));
  if (top.name.empty()) {
    top.name = rules;
  }
  return top;
}

}  // namespace

std::string summary_text(const Compilation& compilation, const std::string& rules) {
  const link::Layer top = named_top_layer(compilation.ruleset(), rules);
  const std::vector<Assumption> assumptions = compilation.assumptions();
  const std::string contents = list_in_words(
      {counted(compilation.ruleset().units.size(), "unit"), counted(compilation.questions().size(), "question"),
       counted(compilation.examples().size(), "example"), counted(assumptions.size(), "assumption")},
      "and");
  return printable(fmt::format("{} has no errors: {}.", top.title.empty() ? top.name : top.title, contents)) + "\n" +
         assumptions_text(assumptions, compilation.sources);
}

Json summary_json(const Compilation& compilation, const std::string& rules) {
  const link::Layer top = named_top_layer(compilation.ruleset(), rules);
  return {{"ruleset", {{"name", top.name}, {"title", top.title}, {"version", top.version}}},
          {"units", compilation.ruleset().units.size()},
          {"questions", compilation.questions().size()},
          {"examples", compilation.examples().size()},
          {"assumptions", assumptions_json(compilation.assumptions(), compilation.sources)}};
}

}  // namespace drillbook::report
