// Random IR that no optimiser has tidied, with the loops, leaves, lists and large words that strain vector lanes.
#include <catch2/catch.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "runtime/ir/arithmetic.h"
#include "runtime/ir/verify.h"
#include "runtime/sample/interpreter.h"
#include "runtime/sample/stream.h"
#include "tests/sample/same_samples.h"

namespace drillbook::testing {
namespace {

class TangleMaker {
 public:
  explicit TangleMaker(std::uint64_t seed) : stream_(sample::Stream::of_trial(seed, 0)) {}

  ir::Program run() {
    for (int i = 0; i < 5; ++i) {
      words_.push_back(program_.add_variable(ir::Storage::word, ir::Lifetime::global));
    }
    list_ = program_.add_variable(ir::Storage::list, ir::Lifetime::global);
    program_.functions.resize(2);
    program_.functions[1].body = {draw(), compute()};
    ir::Block body{draw(), draw(), {ir::MakeList{list_, {operand(), operand()}}}};
    add_to(body, 4 + below(8), 0);
    ir::Function& entry = program_.functions[0];
    for (const ir::VariableId source : {list_, words_[0], words_[1], words_[2]}) {
      if (below(3) != 0) {
        body.push_back({ir::Copy{entry.results.emplace_back(program_.add_variable(program_[source].storage)), source}});
      }
    }
    entry.body = std::move(body);
    return std::move(program_);
  }

 private:
  ir::Word below(std::size_t bound) { return static_cast<ir::Word>(stream_.below(bound)); }

  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[stream_.below(items.size())];
  }

  ir::VariableId word() { return one_of(words_); }
  ir::VariableId temporary() { return program_.add_variable(ir::Storage::word); }

  ir::Operand operand() {
    if (below(60) == 0) {
      return one_of<ir::Word>({40'000, -(1 << 23), 1 << 30, (ir::Word{1} << 31) - 1, ir::Word{1} << 32});
    }
    return below(3) == 0 ? ir::Operand(below(9) - 2) : word();
  }

  ir::Instruction compute() {
    const auto op = static_cast<ir::Operator>(below(static_cast<std::size_t>(ir::Operator::both)));
    return {ir::Compute{word(), op, operand(), ir::divides(op) ? one_of<ir::Word>({2, 3, 7, -5}) : operand()}};
  }

  ir::Instruction draw(ir::Operand dice = 1) {
    const ir::Scoring high{ir::Scoring::Kind::within, {4, ir::largest_word}};
    return {ir::Draw{.steps = {{ir::Step::Kind::roll, dice, 6}},
                     .totals = {{word(), below(2) == 0 ? high : ir::Scoring{}}}}};
  }

  /// A word from 0 to `bound` - 1.
  ir::VariableId reduced(ir::Block& block, ir::Operand bound) {
    const ir::VariableId result = temporary();
    block.push_back({ir::Compute{result, ir::Operator::floor_modulo, word(), bound}});
    return result;
  }

  ir::Block inner(int depth, ir::Block block = {}) {
    add_to(block, 1 + below(4), depth + 1);
    return block;
  }

  void add_to(ir::Block& block, ir::Word count, int depth) {
    for (; count > 0; --count) {
      switch (below(depth < 3 ? 12 : 8)) {
        case 0: block.push_back(draw(reduced(block, 4))); break;
        case 1: block.push_back({ir::Select{word(), reduced(block, 2), operand(), operand()}}); break;
        case 2: block.push_back({ir::Call{ir::FunctionId{1}}}); break;
        case 3: add_list_op(block); break;
        case 4:
          if (!labels_.empty()) {
            block.push_back({ir::If{reduced(block, 2), {{ir::Leave{one_of(labels_)}}}}});
          }
          break;
        case 8:
        case 9:
          block.push_back({ir::If{reduced(block, 3), inner(depth), below(2) == 0 ? inner(depth) : ir::Block{}}});
          break;
        case 10:
        case 11: add_labelled(block, depth); break;
        default: block.push_back(compute());
      }
    }
  }

  void add_list_op(ir::Block& block) {
    const ir::VariableId size = temporary();
    block.push_back({ir::Length{size, list_}});
    const ir::VariableId position = reduced(block, size);
    block.push_back(one_of<ir::Instruction>({{ir::Append{list_, operand()}},
                                             {ir::Get{word(), list_, position}},
                                             {ir::Set{list_, position, operand()}},
                                             {ir::Slice{list_, list_, position, size}}}));
  }

  void add_labelled(ir::Block& block, int depth) {
    const ir::Label label = labels_.emplace_back(ir::Label{label_count_++});
    const ir::VariableId counter = temporary();
    switch (below(3)) {
      case 0: block.push_back({ir::Scope{label, inner(depth)}}); break;
      case 1:
        block.push_back({ir::Count{label, counter, 1, reduced(block, 4), inner(depth, {{ir::Copy{word(), counter}}})}});
        break;
      default: {
        ir::Block body = inner(depth);
        body.push_back({ir::Draw{.steps = {{ir::Step::Kind::roll, 1, 3}}, .totals = {{counter}}}});
        body.push_back({ir::Compute{counter, ir::Operator::less, 1, counter}});
        body.push_back({ir::If{counter, {{ir::Leave{label}}}}});
        block.push_back({ir::Loop{label, inner(depth, std::move(body))}});
      }
    }
    labels_.pop_back();
  }

  sample::Stream stream_;
  ir::Program program_;
  std::vector<ir::VariableId> words_;
  ir::VariableId list_{};
  std::vector<ir::Label> labels_;
  std::uint32_t label_count_ = 0;
};

TEST_CASE("Lanes agree on random IR") {
  const char* setting = std::getenv("DRILLBOOK_FIRST_SEED");
  const std::uint64_t first = setting != nullptr ? std::strtoull(setting, nullptr, 10) : 1;
  constexpr std::uint64_t programs = 20;
  std::uint64_t mostly_in_lanes = 0;
  for (std::uint64_t seed = first; seed < first + programs; ++seed) {
    const ir::Program program = TangleMaker(seed).run();
    CAPTURE(seed);
    REQUIRE_THAT(ir::verify(program).value_or(""), Catch::Equals(""));
    const sample::Job job{.trials = 4000, .seed = seed, .threads = 1};
    const sample::Samples expected = run_trials(*sample::interpreting_engine(program, {}), job);
    for (const unsigned width : tests::lane_widths()) {
      CAPTURE(width);
      const jit::Compiled compiled = jit::compile(program, {}, {.most_lanes = width, .lanes_at_once = true});
      tests::require_same(run_trials(*compiled.engine, job), expected);
      mostly_in_lanes += compiled.engine->trials_in_lanes() > job.trials / 2 ? 1 : 0;
    }
  }
  CHECK(mostly_in_lanes >= programs * tests::lane_widths().size() / 2);
}

}  // namespace
}  // namespace drillbook::testing
