#include <catch2/catch.hpp>

#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

TEST_CASE_METHOD(Scratch, "Bash completes commands, flags, names and paths") {
  const auto [words, offered] = GENERATE(table<std::string, std::string>({
      {"od", "odds\n"},
      {"help batt", "battle\n"},
      {"odds d6 --frac", "--fractions\n"},
      {"sim d6 --engine ''", "interpreter\njit\n"},
      {"sim d6 --engine = j", "jit\n"},
      {"sim d6 --trials ''", "\n"},
      {"check acw", "acwarmaster\n"},
      {"new mine --extends acw", "acwarmaster\n"},
      {"check acwarmaster --with gat", "gatling_guns\n"},
      {"battle --seed 1 acwarmaster mee", "meeting_engagement\n"},
      {"army acwarmaster my", "my list.army\n"},
      {"fmt a b 'my\\ l'", "my list.army\n"},
      {"completion f", "fish\n"},
  }));
  write("my list.army", "");
  write("try.sh", "eval \"$(drillbook completion bash)\"\nCOMP_WORDS=(drillbook " + words +
                      ")\nCOMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n_drillbook\nprintf '%s\\n' \"${COMPREPLY[@]}\"\n");
  INFO(words);
  CHECK(shell("bash try.sh").out == offered);
}

TEST_CASE_METHOD(Scratch, "Fish completes, and zsh reads its script") {
  if (shell("command -v fish && command -v zsh").status != 0) {
    WARN("skipped: it needs fish and zsh");
    return;
  }
  write("try.fish", "drillbook completion fish | source\ncomplete -C 'drillbook battle acwarmaster mee'\n");
  CHECK(shell("HOME=$PWD fish --no-config try.fish").out == "meeting_engagement\n");
  CHECK(shell("drillbook completion zsh | zsh -fn").status == 0);
}

TEST_CASE_METHOD(Scratch, "completion names the shells that it knows") {
  const Result result = run("completion csh");
  CHECK(result.status == 2);
  CHECK(contains(result.err, "bash, zsh or fish"));
}

}  // namespace
}  // namespace drillbook::testing
