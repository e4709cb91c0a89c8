#include "tools/cluster/round.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <limits>
#include <random>

#include "runtime/ir/serialise.h"

namespace drillbook::cluster {
namespace {

constexpr std::size_t part_count = 4;
constexpr std::uint64_t part_trials = 30;
constexpr std::uint64_t first_faulting = 11;
constexpr ir::Word faulting_part = 2;

/// Each trial's outcome is its own number, so one that is lost or counted twice shows.
std::vector<std::string> findings_of(const Round::Cut& cut) {
  std::vector<std::string> findings;
  for (const auto& [inputs, first, trials] : cut.pieces) {
    sample::Samples samples{.trials = trials};
    for (std::uint64_t trial = first; trial < first + trials; ++trial) {
      samples.outcomes.push_back({{inputs.at(0), static_cast<ir::Word>(trial)}, 1});
    }
    if (inputs.at(0) == faulting_part && first + trials > first_faulting) {
      samples = {.fault = Fault{}, .faulting_trial = std::max(first, first_faulting)};
    }
    findings.push_back(ir::serialised(samples));
  }
  return findings;
}

/// Hands lots in out of order. False if it was cut off first, with lots still out.
bool work_at_random(Round& round, std::mt19937& random) {
  std::vector<Round::Cut> out;
  while (round.can_cut() || !out.empty()) {
    while (round.can_cut() && out.size() < 5) {
      out.push_back(round.cut(1 + random() % (random() % 8 == 0 ? 70 : 6)));
    }
    std::swap(out[random() % out.size()], out.back());
    round.hand_in(out.back().number, findings_of(out.back()));
    out.pop_back();
    if (random() % 8 == 0) {
      round.note();
      return false;
    }
  }
  return true;
}

TEST_CASE("Every trial is counted once, however lots come back and however often a round is resumed") {
  std::mt19937 random(GENERATE(range(0U, 100U)));
  std::vector<sample::Samples> taken;
  const ask::Parts<std::string> parts{
      part_count, [](std::size_t part) { return ask::Part{{static_cast<ir::Word>(part)}, 0, part_trials}; },
      [&](std::size_t /*part*/, const std::string& finding) {
        taken.push_back(ir::deserialised<sample::Samples>(finding));
        return true;
      }};
  RoundRecord record;
  for (bool is_done = false; !is_done;) {
    taken.clear();
    Round round(parts, std::numeric_limits<std::int64_t>::max(), &record);
    is_done = work_at_random(round, random);
  }
  REQUIRE(taken.size() == part_count);
  CHECK(taken[faulting_part].faulting_trial == first_faulting);
  for (const ir::Word part : {0, 1, 3}) {
    std::vector<sample::Counted> each_once;
    each_once.reserve(part_trials);
    for (std::uint64_t trial = 0; trial < part_trials; ++trial) {
      each_once.push_back({{part, static_cast<ir::Word>(trial)}, 1});
    }
    CHECK(taken[part].outcomes == each_once);
  }
}

TEST_CASE("Words of every size are read back, and bytes that end early are not") {
  constexpr ir::Word most = std::numeric_limits<ir::Word>::max();
  const Words words{0, -1, 63, 64, -64, -65, most, -most - 1};
  const std::string bytes = ir::serialised(words);
  CHECK(ir::deserialised<Words>(bytes) == words);
  CHECK_THROWS_AS(ir::deserialised<Words>(bytes.substr(0, bytes.size() - 1)), ir::Unreadable);
  CHECK_THROWS_AS(ir::deserialised<Words>(bytes + "x"), ir::Unreadable);
}

}  // namespace
}  // namespace drillbook::cluster
