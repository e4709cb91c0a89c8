// What can go wrong with the command line itself.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::cli::messages {

inline constexpr Message output_failed{"output-failed", "the result could not be written: {0}", "", Severity::limit};

inline constexpr Message out_of_threads{
    "out-of-threads", "this machine has no memory or processes left for another thread",
    "Close other programs, or raise the caps that `ulimit -a` shows.", Severity::limit};

inline constexpr Message cut_short{"cut-short", "stopped by Ctrl-C, so this is only what was known by then", "",
                                   Severity::warning};

inline constexpr Message nothing_to_replay{
    "nothing-to-replay", "the game never showed its table, so it has no replay",
    "Leave `show_deployment` and `show_phase` as the battlefield library has them."};

}  // namespace drillbook::cli::messages
