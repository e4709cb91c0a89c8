// What `odds` and `sim` share: one query, or every saved question, answered by some method.
#pragma once

#include "tools/ask/method.h"

namespace drillbook::cli {

class Session;

/// Reads the sampling flags, and prints each answer as soon as it is known.
void answer_questions(Session& session, ask::Method::Kind kind);

}  // namespace drillbook::cli
