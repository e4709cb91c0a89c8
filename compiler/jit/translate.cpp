#include "compiler/jit/translate.h"

#include <bit>
#include <unordered_map>

#include "compiler/jit/chance.h"
#include "compiler/jit/frame.h"
#include "compiler/jit/operators.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Op;
using sample::Opcode;
using sample::Slot;
using ListLayout = sample::List::Layout;

/// What the functions of one module share.
struct Module {
  const sample::Prepared& prepared;
  const Survey& survey;
  const Limits& limits;
  Builder builder;
  std::vector<Value> functions;
  std::unordered_map<Slot, Value> constant_lists;
};

class Translator {
 public:
  Translator(Module& module, std::size_t function)
      : module_(module),
        code_(module.prepared.code),
        routine_(code_.routines[function]),
        resume_points_(module.survey.resume_points[function]),
        b_(module.builder),
        state_(b_, code_, module.survey, module.functions[function]) {}

  /// Gives 1, or 0 after a fault.
  void emit_function(bool is_entry = false) {
    state_.restore_progress();
    state_.begin_body();
    BasicBlock resuming = resume_points_.empty() ? nullptr : emit_resume_test();
    emit_ops();
    if (is_entry) {
      state_.call_out(offsetof(Frame, record), b_.word(0), code_.details[sample::finish_address]);
    }
    state_.save_progress();
    b_.give(b_.word(1));
    b_.move_to(state_.fault);
    b_.give(b_.word(0));
    if (resuming != nullptr) {
      b_.move_to(resuming);
      emit_resumption();
    }
    state_.end_body();
  }

  void emit_trial_loop() {
    Value mixed_seed = LLVMGetParam(state_.function, 1);
    Value end = LLVMGetParam(state_.function, 3);
    Value trial = b_.add_local();
    b_.set(trial, LLVMGetParam(state_.function, 2));

    BasicBlock next_trial = state_.begin_body();
    BasicBlock leave = state_.fault;
    b_.escape_if(b_.compare(LLVMIntEQ, b_.get(trial), end), leave);
    empty_globals();
    emit_stream_start(state_, mixed_seed, b_.get(trial));
    b_.set(state_.steps_left, b_.word(module_.limits.steps));
    emit_ops();
    emit_tally(state_);
    b_.set(trial, b_.add(b_.get(trial), b_.word(1)));
    b_.jump(next_trial);

    b_.move_to(leave);
    b_.give(b_.get(trial));
    state_.end_body();
  }

 private:
  /// Gives the block to which the function escapes if it is being taken up part-way.
  BasicBlock emit_resume_test() {
    BasicBlock resuming = b_.add_block(state_.function);
    Value point = b_.load(Region::frame, state_.frame_pointer(offsetof(Frame, resume_path)));
    b_.escape_if(b_.compare(LLVMIntNE, point, b_.word(0)), resuming);
    return resuming;
  }

  void emit_resumption() {
    Value path = state_.frame_pointer(offsetof(Frame, resume_path));
    Value point = b_.load(Region::frame, path);
    b_.store(Region::frame, state_.frame_field(offsetof(Frame, resume_path)), b_.at(path, 1));
    state_.load_locals();
    for (const Address address : resume_points_) {
      b_.escape_if(b_.compare(LLVMIntEQ, point, b_.word(address)), block_at(address));
    }
    b_.jump(state_.fault);
  }

  void empty_globals() {
    bool has_pool = false;
    for (const Slot global : code_.globals) {
      switch (code_.storage(global)) {
        case ir::Storage::word: state_.write(global, b_.word(0)); break;
        case ir::Storage::list: set_size(global, b_.word(0)); break;
        case ir::Storage::pool: has_pool = true; break;
      }
    }
    if (has_pool) {
      state_.call_out(offsetof(Frame, restart), b_.word(0), {});
    }
  }

  /// Leaves the builder at the routine's `go_back`.
  void emit_ops() {
    for (Address address = routine_.begin; address < routine_.end; ++address) {
      if (module_.survey.is_target[address]) {
        BasicBlock block = block_at(address);
        LLVMMoveBasicBlockAfter(block, b_.block());
        if (b_.block_is_open()) {
          b_.jump(block);
        }
        b_.move_to(block);
      } else if (!b_.block_is_open()) {
        b_.move_to(b_.add_block());
      }
      emit(address, code_.ops[address]);
    }
  }

  void emit(Address address, const Op& op) {
    switch (op.code) {
      case Opcode::copy: state_.write(op.to, state_.read(op.a)); break;
      case Opcode::select: state_.write(op.to, b_.select(is_true(op.a), state_.read(op.b), state_.read(op.c))); break;
      case Opcode::native: emit_native(address, op); break;
      case Opcode::length: state_.write(op.to, size(op.a)); break;
      case Opcode::get: state_.write(op.to, b_.load(Region::list_items, item(op.a, op.b))); break;
      case Opcode::set: b_.store(Region::list_items, item(op.a, op.b), state_.read(op.c)); break;
      case Opcode::append: emit_growth(address, op.a, size(op.a), {op.b}); break;
      case Opcode::make_list: emit_growth(address, op.to, b_.word(0), code_.details[address].reads); break;
      case Opcode::jump: b_.jump(block_at(op.target)); break;
      case Opcode::jump_unless: emit_jump_unless(is_true(op.a), op.target); break;
      case Opcode::count_on: emit_count_on(op); break;
      case Opcode::spend: emit_spend(op); break;
      case Opcode::call: emit_call(code_.source<ir::Call>(address).function); break;
      case Opcode::choose:  // An imagined game reaches none.
      case Opcode::fail: b_.jump(state_.fault); break;
      case Opcode::draw: emit_draw(state_, address, module_.prepared.draws.plans[op.target]); break;
      case Opcode::go_back:
      case Opcode::note: break;
      default:
        if (op.code <= Opcode::either) {
          emit_compute(address, op);
        } else {
          state_.perform(address);
        }
    }
  }

