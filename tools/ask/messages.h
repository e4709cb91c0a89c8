// What can go wrong with a question, apart from what the compiler finds in it.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::ask::messages {

inline constexpr Message usage{"usage", "{0}", "{1}"};

inline constexpr Message ruleset_hidden{"ruleset-hidden", "`{0}` means the shipped ruleset, and not the installed one",
                                        "Give the installed one's path, or another name.", Severity::warning};

inline constexpr Message no_questions{
    "no-questions", "`{0}` has no saved questions",
    "Ask one after the ruleset's name, in quotes, or save one in the file: question \"Two dice\": 2d6"};

inline constexpr Message engine_refused{"engine-refused", "the jit engine cannot run this: {0}",
                                        "Leave out --engine, or use --engine interpreter.", Severity::limit};

inline constexpr Message out_of_memory{"out-of-memory", "this machine ran out of memory",
                                       "Ask a smaller question, or lower --max-memory.", Severity::limit};

inline constexpr Message internal_fault{
    "internal-fault", "this is a fault in Drillbook itself, not in your rules: {0}",
    "Please report it to Drillbook's authors, with the command and the files that it reads."};

}  // namespace drillbook::ask::messages
