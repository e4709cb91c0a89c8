// Reads and parses every .drill file of a request, and puts the layers in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "compiler/link/link.h"
#include "compiler/link/territory.h"

namespace drillbook::link {

struct Focus;

struct Origin {
  int layer = 0;
  bool is_stdlib = false;
  Territory territory;
};

struct Stack {
  std::vector<Layer> layers;
  int top = 0;
  /// For each layer, with each import's declarations in its place. Holds no headers.
  std::vector<std::vector<ast::Declaration>> declarations;
  std::map<std::uint32_t, Origin> origins;  // By file.
  std::vector<ast::Name> assumptions;       // On headers, imports and removals.
  std::size_t bytes_read = 0;               // A table's file counts each time that it is named.

  void keep_assumptions(const ast::Declaration& declaration);
  /// Counts a file that is about to be read. False after reporting that the ruleset has grown too large.
  bool count_file(const Path& file, Span mention, Diagnostics& diagnostics);
};

/// Nothing if a file is missing or too broken to say what it builds on.
std::optional<Stack> load(const Request& request, Sources& sources, Diagnostics& diagnostics, Focus* focus = nullptr);

}  // namespace drillbook::link
