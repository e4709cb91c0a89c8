#include "compiler/scenario/placement.h"

#include <algorithm>
#include <span>

#include "compiler/check/cells.h"
#include "compiler/scenario/messages.h"
#include "compiler/syntax/loose_key.h"

namespace drillbook::scenario {
namespace {

using army::Words;
using check::Is;
using check::Node;

bool is_word(const Words& token, std::string_view word) { return loose_key(token.text) == word; }

bool is_number(const Words& token) { return token.text.find_first_of("0123456789") != std::string_view::npos; }

bool is_keyword(const Words& token) {
  return is_word(token, "at") || is_word(token, "size") || is_word(token, "facing");
}

/// Words and numbers, each number with its measure, and without the signs between them.
std::vector<Words> tokens_of(const Words& line) {
  std::vector<Words> tokens;
  for (const Words& part : army::parts_of(line)) {
    for (const std::string_view text : army::words_in(part.text)) {
      const Words token = part.within(text);
      if (is_word(token, "x") || is_word(token, "by") || token.text == "×") {
        continue;
      }
      const bool is_measure = !tokens.empty() && is_number(tokens.back()) && !is_number(token) && !is_keyword(token);
      if (is_measure) {
        tokens.back() = tokens.back().through(token);
      } else {
        tokens.push_back(token);
      }
    }
  }
  return tokens;
}

Node read(check::Scope& scope, const Words& token, const check::Type& type) {
  return check::read_cell(scope, {plain_form(token.text), token.span}, type);
}

std::pair<Node, Node> read_pair(check::Scope& scope, std::span<const Words> tokens, Span span) {
  if (tokens.size() != 2) {
    check::refuse(messages::scenario_place_unclear, span);
  }
  return {read(scope, tokens[0], Is::distance), read(scope, tokens[1], Is::distance)};
}

}  // namespace

std::optional<Placement> read_placement(check::Scope& scope, const Words& line) {
  const std::vector<Words> tokens = tokens_of(line);
  auto at = tokens.end();
  for (auto token = tokens.begin(); token != tokens.end() && token + 1 != tokens.end(); ++token) {
    at = is_word(*token, "at") && is_number(token[1]) ? token : at;
  }
  if (at == tokens.end()) {
    return std::nullopt;
  }
  const std::string_view subject = trimmed(line.text.substr(0, at->span.begin - line.span.begin));
  Placement placement{line.within(subject.substr(0, subject.find_last_not_of(" \t,;") + 1))};
  for (auto keyword = at; keyword != tokens.end();) {
    const auto next = std::find_if(keyword + 1, tokens.end(), is_keyword);
    const std::span<const Words> values(keyword + 1, next);
    const Span span = keyword->through(next[-1]).span;
    if (keyword == at) {
      placement.place = read_pair(scope, values, span);
    } else if (is_word(*keyword, "size") && !placement.size) {
      placement.size = read_pair(scope, values, span);
    } else if (is_word(*keyword, "facing") && !placement.facing && values.size() == 1) {
      placement.facing = read(scope, values[0], Is::integer);
    } else {
      check::refuse(messages::scenario_place_unclear, span);
    }
    keyword = next;
  }
  return placement;
}

std::pair<Node, Node> read_size(check::Scope& scope, const Words& words) {
  return read_pair(scope, tokens_of(words), words.span);
}

}  // namespace drillbook::scenario
