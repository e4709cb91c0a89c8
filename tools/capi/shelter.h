// Keeps the host and the library from each other.
#pragma once

#include "tools/capi/reply.h"

namespace drillbook::capi {

/// Does the work of one call on a new thread, with a large stack, the "C" locale and the default floating-point modes.
/// What that thread keeps for itself goes with it. Whatever the work throws becomes a message.
drillbook_status perform(drillbook_result** result, void (*work)(const void* state, Reply&),
                         const void* state) noexcept;

/// Making a std::function here could throw, with nobody to catch it.
template <class Work>
drillbook_status perform(drillbook_result** result, const Work& work) noexcept {
  return perform(result, [](const void* state, Reply& reply) { (*static_cast<const Work*>(state))(reply); }, &work);
}

}  // namespace drillbook::capi
