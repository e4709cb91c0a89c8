// Generated arithmetic between small rolls, which is where the solver moves, remembers and repeats code.
#include <random>
#include <vector>

#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

class WordsWriter : public Builder {
 public:
  explicit WordsWriter(unsigned seed) : random_(seed) {
    Block body;
    for (int i = 0; i < 5; ++i) {
      words_.push_back(program.add_variable(Storage::word, Lifetime::global));
      body.push_back(i < 3 ? draw(words_.back(), {roll(1, 3)}) : copy(words_.back(), i));
    }
    if (below(2) == 0) {
      const Instruction call{Call{function({}, {}, block(2, 0)), {}, {}}};
      body.insert(body.end(), {call, arithmetic(), call});
    } else {
      for (const VariableId variable : words_) {
        program.variables[index(variable)].lifetime = Lifetime::local;
      }
      body.push_back(below(3) == 0 ? count(0, word(), 6, block(1, 0)) : count(0, word(), 2, block(2, 0)));
    }
    entry({words_[0], words_[1 + below(4)]}, body);
  }

 private:
  unsigned below(unsigned end) { return random_() % end; }
  VariableId variable() { return words_[below(5)]; }
  Operand operand() { return below(3) == 0 ? Operand(Word{below(4)}) : Operand(variable()); }

  Instruction arithmetic() {
    const VariableId to = variable();
    switch (below(8)) {
      case 0: return copy(to, operand());
      case 1: return {Select{to, variable(), operand(), to}};
      case 2: return {Compute{to, Operator::less, operand(), operand()}};
      case 3: return {Compute{to, Operator::subtract, operand(), operand()}};
      case 4: return {Compute{to, Operator::add, operand(), operand()}};
      default: return increase(to, operand());
    }
  }

  Block block(int rolls, int depth) {
    Block made;
    for (int i = 0; i < rolls; ++i) {
      made.push_back(draw(words_[3 + below(2)], {roll(1, 2)}, at_least(2)));
      for (unsigned steps = below(4); steps > 0; --steps) {
        made.push_back(below(4) == 0 ? when(variable(), {arithmetic()}) : arithmetic());
      }
      if (depth == 0 && rolls > 1 && below(4) == 0) {
        made.push_back(when(variable(), block(1, 1)));
      }
    }
    // A loop without dice makes the passage long enough to be remembered.
    const unsigned label = ++labels_;
    made.push_back(count(label, word(), 2, {arithmetic()}));
    return made;
  }

  std::mt19937 random_;
  std::vector<VariableId> words_;
  unsigned labels_ = 0;
};

TEST_CASE("The solver agrees with enumeration on generated arithmetic") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    INFO("seed " << seed);
    const WordsWriter writer(seed);
    const bool agree = std::get<Odds>(exact::solve<mpq_class>(writer.program, {})) == writer.enumerated();
    REQUIRE(agree);
  }
}

}  // namespace
}  // namespace drillbook::testing
