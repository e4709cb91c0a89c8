// Text as the compiler's lexer sees it, for code that must make sense of half a declaration.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/sources.h"

namespace drillbook::lsp {

struct Word {
  enum class Sort : std::uint8_t { other, name, quoted, row, literal };
  Sort sort = Sort::other;
  std::string_view text;  // "\n" for a line end that ends a statement.
  Span span;

  bool is(std::initializer_list<std::string_view> texts) const;
  bool is_name() const { return sort == Sort::name; }
  bool opens() const { return is({"(", "[", "{"}); }
  bool closes() const { return is({")", "]", "}"}); }
};

/// It is safe to look past either end.
struct Words {
  std::vector<Word> all;

  const Word& operator[](std::size_t at) const;
  std::size_t size() const { return all.size(); }
  /// 1 is the last.
  const Word& back(std::size_t count = 1) const { return (*this)[all.size() - count]; }
};

Words words_of(const Sources& sources, Span text);

/// What leads up to a place where a name might be written. The braces in a message count as code.
struct Lead {
  enum class Within : std::uint8_t { code, comment, quote, row };
  Words words;  // The last is the unfinished quote or row, if the place is in one.
  Within within = Within::code;
};

Lead lead_of(const Sources& sources, Span text);

/// The letters and digits on both sides of a place.
Span name_around(const Sources& sources, std::uint32_t file, std::uint32_t offset);
std::string unquoted(const Word& quoted);
std::vector<std::string> declaring_words();

}  // namespace drillbook::lsp
