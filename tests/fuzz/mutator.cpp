#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <cctype>

#include "tests/fuzz/seeds.h"

namespace drillbook::fuzz {
namespace {

Texts words_of(std::string words) {
  std::replace(words.begin(), words.end(), ' ', '\n');
  return lines_in(words);
}

const Texts edge_numbers = words_of(
    "0 -1 -7 12 63 64 100 101 255 256 4096 10000 65536 2147483647 2147483648 4294967296 3037000500 "
    "4611686018427387904 9223372036854775807 -9223372036854775807");
const Texts odd_numbers =
    words_of("0.5 1.0000000001 9223372036854775808 99999999999999999999999 1e308 1e-9 NaN 007 50%");
/// Each stands where a number did, which takes the place of the `$`.
const Texts number_forms = words_of(
    "(d3) (d2-1) (d4-$) ($*d2) (2d3.sum) (($)d2.sum) (d($).sum) min($,d6) max($,d3) abs($-d4) round($/d3) "
    "round_down($/(d3-2)) (3d4.count(>=$)) (3d3.highest($).sum) ([$,0,2][d3]) ((1..$).size) "
    "([1,$].pick().otherwise(0))");
const std::vector<Texts> families{words_of("+ - * mod"),
                                  words_of("< <= > >= == !="),
                                  words_of("+= -= *= ="),
                                  words_of("and or"),
                                  words_of("true false"),
                                  words_of("min max"),
                                  words_of("if while"),
                                  words_of("highest lowest"),
                                  words_of("least most"),
                                  words_of("up down nearest"),
                                  words_of("before after"),
                                  words_of("gains loses"),
                                  words_of("first last min max"),
                                  words_of("sum size"),
                                  words_of("explode compound"),
                                  words_of("any all"),
                                  words_of("add remove"),
                                  words_of("round round_up round_down"),
                                  words_of("failures successes all"),
                                  words_of("d1 d2 d3 d6 d20 d100 2d2 2d6 3d4 0d6 5d3 8d2 12d6 40d6")};
const Texts odd_letters = words_of(
    "\xC3\xA9 \xD0\xB0 \xC2\xA0 \xE2\x80\x9C \xE2\x80\x93 \xC3\x97 \xEF\xBB\xBF \xE2\x80\xA8 "
    "\xF0\x9F\x8E\xB2 \xCC\x81 \xE9 \xFF \t \r \x1B \\ \" { } | # &#10; &quot; &#0;");

bool is_word_byte(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_'; }

/// Words, pairs such as `<=`, and single bytes. They join up to make the text again.
Texts tokens_in(std::string_view text) {
  Texts tokens;
  for (std::size_t at = 0; at < text.size(); at += tokens.back().size()) {
    std::size_t end = at + 1;
    while (end < text.size() &&
           (is_word_byte(text[at]) ? is_word_byte(text[end]) : text[at] == ' ' && text[end] == ' ')) {
      ++end;
    }
    const std::string_view pair = text.substr(at, 2);
    if (pair == "->" || (pair.ends_with('=') && pair.size() == 2 && pair.find_first_of("<>=!+-*") == 0)) {
      end = at + 2;
    }
    tokens.emplace_back(text.substr(at, end - at));
  }
  tokens.emplace_back();
  return tokens;
}

std::string joined(const Texts& parts, std::size_t begin, std::size_t end, std::string_view between = "") {
  std::string text;
  for (std::size_t i = begin; i < end; ++i) {
    text.append(i == begin ? "" : between).append(parts[i]);
  }
  return text;
}

template <class Test>
std::vector<std::size_t> places_where(const Texts& parts, const Test& test) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (test(i)) {
      places.push_back(i);
    }
  }
  return places;
}

/// The last word before a token, and what lies between them.
std::string lead_up_to(const Texts& tokens, std::size_t at) {
  std::size_t begin = at;
  while (begin > 0 && (tokens[--begin].empty() || !is_word_byte(tokens[begin][0]))) {
  }
  return joined(tokens, begin, at);
}

std::size_t end_of_brackets(const Texts& tokens, std::size_t open) {
  std::size_t end = open + 1;
  for (int depth = 1; depth > 0 && end < tokens.size(); ++end) {
    depth += tokens[end] == "(" ? 1 : tokens[end] == ")" ? -1 : 0;
  }
  return end;
}

std::size_t indent_of(const std::string& line) { return std::min(line.find_first_not_of(' '), line.size()); }

bool closes_block(const std::string& line) {
  const std::string_view words = std::string_view(line).substr(indent_of(line));
  return words.starts_with('}') || words.starts_with(']') || words.starts_with("</");
}

std::size_t end_of_block(const Texts& lines, std::size_t first) {
  const std::size_t indent = indent_of(lines[first]);
  std::size_t end = first + 1;
  while (end < lines.size() &&
         (indent_of(lines[end]) > indent || (indent_of(lines[end]) == indent && closes_block(lines[end])))) {
    ++end;
  }
  return end;
}

void blank_out(Texts& parts, std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) {
    parts[i].clear();
  }
}

}  // namespace

