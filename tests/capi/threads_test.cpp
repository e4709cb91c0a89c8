// Many threads get the answers that one does. Catch's macros are for the main thread alone.
#include <catch2/catch.hpp>
#include <functional>
#include <future>
#include <latch>

#include "tests/capi/calling.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

struct Errand {
  std::function<Reply()> run;
  drillbook_status status = DRILLBOOK_OK;
};

void add_errands(std::vector<Errand>& errands, const std::function<Ruleset()>& rules, const char* query,
                 const std::string& list) {
  for (const std::uint64_t engine : {DRILLBOOK_ENGINE_JIT, DRILLBOOK_ENGINE_INTERPRETER}) {
    const Options options = options_of({{DRILLBOOK_ENGINE, engine}, {DRILLBOOK_TRIALS, 3000}, {DRILLBOOK_THREADS, 2}});
    errands.push_back({[=] { return call(drillbook_simulate, rules().get(), query, options.get()); }});
  }
  const Options fractions = options_of({{DRILLBOOK_FRACTIONS, 1}});
  errands.push_back({[=] { return call(drillbook_odds, rules().get(), "12d6.highest(5)", fractions.get()); }});
  errands.push_back({[=] { return call(drillbook_army_text, rules().get(), "list", list.c_str(), nullptr); }});
  errands.push_back({[=] { return call(drillbook_odds, rules().get(), "2d6 + (", nullptr); }, DRILLBOOK_FAULTY_INPUT});
}

/// The threads go first, to race for whatever is set up on first use. Each starts at a different errand.
void check_in_parallel(const std::vector<Errand>& errands, std::size_t threads) {
  std::latch start(static_cast<std::ptrdiff_t>(threads));
  std::vector<std::future<std::vector<Reply>>> running;
  running.reserve(threads);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    running.push_back(std::async(std::launch::async, [&, thread] {
      std::vector<Reply> replies(errands.size());
      start.arrive_and_wait();
      for (std::size_t step = 0; step < errands.size(); ++step) {
        const std::size_t number = (thread * 3 + step) % errands.size();
        replies[number] = errands[number].run();
      }
      return replies;
    }));
  }
  for (const auto& thread : running) {
    thread.wait();
  }
  std::vector<Reply> alone;
  for (const Errand& errand : errands) {
    alone.push_back(errand.run());
    INFO(messages_of(alone.back()));
    CHECK(status_of(alone.back()) == errand.status);
  }
  for (auto& thread : running) {
    const std::vector<Reply> replies = thread.get();
    for (std::size_t number = 0; number < errands.size(); ++number) {
      CHECK(json_of(replies[number]) == json_of(alone[number]));
    }
  }
}

TEST_CASE("threads share one ruleset", "[threads]") {
  std::vector<Errand> errands;
  add_errands(
      errands, [game = loaded("acwarmaster")] { return game; },
      "charge(union.infantry_1500(elite), confederate.infantry_2000).winner",
      read_file(DRILLBOOK_SOURCE_DIR "/rules/acwarmaster/lists/union_1000.army"));
  check_in_parallel(errands, 6);
}

TEST_CASE("threads load, use and free rulesets of their own", "[threads]") {
  const Scratch scratch;
  scratch.write("keen.drill", "ruleset keen\nmodifier keen_eyes \"Keen\": to_hit -= 1\n");
  const std::string keen = scratch.folder() / "keen.drill";
  std::vector<Errand> errands;
  add_errands(errands, [] { return loaded(muster_path); }, "volley(red.guard)", "Red\nFoot");
  add_errands(errands, [&] { return loaded(muster_path, {keen.c_str()}); }, "volley(red.foot)", "Red\nGuard");
  check_in_parallel(errands, 16);
}

}  // namespace
}  // namespace drillbook::testing
