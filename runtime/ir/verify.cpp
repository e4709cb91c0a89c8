#include "runtime/ir/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "runtime/geometry/natives.h"
#include "runtime/ir/dice.h"
#include "runtime/ir/walk.h"

namespace drillbook::ir {
namespace {

/// Never leaves this file.
struct Defect : std::runtime_error {
  using runtime_error::runtime_error;
};

class Verifier {
 public:
  explicit Verifier(const Program& program)
      : program_(program), owners_(program.variables.size()), callees_(program.functions.size()) {}

  void run() {
    check_declarations();
    for (const Function& function : program_.functions) {
      check_function(function);
    }
    function_ = nullptr;
    check_no_recursion();
  }

 private:
  void check_declarations() const {
    require(index(program_.entry) < program_.functions.size(), "the entry is no function");
    for (const VariableId input : program_[program_.entry].parameters) {
      require(index(input) < program_.variables.size() && program_[input].storage == Storage::word,
              "the entry takes more than words");
    }
    for (const Variable& variable : program_.variables) {
      const bool is_constant = variable.lifetime == Lifetime::constant;
      require(!is_constant || variable.storage == Storage::list, "a constant is not a list");
      require(is_constant || variable.contents.empty(), "a variable that is not constant has contents");
    }
    for (const auto& faces : program_.custom_dice) {
      require(!faces.empty(), "a custom die has no faces");
    }
    // Calls look at these before their function has been checked.
    for (const Function& function : program_.functions) {
      for (const auto* variables : {&function.parameters, &function.results}) {
        for (const VariableId variable : *variables) {
          require_exists(variable);
        }
      }
    }
  }

  void check_function(const Function& function) {
    function_ = &function;
    labels_.clear();
    require(all_differ(function.parameters), "a parameter is repeated");
    for (const VariableId parameter : function.parameters) {
      use(parameter);
      require(program_[parameter].lifetime == Lifetime::local, "a parameter is not local");
    }
    for (const VariableId result : function.results) {
      use(result);
    }
    check_block(function.body);
  }

  void check_block(const Block& block) {
    for (const Instruction& instruction : block) {
      instruction_ = &instruction;
      for_each_read(instruction, [&](Operand operand) { use(operand); });
      for_each_write(instruction, [&](VariableId variable) {
        use(variable);
        require(program_[variable].lifetime != Lifetime::constant, "a constant is written");
        require(!counters_.contains(variable), "a counter is written in its own loop");
      });
      std::visit([this](const auto& op) { check(op); }, instruction.op);
    }
    instruction_ = nullptr;
  }

  void check(const Copy& op) const { expect(storage(op.to), {op.from}); }
  void check(const Compute& op) const { expect(Storage::word, {op.to, op.left, op.right}); }
  void check(const ComputeFraction& op) const { expect(Storage::word, {op.to, op.left, op.right}); }
  void check(const Select& op) const { expect(Storage::word, {op.to, op.condition, op.if_true, op.if_false}); }
  void check(const Native& op) const {
    const auto natives = geometry::natives();
    require(op.number < natives.size() && natives[op.number].operands == op.operands.size(), "no such native function");
    expect(Storage::word, op.operands);
    expect(Storage::word, {op.to});
  }
  void check(const Choose& op) const { expect(Storage::word, {op.to, op.chooser, op.count, op.preferred}); }
  void check(const JoinPools& op) const { expect(Storage::pool, {op.to, op.left, op.right}); }
  void check(const ScriptDice& op) const { expect(Storage::word, op.faces); }
  void check(const Fail& /*op*/) const {}
  void check(const Note& /*op*/) const {}
  void check(const MakeList& op) const { expect_lists_and_words({op.to}, op.items); }
  void check(const Length& op) const { expect_lists_and_words({op.list}, {op.to}); }
  void check(const Get& op) const { expect_lists_and_words({op.list}, {op.to, op.position}); }
  void check(const Set& op) const { expect_lists_and_words({op.list}, {op.position, op.item}); }
  void check(const Slice& op) const { expect_lists_and_words({op.to, op.list}, {op.begin, op.end}); }

  void check(const Append& op) const {
    expect(Storage::list, {op.list});
    require(storage(op.items) != Storage::pool, "a pool is appended");
  }

  void check(const SortPool& op) const {
    expect(Storage::list, {op.to});
    expect(Storage::pool, {op.pool});
  }

  void check(const Draw& draw) const {
    require(draw.input || !draw.steps.empty(), "a draw has neither input nor steps");
    for (const auto& pool : {draw.input, draw.output}) {
      if (pool) {
        expect(Storage::pool, {*pool});
      }
    }
    for_each_draw_operand(draw, [&](Operand operand) { expect(Storage::word, {operand}); });
    for (const Step& step : draw.steps) {
      const bool is_first = !draw.input && &step == &draw.steps.front();
      require((step.kind == Step::Kind::roll) == is_first, "a draw must begin with its input or its one roll");
      if (starts_pool(step.kind)) {
        check_die(step.die);
      }
      check_scoring(step.scoring);
    }
    for (const Total& total : draw.totals) {
      expect(Storage::word, {total.to});
      check_scoring(total.scoring);
    }
  }

  /// A die of no sides can be left behind a check that has been folded to a Fail, so only custom dice are looked at.
  void check_die(Operand die) const {
    const bool is_custom = die.is_literal() && die.literal() < 0;
    require(!is_custom || !custom_faces(program_, die.literal()).empty(), "no such die");
  }

