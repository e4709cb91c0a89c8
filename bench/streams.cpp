// Feeds the trials' random streams to the dieharder battery, in each of the orders in which a result depends on them.
#include <fmt/core.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/shell.h"
#include "runtime/sample/stream.h"
#include "tools/os/temporary_folder.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

using sample::Stream;

struct StreamOrder {
  std::string_view title;
  std::uint64_t words_from_each;
  Stream (*nth)(std::uint64_t);
};

Stream nth_trial(std::uint64_t trial) { return Stream::of_trial(1, trial); }
Stream nth_seed(std::uint64_t seed) { return Stream::of_trial(seed, 0); }

constexpr std::array<StreamOrder, 4> stream_orders{{{"Within one trial", UINT64_MAX, nth_trial},
                                                    {"First word of each trial", 1, nth_trial},
                                                    {"Four words of each trial", 4, nth_trial},
                                                    {"First word of each seed", 1, nth_seed}}};

/// Those that dieharder rates as good, less the few that take minutes each.
const std::vector<int> usual_battery{0, 1, 3, 4, 8, 9, 10, 11, 12, 15, 16, 100, 101, 102, 204, 205, 206};
const std::vector<int> smoke_battery{15};

struct Assessments {
  int passed = 0;
  int weak = 0;
  int failed = 0;
};

/// Writes until the battery has had enough, and closes the pipe.
void pour(const StreamOrder& order, Piped& battery) {
  std::vector<decltype(Stream().next())> words(1 << 13);
  Stream stream = order.nth(0);
  for (std::uint64_t poured = 0;;) {
    for (auto& word : words) {
      word = stream.next();
      if (++poured % order.words_from_each == 0) {
        stream = order.nth(poured / order.words_from_each);
      }
    }
    if (!battery.write({reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]})) {
      return;
    }
  }
}

void assess(const StreamOrder& order, int test, const std::string& log, Assessments& assessments) {
  Piped battery(fmt::format("dieharder -g 200 -d {} > {}", test, report::shell_word(log)), Piped::End::input);
  pour(order, battery);
  battery.finish();
  std::ifstream results(log);
  for (std::string line; std::getline(results, line);) {
    assessments.passed += line.find("PASSED") != std::string::npos ? 1 : 0;
    assessments.weak += line.find("WEAK") != std::string::npos ? 1 : 0;
    assessments.failed += line.find("FAILED") != std::string::npos ? 1 : 0;
  }
}

void test_streams(const Settings& settings) {
  if (!is_installed("dieharder")) {
    fmt::print("Skipped: dieharder is not installed.\n");
    return;
  }
  std::signal(SIGPIPE, SIG_IGN);
  const os::TemporaryFolder folder;
  Figures figures({"Order of words", "Passed", "Weak", "Failed"});
  bool is_sound = true;
  for (const StreamOrder& order : stream_orders) {
    Assessments found;
    for (const int test : settings.smoke() ? smoke_battery : usual_battery) {
      assess(order, test, (folder.path() / "log").string(), found);
    }
    figures.add({std::string(order.title), std::to_string(found.passed), std::to_string(found.weak),
                 std::to_string(found.failed)});
    is_sound = is_sound && found.failed == 0 && found.passed > 0;
  }
  fmt::print("{}\nTrue random numbers are called weak one time in a hundred.\n", figures.text());
  if (!is_sound) {
    throw std::runtime_error("the random streams did not pass");
  }
}

const Registration streams_part{{"streams", "The random streams, under the dieharder battery", test_streams}};

}  // namespace
}  // namespace drillbook::bench
