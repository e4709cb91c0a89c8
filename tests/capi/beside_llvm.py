"""A host with a JIT of its own. Usage: beside_llvm.py LIBDRILLBOOK LIBLLVM drillbook|llvm, to say which loads first."""
import ctypes
import sys
from ctypes import byref, c_size_t, c_uint64, c_void_p
from typing import Any

TRIALS, ENGINE, JIT = 3, 6, 1


def pointer_from(function: Any, *arguments: object) -> c_void_p:
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def check_drillbook(drillbook: ctypes.CDLL) -> None:
    ruleset, result = c_void_p(), c_void_p()
    options = pointer_from(drillbook.drillbook_options_new)
    drillbook.drillbook_options_set(options, TRIALS, c_uint64(1000))
    drillbook.drillbook_options_set(options, ENGINE, c_uint64(JIT))
    assert drillbook.drillbook_load(b"", None, c_size_t(0), byref(ruleset), None) == 0
    assert drillbook.drillbook_simulate(ruleset, b"d6 + d4", options, byref(result)) == 0
    assert drillbook.drillbook_result_outcome_count(result) == 9


def check_host(llvm: ctypes.CDLL) -> None:
    for part in ["TargetInfo", "Target", "TargetMC", "AsmPrinter"]:
        getattr(llvm, "LLVMInitializeX86" + part)()
    text = b"define i32 @answer() { ret i32 42 }"
    buffer = pointer_from(llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy, text, c_size_t(len(text)), b"host")
    module, engine, error = c_void_p(), c_void_p(), c_void_p()
    assert llvm.LLVMParseIRInContext(pointer_from(llvm.LLVMContextCreate), buffer, byref(module), byref(error)) == 0
    assert llvm.LLVMCreateJITCompilerForModule(byref(engine), module, 2, byref(error)) == 0
    address = pointer_from(llvm.LLVMGetFunctionAddress, engine, b"answer")
    assert ctypes.cast(address, ctypes.CFUNCTYPE(ctypes.c_int))() == 42


def main() -> None:
    paths = {"drillbook": sys.argv[1], "llvm": sys.argv[2]}
    ctypes.CDLL(paths[sys.argv[3]], ctypes.RTLD_GLOBAL)
    drillbook, llvm = (ctypes.CDLL(path, ctypes.RTLD_GLOBAL) for path in paths.values())
    check_drillbook(drillbook)
    assert pointer_from(llvm.LLVMGetFirstTarget).value is None, "Drillbook set up the host's LLVM"
    check_host(llvm)
    check_drillbook(drillbook)


if __name__ == "__main__":
    main()