  void check_scoring(const Scoring& scoring) const {
    const bool is_listed = scoring.kind == Scoring::Kind::listed;
    const std::size_t bounds = scoring.kind == Scoring::Kind::face ? 0 : 2;
    require(scoring.operands.size() == (is_listed ? scoring.faces.size() : bounds),
            "a scoring has the wrong number of operands");
    require(all_differ(scoring.faces), "a scoring lists a face twice");
  }

  void check(const If& op) {
    expect(Storage::word, {op.condition});
    check_block(op.then);
    check_block(op.otherwise);
  }

  void check(const Scope& op) { check_labelled(op.label, op.body); }
  void check(const Loop& op) { check_labelled(op.label, op.body); }

  void check(const Count& op) {
    expect(Storage::word, {op.counter, op.first, op.last});
    counters_.insert(op.counter);
    check_labelled(op.label, op.body);
    counters_.erase(op.counter);
  }

  void check_labelled(Label label, const Block& body) {
    require(labels_.emplace(label, true).second, "a label is used twice");
    check_block(body);
    labels_[label] = false;
  }

  void check(const Leave& op) const {
    const auto found = labels_.find(op.label);
    require(found != labels_.end() && found->second, "a Leave is outside its label");
  }

  void check(const Call& call) {
    const Function& callee = check_arguments(call.function, call.arguments);
    require(call.results.size() == callee.results.size(), "a call has the wrong number of results");
    for (std::size_t i = 0; i < call.results.size(); ++i) {
      expect(storage(callee.results[i]), {call.results[i]});
      // Results are copied back one by one.
      const auto later = callee.results.begin() + static_cast<std::ptrdiff_t>(i) + 1;
      require(program_[call.results[i]].lifetime == Lifetime::local ||
                  std::find(later, callee.results.end(), call.results[i]) == callee.results.end(),
              "a call writes a global that it has yet to return");
    }
  }

  void check(const Expectation& op) {
    const Function& callee = check_arguments(op.function, op.arguments);
    require(callee.results.size() == 2, "an expectation needs a numerator and a denominator");
    expect(Storage::word, {op.to, callee.results[0], callee.results[1]});
  }

  const Function& check_arguments(FunctionId function, const std::vector<Operand>& arguments) {
    require(index(function) < program_.functions.size(), "no such function");
    callees_[static_cast<std::size_t>(function_ - program_.functions.data())].push_back(index(function));
    const Function& callee = program_[function];
    require(arguments.size() == callee.parameters.size(), "a call has the wrong number of arguments");
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      expect(storage(callee.parameters[i]), {arguments[i]});
    }
    return callee;
  }

  /// Peels off functions that nothing calls. Whatever remains is in a cycle or is called from one.
  void check_no_recursion() const {
    std::vector<std::size_t> callers(callees_.size());
    for (const auto& callees : callees_) {
      for (const std::size_t callee : callees) {
        ++callers[callee];
      }
    }
    std::vector<std::size_t> peeled;
    for (std::size_t function = 0; function < callers.size(); ++function) {
      if (callers[function] == 0) {
        peeled.push_back(function);
      }
    }
    for (std::size_t i = 0; i < peeled.size(); ++i) {
      for (const std::size_t callee : callees_[peeled[i]]) {
        if (--callers[callee] == 0) {
          peeled.push_back(callee);
        }
      }
    }
    require(peeled.size() == callers.size(), "functions recurse");
  }

  void use(Operand operand) {
    if (operand.is_literal()) {
      return;
    }
    require_exists(operand.variable());
    const Function*& owner = owners_[index(operand.variable())];
    if (program_[operand.variable()].lifetime == Lifetime::local && owner != nullptr && owner != function_) {
      reject(fmt::format("local variable {} belongs to {}", index(operand.variable()), owner->name));
    }
    owner = function_;
  }

  void require_exists(VariableId variable) const {
    require(index(variable) < program_.variables.size(), "no such variable");
  }

  Storage storage(Operand operand) const {
    return operand.is_literal() ? Storage::word : program_[operand.variable()].storage;
  }

  void expect(Storage wanted, const std::vector<Operand>& operands) const {
    for (const Operand operand : operands) {
      if (storage(operand) != wanted) {
        reject(fmt::format("{} is not a {}",
                           operand.is_literal() ? "a literal" : fmt::format("variable {}", index(operand.variable())),
                           wanted == Storage::word ? "word" : (wanted == Storage::list ? "list" : "pool")));
      }
    }
  }

  void expect_lists_and_words(const std::vector<Operand>& lists, const std::vector<Operand>& words) const {
    expect(Storage::list, lists);
    expect(Storage::word, words);
  }

  template <class T>
  static bool all_differ(std::vector<T> items) {
    std::sort(items.begin(), items.end());
    return std::adjacent_find(items.begin(), items.end()) == items.end();
  }

  void require(bool condition, const char* defect) const {
    if (!condition) {
      reject(defect);
    }
  }

  [[noreturn]] void reject(std::string defect) const {
    if (function_ != nullptr) {
      defect += fmt::format(", in function {}", function_->name);
    }
    if (instruction_ != nullptr) {
      defect += fmt::format(" at site {}", index(instruction_->site));
    }
    throw Defect(defect);
  }

  const Program& program_;
  const Function* function_ = nullptr;
  const Instruction* instruction_ = nullptr;
  std::vector<const Function*> owners_;            // By variable.
  std::vector<std::vector<std::size_t>> callees_;  // By function.
  std::unordered_map<Label, bool> labels_;         // Those of this function so far, and whether each is still open.
  std::unordered_set<VariableId> counters_;
};

}  // namespace

std::optional<std::string> verify(const Program& program) {
  try {
    Verifier(program).run();
  } catch (const Defect& defect) {
    return defect.what();
  }
  return std::nullopt;
}

}  // namespace drillbook::ir
