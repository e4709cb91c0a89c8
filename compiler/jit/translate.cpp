#include "compiler/jit/translate.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "compiler/jit/chance.h"
#include "compiler/jit/frame.h"
#include "compiler/jit/list_ops.h"
#include "compiler/jit/operators.h"
#include "compiler/jit/share_out.h"

namespace drillbook::jit {
namespace {

using sample::Address;
using sample::Op;
using sample::Opcode;
using sample::Slot;

/// Tells LLVM that a call only reads what its argument points to, so that all else is as it was afterwards.
void mark_as_pure(Value call) {
  constexpr std::uint64_t reads_arguments = 1;  // As LLVM encodes its MemoryEffects.
  const auto mark = [&](std::string_view name, std::uint64_t value) {
    const unsigned kind = LLVMGetEnumAttributeKindForName(name.data(), name.size());
    LLVMAddCallSiteAttribute(call, static_cast<LLVMAttributeIndex>(LLVMAttributeFunctionIndex),
                             LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(call)), kind, value));
  };
  mark("memory", reads_arguments);
  mark("nounwind", 0);
  mark("willreturn", 0);
}

/// What the functions of one module share.
struct Module {
  const sample::Prepared& prepared;
  const Survey& survey;
  const Limits& limits;
  Builder builder;
  std::vector<Value> functions;
  ConstantArrays constant_lists;
};

class Translator {
 public:
  Translator(Module& module, std::size_t function)
      : module_(module),
        code_(module.prepared.code),
        routine_(code_.routines[function]),
        resume_points_(module.survey.resume_points[function]),
        b_(module.builder),
        state_(b_, code_, module.survey, routine_, module.functions[function]),
        lists_(state_, module.limits, module.constant_lists) {}

  /// Takes the steps that are left and gives those that are left after it, or -1 after a fault.
  void emit_function() {
    b_.set(state_.steps_left, LLVMGetParam(state_.function, 1));
    emit_body(-1, [&] { b_.give(b_.get(state_.steps_left)); });
  }

  /// The entry of a program that searches: see RunTrials.
  void emit_rollout() {
    state_.restore_steps();
    emit_body(0, [&] {
      state_.call_out(offsetof(Frame, record), b_.word(0), code_.details[sample::finish_address]);
      state_.save_steps();
      b_.give(b_.word(1));
    });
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
  template <class Ending>
  void emit_body(ir::Word sign_of_fault, Ending end) {
    state_.restore_stream();
    state_.begin_body();
    BasicBlock resuming = resume_points_.empty() ? nullptr : emit_resume_test();
    emit_ops();
    state_.save_stream();
    end();
    b_.move_to(state_.fault);
    b_.give(b_.word(sign_of_fault));
    if (resuming != nullptr) {
      b_.move_to(resuming);
      emit_resumption();
    }
    state_.end_body();
  }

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
        case ir::Storage::list: lists_.set_size(global, b_.word(0)); break;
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
      if (is_doomed(address)) {
        b_.jump(state_.fault);
        address = last_of_doomed_run(address);
      } else {
        emit(address, code_.ops[address]);
      }
    }
  }

  /// Such ops only prepare the message of a fault, which is left to the interpreter.
  bool is_doomed(Address address) const { return module_.survey.is_doomed[address]; }

  Address last_of_doomed_run(Address address) const {
    while (is_doomed(address + 1) && !module_.survey.is_target[address + 1]) {
      ++address;
    }
    return address;
  }

  void emit(Address address, const Op& op) {
    switch (op.code) {
      case Opcode::copy: state_.write(op.to, state_.read(op.a)); break;
      case Opcode::select: state_.write(op.to, b_.select(is_true(op.a), state_.read(op.b), state_.read(op.c))); break;
      case Opcode::native: emit_native(address, op); break;
      case Opcode::jump: b_.jump(block_at(op.target)); break;
      case Opcode::jump_unless: emit_jump_unless(address, op); break;
      case Opcode::count_on: emit_count_on(op); break;
      case Opcode::spend: state_.spend(state_.read(op.a)); break;
      case Opcode::call: emit_call(code_.source<ir::Call>(address).function); break;
      case Opcode::choose: b_.jump(state_.fault); break;  // An imagined game reaches none.
      case Opcode::draw: emit_draw(state_, address, module_.prepared.draws.plans[op.target]); break;
      case Opcode::go_back:
      case Opcode::note: break;
      default:
        if (op.code <= Opcode::either) {
          emit_compute(address, op);
        } else if (!lists_.emit(address)) {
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
    Value result = b_.call(b_.function_at(std::bit_cast<std::uintptr_t>(native.function)), {operands});
    mark_as_pure(result);
    state_.write(op.to, result);
  }

  void emit_jump_unless(Address address, const Op& op) {
    if (is_doomed(op.target)) {
      state_.fault_if(b_.is_zero(state_.read(op.a)));
    } else if (is_doomed(address + 1)) {
      state_.fault_if(is_true(op.a));
      b_.jump(block_at(op.target));
    } else {
      BasicBlock next = b_.add_block();
      b_.branch(is_true(op.a), next, block_at(op.target));
      b_.move_to(next);
    }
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

  void emit_call(ir::FunctionId function) {
    Value left = b_.call(module_.functions[ir::index(function)], {state_.frame, b_.get(state_.steps_left)});
    state_.fault_if(b_.compare(LLVMIntSLT, left, b_.word(0)));
    b_.set(state_.steps_left, left);
  }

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
  ListOps lists_;
  std::unordered_map<Address, BasicBlock> blocks_;
};

void declare_functions(Module& module) {
  const std::vector<ir::Function>& sources = module.prepared.code.program->functions;
  module.functions.resize(sources.size());
  module.functions[module.survey.functions.front()] = module.builder.add_function(run_trials_name, 3);
  for (const std::size_t function : std::span(module.survey.functions).subspan(1)) {
    const std::string name = "rules: " + sources[function].name + " #" + std::to_string(function);
    module.functions[function] = module.builder.add_function(name.c_str(), 1);
  }
}

}  // namespace

std::vector<NativeCode::Fill> translate(const sample::Prepared& prepared, const Survey& survey, const Limits& limits) {
  std::vector<NativeCode::Fill> parts;
  for (std::vector<std::size_t>& functions : share_out(prepared.code, survey)) {
    parts.emplace_back([&, functions = std::move(functions)](LLVMModuleRef target) {
      Module module{prepared, survey, limits, Builder(target), {}, {}};
      declare_functions(module);
      for (const std::size_t function : functions) {
        Translator translator(module, function);
        if (function != survey.functions.front()) {
          translator.emit_function();
        } else if (prepared.code.searches) {
          translator.emit_rollout();
        } else {
          translator.emit_trial_loop();
        }
      }
    });
  }
  return parts;
}

}  // namespace drillbook::jit
