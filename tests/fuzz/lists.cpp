// Army lists and scenarios, for the game in tests/fuzz/game. An input is a scenario if it has a line for a side.
#include <memory>

#include "compiler/scenario/staging.h"
#include "runtime/sample/interpreter.h"
#include "tests/fuzz/seeds.h"
#include "tests/fuzz/target.h"
#include "tools/ask/prepare.h"

namespace drillbook::fuzz {
namespace {

/// Loading takes far longer than an input does. But a compilation keeps every text that it reads, so is renewed.
class LoadedGame {
 public:
  explicit LoadedGame(std::string file) : file_(std::move(file)) {}

  Compilation& get() {
    if (uses_++ % 500 == 0) {
      for (const char* name : {"armies.drill", "tabletop.drill", "variants/cheap.drill"}) {
        write_scratch(name, project_file(std::string("tests/fuzz/game/") + name));
      }
      request = scratch_request(write_scratch(file_, project_file("tests/fuzz/game/" + file_)));
      compilation_ = std::make_unique<Compilation>();
      const bool is_loaded = compilation_->load(request);
      require(is_loaded, "the fixed game loads:\n" + require_told(is_loaded, *compilation_));
      compilation_->limits.steps = 200'000;
    }
    compilation_->diagnostics.take();
    return *compilation_;
  }

  link::Request request;

 private:
  std::string file_;
  std::unique_ptr<Compilation> compilation_;
  unsigned uses_ = 0;
};

bool judge_list(std::string_view input) {
  static LoadedGame game("armies.drill");
  Compilation& compilation = game.get();
  const auto verdict = compilation.judge_army(write_scratch("list.army", input).string());
  require_told(verdict.has_value(), compilation);
  if (verdict) {
    rendered(verdict->problems, compilation.sources);
    mpq_class points;
    for (const army::PricedLine& line : verdict->lines) {
      points += line.points;
    }
    require(points == verdict->points, "a list costs what its lines do");
  }
  return verdict.has_value();
}

void play_battle(const link::Request& request, const std::string& path) {
  Compilation compilation;
  compilation.limits.steps = 200'000;
  const auto battle = compilation.load_battle(request, path);
  require_told(battle.has_value(), compilation);
  if (battle) {
    const Lowered& lowered = battle->lowered;
    ask::require_sound(lowered.program);
    if (const auto fault = sample::Interpreter(lowered.program, compilation.limits).run().fault) {
      rendered({lowered.legend.explain(*fault, compilation.limits)}, compilation.sources);
    }
  }
}

bool stage_scenario(std::string_view input) {
  static LoadedGame game("tabletop.drill");
  Compilation& compilation = game.get();
  const std::string path = write_scratch("fight.scenario", input).string();
  const auto read = scenario::read_scenario(path, compilation.ruleset().layers, game.request.ruleset_folders,
                                            compilation.sources, compilation.diagnostics);
  const bool is_staged = read && scenario::stage(*read, compilation.checker(), compilation.sources, compilation.limits);
  require_told(is_staged, compilation);
  if (is_staged && is_one_in(16, input)) {
    play_battle(game.request, path);
  }
  return is_staged;
}

}  // namespace

bool fuzz_lists(std::string_view input) {
  return input.find("\nSide") == input.npos ? judge_list(input) : stage_scenario(input);
}

}  // namespace drillbook::fuzz
