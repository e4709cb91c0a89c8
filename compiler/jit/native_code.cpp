#include "compiler/jit/native_code.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Support/ErrorHandling.h>

#include <bit>
#include <exception>
#include <future>
#include <new>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/jit/perf_map.h"

namespace drillbook::jit {
namespace {

/// LLVM does not tidy up as an exception passes through it, so what it was working on then is left alone.
template <class T>
auto own(T* thing, void (*dispose)(T*)) {
  const auto release = [dispose, exceptions = std::uncaught_exceptions()](T* owned) {
    if (std::uncaught_exceptions() == exceptions) {
      dispose(owned);
    }
  };
  return std::unique_ptr<T, decltype(release)>(thing, release);
}

/// LLVM's own words would mean nothing to a user, so they are dropped.
bool succeeded(LLVMErrorRef error) {
  LLVMConsumeError(error);
  return error == nullptr;
}

/// Thrown in place of LLVM's own way out, which would end the process.
struct LlvmGaveUp {};

bool start_llvm() {
  LLVMInstallFatalErrorHandler([](const char* /*reason*/) { throw LlvmGaveUp{}; });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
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
      "-disable-x86-domain-reassignment",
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

struct ObjectFile {
  std::unique_ptr<LLVMOpaqueMemoryBuffer, void (*)(LLVMMemoryBufferRef)> bytes{nullptr, LLVMDisposeMemoryBuffer};
  std::vector<std::string> functions;  // Those that can be looked up.
};

/// Has no bytes on failure.
ObjectFile compile_part(const NativeCode::Fill& fill, Effort effort) {
  ObjectFile object;
  const auto machine = host_machine(effort);
  if (!machine) {
    return object;
  }
  const auto context = own(LLVMContextCreate(), LLVMContextDispose);
  LLVMContextSetDiagnosticHandler(context.get(), [](LLVMDiagnosticInfoRef, void*) {}, nullptr);
  LLVMContextSetDiscardValueNames(context.get(), 1);

  const auto module = own(LLVMModuleCreateWithNameInContext("rules", context.get()), LLVMDisposeModule);
  LLVMSetTarget(module.get(), own(LLVMGetTargetMachineTriple(machine.get()), LLVMDisposeMessage).get());
  LLVMSetModuleDataLayout(module.get(), own(LLVMCreateTargetDataLayout(machine.get()), LLVMDisposeTargetData).get());
  fill(module.get());
  if (LLVMVerifyModule(module.get(), LLVMReturnStatusAction, nullptr) != 0 ||
      !optimise(module.get(), machine.get(), effort)) {
    return object;
  }
  for (LLVMValueRef each = LLVMGetFirstFunction(module.get()); each != nullptr; each = LLVMGetNextFunction(each)) {
    if (LLVMIsDeclaration(each) == 0 && LLVMGetLinkage(each) == LLVMExternalLinkage) {
      std::size_t size = 0;
      const char* name = LLVMGetValueName2(each, &size);
      object.functions.emplace_back(name, size);
    }
  }
  char* reason = nullptr;
  LLVMMemoryBufferRef bytes = nullptr;
  const bool failed =
      LLVMTargetMachineEmitToMemoryBuffer(machine.get(), module.get(), LLVMObjectFile, &reason, &bytes) != 0;
  object.bytes.reset(bytes);
  if (failed) {
    LLVMDisposeMessage(reason);
    object.bytes.reset();
  }
  return object;
}

/// Gives null on failure.
LLVMOrcLLJITRef create_jit() {
  LLVMOrcLLJITRef jit = nullptr;
  if (!succeeded(LLVMOrcCreateLLJIT(&jit, nullptr))) {
    return nullptr;
  }
  LLVMOrcExecutionSessionSetErrorReporter(
      LLVMOrcLLJITGetExecutionSession(jit), [](void*, LLVMErrorRef error) { LLVMConsumeError(error); }, nullptr);
  return jit;
}

/// Gives null on failure.
RunTrials compile_into(LLVMOrcLLJITRef jit, const std::vector<NativeCode::Fill>& parts, Effort effort) {
  // This thread takes the first part, and any other for which no thread is to be had.
  std::vector<std::future<ObjectFile>> objects;
  objects.reserve(parts.size());
  for (const NativeCode::Fill& part : parts) {
    const std::launch policy = objects.empty() ? std::launch::deferred : std::launch::async | std::launch::deferred;
    objects.push_back(std::async(policy, [&part, effort] { return compile_part(part, effort); }));
  }
  std::vector<std::string> functions;
  for (std::future<ObjectFile>& pending : objects) {
    ObjectFile object = pending.get();
    if (!object.bytes ||
        !succeeded(LLVMOrcLLJITAddObjectFile(jit, LLVMOrcLLJITGetMainJITDylib(jit), object.bytes.release()))) {
      return nullptr;
    }
    functions.insert(functions.end(), object.functions.begin(), object.functions.end());
  }
  LLVMOrcExecutorAddress address = 0;
  if (!succeeded(LLVMOrcLLJITLookup(jit, &address, run_trials_name))) {
    return nullptr;
  }
  write_perf_map(jit, functions);
  return std::bit_cast<RunTrials>(address);
}

}  // namespace

void NativeCode::Dispose::operator()(LLVMOrcLLJITRef jit) const {
  if (std::uncaught_exceptions() == 0) {  // As for `own`.
    LLVMConsumeError(LLVMOrcDisposeLLJIT(jit));
  }
}

NativeCode::NativeCode(const std::vector<Fill>& parts, Effort effort) {
  static const bool started = start_llvm();
  if (!started) {
    return;
  }
  try {
    jit_.reset(create_jit());
    run_trials_ = jit_ ? compile_into(jit_.get(), parts, effort) : nullptr;
  } catch (const LlvmGaveUp&) {
    std::ignore = jit_.release();  // As for `own`.
  }
}

}  // namespace drillbook::jit
