// Encodings, suggestions and the layout of diagnostics.
#include <catch2/catch.hpp>

#include "compiler/source/read_file.h"
#include "compiler/source/spelling.h"
#include "tests/syntax/support.h"

namespace drillbook::testing {
namespace {

using namespace std::string_literals;

constexpr Message sample{"sample", "`{0}` is not {1} {2}", "Write `{ {0} }`."};

/// Points at the first `word` in the text.
std::string rendered(const std::string& text, const std::string& word) {
  Sources sources;
  const Span file = sources.add("a.drill", text);
  const Span span = sources.span_of(sources.text(file).substr(text.find(word), word.size()), file);
  return render(make_diagnostic({"code", "wrong"}, span), sources, false);
}

}  // namespace

TEST_CASE("files are read in the encodings that editors use") {
  CHECK(decode_text("\xEF\xBB\xBFé\r\nb\rc\n") == "é\nb\nc\n");
  CHECK(decode_text("\xFF\xFE\xE9\0\r\0\n\0\x3C\xD8\xB2\xDF"s) == "é\n🎲");
  CHECK(decode_text("\xFE\xFF\0\xE9\x04\x16"s) == "éЖ");
  CHECK(decode_text("i\0d\0"s) == "id");
  CHECK(decode_text("\x93\xE9\x94 \x96 \x80") == "“é” – €");
  CHECK(decode_text("") == "");
  CHECK_FALSE(decode_text("\177ELF\2\1\1\0\0\0"s));
}

TEST_CASE("overlong forms, surrogates and cut letters are not UTF-8") {
  for (const char* bytes : {"\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    CHECK_FALSE(is_utf8(bytes));
  }
}

TEST_CASE("a file may be 16 MB and no more") {
  const Folder folder({{"big.drill", std::string(largest_file_bytes, '#')}});
  Sources sources;
  Diagnostics diagnostics;
  CHECK(read_file(folder.path / "big.drill", {}, sources, diagnostics));
  std::filesystem::resize_file(folder.path / "big.drill", largest_file_bytes + 1);
  CHECK_FALSE(read_file(folder.path / "big.drill", {}, sources, diagnostics));
  CHECK(diagnostics.take().at(0).severity == Severity::limit);
}

TEST_CASE("the caret stands under the right letters") {
  CHECK(rendered("one\n\tgröße = bad\n", "bad") ==
        "a.drill:2:10: error: wrong\n"
        "    2 |     größe = bad\n"
        "      |             ^^^\n");
  CHECK(rendered("士気 = 悪\nmore", "悪\nmore").ends_with("      |        ^^\n"));
}

TEST_CASE("a long line is clipped round the span") {
  const std::string text = rendered(std::string(5000, 'a') + "bad" + std::string(5000, 'z'), "bad");
  CHECK(text.size() < 300);
  CHECK_THAT(text, Catch::Contains("| ..." + std::string(40, 'a') + "badzzz") && Catch::Contains("zzz...\n") &&
                       Catch::EndsWith("| " + std::string(43, ' ') + "^^^\n"));
}

TEST_CASE("control characters never reach the terminal") {
  CHECK(printable("a\x1b[2J\xC2\x9B\xE2\x80\x8F\xFF\tb") == "a�[2J��� b");
  CHECK(rendered("bad # \x1b[31m", "bad").find('\x1b') == std::string::npos);
}

TEST_CASE("a diagnostic with no place, and its arguments") {
  CHECK(render(make_diagnostic(sample, {}, {"{1}\a", "a", "rule"}), Sources(), false) ==
        "drillbook: error: `{1}�` is not a rule\n  help: Write `{ {1}� }`.\n");
}

TEST_CASE("diagnostics come out in order of place, once each") {
  Diagnostics diagnostics;
  for (const std::uint32_t begin : {9U, 2U, 9U}) {
    diagnostics.report(sample, {1, begin, begin});
  }
  CHECK(diagnostics.error_count() == 3);
  const std::vector<Diagnostic> taken = diagnostics.take();
  REQUIRE(taken.size() == 2);
  CHECK(taken[0].span.begin == 2);
  CHECK(diagnostics.error_count() == 0);
}

TEST_CASE("suggestions") {
  const Strings names{"first_fire", "elite", "union.cavalry", "rebel.cavalry", "cover", "x"};
  CHECK(nearest_spellings("First Fire", names) == Strings{"first_fire"});
  CHECK(nearest_spellings("eliet", names) == Strings{"elite"});
  CHECK(nearest_spellings("cavalry", names) == Strings{"rebel.cavalry", "union.cavalry"});
  CHECK(nearest_spellings("union.calvary", names) == Strings{"union.cavalry"});
  CHECK(nearest_spellings("morale", names).empty());
  CHECK(nearest_spellings("y", names).empty());
  CHECK(make_diagnostic({"code", "wrong", "Help."}, {}).suggest("\u0441\u043Ev\u0435r", names).help ==
        "Did you mean `cover`? The `\u0441` in `\u0441\u043Ev\u0435r` is a Cyrillic letter that only looks like `c`. "
        "Help.");
}

}  // namespace drillbook::testing
