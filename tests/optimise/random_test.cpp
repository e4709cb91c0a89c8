// Random IR, which reuses and overwrites its variables far more freely than lowering does.
#include <cstdlib>
#include <random>

#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

class RandomProgram {
 public:
  explicit RandomProgram(std::uint64_t seed) : random_(seed) {
    sample.limits.pool_dice = 12;
    sample.limits.list_items = 30;
    global_word_ = sample.program.add_variable(Storage::word, Lifetime::global);
    global_list_ = sample.list(Lifetime::global);
    for (Word functions = below(3); functions >= 0; --functions) {
      add_function(functions == 0);
    }
  }

  Sample sample;

 private:
  Word below(Word bound) { return static_cast<Word>(random_() % static_cast<std::uint64_t>(bound)); }

  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[random_() % items.size()];
  }

  VariableId word() { return one_of(words_); }
  VariableId list() { return one_of(lists_); }
  VariableId pool() { return one_of(pools_); }
  Operand operand() { return below(3) == 0 ? Operand(below(7) - 2) : word(); }

  void add_function(bool is_entry) {
    words_ = {sample.word(), sample.word(), sample.word(), global_word_};
    lists_ = {sample.list(), sample.list(), global_list_};
    pools_ = {sample.pool(), sample.pool()};
    Block body{copy(words_[1], below(3)),
               die(words_[2], 3),
               {MakeList{lists_[1], {words_[2], 1, 2}}},
               roll_pool(pools_[0], 2, 3),
               copy(pools_[1], pools_[0])};
    if (is_entry) {
      body.insert(body.end(), {die(words_[0], 2), {MakeList{lists_[0], {4, 5}}}, {Append{global_list_, lists_[0]}}});
    }
    add_statements(body, 3);
    const std::vector<VariableId> results{word(), list(), lists_[1]};
    if (is_entry) {
      sample.entry(below(2) == 0 ? results : words_, body);
    } else {
      functions_.push_back(sample.function({words_[0], lists_[0]}, {words_[1], lists_[0], lists_[1]}, body));
    }
  }

  void add_statements(Block& block, int depth) {
    for (Word left = 1 + below(depth + 3); left > 0; --left) {
      switch (below(depth > 0 ? 5 : 3)) {
        case 0: add_arithmetic(block); break;
        case 1: add_list_work(block); break;
        case 2: below(2) == 0 ? add_dice(block) : add_arithmetic(block); break;
        default: add_control(block, depth - 1);
      }
    }
  }

  Block statements(int depth, Block block = {}) {
    add_statements(block, depth);
    return block;
  }

  VariableId condition(Block& block) {
    const VariableId holds = sample.word();
    block.push_back({Compute{holds, static_cast<Operator>(index(Operator::equal) + random_() % 4), word(), operand()}});
    if (below(4) == 0) {
      block.push_back({Compute{holds, below(2) == 0 ? Operator::both : Operator::either, holds, condition(block)}});
    }
    return holds;
  }

  /// A word from 0 up to `bound`, and now and then anything.
  Operand small(Block& block, Operand bound) {
    if (below(12) == 0) {
      return operand();
    }
    const VariableId result = sample.word();
    block.push_back({Compute{result, Operator::maximum, bound, 1}});
    block.push_back({Compute{result, Operator::floor_modulo, operand(), result}});
    return result;
  }

  void add_arithmetic(Block& block) {
    const auto op = static_cast<Operator>(below(12));
    switch (below(6)) {
      case 0: block.push_back({Copy{word(), operand()}}); break;
      case 1: block.push_back({Select{word(), condition(block), operand(), operand()}}); break;
      case 2: block.push_back({Compute{word(), op, word(), below(20) == 0 ? largest_word - 1 : below(3) + 1}}); break;
      default: block.push_back({Compute{word(), op, operand(), divides(op) && below(4) > 0 ? -2 : operand()}});
    }
  }

  void add_list_work(Block& block) {
    const VariableId target = list();
    const VariableId length = sample.word();
    block.push_back({Length{length, target}});
    switch (below(9)) {
      case 0: block.push_back({MakeList{target, {operand(), operand()}}}); break;
      case 1: block.push_back({Copy{list(), target}}); break;
      case 2: block.push_back({Append{target, below(4) == 0 ? list() : operand()}}); break;
      case 3: block.push_back({Slice{list(), target, below(4) / 3, length}}); break;
      case 4: block.push_back({Copy{word(), length}}); break;
      case 5:
      case 6: block.push_back({Set{target, small(block, length), operand()}}); break;
      default: block.push_back({Get{word(), target, small(block, length)}});
    }
  }

  Scoring scoring() {
    switch (below(5)) {
      case 0: return faces();
      case 1: return at_least(operand());
      case 2: return {below(2) == 0 ? Scoring::Kind::within : Scoring::Kind::outside, {operand(), operand()}};
      case 3: return {Scoring::Kind::listed, {below(2), below(2), below(2)}, {1, 2, 3}};
      default: return {Scoring::Kind::listed, {operand(), operand()}, {3, 1}};
    }
  }

  void add_sifting(Block& block) {
    const auto [from, passing, test] = std::tuple(pool(), sample.word(), scoring());
    block.push_back(total(passing, from, test));
    block.push_back(step(pool(), from, {Step::Kind::drop, passing, 0, test}));
  }

  void add_dice(Block& block) {
    const auto kind = static_cast<Step::Kind>(2 + below(6));
    switch (below(9)) {
      case 0:
      case 1: block.push_back({Draw{{}, {{Step::Kind::roll, small(block, 3), 2 + below(2)}}, pool()}}); break;
      case 2: block.push_back({Draw{pool(), {{kind, small(block, 3), 0, scoring()}}, pool()}}); break;
      case 3: block.push_back({JoinPools{pool(), pool(), pool()}}); break;
      case 4: block.push_back({SortPool{list(), pool()}}); break;
      case 5: add_sifting(block); break;
      default: block.push_back({Draw{pool(), {}, {}, {{word(), scoring()}}}});
    }
  }

  void add_control(Block& block, int depth) {
    const Word choice = below(7);
    if (choice == 0 && !functions_.empty()) {
      block.push_back({Call{one_of(functions_), {operand(), list()}, {word(), list(), list()}}});
    } else if (choice == 1 && !open_labels_.empty()) {
      block.push_back({If{condition(block), {{Copy{word(), operand()}}, {Leave{one_of(open_labels_)}}}}});
    } else if (choice <= 3) {
      block.push_back({If{condition(block), statements(depth), below(2) == 0 ? statements(depth) : Block()}});
    } else {
      add_region(block, depth);
    }
  }

  void add_region(Block& block, int depth) {
    const auto label = static_cast<Label>(++labels_);
    const auto [counter, done] = std::tuple(sample.word(), sample.word());
    const Operand trips = below(2) == 0 ? below(4) : small(block, 4);
    open_labels_.push_back(label);
    Block body = statements(depth, {below(4) > 0 ? Instruction{Compute{word(), Operator::add, operand(), counter}}
                                                 : Instruction{Get{word(), list(), counter}}});
    open_labels_.pop_back();
    block.push_back(copy(counter, 0));
    switch (below(3)) {
      case 0: block.push_back({Scope{label, body}}); break;
      case 1: block.push_back({Count{label, counter, below(2), trips, body}}); break;
      default:
        body.insert(body.end(),
                    {increase(counter, 1), compute(done, 2, Operator::less, counter), when(done, {{Leave{label}}})});
        block.push_back({Loop{label, body}});
    }
  }

  std::mt19937_64 random_;
  VariableId global_word_{};
  VariableId global_list_{};
  std::vector<VariableId> words_;
  std::vector<VariableId> lists_;
  std::vector<VariableId> pools_;
  std::vector<FunctionId> functions_;
  std::vector<Label> open_labels_;
  unsigned labels_ = 0;
};

/// Running out of work says nothing about the program.
bool is_settled(const exact::Solution<mpq_class>& solution) {
  const auto* fault = std::get_if<Fault>(&solution);
  return fault == nullptr ||
         (fault->kind != Fault::Kind::too_many_states && fault->kind != Fault::Kind::too_many_steps);
}

TEST_CASE("Random IR keeps its odds") {
  const char* wanted = std::getenv("DRILLBOOK_PROGRAMS");
  const std::uint64_t programs = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 500;
  std::uint64_t compared = 0;
  for (std::uint64_t seed = 1; seed <= programs; ++seed) {
    INFO("seed " << seed);
    Sample sample = RandomProgram(seed).sample;
    if (is_settled(exact::solve<mpq_class>(sample.program, sample.limits, {.work = 3'000'000}))) {
      sample.optimised();
      // With no room to inline into, calls stay.
      sample.limits.instructions = static_cast<std::int64_t>(size_of(sample.program));
      sample.optimised();
      ++compared;
    }
  }
  REQUIRE(compared > programs / 2);
}

}  // namespace
}  // namespace drillbook::testing
