// What a question costs when it has ten times the dice, the units or the rules.
#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "bench/contest.h"
#include "bench/failures.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "tools/os/temporary_folder.h"

namespace drillbook::bench {
namespace {

constexpr int timed_growth_runs = 3;

struct Size {
  const char* title;
  int dice;  // Of each attacker.
  int units;
  int rules;  // That each attacker carries.
};

constexpr std::array growth_sizes{Size{"4 dice, 3 units, 4 rules", 4, 3, 4}, Size{"10x the dice", 40, 3, 4},
                                  Size{"10x the units", 4, 30, 4}, Size{"10x the rules", 4, 3, 40}};

/// Every rule looks at the target's wounds, so that none can be folded away.
std::string siege_rules(const Size& size) {
  std::string text = R"(ruleset siege "Siege"
type Unit {
  attacks: int
  save: int
  state wounds: int = 0
}
value to_hit(attacker: Unit, target: Unit) -> int = 4
procedure siege(attackers: [Unit], target: Unit) -> int {
  for turn in 1..3 {
    for attacker in attackers {
      let hits = (attacker.attacks)d6.count(>= to_hit(attacker, target))
      target.wounds += (hits)d6.count(< target.save)
    }
  }
  return target.wounds
}
)";
  std::string carried;
  for (int rule = 0; rule < size.rules; ++rule) {
    text += fmt::format("rule knack_{} for Unit {{ as attacker: to_hit {}= 1 when target.wounds mod {} == {} }}\n",
                        rule, rule % 2 == 0 ? '+' : '-', size.rules + 1, rule);
    carried += fmt::format("{}knack_{}", rule == 0 ? "" : ", ", rule);
  }
  text += "units Unit {\n| id | attacks | save | rules |\n| fort | 0 | 5 | |\n";
  for (int unit = 0; unit < size.units; ++unit) {
    text += fmt::format("| band_{} | {} | 6 | {} |\n", unit, size.dice, carried);
  }
  return text + "}\n";
}

/// Whether the wounds pass what a third of the dice would give, which is about their mean.
std::string siege_query(const Size& size) {
  std::string bands;
  for (int unit = 0; unit < size.units; ++unit) {
    bands += fmt::format("{}band_{}", unit == 0 ? "" : ", ", unit);
  }
  return fmt::format("siege([{}], fort) > {}", bands, size.dice * size.units);
}

void measure_growth(const Settings& settings) {
  const std::uint64_t trials = settings.trials / 4 + 1;
  const os::TemporaryFolder folder;
  std::vector<std::string> files;
  std::vector<double> peaks;
  for (const Size& size : growth_sizes) {
    files.push_back(folder.path() / fmt::format("siege_{}.drill", files.size()));
    save_or_throw(files.back(), siege_rules(size));
    peaks.push_back(peak_memory("sim", files.back(), siege_query(size), trials));
  }

  Figures figures({"Size", "To IR ms", "LLVM ms", "Exact ms", "ns a trial", "Peak MB"});
  for (std::size_t i = 0; i < growth_sizes.size(); ++i) {
    // Or else the larger sizes would be timed before their lanes were ready.
    const Contest contest(files[i], siege_query(growth_sizes[i]), {.lanes_at_once = true});
    sample::Samples samples;
    std::vector<double> times(settings.smoke() ? 1 : timed_growth_runs);
    for (double& seconds : times) {
      seconds = cpu_seconds_for([&] { samples = contest.sample(trials); });
    }
    contest.require_fit(samples, trials);
    figures.add({growth_sizes[i].title, milliseconds(contest.front_end), milliseconds(contest.machine_code),
                 milliseconds(contest.solving),
                 fmt::format("{:.0f}", 1e9 * median(times) / static_cast<double>(trials)),
                 fmt::format("{:.0f}", peaks[i])});
  }
  fmt::print("Three turns of hits and saves, in CPU time on one thread. The samples fit the exact odds.\n\n{}",
             figures.text());
}

const Registration growth_part{{"growth", "One question at ten times the dice, units and rules", measure_growth}};

}  // namespace
}  // namespace drillbook::bench
