// How long a designer waits: from a save to its odds, and for a small question from a cold start.
#pragma once

namespace drillbook::bench {

/// Prints the medians of so many runs, each beside its peer's. Throws if an answer is wrong.
void race_edit_loop(int runs);

}  // namespace drillbook::bench
