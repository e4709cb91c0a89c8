// What can go wrong with a checkpoint.
#pragma once

#include "compiler/source/diagnostics.h"

namespace drillbook::cluster::messages {

inline constexpr Message checkpoint_stale{
    "checkpoint-stale", "the checkpoint `{0}` cannot be resumed: {1}",
    "Go back to how things were to resume it. To start afresh, delete it or give --checkpoint another name."};

inline constexpr Message checkpoint_unreadable{
    "checkpoint-unreadable", "the checkpoint `{0}` cannot be read: {1}",
    "It has been left as it is. To start afresh, give --checkpoint another name."};

inline constexpr Message checkpoint_not_saved{"checkpoint-not-saved", "the checkpoint `{0}` could not be saved: {1}",
                                              "The run goes on, and will try again.", Severity::limit};

}  // namespace drillbook::cluster::messages