Mutator::Mutator(const Target& target)
    : seeds(target.seeds()), keeps_sound_(target.wants_sound_text), dictionary_(dictionary_for(target)) {}

void Mutator::change_number(Texts& tokens) {
  const auto places = places_where(tokens, [&](std::size_t i) { return !tokens[i].empty() && is_digit(tokens[i][0]); });
  if (places.empty()) {
    return;
  }
  std::string& token = tokens[any_of(places)];
  const std::size_t digits = std::min(token.find_first_not_of("0123456789"), token.size());
  const std::size_t way = below(3);
  std::string number = way == 0 ? std::to_string(below(9))
                                : any_of(way == 1       ? edge_numbers
                                         : keeps_sound_ ? number_forms
                                                        : odd_numbers);
  if (const std::size_t hole = number.find('$'); hole != number.npos) {
    number.replace(hole, 1, token.substr(0, digits));
  }
  token.replace(0, digits, number);
}

void Mutator::change_to_kin(Texts& tokens) {
  const Texts& family = any_of(families);
  const auto places = places_where(tokens, [&](std::size_t i) { return std::ranges::count(family, tokens[i]) > 0; });
  if (!places.empty()) {
    const std::size_t place = any_of(places);
    tokens[place] = any_of(family);
  }
}

void Mutator::borrow_token(Texts& tokens, const Texts& donor) {
  const std::size_t place = below(tokens.size());
  const std::string lead = lead_up_to(tokens, place);
  const auto offers = places_where(donor, [&](std::size_t i) {
    return i > 0 && lead.ends_with(donor[i - 1]) && donor[i] != tokens[place] && lead_up_to(donor, i) == lead;
  });
  if (!offers.empty()) {
    tokens[place] = donor[any_of(offers)];
  }
}

void Mutator::borrow_brackets(Texts& tokens, const Texts& donor) {
  const auto places = places_where(tokens, [&](std::size_t i) { return i > 0 && tokens[i] == "("; });
  if (places.empty()) {
    return;
  }
  const std::size_t place = any_of(places);
  const auto offers =
      places_where(donor, [&](std::size_t i) { return i > 0 && donor[i] == "(" && donor[i - 1] == tokens[place - 1]; });
  if (!offers.empty()) {
    const std::size_t offer = any_of(offers);
    std::string borrowed = joined(donor, offer, end_of_brackets(donor, offer));
    blank_out(tokens, place, end_of_brackets(tokens, place));
    tokens[place] = std::move(borrowed);
  }
}

void Mutator::spoil(Texts& tokens) {
  const std::size_t place = below(tokens.size());
  const std::size_t end = std::min(tokens.size(), place + 1 + below(6));
  switch (below(6)) {
    case 0: blank_out(tokens, place, end); break;
    case 1: tokens[place] += any_of(odd_letters); break;
    case 2: tokens[place] += " " + any_of(dictionary_); break;
    case 3: tokens[place] = std::string(any_of(tokens)); break;
    case 4: tokens[place] = any_of(dictionary_); break;
    default:
      const std::string run = joined(tokens, place, end);
      for (std::size_t copies = below(8) == 0 ? 300 : 1; copies > 0; --copies) {
        tokens[place].insert(0, run);
      }
  }
}

void Mutator::move_block(Texts& lines, const Texts& donor) {
  const std::size_t place = below(lines.size());
  const auto offers = places_where(
      donor, [&](std::size_t i) { return indent_of(donor[i]) == indent_of(lines[place]) && !closes_block(donor[i]); });
  if (offers.empty() || closes_block(lines[place])) {
    return;
  }
  const std::size_t offer = any_of(offers);
  const std::string block = joined(donor, offer, end_of_block(donor, offer), "\n");
  const std::size_t way = below(4);
  if (way < 2) {
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(place),
                lines.begin() + static_cast<std::ptrdiff_t>(end_of_block(lines, place)));
  }
  if (way > 0) {
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(place), block);
  }
}

std::string Mutator::mutate(std::string text, std::uint64_t seed) {
  random_.seed(seed);
  const std::string original = text;
  for (int tries = 0; tries < 20 && text == original; ++tries) {
    const std::string& donor = below(3) == 0 ? any_of(seeds) : original;
    const std::size_t way = below(keeps_sound_ ? 13 : 16);
    if (way == 0 || way == 12) {
      Texts lines = lines_in(text);
      move_block(lines, lines_in(donor));
      text = joined(lines, 0, lines.size(), "\n");
      continue;
    }
    Texts tokens = tokens_in(text);
    if (way < 3) {
      change_number(tokens);
    } else if (way < 8) {
      change_to_kin(tokens);
    } else if (way < 11) {
      borrow_token(tokens, tokens_in(donor));
    } else if (way < 12) {
      borrow_brackets(tokens, tokens_in(donor));
    } else {
      spoil(tokens);
    }
    text = joined(tokens, 0, tokens.size());
  }
  return text;
}

}  // namespace drillbook::fuzz
