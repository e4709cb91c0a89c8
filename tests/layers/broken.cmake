# Makes a small tree at ROOT that breaks each rule once, and fails unless check.cmake finds just those faults.
cmake_minimum_required(VERSION 3.22)

file(REMOVE_RECURSE ${ROOT})
file(WRITE ${ROOT}/runtime/low/low.h "#include <llvm/IR/Module.h>\n")
file(WRITE ${ROOT}/runtime/hidden/hidden.h "")
file(WRITE ${ROOT}/compiler/syntax/syntax.h "#include <antlr4-runtime.h>\n#include \"runtime/hidden/hidden.h\"\n")
file(WRITE ${ROOT}/compiler/jit/jit.h "#include <llvm/IR/Module.h>\n#include \"compiler/syntax/syntax.h\"\n")
file(WRITE ${ROOT}/tools/stray/stray.cpp "#include <mpi.h>\n#include <httplib.h>\n#include <CLI/App.hpp>\n")
file(WRITE ${ROOT}/compiler/up/up.h "#include \"tools/top/top.h\"\n")
file(WRITE ${ROOT}/tools/top/top.h "#include \"runtime/low/low.h\"\n#include \"../../runtime/hidden/hidden.h\"\n")
file(WRITE ${ROOT}/graph.cmake [[
set(targets low hidden syntax jit up top)
set(sources_low runtime/low/low.h)
set(sources_hidden runtime/hidden/hidden.h)
set(sources_syntax compiler/syntax/syntax.h)
set(sources_jit compiler/jit/jit.h)
set(sources_up compiler/up/up.h)
set(sources_top tools/top/top.h)
set(links_syntax low hidden drillbook_grammar)
set(passes_syntax low)
set(links_jit syntax)
set(links_up top)
set(links_top syntax up drillbook_grammar)
]])
set(expected
  "jit links syntax, but compiler/jit must not reach compiler"
  "up is in a cycle of links"
  "up links top, but compiler must not reach tools"
  "top is in a cycle of links"
  "top links drillbook_grammar, but only compiler/syntax may know ANTLR"
  "runtime/low/low.h includes llvm/IR/Module.h, but only compiler/jit may know LLVM"
  "compiler/jit/jit.h includes compiler/syntax/syntax.h, but compiler/jit must not reach compiler"
  "compiler/up/up.h includes tools/top/top.h, but compiler must not reach tools"
  "no target builds tools/stray/stray.cpp"
  "tools/stray/stray.cpp includes mpi.h, but only tools/cluster/mpi may know MPI"
  "tools/stray/stray.cpp includes httplib.h, but only tools/serve/http may know httplib"
  "tools/stray/stray.cpp includes CLI/App.hpp, but only tools/cli may know CLI11"
  "tools/top/top.h includes runtime/hidden/hidden.h, but top does not link hidden")

execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${ROOT} -DGRAPH=${ROOT}/graph.cmake
  -P ${CMAKE_CURRENT_LIST_DIR}/check.cmake RESULT_VARIABLE status ERROR_VARIABLE said)
string(REGEX MATCHALL "\n    [^\n]+" found "${said}")
list(TRANSFORM found STRIP)
if(status EQUAL 0 OR NOT found STREQUAL expected)
  message(FATAL_ERROR "The check ended with ${status}, and said:\n${said}")
endif()
