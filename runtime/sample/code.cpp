#include "runtime/sample/code.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/ir/search.h"
#include "runtime/ir/walk.h"
#include "runtime/sample/steps.h"

namespace drillbook::sample {
namespace {

static_assert(static_cast<int>(Opcode::either) == static_cast<int>(ir::Operator::either));

/// The opcode of each instruction that always becomes the same single op.
constexpr Opcode opcode_of(const ir::Select&) { return Opcode::select; }
constexpr Opcode opcode_of(const ir::Native&) { return Opcode::native; }
constexpr Opcode opcode_of(const ir::MakeList&) { return Opcode::make_list; }
constexpr Opcode opcode_of(const ir::Length&) { return Opcode::length; }
constexpr Opcode opcode_of(const ir::Get&) { return Opcode::get; }
constexpr Opcode opcode_of(const ir::Set&) { return Opcode::set; }
constexpr Opcode opcode_of(const ir::Slice&) { return Opcode::slice; }
constexpr Opcode opcode_of(const ir::JoinPools&) { return Opcode::join_pools; }
constexpr Opcode opcode_of(const ir::SortPool&) { return Opcode::sort_pool; }
constexpr Opcode opcode_of(const ir::Fail&) { return Opcode::fail; }
constexpr Opcode opcode_of(const ir::Note&) { return Opcode::note; }
constexpr Opcode opcode_of(const ir::ScriptDice&) { return Opcode::script_dice; }
constexpr Opcode opcode_of(const ir::Expectation&) { return Opcode::expectation; }
constexpr Opcode opcode_of(const ir::ComputeFraction&) { return Opcode::compute_fraction; }
constexpr Opcode opcode_of(const ir::Compute& compute) { return static_cast<Opcode>(compute.op); }

class Flattener {
 public:
  explicit Flattener(const ir::Program& program) : program_(program) {
    code_.program = &program;
    code_.searches = ir::searches(program);
    for (const ir::Variable& variable : program.variables) {
      const Slot slot = add_slot();
      if (variable.lifetime == ir::Lifetime::global) {
        code_.globals.push_back(slot);
      }
      if (variable.storage != ir::Storage::word && variable.lifetime != ir::Lifetime::constant) {
        code_.collections.push_back(slot);
      }
    }
    for (std::size_t i = 0; i < program.functions.size(); ++i) {
      code_.routines.push_back({.return_address = add_slot()});
    }
  }

  Code run() {
    const Address start = emit(Opcode::call, {}, {routine(program_.entry).return_address});
    std::vector<Slot> outcome;
    for (const ir::VariableId result : program_[program_.entry].results) {
      outcome.push_back(slot_of(result));
    }
    emit(Opcode::finish, std::move(outcome));

    std::vector<std::size_t> work_by_function;
    work_by_function.reserve(program_.functions.size());
    for (std::size_t i = 0; i < program_.functions.size(); ++i) {
      work_by_function.push_back(add_function(program_.functions[i], code_.routines[i]));
    }

    code_.ops[start].target = routine(program_.entry).begin;
    for (const auto& [call, function] : calls_) {
      set_charge(call - 1, work_by_function[ir::index(function)]);
      code_.ops[call].target = routine(function).begin;
    }
    return std::move(code_);
  }

 private:
  std::size_t add_function(const ir::Function& function, Routine& routine) {
    work_ = 0;
    routine.begin = here();
    add_block(function.body);
    source_ = nullptr;
    emit(Opcode::go_back, {routine.return_address});
    routine.end = here();
    return work_;
  }

  void add_block(const ir::Block& block) {
    const ir::Instruction* outer = source_;
    for (const ir::Instruction& instruction : block) {
      source_ = &instruction;
      std::visit([this](const auto& op) { add(op); }, instruction.op);
    }
    source_ = outer;
  }

  template <class Kind>
  void add(const Kind& op) {
    emit_source(opcode_of(op));
  }

  void add(const ir::Copy& copy) { emit_copy(slot_of(copy.to), slot(copy.from)); }

  void add(const ir::Choose& choose) {
    if (ir::is_searched(choose)) {
      emit_source(Opcode::choose);
    } else {
      emit_copy(slot_of(choose.to), slot(choose.preferred));
    }
  }

  void add(const ir::Append& append) {
    emit_source(code_.storage(slot(append.items)) == ir::Storage::word ? Opcode::append : Opcode::append_list);
  }

  void add(const ir::Draw& /*draw*/) {
    const Address address = emit_source(Opcode::draw);
    code_.ops[address].target = static_cast<Address>(code_.draws.size());
    code_.draws.push_back(address);
  }

  void add(const ir::If& branch) {
    Address skip = emit(Opcode::jump_unless, {slot(branch.condition)});
    const std::size_t before = work_;
    add_block(branch.then);
    if (!branch.otherwise.empty()) {
      land(std::exchange(skip, emit(Opcode::jump)));
      const std::size_t by_then = std::exchange(work_, before);
      add_block(branch.otherwise);
      work_ = std::max(work_, by_then);
    }
    land(skip);
  }

