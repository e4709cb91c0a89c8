// Spares a tool that reads a ruleset again and again from parsing the files that have not changed.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace drillbook::link {

/// While it lives, it serves every ruleset that this thread reads.
class ParseCache {
 public:
  ParseCache();
  ~ParseCache();
  ParseCache(const ParseCache&) = delete;
  ParseCache& operator=(const ParseCache&) = delete;

  /// As `parse_file`, by way of the thread's cache if it has one.
  static ast::File parse(const Sources& sources, Span file, Diagnostics& diagnostics);

 private:
  struct Parsed {
    std::string text;
    ast::File tree;
  };
  /// Spans hold their file's number, so a tree serves only a file that has the same one. The newest comes first.
  using Trees = std::map<std::uint32_t, std::deque<Parsed>>;

  static thread_local Trees* current_;
  Trees trees_;
  Trees* outer_;
};

}  // namespace drillbook::link
