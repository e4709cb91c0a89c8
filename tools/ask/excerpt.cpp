#include "tools/ask/excerpt.h"

#include <map>
#include <utility>

#include "runtime/ir/walk.h"

namespace drillbook::ask {
namespace {

class Excerpter {
 public:
  explicit Excerpter(const ir::Program& whole) : whole_(whole), program_{whole.variables, {}, whole.custom_dice} {}

  ir::Program build(ir::FunctionId function, const std::vector<sample::Value>& arguments,
                    const sample::Globals& globals) && {
    for (const auto& [global, value] : globals) {
      emit(ir::Copy{global, operand_for(value)});
    }
    ir::Call call{adopt(function)};
    for (const sample::Value& argument : arguments) {
      call.arguments.push_back(operand_for(argument));
    }
    for (const ir::VariableId result : whole_[function].results) {
      call.results.push_back(program_.add_variable(whole_[result].storage));
    }
    entry_.results = call.results;
    emit(std::move(call));
    program_.entry = add(std::move(entry_));
    return std::move(program_);
  }

 private:
  template <class Op>
  void emit(Op op) {
    entry_.body.emplace_back().op = std::move(op);
  }

  ir::FunctionId add(ir::Function function) {
    program_.functions.push_back(std::move(function));
    return static_cast<ir::FunctionId>(program_.functions.size() - 1);
  }

  ir::FunctionId adopt(ir::FunctionId original) {
    if (!adopted_.contains(original)) {
      ir::Function function = whole_[original];
      adopt(function.body);
      adopted_[original] = add(std::move(function));
    }
    return adopted_[original];
  }

  void adopt(ir::Block& block) {
    std::erase_if(block, [](const ir::Instruction& one) { return std::holds_alternative<ir::Note>(one.op); });
    for (ir::Instruction& instruction : block) {
      if (auto* call = std::get_if<ir::Call>(&instruction.op)) {
        call->function = adopt(call->function);
      }
      ir::for_each_block(instruction, [&](ir::Block& inner) { adopt(inner); });
    }
  }

  ir::Operand operand_for(const sample::Value& value) {
    if (const auto* word = std::get_if<ir::Word>(&value)) {
      return *word;
    }
    if (const auto* items = std::get_if<Words>(&value)) {
      const ir::VariableId list = program_.add_variable(ir::Storage::list, ir::Lifetime::constant);
      program_.variables.back().contents = *items;
      return list;
    }
    return pool_of(std::get<sample::Pool>(value));
  }

  /// The IR has no pool literal, so each face comes from a die that has no other.
  ir::VariableId pool_of(const sample::Pool& pool) {
    const ir::VariableId joined = roll(0, pool.die() == 0 ? 1 : pool.die());
    for (const auto& [face, count] : pool.groups()) {
      program_.custom_dice.push_back({face});
      const ir::VariableId group = roll(count, -static_cast<ir::Die>(program_.custom_dice.size()));
      emit(ir::JoinPools{joined, joined, group});
    }
    return joined;
  }

  ir::VariableId roll(ir::Word amount, ir::Die die) {
    const ir::VariableId pool = program_.add_variable(ir::Storage::pool);
    emit(ir::Draw{.steps = {{ir::Step::Kind::roll, amount, die}}, .output = pool});
    return pool;
  }

  const ir::Program& whole_;
  ir::Program program_;
  ir::Function entry_{"expectation"};
  std::map<ir::FunctionId, ir::FunctionId> adopted_;
};

}  // namespace

ir::Program excerpt(const ir::Program& whole, ir::FunctionId function, const std::vector<sample::Value>& arguments,
                    const sample::Globals& globals) {
  return Excerpter(whole).build(function, arguments, globals);
}

}  // namespace drillbook::ask
