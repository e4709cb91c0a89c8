#include "compiler/jit/native_code.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace drillbook::jit {
namespace {

template <class T>
auto own(T* thing, void (*dispose)(T*)) {
  return std::unique_ptr<T, void (*)(T*)>(thing, dispose);
}

/// LLVM's own words would mean nothing to a user, so they are dropped.
bool succeeded(LLVMErrorRef error) {
  LLVMConsumeError(error);
  return error == nullptr;
}

void give_up(const char* /*reason*/) {
  std::fputs("error: these rules could not be turned into machine code; try --engine interpreter\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

bool start_llvm() {
  LLVMInstallFatalErrorHandler(give_up);
  const std::vector<const char*> arguments{
      "drillbook",
      // The whole program is in the trial loop. Hoisting out of that only spills, and takes quadratic time.
      "-disable-machine-licm",
      "-disable-constant-hoisting",
      // These cost time and gain nothing here.
      "-disable-lsr",
      "-disable-machine-sink",
      "-enable-misched=false",
      // One branch on two conditions, not a branch on each.
      "-jump-is-expensive",
#ifdef __x86_64__
      // This turns conditional moves back into branches, which dice make impossible to predict.
      "-x86-cmov-converter=false",
#endif
  };
  LLVMParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(), nullptr);
  return LLVMInitializeNativeTarget() == 0 && LLVMInitializeNativeAsmPrinter() == 0;
}

auto host_machine(Effort effort) {
  const auto triple = own(LLVMGetDefaultTargetTriple(), LLVMDisposeMessage);
  const auto cpu = own(LLVMGetHostCPUName(), LLVMDisposeMessage);
  const auto features = own(LLVMGetHostCPUFeatures(), LLVMDisposeMessage);
  const LLVMCodeGenOptLevel level = effort == Effort::full ? LLVMCodeGenLevelLess : LLVMCodeGenLevelNone;
  LLVMTargetRef target = nullptr;
  LLVMTargetMachineRef machine = nullptr;
  if (LLVMGetTargetFromTriple(triple.get(), &target, nullptr) == 0) {
    machine = LLVMCreateTargetMachine(target, triple.get(), cpu.get(), features.get(), level, LLVMRelocPIC,
                                      LLVMCodeModelSmall);
  }
  return own(machine, LLVMDisposeTargetMachine);
}

bool optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, Effort effort) {
  if (effort == Effort::least) {
    return true;
  }
  const char* passes =
      effort == Effort::light
          ? "function(mem2reg,early-cse,simplifycfg)"
          : "function(mem2reg,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg)";
  const auto options = own(LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  return succeeded(LLVMRunPasses(module, passes, machine, options.get()));
}

/// Takes over the machine. Gives null on failure.
LLVMOrcLLJITRef create_jit(LLVMTargetMachineRef machine) {
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(builder,
                                                LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(machine));
  LLVMOrcLLJITRef jit = nullptr;
  if (!succeeded(LLVMOrcCreateLLJIT(&jit, builder))) {
    return nullptr;
  }
  LLVMOrcExecutionSessionSetErrorReporter(
      LLVMOrcLLJITGetExecutionSession(jit), [](void*, LLVMErrorRef error) { LLVMConsumeError(error); }, nullptr);
  return jit;
}

}  // namespace

void NativeCode::Dispose::operator()(LLVMOrcLLJITRef jit) const { LLVMConsumeError(LLVMOrcDisposeLLJIT(jit)); }

NativeCode::NativeCode(const std::function<void(LLVMModuleRef)>& fill, Effort effort) {
  static const bool started = start_llvm();
  auto machine = host_machine(effort);
  if (!started || !machine) {
    return;
  }
  const auto shared_context = own(LLVMOrcCreateNewThreadSafeContext(), LLVMOrcDisposeThreadSafeContext);
  LLVMContextRef context = LLVMOrcThreadSafeContextGetContext(shared_context.get());
  LLVMContextSetDiagnosticHandler(context, [](LLVMDiagnosticInfoRef, void*) {}, nullptr);

  auto module = own(LLVMModuleCreateWithNameInContext("rules", context), LLVMDisposeModule);
  LLVMSetTarget(module.get(), own(LLVMGetTargetMachineTriple(machine.get()), LLVMDisposeMessage).get());
  LLVMSetModuleDataLayout(module.get(), own(LLVMCreateTargetDataLayout(machine.get()), LLVMDisposeTargetData).get());
  fill(module.get());
  if (LLVMVerifyModule(module.get(), LLVMReturnStatusAction, nullptr) != 0 ||
      !optimise(module.get(), machine.get(), effort)) {
    return;
  }

  jit_.reset(create_jit(machine.release()));
  LLVMOrcExecutorAddress address = 0;
  if (jit_ &&
      succeeded(
          LLVMOrcLLJITAddLLVMIRModule(jit_.get(), LLVMOrcLLJITGetMainJITDylib(jit_.get()),
                                      LLVMOrcCreateNewThreadSafeModule(module.release(), shared_context.get()))) &&
      succeeded(LLVMOrcLLJITLookup(jit_.get(), &address, run_trials_name))) {
    run_trials_ = std::bit_cast<RunTrials>(address);
  }
}

}  // namespace drillbook::jit
