#include "compiler/jit/lane_code.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "compiler/jit/lane_stage.h"

namespace drillbook::jit {
namespace {

using namespace std::chrono_literals;

// About what LLVM takes. The clock decides only which code runs, and the counts do not depend on that.
constexpr std::chrono::nanoseconds time_to_set_up = 12ms;
constexpr std::chrono::nanoseconds time_per_op = 300us;
/// The first trials are slow, for they build the tables.
constexpr std::chrono::nanoseconds time_to_judge = 2ms;

/// Code that follows a loop is emitted for each stage that can reach it, so there may be more than in the program.
constexpr std::size_t most_ops_emitted = 8000;
/// Two registers at a time are a quarter as fast again, and take half as long again to compile.
constexpr std::size_t most_ops_interleaved = 300;

/// Gives the number of ops emitted.
std::size_t emit_stages(LaneBuilder& b, Value function, const sample::Prepared& prepared, const LanePlan& plan,
                        std::vector<QueueShape>& shapes) {
  b.set_target(function);
  b.move_to(b.add_block(function));
  Value end = LLVMGetParam(function, 3);
  std::size_t op_count = 0;
  for (std::size_t stage = 0; stage < shapes.size(); ++stage) {
    if (stage != opening_stage && stage < LaneQueue::first_waiting) {
      continue;
    }
    BasicBlock before = b.block();
    BasicBlock other = b.add_block();
    BasicBlock done = b.add_block();
    BasicBlock turn = b.add_block();
    b.branch(b.compare(LLVMIntEQ, LLVMGetParam(function, 1), b.word(stage)), turn, other);
    b.move_to(turn);
    Value first = b.add_phi(LLVMGetParam(function, 2), before);
    op_count += emit_stage(b, prepared, plan, shapes, stage, LLVMGetParam(function, 0), first, end);
    Value next = b.add(first, b.word(b.width));
    Builder::extend_phi(first, next, b.block());
    b.branch(b.compare(LLVMIntULT, next, end), turn, done);
    b.move_to(done);
    b.give(b.word(0));
    b.move_to(other);
  }
  b.give(b.word(0));
  return op_count;
}

bool have_same_columns(const std::vector<QueueShape>& shapes, const std::vector<QueueShape>& others) {
  return std::equal(shapes.begin(), shapes.end(), others.begin(), [](const QueueShape& one, const QueueShape& other) {
    return one.columns.size() == other.columns.size();
  });
}

}  // namespace

LaneCode::LaneCode(const sample::Prepared& prepared, LanePlan plan, const Options& options)
    : prepared_(prepared), plan_(std::move(plan)), options_(options) {
  if (options.lanes_at_once) {
    compile();
  }
}

// Without word of how many trials are to come, as many again as there have been is the safest guess.
void LaneCode::consider(std::uint64_t trials, std::chrono::nanoseconds time) {
  const auto done = static_cast<double>(scalar_trials_ += trials);
  const std::chrono::nanoseconds spent(scalar_nanoseconds_ += time.count());
  const auto expected = static_cast<double>(options_.expected_trials);
  const double to_come = expected >= done ? expected - done : done;
  const auto cost = (time_to_set_up + time_per_op * plan_.op_count) * worker_count.load();
  if (spent >= time_to_judge && spent * to_come >= cost * done) {
    compile();
  }
}

void LaneCode::run(LaneFrame& frame, std::size_t stage, std::uint64_t begin, std::uint64_t end) const {
  native_->run_trials()(std::bit_cast<Frame*>(&frame), stage, begin, end);
}

void LaneCode::compile() {
  if (!is_begun_.exchange(true)) {
    const NativeCode& code = native_.emplace([&](LLVMModuleRef module) { translate(module); }, Effort::full);
    is_ready_ = code.run_trials() != nullptr;
  }
}

// Emitting is quick beside compiling, so it serves as the analysis too: it is repeated until it finds nothing new.
void LaneCode::translate(LLVMModuleRef module) {
  LaneBuilder builder(module, std::min(options_.most_lanes, widest_lanes()),
                      plan_.op_count <= most_ops_interleaved ? 2 : 1);
  std::vector<QueueShape> shapes(LaneQueue::first_waiting + plan_.stops.size());
  for (;;) {
    const std::vector<QueueShape> before = shapes;
    Value function = builder.add_function(run_trials_name, 3);
    const bool is_too_large = emit_stages(builder, function, prepared_, plan_, shapes) > most_ops_emitted;
    if (!is_too_large && shapes == before) {
      break;
    }
    LLVMDeleteFunction(function);
    if (is_too_large) {
      return;
    }
    // Ranges that were worked out while a column was lacking are wider than they need be.
    if (!have_same_columns(shapes, before)) {
      for (QueueShape& shape : shapes) {
        for (QueueShape::Column& column : shape.columns) {
          column = {column.slot};
        }
      }
    }
  }
  for (const QueueShape& shape : shapes) {
    stages_.push_back({shape.columns.size(), shape.most_steps});
  }
  fields_ = fields_of(shapes[LaneQueue::finished]);
}

}  // namespace drillbook::jit
