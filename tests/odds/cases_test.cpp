// Compares the answers to cases.drill, as exact fractions, with those that icepool gives.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <catch2/catch.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "compiler/driver/compilation.h"
#include "compiler/optimise/optimise.h"
#include "runtime/exact/solver.h"

namespace drillbook {
namespace {

using nlohmann::json;
using Odds = exact::Outcomes<mpq_class>;

/// Each case must fit the budget within which `odds` gives exact answers unasked.
Odds answer(Compilation& compilation, const std::string& title) {
  const std::vector<Saved> questions = compilation.questions();
  const auto question =
      std::find_if(questions.begin(), questions.end(), [&](const Saved& saved) { return saved.title == title; });
  REQUIRE(question != questions.end());
  const Lowered lowered = compilation.lower_question(question - questions.begin(), Narration::off).value();
  const ir::Program program = optimise(lowered.program, compilation.limits);
  return std::get<Odds>(exact::solve<mpq_class>(program, compilation.limits, {.work = exact::quick_work}));
}

mpq_class fraction(const json& text) { return mpq_class(text.get<std::string>()); }

std::string spelling(const Words& outcome) {
  return outcome.size() == 1 ? std::to_string(outcome[0]) : fmt::format("({})", fmt::join(outcome, ", "));
}

/// Of an event such as "P(X >= 60)".
mpq_class chance_of(const std::string& event, const Odds& odds) {
  const ir::Word bound = std::stoll(event.substr(event.rfind(' ')));
  const bool takes_less = event.find('<') != std::string::npos;
  const bool takes_more = event.find('>') != std::string::npos;
  mpq_class sum;
  for (const auto& [outcome, probability] : odds) {
    if (outcome[0] == bound || (outcome[0] < bound ? takes_less : takes_more)) {
      sum += probability;
    }
  }
  return sum;
}

void compare(const Odds& odds, const json& expected) {
  CHECK(odds.size() == expected.at("outcomes").get<std::size_t>());
  mpq_class mean;
  for (const auto& [outcome, probability] : odds) {
    mean += probability * outcome[0];
    if (expected.contains("distribution")) {
      CHECK(probability == fraction(expected["distribution"].at(spelling(outcome))));
    }
  }
  if (expected.contains("mean")) {
    CHECK(mean == fraction(expected["mean"].at("exact")));
  }
  const json events = expected.value("probabilities", json::object());
  for (const auto& [event, probability] : events.items()) {
    CHECK(chance_of(event, odds) == fraction(probability.at("exact")));
  }
}

TEST_CASE("Ten well-known dice problems") {
  Compilation compilation;
  REQUIRE(compilation.load({.rules = DRILLBOOK_SOURCE_DIR "/tests/odds/cases.drill"}));
  std::ifstream file(DRILLBOOK_SHARED_DIR "/odds/cases.json");
  if (!file) {
    WARN("Skipped: the answers, ../shared/odds/cases.json, are not here.");
    return;
  }
  const json cases = json::parse(file).at("cases");
  REQUIRE(cases.size() == compilation.questions().size());
  for (const json& known : cases) {
    const auto id = known.at("id").get<std::string>();
    DYNAMIC_SECTION(id) { compare(answer(compilation, id), known.at("answer")); }
  }
}

TEST_CASE("Large hands are solved however the rules are written") {
  Compilation cases;
  Compilation spellings;
  REQUIRE(cases.load({.rules = DRILLBOOK_SOURCE_DIR "/tests/odds/cases.drill"}));
  REQUIRE(spellings.load({.rules = DRILLBOOK_SOURCE_DIR "/tests/odds/spellings.drill"}));
  for (const Saved& question : spellings.questions()) {
    INFO(question.title);
    CHECK(answer(spellings, question.title) == answer(cases, question.title.substr(0, question.title.find(','))));
  }
}

}  // namespace
}  // namespace drillbook
