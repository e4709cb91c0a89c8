// The shipped games' saved questions must give the same counts in vector lanes as on the interpreter.
#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "compiler/driver/compilation.h"
#include "runtime/sample/interpreter.h"
#include "tests/sample/same_samples.h"
#include "tools/ask/answer.h"
#include "tools/ask/library.h"

namespace drillbook::testing {
namespace {

TEST_CASE("Lanes agree on the shipped questions") {
  const sample::Job job{.trials = 20'000, .threads = 1};
  std::size_t asked = 0;
  std::size_t mostly_in_lanes = 0;
  std::string refusals;
  for (const auto& folder : std::filesystem::directory_iterator(DRILLBOOK_SOURCE_DIR "/rules")) {
    if (!folder.is_directory()) {
      continue;
    }
    Compilation compilation;
    REQUIRE(compilation.load(ask::request_for(folder.path().string())));
    for (std::size_t number = 0; number < compilation.questions().size(); ++number, ++asked) {
      const std::string title = compilation.questions()[number].title;
      CAPTURE(title);
      const Lowered lowered = compilation.lower_question(number, Narration::off).value();
      if (lowered.needs_interpreter) {
        continue;
      }
      const ir::Program program = ask::runnable(lowered, {});
      const sample::Samples expected = run_trials(*sample::interpreting_engine(program, {}), job);
      for (const unsigned width : tests::lane_widths()) {
        const jit::Compiled compiled = jit::compile(program, {}, {.most_lanes = width, .lanes_at_once = true});
        REQUIRE(compiled.engine);
        if (!compiled.why_no_lanes.empty()) {
          refusals += fmt::format("\n  {}: {}", title, compiled.why_no_lanes);
          break;
        }
        tests::require_same(run_trials(*compiled.engine, job), expected);
        mostly_in_lanes += width == jit::widest_lanes() && compiled.engine->trials_in_lanes() > job.trials / 2 ? 1 : 0;
      }
    }
  }
  WARN(mostly_in_lanes << " of " << asked << " ran in lanes. These got none:" << refusals);
  CHECK((jit::widest_lanes() == 0 || mostly_in_lanes >= asked * 2 / 3));
}

}  // namespace
}  // namespace drillbook::testing
