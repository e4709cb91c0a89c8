// ANTLR's lexers and parsers all share the tables that they learn as they go. Its runtime reads some of them without a
// lock of its own, so only one thread at a time may run a lexer or a parser.
#pragma once

#include <mutex>

namespace drillbook::syntax {

/// Recursive, since building a tree may split more text.
using ParserLock = std::unique_lock<std::recursive_mutex>;

[[nodiscard]] inline ParserLock lock_parsers() {
  static std::recursive_mutex mutex;
  return ParserLock(mutex);
}

}  // namespace drillbook::syntax
