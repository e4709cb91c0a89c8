// Text in place of files, and what a careless caller may pass.
#include <catch2/catch.hpp>
#include <cmath>

#include "tests/capi/calling.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

/// The code of the error, or else the value of `mark()`.
std::string mark_in(const std::string& path, const std::string& text) {
  drillbook_ruleset* ruleset = nullptr;
  const Reply loading = call(drillbook_load_text, path.c_str(), text.c_str(), nullptr, 0U, &ruleset);
  const Ruleset owned(ruleset, drillbook_ruleset_free);
  CHECK((ruleset != nullptr) == (status_of(loading) == DRILLBOOK_OK));
  return ruleset == nullptr ? code_of(loading)
                            : drillbook_result_label(call(drillbook_odds, ruleset, "mark()", nullptr).get(), 0);
}

TEST_CASE("rules in a string stand where their path says") {
  const Scratch scratch;
  scratch.write("game/part.drill", "value mark() -> int = 3\n");
  scratch.write("game/saved.drill", "value mark() -> int = 4\n");
  scratch.write("outside.drill", "value mark() -> int = 5\n");
  const std::string game = scratch.folder() / "game";
  CHECK(mark_in(game + "/new.drill", "import \"part.drill\"") == "3");
  CHECK(mark_in(game + "/saved.drill", "value mark() -> int = 6") == "6");
  CHECK(mark_in(game + "/no/such/folder.drill", "\xEF\xBB\xBFruleset x\r\nvalue mark() -> int = 7\r\n") == "7");
  CHECK(mark_in("mine.drill", "ruleset mine extends warmaster\nvalue mark() -> int = 8") == "8");
  CHECK(mark_in(game + "/new.drill", "import \"../outside.drill\"") == "file-outside-folder");
  CHECK(mark_in("warmaster", "value mark() -> int = 9") == "usage");
}

TEST_CASE("a string may be no larger than a file") {
  const std::string text((std::size_t{16} << 20) + 1, ' ');
  CHECK(mark_in("large.drill", text) == "file-too-large");
  const Reply verdict = call(drillbook_army_text, loaded(muster_path).get(), "large", text.c_str(), nullptr);
  CHECK(status_of(verdict) == DRILLBOOK_LIMIT_REACHED);
  CHECK(std::isnan(drillbook_result_points(verdict.get())));
}

TEST_CASE("a ruleset outlasts its files, and one call leaves no mark on the next") {
  Ruleset game;
  {
    const Scratch scratch;
    scratch.write("muster.drill", read_file(muster_path));
    game = loaded(scratch.folder() / "muster.drill");
  }
  const auto judge = [&](const char* list) { return call(drillbook_army_text, game.get(), "list", list, nullptr); };
  const Reply first = judge("Red\r\n3 x Foot\r\n");
  CHECK(drillbook_result_points(first.get()) == 30);
  CHECK(status_of(judge("Red\nHussar")) == DRILLBOOK_FAULTY_INPUT);
  CHECK(status_of(judge("")) == DRILLBOOK_FAULTY_INPUT);
  CHECK(json_of(judge("Red\n3 x Foot\n")) == json_of(first));
}

TEST_CASE("a null argument is named") {
  const Ruleset game = loaded(muster_path);
  drillbook_ruleset* out = game.get();
  const char* const no_variant = nullptr;
  for (const auto& [name, reply] : std::vector<std::pair<std::string, Reply>>{
           {"rules", call(drillbook_load, nullptr, nullptr, 0U, &out)},
           {"variants", call(drillbook_load, "", nullptr, 1U, &out)},
           {"variants[0]", call(drillbook_load, "", &no_variant, 1U, &out)},
           {"ruleset", call(drillbook_load, "", nullptr, 0U, nullptr)},
           {"path", call(drillbook_load_text, nullptr, "", nullptr, 0U, &out)},
           {"text", call(drillbook_load_text, "a.drill", nullptr, nullptr, 0U, &out)},
           {"ruleset", call(drillbook_check, nullptr, nullptr)},
           {"ruleset", call(drillbook_odds, nullptr, "d6", nullptr)},
           {"query", call(drillbook_simulate, game.get(), nullptr, nullptr)},
           {"path", call(drillbook_army, game.get(), nullptr, nullptr)},
           {"name", call(drillbook_army_text, game.get(), nullptr, "", nullptr)},
           {"text", call(drillbook_army_text, game.get(), "list", nullptr, nullptr)},
       }) {
    CHECK(status_of(reply) == DRILLBOOK_WRONG_USAGE);
    CHECK_THAT(messages_of(reply), Catch::Contains("`" + name + "` is NULL"));
  }
  CHECK(out == nullptr);
}

TEST_CASE("a null result reads as empty") {
  CHECK(status_of(nullptr) == DRILLBOOK_WRONG_USAGE);
  CHECK((json_of(nullptr) + messages_of(nullptr) + code_of(nullptr) + drillbook_result_label(nullptr, 0)).empty());
  CHECK(drillbook_result_outcome_count(nullptr) == 0);
  CHECK(std::isnan(drillbook_result_mean(nullptr)));
}

TEST_CASE("plain dice have nothing to check, and no army") {
  const Ruleset dice = loaded("");
  CHECK(status_of(call(drillbook_check, dice.get(), nullptr)) == DRILLBOOK_WRONG_USAGE);
  const Reply verdict = call(drillbook_army_text, dice.get(), "list", "Red\nFoot", nullptr);
  CHECK(status_of(verdict) == DRILLBOOK_FAULTY_INPUT);
  CHECK(code_of(verdict) != "internal-fault");
}

TEST_CASE("a bad value spoils options until it is mended, but an unknown setting does not") {
  const Ruleset dice = loaded("");
  const Options options = options_of({});
  const auto ask = [&] { return call(drillbook_odds, dice.get(), "d6", options.get()); };
  for (const drillbook_setting unknown : {-1, 0, 1000}) {
    CHECK(drillbook_options_set(options.get(), unknown, 1) == DRILLBOOK_WRONG_USAGE);
  }
  CHECK(drillbook_options_set(nullptr, DRILLBOOK_SEED, 1) == DRILLBOOK_WRONG_USAGE);
  CHECK(status_of(ask()) == DRILLBOOK_OK);
  CHECK(drillbook_options_set(options.get(), DRILLBOOK_THREADS, 1025) == DRILLBOOK_WRONG_USAGE);
  CHECK_THAT(messages_of(ask()), Catch::Contains("DRILLBOOK_THREADS cannot be 1025"));
  CHECK(drillbook_options_set(options.get(), DRILLBOOK_THREADS, 1024) == DRILLBOOK_OK);
  CHECK(status_of(ask()) == DRILLBOOK_OK);
}

TEST_CASE("only a number, a distance or a truth has a value") {
  const Ruleset dice = loaded("");
  const auto last_value = [&](const char* query) {
    const Reply odds = call(drillbook_odds, dice.get(), query, nullptr);
    REQUIRE(status_of(odds) == DRILLBOOK_OK);
    return drillbook_result_value(odds.get(), drillbook_result_outcome_count(odds.get()) - 1);
  };
  CHECK(last_value("d3 / 2") == 1.5);
  CHECK(last_value("d2 * 5cm") == 10);
  CHECK(last_value("d2 > 1") == 1);
  CHECK(std::isnan(last_value("[d2, d2]")));
}

}  // namespace
}  // namespace drillbook::testing
