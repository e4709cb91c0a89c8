#include "runtime/ir/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "runtime/geometry/natives.h"
#include "runtime/ir/walk.h"

namespace drillbook::ir {
namespace {

// Each is in the order of its enum or variant.
constexpr std::array operator_names{"+", "-", "*", "div", "mod", "gcd", "min", "max", "==", "!=", "<", "<=", "&", "|"};
constexpr std::array scoring_names{"face", "within", "outside", "listed"};
constexpr std::array step_names{"roll", "chain", "reroll", "drop", "explode", "compound", "highest", "lowest"};
constexpr std::array fraction_names{"make",    "add",   "subtract",  "multiply",   "divide",
                                    "compare", "floor", "numerator", "denominator"};
constexpr std::array instruction_names{"copy", "compute", "select", "native",  "list",  "length", "get",
                                       "set",  "append",  "slice",  "draw",    "join",  "sort",   "choose",
                                       "if",   "scope",   "loop",   "count",   "leave", "call",   "fail",
                                       "note", "dice",    "expect", "fraction"};
static_assert(instruction_names.size() == std::variant_size_v<decltype(Instruction::op)>);

// Indenting stops here, so that the text stays in proportion to the program.
constexpr std::size_t deepest_indent = 60;

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  std::string print() {
    for (std::size_t number = 0; number < program_.variables.size(); ++number) {
      const Variable& variable = program_.variables[number];
      if (variable.lifetime == Lifetime::constant) {
        line(0, fmt::format("C{} = [{}]", number, fmt::join(variable.contents, ", ")));
      }
    }
    for (std::size_t number = 0; number < program_.custom_dice.size(); ++number) {
      line(0, fmt::format("die -{} = [{}]", number + 1, fmt::join(program_.custom_dice[number], ", ")));
    }
    for (std::size_t number = 0; number < program_.functions.size(); ++number) {
      const Function& function = program_.functions[number];
      line(0, fmt::format("{} f{} {}({}) -> ({})", number == index(program_.entry) ? "entry" : "function", number,
                          function.name, names(function.parameters), names(function.results)));
      print(function.body, 1);
    }
    return std::move(text_);
  }

 private:
  void line(std::size_t depth, std::string_view text) {
    text_.append(2 * std::min(depth, deepest_indent), ' ').append(text).push_back('\n');
  }

  std::string name(Operand operand) const {
    if (operand.is_literal()) {
      return std::to_string(operand.literal());
    }
    constexpr std::array<std::string_view, 3> letters{"wlp", "WLP", "CCC"};
    const Variable& variable = program_[operand.variable()];
    return letters[index(variable.lifetime)][index(variable.storage)] + std::to_string(index(operand.variable()));
  }

  template <class Operands>
  std::string names(const Operands& operands) const {
    std::string text;
    for (const Operand operand : operands) {
      text += (text.empty() ? "" : ", ") + name(operand);
    }
    return text;
  }

  std::string describe(const Scoring& scoring) const {
    std::string text = scoring_names[index(scoring.kind)];
    if (scoring.kind == Scoring::Kind::listed) {
      text += fmt::format("[{}]", fmt::join(scoring.faces, ", "));
    }
    return scoring.kind == Scoring::Kind::face ? text : fmt::format("{}({})", text, names(scoring.operands));
  }

  std::string describe(const Step& step) const {
    const char* kind = step_names[index(step.kind)];
    switch (step.kind) {
      case Step::Kind::roll: return fmt::format("{} {} d {}", kind, name(step.amount), name(step.die));
      case Step::Kind::chain: return fmt::format("{} {} d {}", kind, describe(step.scoring), name(step.die));
      case Step::Kind::highest:
      case Step::Kind::lowest: return fmt::format("{} {}", kind, name(step.amount));
      default: return fmt::format("{} {} {}", kind, name(step.amount), describe(step.scoring));
    }
  }

  std::string describe(const Draw& draw) const {
    std::vector<std::string> parts;
    if (draw.input) {
      parts.push_back(name(*draw.input));
    }
    for (const Step& step : draw.steps) {
      parts.push_back(describe(step));
    }
    for (const Total& total : draw.totals) {
      parts.push_back("total " + describe(total.scoring));
    }
    return fmt::format("draw {}", fmt::join(parts, "; "));
  }

  /// All but what the instruction writes.
  std::string describe(const Instruction& instruction) const {
    std::vector<Operand> reads;
    for_each_read(instruction, [&](Operand operand) { reads.push_back(operand); });
    std::string head = instruction_names[instruction.op.index()];
    return std::visit(
        [&]<class Op>(const Op& op) {
          if constexpr (is_one_of<Op, Copy>) {
            return name(op.from);
          } else if constexpr (is_one_of<Op, Compute>) {
            return fmt::format("{} {}{} {}", name(op.left), operator_names[index(op.op)], op.checked ? "!" : "",
                               name(op.right));
          } else if constexpr (is_one_of<Op, Draw>) {
            return describe(op);
          } else if constexpr (is_one_of<Op, ComputeFraction>) {
            head += fmt::format(" {}", fraction_names[index(op.kind)]);
          } else if constexpr (is_one_of<Op, Native>) {
            head += fmt::format(" {}", geometry::natives()[op.number].name);
          } else if constexpr (requires { op.label; }) {
            head += fmt::format(" @{}", index(op.label));
          } else if constexpr (requires { op.function; }) {
            head += fmt::format(" f{} {}", index(op.function), program_[op.function].name);
          }
          return reads.empty() ? head : head + " " + names(reads);
        },
        instruction.op);
  }

  void print(const Block& block, std::size_t depth) {
    for (const Instruction& instruction : block) {
      std::vector<VariableId> writes;
      for_each_write(instruction, [&](VariableId variable) { writes.push_back(variable); });
      line(depth, (writes.empty() ? "" : names(writes) + " = ") + describe(instruction));
      bool is_first = true;
      for_each_block(instruction, [&](const Block& inner) {
        if (!is_first && !inner.empty()) {
          line(depth, "else");
        }
        is_first = false;
        print(inner, depth + 1);
      });
    }
  }

  const Program& program_;
  std::string text_;
};

}  // namespace

std::string print(const Program& program) { return Printer(program).print(); }

}  // namespace drillbook::ir
