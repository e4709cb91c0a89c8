// Two MPI ranks beside one, as whole runs of drillbook-mpi on loopback.
#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/gauges.h"
#include "bench/part.h"
#include "bench/shell.h"
#include "runtime/sample/sampler.h"
#include "tools/os/temporary_folder.h"
#include "tools/report/words.h"

namespace drillbook::bench {
namespace {

constexpr double least_gain_of_two_ranks = 1.8;

struct RanksCase {
  std::string title;
  std::string arguments;  // They end in the flag for its size.
  std::uint64_t size;
};

class Launcher {
 public:
  Launcher() {
    permissions(folder_.path(), std::filesystem::perms::others_exec, std::filesystem::perm_options::add);
    output_of(fmt::format("{} {} {}", script("stage"), report::shell_word(DRILLBOOK_MPI_PROGRAM), staged()));
  }

  /// In seconds.
  double run(int ranks, const RanksCase& job, std::uint64_t size, std::string& output) const {
    const std::string command = fmt::format("cd {} && {} -n {} ./drillbook-mpi {} {} --threads 1 --json </dev/null",
                                            staged(), script("loopback"), ranks, job.arguments, size);
    return seconds_for([&] { output = output_of(command); });
  }

 private:
  static std::string script(const std::string& name) {
    return report::shell_word(DRILLBOOK_RULES_DIR "/../tests/cluster/" + name);
  }
  std::string staged() const { return report::shell_word((folder_.path() / "staged").string()); }

  os::TemporaryFolder folder_;
};

void race_ranks(const Settings& settings) {
  if (std::string_view(DRILLBOOK_MPI_PROGRAM).empty() || !is_installed("mpirun")) {
    fmt::print("Skipped: Open MPI is absent.\n");
    return;
  }
  const std::vector<RanksCase> full{
      {"a sweep of charges",
       "sim acwarmaster 'charge(a, b).winner' --for a in union --for b in confederate --engine jit --trials",
       settings.trials * 2},
      {"whole battles", "battle acwarmaster meeting_engagement --engine jit --games", settings.trials / 100}};
  const std::vector<RanksCase> brief{{"dice", "sim 3d6 --trials", settings.trials}};
  const Launcher launcher;
  Figures figures({"Work", "Start ms", "One rank ms", "Two ranks ms", "Whole run", "After the start"});
  bool is_met = true;
  for (const RanksCase& job : settings.smoke() ? brief : full) {
    // Each run is long enough to outweigh its start, and so too long to repeat.
    std::string alone;
    std::string shared;
    const double start = launcher.run(1, job, 1, alone);
    const double one = launcher.run(1, job, job.size, alone);
    const double two = launcher.run(2, job, job.size, shared);
    if (alone != shared) {
      throw std::runtime_error("two ranks and one disagree on " + job.title);
    }
    is_met = is_met && one / two >= least_gain_of_two_ranks;
    figures.add({job.title, milliseconds(start), milliseconds(one), milliseconds(two),
                 fmt::format("{:.2f}x", one / two), fmt::format("{:.2f}x", (one - start) / (two - start))});
  }
  fmt::print(
      "One thread a rank, by the wall clock, on {}. The start is a run of one trial: launching and compiling.\n\n{}\n",
      report::counted(sample::usable_cores(), "core"), figures.text());
  if (!settings.smoke()) {
    fmt::print("The target of {}x for a whole run is {}.\n", least_gain_of_two_ranks, is_met ? "met" : "missed");
  }
}

const Registration ranks_part{{"ranks", "Two MPI ranks, beside one", race_ranks}};

}  // namespace
}  // namespace drillbook::bench
