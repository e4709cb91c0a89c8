#include "compiler/syntax/skim.h"

#include <algorithm>
#include <set>
#include <string>

#include "compiler/source/unicode.h"
#include "compiler/syntax/lexemes.h"

namespace drillbook {
namespace {

bool starts_declaration(std::string_view word) {
  static const std::set<std::string, std::less<>> words = [] {
    std::set<std::string, std::less<>> all;
    for (syntax::Kind kind = syntax::Lex::RULESET; kind <= syntax::Lex::EXAMPLE; ++kind) {
      all.insert(syntax::spelling_of(kind));
    }
    return all;
  }();
  return words.contains(word);
}

std::string_view take_title(std::string_view& text) {
  if (!text.starts_with('"')) {
    return {};
  }
  const std::size_t end = text.find('"', 1);
  const std::string_view title = text.substr(1, end - 1);
  if (end == std::string_view::npos || title.find('\\') != std::string_view::npos) {
    return {};  // One with escapes stays in the text, which then has no shape that a caller knows.
  }
  text.remove_prefix(end + 1);
  return title;
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const char* at = begin;
  while (at != end && ((*at >= 'a' && *at <= 'z') || *at == '_' || (*at >= '0' && *at <= '9') ||
                       (*at >= 'A' && *at <= 'Z') || static_cast<unsigned char>(*at) >= 0x80)) {
    ++at;
  }
  const std::string_view word(begin, at);
  while (at != end && *at == ' ') {
    ++at;
  }
  text = {at, end};
  return word;
}

std::vector<Skimmed> skim(const Sources& sources, Span file) {
  const std::string_view text = sources.text(file);
  std::vector<Skimmed> all{{{file.file, file.begin, file.begin}}};
  bool follows_assume = false;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size() - 1) + 1;
    const std::size_t first = std::min(text.find_first_not_of(" \t", begin), end);
    std::string_view line = text.substr(first, end - first);
    const std::string_view word = take_word(line);
    const bool declares = starts_declaration(word);
    if (declares && first == begin) {
      if (!follows_assume) {
        all.push_back({.span = {file.file, all.back().span.end, 0}, .is_assumed = word == "assume"});
      }
      follows_assume = word == "assume";
      Skimmed& declaration = all.back();
      declaration.keyword = word;
      declaration.name = take_word(line);
      declaration.title = take_title(line);
      declaration.rest = line;
    } else if (declares || (!word.empty() && static_cast<unsigned char>(word.front()) >= 0x80)) {
      all.back().keyword = {};
      follows_assume = false;
    }
    all.back().span.end = file.begin + static_cast<std::uint32_t>(end);
    begin = end;
  }
  for (Skimmed& declaration : all) {
    if (!declaration.keyword.empty()) {
      const auto start = static_cast<std::size_t>(declaration.rest.data() - text.data());
      declaration.rest = trimmed(text.substr(start, declaration.span.end - file.begin - start));
    }
  }
  return all;
}

}  // namespace drillbook