  void add(const ir::Scope& scope) {
    add_block(scope.body);
    land_leaves(scope.label);
  }

  void add(const ir::Loop& loop) { add_loop(loop.label, loop.body, Opcode::jump, {}, {}); }

  void add(const ir::Count& count) {
    const Slot counter = slot_of(count.counter);
    const Slot last = add_slot();
    const Slot any = add_slot();
    // Both bounds are read before the counter is written.
    emit_copy(last, slot(count.last));
    emit_copy(counter, slot(count.first));
    emit(Opcode::less_equal, {counter, last}, {any});
    leaves_[count.label].push_back(emit(Opcode::jump_unless, {any}));
    add_loop(count.label, count.body, Opcode::count_on, {counter, last}, {counter});
  }

  void add(const ir::Leave& leave) { leaves_[leave.label].push_back(emit(Opcode::jump)); }

  void add(const ir::Call& call) {
    const ir::Function& function = program_[call.function];
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      emit_copy(slot_of(function.parameters[i]), slot(call.arguments[i]));
    }
    emit(Opcode::spend);
    calls_.emplace_back(emit(Opcode::call, {}, {routine(call.function).return_address}), call.function);
    for (std::size_t i = 0; i < call.results.size(); ++i) {
      emit_copy(slot_of(call.results[i]), slot_of(function.results[i]));
    }
  }

  void add_loop(ir::Label label, const ir::Block& body, Opcode repeat, std::vector<Slot> reads,
                std::vector<Slot> writes) {
    const std::size_t outer_work = std::exchange(work_, 0);
    const Address head = emit(Opcode::spend);
    add_block(body);
    const Address tail = emit(repeat, std::move(reads), std::move(writes));
    code_.ops[tail].target = head;
    set_charge(head, std::exchange(work_, outer_work));
    land_leaves(label);
  }

  void set_charge(Address spend, std::size_t work) {
    code_.ops[spend].a = slot(steps_for_body(work));
    code_.details[spend].reads = {code_.ops[spend].a};
  }

  void land(Address jump) { code_.ops[jump].target = here(); }

  void land_leaves(ir::Label label) {
    for (const Address jump : leaves_[label]) {
      land(jump);
    }
    leaves_.erase(label);
  }

  void emit_copy(Slot to, Slot from) {
    switch (code_.storage(to)) {
      case ir::Storage::word: emit(Opcode::copy, {from}, {to}); break;
      case ir::Storage::list: emit(Opcode::copy_list, {from}, {to}); break;
      case ir::Storage::pool: emit(Opcode::copy_pool, {from}, {to}); break;
    }
  }

  /// An op that reads and writes just what its instruction does.
  Address emit_source(Opcode code) {
    std::vector<Slot> reads;
    std::vector<Slot> writes;
    ir::for_each_read(*source_, [&](ir::Operand operand) { reads.push_back(slot(operand)); });
    ir::for_each_write(*source_, [&](ir::VariableId variable) { writes.push_back(slot_of(variable)); });
    return emit(code, std::move(reads), std::move(writes));
  }

  Address emit(Opcode code, std::vector<Slot> reads = {}, std::vector<Slot> writes = {}) {
    const auto nth = [](const std::vector<Slot>& slots, std::size_t n) { return n < slots.size() ? slots[n] : 0; };
    work_ += work_of(code, reads.size());
    code_.ops.push_back({code, nth(writes, 0), nth(reads, 0), nth(reads, 1), nth(reads, 2)});
    code_.details.push_back({source_, std::move(reads), std::move(writes)});
    return here() - 1;
  }

  Slot slot(ir::Operand operand) {
    if (operand.is_variable()) {
      return slot_of(operand.variable());
    }
    const auto [entry, is_new] = literals_.try_emplace(operand.literal());
    if (is_new) {
      entry->second = add_slot();
      code_.initial_words.back() = operand.literal();
      code_.is_literal.back() = true;
    }
    return entry->second;
  }

  Slot add_slot() {
    code_.initial_words.push_back(0);
    code_.is_literal.push_back(false);
    return static_cast<Slot>(code_.initial_words.size() - 1);
  }

  Address here() const { return static_cast<Address>(code_.ops.size()); }
  const Routine& routine(ir::FunctionId function) const { return code_.routines[ir::index(function)]; }

  const ir::Program& program_;
  Code code_;
  const ir::Instruction* source_ = nullptr;
  std::size_t work_ = 0;  // Of the longest way so far through the innermost loop or function.
  std::unordered_map<ir::Word, Slot> literals_;
  std::unordered_map<ir::Label, std::vector<Address>> leaves_;
  std::vector<std::pair<Address, ir::FunctionId>> calls_;
};

}  // namespace

Code flatten(const ir::Program& program) { return Flattener(program).run(); }

}  // namespace drillbook::sample
