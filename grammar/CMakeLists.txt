set(grammars ${CMAKE_CURRENT_SOURCE_DIR}/DrillbookLexer.g4 ${CMAKE_CURRENT_SOURCE_DIR}/DrillbookParser.g4)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated
  ${folder}/DrillbookLexer.cpp ${folder}/DrillbookLexer.h ${folder}/DrillbookParser.cpp ${folder}/DrillbookParser.h)

add_custom_command(
  OUTPUT ${generated}
  COMMAND ${DRILLBOOK_ANTLR} -Dlanguage=Cpp -Werror -no-listener -no-visitor -package drillbook
          -Xexact-output-dir -o ${folder} -lib ${folder} ${grammars}
  DEPENDS ${grammars}
  COMMENT "Generating the parser"
  VERBATIM)

# For code that reads lexemes, but must not know ANTLR.
set(kinds_header ${folder}/kinds/LexemeKinds.h)
add_custom_command(
  OUTPUT ${kinds_header}
  COMMAND ${CMAKE_COMMAND} -DTOKENS=${folder}/DrillbookLexer.tokens -DHEADER=${kinds_header}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/lexeme_kinds.cmake
  DEPENDS ${folder}/DrillbookLexer.h lexeme_kinds.cmake
  COMMENT "Generating the kinds of lexeme"
  VERBATIM)
add_library(drillbook_lexeme_kinds INTERFACE)
target_include_directories(drillbook_lexeme_kinds SYSTEM INTERFACE ${folder}/kinds)
add_dependencies(drillbook_lexeme_kinds drillbook_grammar)

add_library(drillbook_grammar STATIC ${generated} ${kinds_header})
set_target_properties(drillbook_grammar PROPERTIES UNITY_BUILD OFF)
target_include_directories(drillbook_grammar SYSTEM PUBLIC ${folder} ${ANTLR4_INCLUDE_DIR})
target_link_libraries(drillbook_grammar PUBLIC antlr4_runtime)
# Generator 4.7 writes u8 literals, which C++20 gives another type.
target_compile_options(drillbook_grammar PRIVATE -fno-char8_t -w)
