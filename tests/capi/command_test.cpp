// The library answers as the command does.
#include <catch2/catch.hpp>

#include "tests/capi/calling.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

constexpr const char* union_charge = "charge(union.infantry_1500(elite), confederate.infantry_2000).winner";

void check_same(const Reply& reply, const std::string& arguments) {
  const Result command = Scratch().run("--json " + arguments);
  INFO(arguments << "\n" << command);
  CHECK(status_of(reply) == command.status);
  Json expected = command.json();
  bool has_hint = false;
  for (Json& diagnostic : expected["diagnostics"]) {
    has_hint = diagnostic.erase("reproduce") != 0 || has_hint;
  }
  CHECK((has_hint ? Json::parse(json_of(reply)) == expected : json_of(reply) == command.out));
}

TEST_CASE("a shipped game gives the command's JSON") {
  const Ruleset game = loaded("acwarmaster", {"early_war"});
  const std::string rules = " acwarmaster --with early_war ";
  check_same(call(drillbook_check, game.get(), nullptr), "check" + rules);
  const Options options = options_of({{DRILLBOOK_TRIALS, 2000}, {DRILLBOOK_SEED, 9}});
  check_same(call(drillbook_simulate, game.get(), union_charge, options.get()),
             "sim" + rules + shell_word(union_charge) + " --trials 2000 --seed 9");
  for (const std::string name : {"union_1000", "illegal_overspent_union"}) {
    const std::string list = DRILLBOOK_SOURCE_DIR "/rules/acwarmaster/lists/" + name + ".army";
    const Reply verdict = call(drillbook_army, game.get(), list.c_str(), nullptr);
    check_same(verdict, "army" + rules + shell_word(list));
    CHECK(json_of(call(drillbook_army_text, game.get(), list.c_str(), read_file(list).c_str(), nullptr)) ==
          json_of(verdict));
  }
}

TEST_CASE("each kind of answer and error gives the command's JSON") {
  const Ruleset game = loaded(muster_path);
  const Options options = options_of({{DRILLBOOK_FRACTIONS, 1}});
  for (const char* query : {"volley(red.guard)", "2d6 > 7", "d3 / 2", "d2 * 5cm", "[d2, d2]", "chance(d6 > 4)",
                            "6 / (d2 - 1)", "voley(red.foot)", "2d6 +", "\xFF"}) {
    check_same(call(drillbook_odds, game.get(), query, options.get()),
               "odds " + shell_word(muster_path) + " " + shell_word(query) + " --fractions");
  }
}

TEST_CASE("each setting acts as its flag") {
  struct Case {
    drillbook_setting setting;
    std::uint64_t value;
    std::string flag;
    const char* query;
  };
  const Scratch scratch;
  scratch.write("walk.drill", R"(ruleset walk
procedure walk(steps: int) -> [int] {
  var path: [int] = []
  for step in 1..steps { path.add(d6) }
  return path
})");
  const std::string rules = scratch.folder() / "walk.drill";
  const Ruleset game = loaded(rules);
  for (const auto& [setting, value, flag, query] : std::vector<Case>{
           {DRILLBOOK_MAX_DICE, 3, "--max-dice 3", "4d6"},
           {DRILLBOOK_MAX_ITEMS, 2, "--max-items 2", "walk(3)"},
           {DRILLBOOK_MAX_STATES, 20, "--max-states 20", "walk(4)"},
           {DRILLBOOK_MAX_MEMORY, 1, "--max-memory 1", "walk(7)"},
           {DRILLBOOK_MAX_INSTRUCTIONS, 2, "--max-instructions 2", "walk(2)"},
       }) {
    const Reply reply =
        call(drillbook_odds, game.get(), query, options_of({{DRILLBOOK_EXACT, 1}, {setting, value}}).get());
    INFO(flag << "\n" << messages_of(reply));
    CHECK(status_of(reply) == DRILLBOOK_LIMIT_REACHED);
    CHECK(contains(messages_of(reply), flag.substr(0, flag.find(' '))));
    check_same(reply, "odds " + shell_word(rules) + " " + shell_word(query) + " --exact " + flag);
  }
  const Reply sampled =
      call(drillbook_simulate, game.get(), "walk(500).sum", options_of({{DRILLBOOK_MAX_STEPS, 5}}).get());
  CHECK(code_of(sampled) == "too-many-steps");
  check_same(sampled, "sim " + shell_word(rules) + " 'walk(500).sum' --max-steps 5");
}

TEST_CASE("faulty rules and lists give the command's JSON") {
  const Scratch scratch;
  scratch.write("bad.drill", "ruleset bad\nvalue range() -> int = far\n");
  scratch.write("bad.army", "Red\nHussar\n");
  const std::string rules = scratch.folder() / "bad.drill";
  const std::string list = scratch.folder() / "bad.army";
  drillbook_ruleset* ruleset = nullptr;
  check_same(call(drillbook_load, rules.c_str(), nullptr, 0U, &ruleset), "check " + shell_word(rules));
  check_same(call(drillbook_load_text, rules.c_str(), read_file(rules).c_str(), nullptr, 0U, &ruleset),
             "check " + shell_word(rules));
  check_same(call(drillbook_army, loaded(muster_path).get(), list.c_str(), nullptr),
             "army " + shell_word(muster_path) + " " + shell_word(list));
}

}  // namespace
}  // namespace drillbook::testing
