// Runs the parts that are named, or all of them. It fails on a wrong answer, and never on a slow run.
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/part.h"
#include "tools/ask/large_stack.h"
#include "tools/cli/arguments.h"
#include "tools/cli/flags.h"

namespace drillbook::bench {
namespace {

constexpr std::uint64_t most_trials = 1'000'000'000;

struct Programme {
  std::vector<Part> parts;
  Settings settings;
};

std::string usage(const std::vector<Part>& parts) {
  std::string text = "usage: bench/run [PART...] [--trials N]\n\nThe parts, which all run if none is named:";
  for (const Part& part : parts) {
    text += fmt::format("\n  {:<12}{}", part.name, part.summary);
  }
  return text;
}

Programme read_programme(const std::vector<std::string>& words) {
  std::vector<Part> all = registered_parts();
  std::ranges::sort(all, {}, &Part::name);
  Programme programme;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (const auto part = std::ranges::find(all, *word, &Part::name); part != all.end()) {
      programme.parts.push_back(*part);
    } else if (*word == cli::flags::trials.name && ++word != words.end()) {
      const cli::Arguments arguments{.given = {{cli::flags::trials.name, {*word}}}};
      programme.settings.trials = *arguments.number(cli::flags::trials, 1, most_trials);
    } else {
      throw std::runtime_error(usage(all));
    }
  }
  if (programme.parts.empty()) {
    programme.parts = all;
  }
  return programme;
}

template <class Work>
int status_of(const Work& work) {
  try {
    return work() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", error.what());
    return EXIT_FAILURE;
  }
}

/// In a process of its own, so that it starts small whatever ran before it: see `peak_memory`.
bool passes(const Part& part, const Settings& settings) {
  fmt::print("\n== {}: {}\n", part.name, part.summary);
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const int status = status_of([&] {
      ask::on_large_stack([&] { part.run(settings); });
      return true;
    });
    std::fflush(stdout);
    _exit(status);
  }
  int status = 0;
  const bool passed = child > 0 && waitpid(child, &status, 0) == child && status == 0;
  if (!passed) {
    fmt::print(stderr, "The part {} failed.\n", part.name);
  }
  return passed;
}

}  // namespace
}  // namespace drillbook::bench

int main(int count, char** words) {
  using namespace drillbook::bench;
  return status_of([&] {
    const Programme programme = read_programme({words + 1, words + count});
    return std::ranges::count_if(programme.parts,
                                 [&](const Part& part) { return !passes(part, programme.settings); }) == 0;
  });
}
