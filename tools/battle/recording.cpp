#include "tools/battle/recording.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "compiler/jit/jit.h"
#include "runtime/ir/search.h"
#include "runtime/sample/interpreter.h"

namespace drillbook::battle {
namespace {

/// A game that never ends must not fill the memory, nor make a page that no browser can open.
constexpr std::size_t most_bytes = std::size_t{16} << 20;

bool shows_record_with(const Remark& remark, std::initializer_list<std::string_view> fields) {
  if (remark.kind != Remark::Kind::report || remark.shapes.front().kind != Shape::Kind::record) {
    return false;
  }
  const std::vector<std::string>& names = remark.shapes.front().names;
  return std::all_of(fields.begin(), fields.end(), [&](std::string_view field) {
    return std::find(names.begin(), names.end(), field) != names.end();
  });
}

class Recorder : public sample::Listener {
 public:
  Recorder(const Legend& legend, Recording& recording) : legend_(legend), recording_(recording) {}

  void note(ir::Site site, const Words& words) override {
    recording_.cut_short = bytes_ > most_bytes;
    if (recording_.cut_short) {
      return;
    }
    const Remark& remark = legend_[site];
    if (remark.kind == Remark::Kind::line) {
      bytes_ += sizeof(std::string) + recording_.closing_log.emplace_back(legend_.tell(site, words)).size();
    } else if (shows_record_with(remark, {"width", "depth", "areas"})) {
      recording_.table = {site, words};
    } else if (shows_record_with(remark, {"turn", "player", "phase", "pieces", "objectives"})) {
      bytes_ += sizeof(Phase) + words.size() * sizeof(ir::Word);
      recording_.phases.push_back({{site, words}, std::exchange(recording_.closing_log, {})});
    }
  }

  void dice(const sample::DiceEvent& /*event*/) override {}

 private:
  const Legend& legend_;
  Recording& recording_;
  std::size_t bytes_ = 0;
};

}  // namespace

Recording record_game(const Match& match, const ask::Method& method, std::uint64_t game) {
  const Legend& legend = match.battle.lowered.legend;
  Recording recording{method.seed, game};
  Recorder recorder(legend, recording);
  const bool wants_machine_code = ir::searches(match.program) && method.engine != ask::Engine::interpreter;
  const jit::Compiled compiled = wants_machine_code ? jit::compile(match.program, match.limits) : jit::Compiled{};
  const auto rollouts = compiled.engine ? compiled.engine->make_rollouts() : nullptr;
  const sample::RunResult run =
      sample::Interpreter(match.program, match.limits)
          .run({.seed = method.seed, .trial = game - 1, .listener = &recorder, .rollouts = rollouts.get()});
  if (run.fault) {
    recording.ending = ask::Failure{legend.explain(*run.fault, match.limits), run.fault};
  } else {
    recording.ending = read_game(legend, run.outcome);
  }
  return recording;
}

}  // namespace drillbook::battle
