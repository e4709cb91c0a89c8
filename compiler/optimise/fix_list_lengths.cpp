// Each list becomes one of a fixed length, padded with zeros, beside a word that says how much of it is in use. The
// specialiser can follow such a list item by item, and so leave nothing but words.
#include <map>
#include <utility>

#include "compiler/optimise/append.h"
#include "compiler/optimise/passes.h"
#include "compiler/optimise/safety.h"
#include "compiler/optimise/survey.h"

namespace drillbook::optimiser {
namespace {

/// Of the Fail that stands where a list would outgrow its room. No source has this many sites.
constexpr Site site_of_outgrowing{safe_bit - 1};

bool is_changing_list(const Program& program, Operand operand) {
  return operand.is_variable() && program[operand.variable()].storage == Storage::list &&
         program[operand.variable()].lifetime != Lifetime::constant;
}

bool names_changing_list(const Program& program, const Instruction& instruction) {
  bool found = false;
  const auto look_at = [&](VariableId variable) { found = found || is_changing_list(program, variable); };
  for_each_variable_read(instruction, look_at);
  for_each_write(instruction, look_at);
  return found;
}

class LengthFixer {
 public:
  LengthFixer(Program& program, Word room) : program_(program), room_(room), nothing_(program.add_constant({})) {}

  bool run() {
    Function& entry = program_[program_.entry];
    fix(entry.body);
    Block opening;
    for (const auto& [list, length] : lengths_) {
      opening.push_back({MakeList{list, padded({})}, marked({}, true)});
      opening.push_back({Copy{length, 0}});
    }
    entry.body.insert(entry.body.begin(), opening.begin(), opening.end());
    return is_possible_ &&
           std::ranges::none_of(entry.results, [&](VariableId result) { return is_changing_list(program_, result); });
  }

 private:
  struct Padded {
    VariableId items;
    Operand length;
  };

  void fix(Block& block) {
    Block fixed;
    for (Instruction& instruction : block) {
      for_each_block(instruction, [&](Block& inner) { fix(inner); });
      if (names_changing_list(program_, instruction)) {
        block_ = &fixed;
        site_ = instruction.site;
        std::visit([&](const auto& op) { rewrite(op); }, instruction.op);
      } else {
        fixed.push_back(std::move(instruction));
      }
    }
    block_ = nullptr;
    block = std::move(fixed);
  }

  template <class Op>
  void rewrite(const Op& /*op*/) {
    is_possible_ = false;
  }

  void rewrite(const Copy& copy) {
    const Padded from = read(copy.from.variable());
    emit(Copy{copy.to, from.items});
    emit(Copy{length_of(copy.to), from.length});
  }

  void rewrite(const MakeList& make) {
    emit(MakeList{make.to, padded(make.items)});
    emit(Copy{length_of(make.to), static_cast<Word>(make.items.size())});
  }

  void rewrite(const Length& length) { emit(Copy{length.to, length_of(length.list)}); }

  void rewrite(const Get& get) {
    check_position(get.list, get.position);
    emit(get);
  }

  void rewrite(const Set& set) {
    check_position(set.list, set.position);
    emit(set);
  }

  void rewrite(const Append& append) {
    const VariableId length = length_of(append.list);
    const bool is_list = append.items.is_variable() && program_[append.items.variable()].storage == Storage::list;
    const Padded more = is_list ? read(append.items.variable()) : Padded{{}, 1};
    const Operand longer = compute(Operator::add, length, more.length);
    emit(If{compute(Operator::less, room_, longer), {{Fail{}, site_of_outgrowing}}, {}});
    if (is_list) {
      std::vector<Operand> items;
      for (Word place = 0; place < room_; ++place) {
        const Operand added = item(more.items, compute(Operator::subtract, place, length));
        items.push_back(select(compute(Operator::less, place, length), item(append.list, place), added));
      }
      emit(MakeList{append.list, std::move(items)});
    } else {
      emit(Set{append.list, length, append.items});
    }
    emit(Copy{length, longer});
  }

  void rewrite(const Slice& slice) {
    const Padded from = read(slice.list);
    fault_if_less(slice.begin, 0);
    fault_if_less(slice.end, slice.begin);
    fault_if_less(from.length, slice.end);
    const Operand length = compute(Operator::subtract, slice.end, slice.begin);
    std::vector<Operand> items;
    for (Word place = 0; place < room_; ++place) {
      const Operand taken = item(from.items, compute(Operator::add, slice.begin, place));
      items.push_back(select(compute(Operator::less, place, length), taken, 0));
    }
    emit(MakeList{slice.to, std::move(items)});
    emit(Copy{length_of(slice.to), length});
  }

  void check_position(VariableId list, Operand position) {
    fault_if_less(position, 0);
    fault_if_less(compute(Operator::subtract, length_of(list), 1), position);
  }

  /// Reading an empty list gives the fault that the instruction itself would have.
  void fault_if_less(Operand left, Operand right) {
    if ((index(site_) & safe_bit) == 0) {
      const Get faulting{program_.add_variable(Storage::word), nothing_, 0};
      emit(If{compute(Operator::less, left, right), {{faulting, site_}}, {}});
    }
  }

  /// The nearest item, if the position is outside the room.
  Operand item(VariableId list, Operand position) {
    const VariableId result = program_.add_variable(Storage::word);
    emit(Get{result, list, compute(Operator::minimum, compute(Operator::maximum, position, 0), room_ - 1)});
    return result;
  }

  Padded read(VariableId list) {
    if (program_[list].lifetime != Lifetime::constant) {
      return {list, length_of(list)};
    }
    std::vector<Word> contents = program_[list].contents;
    const Word length = std::ssize(contents);
    is_possible_ &= length <= room_;
    contents.resize(static_cast<std::size_t>(room_));
    return {program_.add_constant(std::move(contents)), length};
  }

  std::vector<Operand> padded(std::vector<Operand> items) {
    is_possible_ &= std::ssize(items) <= room_;
    items.resize(static_cast<std::size_t>(room_));
    return items;
  }

  VariableId length_of(VariableId list) {
    const auto [found, is_new] = lengths_.try_emplace(list);
    if (is_new) {
      found->second = program_.add_variable(Storage::word);
    }
    return found->second;
  }

  Operand compute(Operator op, Operand left, Operand right) {
    return append_compute(program_, *block_, op, left, right, marked(site_, false));
  }

  Operand select(Operand condition, Operand if_true, Operand if_false) {
    const VariableId result = program_.add_variable(Storage::word);
    emit(Select{result, condition, if_true, if_false});
    return result;
  }

  template <class Op>
  void emit(Op op) {
    block_->push_back({std::move(op), marked(site_, is_one_of<Op, MakeList, Get, Set>)});
  }

  Program& program_;
  Word room_;
  VariableId nothing_;
  std::map<VariableId, VariableId> lengths_;
  Block* block_ = nullptr;
  Site site_{};
  bool is_possible_ = true;
};

}  // namespace

std::size_t count_list_work(const Program& program) {
  std::size_t count = 0;
  for_each_in_program(
      program, [&](const Instruction& instruction) { count += names_changing_list(program, instruction) ? 1 : 0; });
  return count;
}

bool fix_list_lengths(Program& program, Word room) { return LengthFixer(program, room).run(); }

bool may_outgrow_room(const Program& program) {
  bool found = false;
  for_each_in_program(program, [&](const Instruction& instruction) {
    found = found || (is<Fail>(instruction) && marked(instruction.site, false) == site_of_outgrowing);
  });
  return found;
}

}  // namespace drillbook::optimiser
