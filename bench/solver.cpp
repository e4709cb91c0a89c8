// Races the exact solver against icepool, which icepool_peer.py runs.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/failures.h"
#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/shell.h"
#include "compiler/driver/compilation.h"
#include "runtime/exact/solver.h"
#include "tools/ask/library.h"
#include "tools/ask/prepare.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

using Fractions = exact::Outcomes<mpq_class>;

constexpr double fractions_target = 10;
constexpr double doubles_target = 100;
constexpr double doubles_tolerance = 1e-10;
constexpr double least_batch_seconds = 0.002;
constexpr double most_solving_seconds = 0.1;
constexpr std::size_t most_batches = 9;

constexpr const char* cases_file = DRILLBOOK_RULES_DIR "/../tests/odds/cases.drill";
constexpr const char* dice_offs_file = DRILLBOOK_RULES_DIR "/../bench/dice_offs.drill";
constexpr const char* peer_file = DRILLBOOK_RULES_DIR "/../bench/icepool_peer.py";

struct Problem {
  const char* rules;
  const char* title;    // Of a question in the rules, and of its twin in the peer.
  const char* tenfold;  // The same with ten times the dice.
};

constexpr std::array problems{
    Problem{cases_file, "sum_3d6", "30d6"},
    Problem{cases_file, "keep_3_of_4d6", "40d6.highest(30)"},
    Problem{cases_file, "sum_100d6", "1000d6"},
    Problem{cases_file, "explode_keep_5_of_10d10", "100d10.compound(== 10, depth: 4).highest(50)"},
    Problem{cases_file, "largest_set_10d10", "largest_set(100d10)"},
    Problem{cases_file, "risk_3v2", "risk_wins(30d6, 20d6)"},
    Problem{cases_file, "risk_pairs_10v10", "margin_in_pairs(100d6, 100d6)"},
    Problem{cases_file, "attack_chain_40", "attack_chain(400)"},
    Problem{cases_file, "melee_to_the_death",
            "melee(Unit(attacks: 30, hits_per_stand: 30, save: 4), Unit(attacks: 40, hits_per_stand: 40, save: 6))"},
    Problem{cases_file, "face_to_face_5v4", "face_to_face(50d20, 14, 40d20, 11)"},
    Problem{dice_offs_file, "big_melee",
            "melee(Unit(attacks: 20, save: 4, hits: 20), Unit(attacks: 30, save: 5, hits: 16))"},
    Problem{dice_offs_file, "invasion_30v30", "invasion(300, 300)"},
    Problem{dice_offs_file, "push_of_pike_20", "push_of_pike(200)"},
};

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// The median CPU time of one call. Short ones are timed in batches, since reading the clock takes a microsecond.
template <class Work>
double typical_seconds(const Work& work) {
  const double deadline = thread_seconds() + most_solving_seconds;
  std::vector<double> times;
  for (int batch = 1; times.empty() || (times.size() < most_batches && thread_seconds() < deadline);) {
    const double start = thread_seconds();
    for (int call = 0; call < batch; ++call) {
      work();
    }
    if (const double taken = thread_seconds() - start; taken >= least_batch_seconds) {
      times.push_back(taken / batch);
    } else {
      batch *= 2;
    }
  }
  return median(times);
}

std::string in_milliseconds(std::optional<double> seconds) {
  return seconds ? fmt::format("{:.{}f}", 1000 * *seconds, *seconds < 0.01 ? 3 : 0) : "over budget";
}

class ProblemRules {
 public:
  explicit ProblemRules(const char* file) { require(compilation_.load(ask::request_for(file))); }

  std::string query_of(const std::string& title) const {
    for (const Saved& question : compilation_.questions()) {
      if (question.title == title) {
        return std::string(compilation_.sources.text(question.span));
      }
    }
    throw std::runtime_error("there is no question " + title);
  }

  ir::Program lower(const std::string& query) {
    std::optional<Lowered> lowered = compilation_.lower_query(query, Narration::off);
    require(lowered.has_value());
    return std::move(lowered.value().program);
  }

 private:
  void require(bool fine) {
    if (!fine) {
      throw first_error(compilation_);
    }
  }

  Compilation compilation_;
};

template <class Number>
struct Solved {
  exact::Outcomes<Number> outcomes;
  std::optional<double> seconds;  // Nothing if it was refused.
};

template <class Number>
Solved<Number> time_solver(const ir::Program& program) {
  exact::Solution<Number> solution;
  const double seconds =
      typical_seconds([&] { solution = exact::solve<Number>(program, {}, {.work = exact::quick_work}); });
  auto* outcomes = std::get_if<exact::Outcomes<Number>>(&solution);
  return outcomes != nullptr ? Solved<Number>{std::move(*outcomes), seconds} : Solved<Number>{};
}

struct PeerAnswer {
  Fractions outcomes;
  double seconds = 0;
  double megabytes = 0;
};

