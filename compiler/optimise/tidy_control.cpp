#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "compiler/optimise/passes.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

// Each early exit that becomes an else arm nests the rest of its block one deeper, so only so much is moved.
constexpr std::size_t longest_rest = 48;

class Tidier {
 public:
  void tidy(Function& function) {
    remove_exits(function.body, 0, 0);
    function.body = flattened(function.body);
  }

 private:
  /// The block lies within `depth` labels. Its end is also the end of those numbered `tail` and up.
  void remove_exits(Block& block, std::size_t depth, std::size_t tail) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (const auto* leave = std::get_if<Leave>(&block[i].op)) {
        const bool is_needed = depths_.at(leave->label) < tail;
        if (is_needed) {
          left_.insert(leave->label);
        }
        block.resize(is_needed ? i + 1 : i);
        return;
      }
      if (is<If>(block[i]) && block.size() - i <= longest_rest) {
        move_rest_into_arm(block, i, tail);
      }
      Instruction& instruction = block[i];
      const auto label = label_of(instruction);
      if (label) {
        depths_[*label] = depth;
      }
      const std::size_t inner_depth = label ? depth + 1 : depth;
      const bool repeats = label && !is<Scope>(instruction);
      const std::size_t inner_tail = repeats ? inner_depth : (i + 1 == block.size() ? tail : depth);
      for_each_block(instruction, [&](Block& inner) { remove_exits(inner, inner_depth, inner_tail); });
    }
  }

  void move_rest_into_arm(Block& block, std::size_t at, std::size_t tail) const {
    const auto skips_rest = [&](const Block& arm) {
      const auto* leave = arm.empty() ? nullptr : std::get_if<Leave>(&arm.back().op);
      return leave != nullptr && depths_.at(leave->label) >= tail;
    };
    If& branch = std::get<If>(block[at].op);
    if (skips_rest(branch.then) || skips_rest(branch.otherwise)) {
      Block& other = skips_rest(branch.then) ? branch.otherwise : branch.then;
      std::move(block.begin() + static_cast<std::ptrdiff_t>(at) + 1, block.end(), std::back_inserter(other));
      block.resize(at + 1);
    }
  }

  Block flattened(Block& block) const {
    Block flat;
    flat.reserve(block.size());
    flatten_into(flat, block);
    return flat;
  }

  void flatten_into(Block& flat, Block& block) const {
    for (Instruction& instruction : block) {
      if (auto* scope = std::get_if<Scope>(&instruction.op); scope != nullptr && !left_.contains(scope->label)) {
        flatten_into(flat, scope->body);
        continue;
      }
      for_each_block(instruction, [&](Block& inner) { inner = flattened(inner); });
      const auto* branch = std::get_if<If>(&instruction.op);
      if (branch == nullptr || !branch->then.empty() || !branch->otherwise.empty()) {
        flat.push_back(std::move(instruction));
      }
    }
  }

  std::unordered_map<Label, std::size_t> depths_;
  std::unordered_set<Label> left_;
};

}  // namespace

void tidy_control(Program& program) {
  for (Function& function : program.functions) {
    Tidier().tidy(function);
  }
}

}  // namespace drillbook::optimiser