  void emit_compute(Address address, const Op& op) {
    const auto* compute = std::get_if<ir::Compute>(&code_.details[address].source->op);
    BasicBlock fault = compute != nullptr && compute->checked ? state_.fault : nullptr;
    state_.write(op.to,
                 emit_operator(b_, static_cast<ir::Operator>(op.code), state_.read(op.a), state_.read(op.b), fault));
  }

  void emit_native(Address address, const Op& op) {
    Value operands = b_.at(state_.frame, offsetof(Frame, native_operands) / sizeof(ir::Word));
    std::size_t place = 0;
    for (const Slot slot : code_.details[address].reads) {
      b_.store(Region::frame, b_.at(operands, place++), state_.read(slot));
    }
    const geometry::Native& native = geometry::natives()[code_.source<ir::Native>(address).number];
    state_.write(op.to, b_.call(b_.function_at(std::bit_cast<std::uintptr_t>(native.function)), {operands}));
  }

  void emit_jump_unless(Value condition, Address target) {
    BasicBlock next = b_.add_block();
    b_.branch(condition, next, block_at(target));
    b_.move_to(next);
  }

  void emit_count_on(const Op& op) {
    BasicBlock after = b_.add_block();
    BasicBlock again = b_.add_block();
    Value counter = state_.read(op.a);
    b_.branch(b_.compare(LLVMIntSLT, counter, state_.read(op.b)), again, after);
    b_.move_to(again);
    state_.write(op.a, b_.add(counter, b_.word(1)));
    b_.jump(block_at(op.target));
    b_.move_to(after);
  }

  void emit_spend(const Op& op) {
    Value left = b_.binary(LLVMSub, b_.get(state_.steps_left), state_.read(op.a));
    b_.set(state_.steps_left, left);
    state_.fault_if(b_.compare(LLVMIntSLT, left, b_.word(0)));
  }

  void emit_call(ir::FunctionId function) {
    state_.save_progress();
    state_.fault_if(b_.is_zero(b_.call(module_.functions[ir::index(function)], {state_.frame})));
    state_.restore_progress();
  }

  /// Ends a list with these words, after the first `kept` of its items. The machine steps in if it needs more room.
  void emit_growth(Address address, Slot list, Value kept, const std::vector<Slot>& words) {
    state_.quick_or_slow(
        [&](BasicBlock no_room) {
          Value new_size = b_.add(kept, b_.word(words.size()));
          Value capacity = b_.load(Region::list_headers, state_.list_field(list, offsetof(ListLayout, capacity)));
          Value room = b_.intrinsic("llvm.umin", capacity, b_.word(module_.limits.list_items));
          b_.escape_if(b_.compare(LLVMIntUGT, new_size, room), no_room);
          Value end = b_.at(items(list), kept);
          for (std::size_t i = 0; i < words.size(); ++i) {
            b_.store(Region::list_items, b_.at(end, i), state_.read(words[i]));
          }
          set_size(list, new_size);
        },
        [&] { state_.perform(address); });
  }

  /// The address of an item, once its position has been checked.
  Value item(Slot list, Slot position) {
    Value number = state_.read(position);
    state_.fault_if(b_.compare(LLVMIntUGE, number, size(list)));
    return b_.at(items(list), number);
  }

  Value items(Slot list) {
    if (!is_constant(list)) {
      return b_.load_pointer(Region::list_headers, state_.list_field(list, offsetof(ListLayout, items)));
    }
    Value& array = module_.constant_lists[list];
    if (array == nullptr) {
      array = b_.add_constant_array(code_.program->variables[list].contents);
    }
    return array;
  }

  Value size(Slot list) {
    return is_constant(list) ? b_.word(code_.program->variables[list].contents.size())
                             : b_.load(Region::list_headers, state_.list_field(list, offsetof(ListLayout, size)));
  }

  void set_size(Slot list, Value size) {
    b_.store(Region::list_headers, state_.list_field(list, offsetof(ListLayout, size)), size);
  }

  bool is_constant(Slot list) const { return code_.program->variables[list].lifetime == ir::Lifetime::constant; }
  Value is_true(Slot condition) { return b_.compare(LLVMIntNE, state_.read(condition), b_.word(0)); }

  BasicBlock block_at(Address address) {
    BasicBlock& block = blocks_[address];
    if (block == nullptr) {
      block = b_.add_block(state_.function);
    }
    return block;
  }

  Module& module_;
  const sample::Code& code_;
  const sample::Routine& routine_;
  const std::vector<Address>& resume_points_;
  Builder& b_;
  FunctionState state_;
  std::unordered_map<Address, BasicBlock> blocks_;
};

}  // namespace

void translate(const sample::Prepared& prepared, const Survey& survey, const Limits& limits, LLVMModuleRef target) {
  Module module{prepared, survey, limits, Builder(target), std::vector<Value>(prepared.code.routines.size()), {}};
  const std::size_t entry = survey.functions.front();
  const auto others = std::span(survey.functions).subspan(1);

  module.functions[entry] = module.builder.add_function(run_trials_name, 3);
  for (const std::size_t function : others) {
    module.functions[function] = module.builder.add_function("function", 0);
    LLVMSetLinkage(module.functions[function], LLVMInternalLinkage);
  }
  if (prepared.code.searches) {
    Translator(module, entry).emit_function(true);
  } else {
    Translator(module, entry).emit_trial_loop();
  }
  for (const std::size_t function : others) {
    Translator(module, function).emit_function();
  }
}

}  // namespace drillbook::jit