/// Nothing if Python or icepool is missing.
std::optional<PeerAnswer> ask_icepool(const std::string& title) {
  if (!is_installed("python3")) {
    return std::nullopt;
  }
  const auto reply =
      nlohmann::json::parse(output_of(fmt::format("python3 {} {}", report::shell_word(peer_file), title)));
  if (reply.is_null()) {
    return std::nullopt;
  }
  PeerAnswer answer{{}, reply.at("seconds").get<double>(), reply.at("megabytes").get<double>()};
  mpq_class all;
  for (const auto& entry : reply.at("weights")) {
    all += answer.outcomes[entry.at(0).get<Words>()] = mpq_class(entry.at(1).get<std::string>(), 16);
  }
  for (auto& [outcome, weight] : answer.outcomes) {
    weight /= all;
  }
  return answer;
}

bool are_near(const Fractions& fractions, const exact::Outcomes<double>& doubles) {
  return std::ranges::equal(fractions, doubles, [](const auto& exactly, const auto& nearly) {
    return exactly.first == nearly.first &&
           std::abs(exactly.second.get_d() - nearly.second) <= doubles_tolerance * nearly.second;
  });
}

void print_verdict(const char* kind, const std::vector<double>& ratios, double target) {
  fmt::print("In {}, the geometric mean is {:.0f}x against a target of {}x, and the least is {:.1f}x.\n", kind,
             geometric_mean(ratios), target, std::ranges::min(ratios));
}

void race_icepool(const Settings& /*settings*/) {
  std::vector<double> peaks;
  peaks.reserve(problems.size());
  for (const Problem& problem : problems) {
    peaks.push_back(peak_memory("odds", problem.rules, ProblemRules(problem.rules).query_of(problem.title), 1));
  }
  Figures figures({"Problem", "icepool ms", "Fractions ms", "Ratio", "Doubles ms", "Ratio", "Optimiser ms", "Peak MB",
                   "icepool MB"});
  std::vector<double> in_fractions;
  std::vector<double> in_doubles;
  auto peak = peaks.begin();
  for (const Problem& problem : problems) {
    ProblemRules rules(problem.rules);
    const ir::Program plain = rules.lower(rules.query_of(problem.title));
    ir::Program program;
    const double optimising = typical_seconds([&] { program = ask::optimised(plain, {}); });
    const auto fractions = time_solver<mpq_class>(program);
    const auto doubles = time_solver<double>(program);
    const std::optional<PeerAnswer> peer = ask_icepool(problem.title);
    if (!fractions.seconds || !doubles.seconds || !are_near(fractions.outcomes, doubles.outcomes) ||
        (peer && peer->outcomes != fractions.outcomes)) {
      throw std::runtime_error(fmt::format("the answers to {} are missing or differ", problem.title));
    }
    const auto ratio = [&](double seconds, std::vector<double>& ratios) {
      return peer ? fmt::format("{:.1f}x", ratios.emplace_back(peer->seconds / seconds)) : "";
    };
    figures.add({problem.title, peer ? in_milliseconds(peer->seconds) : "skipped", in_milliseconds(fractions.seconds),
                 ratio(*fractions.seconds, in_fractions), in_milliseconds(doubles.seconds),
                 ratio(*doubles.seconds, in_doubles), in_milliseconds(optimising), fmt::format("{:.0f}", *peak++),
                 peer ? fmt::format("{:.0f}", peer->megabytes) : ""});
  }
  fmt::print(
      "CPU time, with no answer kept between runs. Drillbook's runs from the optimised IR to the outcomes, in lowest\n"
      "terms; it leaves out parsing, checking, lowering and the optimiser, whose time is beside it. icepool's leaves\n"
      "out its import. Memory is of a whole process, and Drillbook's is in doubles.\n\n{}\n",
      figures.text());
  if (in_fractions.empty()) {
    fmt::print("Skipped icepool, which python3 cannot import. Put its src folder on PYTHONPATH.\n");
    return;
  }
  fmt::print("Both sides give the same fractions.\n");
  print_verdict("fractions", in_fractions, fractions_target);
  print_verdict("doubles", in_doubles, doubles_target);
}

void scale_solver(const Settings& settings) {
  if (settings.smoke()) {
    fmt::print("Skipped: the run is too short.\n");
    return;
  }
  Figures figures({"Ten times the dice", "Fractions ms", "Doubles ms"});
  for (const Problem& problem : problems) {
    const ir::Program program = ask::optimised(ProblemRules(problem.rules).lower(problem.tenfold), {});
    figures.add({problem.title, in_milliseconds(time_solver<mpq_class>(program).seconds),
                 in_milliseconds(time_solver<double>(program).seconds)});
  }
  fmt::print("{}\nThe budget is the work that `odds` allows before it samples instead.\n", figures.text());
}

const Registration solver_part{{"solver", "Exact odds, beside icepool", race_icepool}};
const Registration tenfold_part{{"tenfold", "Exact odds of the same problems with ten times the dice", scale_solver}};

}  // namespace
}  // namespace drillbook::bench
