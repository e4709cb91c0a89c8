#include "tests/saving/ways.h"

#include <iconv.h>

#include <catch2/catch.hpp>
#include <utility>

namespace drillbook::testing {
namespace {

using Save = std::function<std::string(std::string)>;

Save swapping(std::vector<std::pair<std::string, std::string>> pairs) {
  return [pairs = std::move(pairs)](std::string text) {
    for (const auto& [from, to] : pairs) {
      text = replaced(std::move(text), from, to);
    }
    return text;
  };
}

/// By the C library, which shares nothing with the code under test.
Save encoding(const char* name) {
  return [name](std::string text) {
    std::string bytes(2 * text.size(), '\0');
    char* in = text.data();
    char* out = bytes.data();
    std::size_t unread = text.size();
    std::size_t room = bytes.size();
    iconv_t converter = iconv_open(name, "UTF-8");
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    REQUIRE(unread == 0);
    return bytes.substr(0, bytes.size() - room);
  };
}

Save in_turn(std::vector<Save> steps) {
  return [steps = std::move(steps)](std::string text) {
    for (const Save& step : steps) {
      text = step(std::move(text));
    }
    return text;
  };
}

std::string with_mark(const std::string& text) { return "\uFEFF" + text; }

std::string with_curly_quotes(const std::string& text) {
  std::string curled;
  bool is_open = false;
  for (const char letter : text) {
    is_open = letter == '"' ? !is_open : is_open && letter != '\n';
    curled += letter == '"' ? (is_open ? "“" : "”") : letter == '\'' ? "’" : std::string(1, letter);
  }
  return curled;
}

std::vector<Way> all_ways() {
  const Save crlf = swapping({{"\n", "\r\n"}});
  const Save tabs =
      swapping({{"  ", "\t"}, {", ", ",\t"}, {": ", ":\t"}, {" =", "\t="}, {" #", "\t#"}, {"\n- ", "\n-\t"}});
  const Save hard_spaces = swapping({{" ", "\u00A0"}});
  const Save pasted = in_turn({with_curly_quotes, swapping({{"-", "–"}, {"...", "…"}}), hard_spaces});
  return {
      {"CRLF", crlf},
      {"CR", swapping({{"\n", "\r"}})},
      {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
      {"a byte order mark", with_mark, true},
      {"UTF-16 LE", encoding("UTF-16LE")},
      {"UTF-16 BE", encoding("UTF-16BE")},
      {"UTF-16 LE with a mark", in_turn({with_mark, encoding("UTF-16LE")})},
      {"UTF-16 BE with a mark", in_turn({with_mark, encoding("UTF-16BE")})},
      {"Windows-1252", encoding("CP1252"), true},
      {"tabs", tabs, true},
      {"spaces at the ends of lines", swapping({{"\n", " \u00A0\n"}})},
      {"no-break spaces", hard_spaces, true},
      {"narrow no-break spaces", swapping({{" ", "\u202F"}}), true},
      {"curly quotes and apostrophes", with_curly_quotes, true},
      {"en dashes", swapping({{"-", "–"}}), true},
      {"em dashes", swapping({{"-", "—"}}), true},
      {"minus signs", swapping({{"-", "−"}}), true},
      {"no-break hyphens", swapping({{"-", "\u2011"}}), true},
      {"double primes for inches", swapping({{"| 2\"", "| 2″"}})},
      {"Word's bullets", swapping({{"\n- ", "\n\uF0B7\t"}})},
      {"Word's inner bullets", swapping({{"\n- ", "\no\t"}})},
      {"square bullets", swapping({{"\n- ", "\n▪ "}})},
      {"capitals by autocorrect", swapping({{"\nlicence:", "\nLicence:"}, {"\nneeds:", "\nNeeds:"}})},
      {"ellipses", swapping({{"...", "…"}}), true},
      {"separate accents", swapping({{"é", "e\u0301"}, {"è", "e\u0300"}, {"ê", "e\u0302"}, {"ä", "a\u0308"}}), true},
      {"invisible marks in printed names",
       swapping({{"Cof", "Cof\u00AD"}, {"Won", "W\u200Bon"}, {"d'éli", "d'é\u2060li"}}), true},
      {"pasted, in Windows-1252 with CRLF", in_turn({pasted, crlf, encoding("CP1252")}), true},
      {"pasted, in UTF-16 with tabs and CRLF", in_turn({tabs, pasted, crlf, with_mark, encoding("UTF-16LE")})},
  };
}

}  // namespace

const std::vector<Way>& ways_of_saving() {
  static const std::vector<Way> ways = all_ways();
  return ways;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace drillbook::testing
