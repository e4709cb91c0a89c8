#include "compiler/source/look_alikes.h"

#include <fmt/core.h>

#include "compiler/source/messages.h"

namespace drillbook {
namespace {

constexpr std::size_t most_look_alike_warnings = 10;
constexpr std::u32string_view foreign_twins = U"аеорсухіјѕһԁԛԝАВЕКМНОРСТУХІЈЅοανιρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
constexpr std::u32string_view latin_twins = U"aeopcyxijshdqwABEKMHOPCTYXIJSoavipABEZHIKMNOPTYX";
static_assert(foreign_twins.size() == latin_twins.size());

bool is_greek(char32_t letter) { return letter >= 0x370 && letter < 0x400; }
bool is_cyrillic(char32_t letter) { return letter >= 0x400 && letter < 0x530; }

/// Nobody writes these in mistake for Latin letters, when they stand alone.
bool is_symbol(char32_t letter) { return std::u32string_view(U"ανιρ").find(letter) != std::u32string_view::npos; }

std::string letter_text(char32_t letter) {
  std::string text;
  append_letter(text, letter);
  return text;
}

/// The first letter of each sort in some text, or 0.
struct Alphabets {
  char32_t latin_with_twin = 0;
  char32_t plainly_latin = 0;
  char32_t foreign_with_twin = 0;
  char32_t plainly_foreign = 0;

  void note(char32_t letter) {
    const bool is_foreign = is_greek(letter) || is_cyrillic(letter);
    if (!is_foreign && letter >= 0x250) {
      return;
    }
    const bool has_twin = (is_foreign ? foreign_twins : latin_twins).find(letter) != std::u32string_view::npos;
    char32_t& first =
        is_foreign ? (has_twin ? foreign_with_twin : plainly_foreign) : (has_twin ? latin_with_twin : plainly_latin);
    first = first == 0 ? letter : first;
  }
};

/// Of the same alphabet as `fellow`, or 0.
char32_t foreign_twin(char32_t latin, char32_t fellow) {
  for (std::size_t at = 0; at < latin_twins.size(); ++at) {
    if (latin_twins[at] == latin && is_greek(foreign_twins[at]) == is_greek(fellow)) {
      return foreign_twins[at];
    }
  }
  return 0;
}

class LookAlikeFinder {
 public:
  LookAlikeFinder(const Sources& sources, Span file, Diagnostics& diagnostics)
      : sources_(sources), file_(file), diagnostics_(diagnostics) {}

  void search(Span part) {
    const std::string_view text = sources_.text(part);
    if (count_letters(text) == text.size()) {
      return;
    }
    for (std::size_t at = 0; at < text.size() && warnings_ < most_look_alike_warnings;) {
      const std::size_t begin = at;
      std::size_t end = at;
      Alphabets word;
      while (at < text.size()) {
        const char32_t letter = next_letter(text, at);
        if (letter == '_' || !is_name_letter(letter)) {
          break;
        }
        word.note(letter);
        end = at;
      }
      judge(word, sources_.span_of(text.substr(begin, end - begin), part));
    }
  }

 private:
  void judge(const Alphabets& word, Span span) {
    if (word.plainly_foreign != 0) {
      const char32_t meant = foreign_twin(word.latin_with_twin, word.plainly_foreign);
      if (meant != 0 && word.plainly_latin == 0) {
        warn(span, word.latin_with_twin, meant);
      }
    } else if (word.foreign_with_twin != 0 && (word.latin_with_twin != 0 || word.plainly_latin != 0 ||
                                               (!is_symbol(word.foreign_with_twin) && is_latin_file()))) {
      warn(span, word.foreign_with_twin, latin_twin(word.foreign_with_twin));
    }
  }

  void warn(Span word, char32_t letter, char32_t meant) {
    ++warnings_;
    diagnostics_.report(messages::look_alike_letter, word, {describe_look_alike(sources_.text(word), letter, meant)});
  }

  bool is_latin_file() {
    if (!has_read_file_) {
      const std::string_view text = sources_.text(file_);
      Alphabets all;
      for (std::size_t at = 0; at < text.size() && all.plainly_foreign == 0;) {
        all.note(next_letter(text, at));
      }
      is_latin_file_ = !text.empty() && all.plainly_foreign == 0;
      has_read_file_ = true;
    }
    return is_latin_file_;
  }

  const Sources& sources_;
  Span file_;
  Diagnostics& diagnostics_;
  std::size_t warnings_ = 0;
  bool has_read_file_ = false;
  bool is_latin_file_ = false;
};

}  // namespace

char32_t latin_twin(char32_t letter) {
  const std::size_t at = letter < 0x80 ? std::u32string_view::npos : foreign_twins.find(letter);
  return at == std::u32string_view::npos ? letter : latin_twins[at];
}

std::string describe_look_alike(std::string_view word, char32_t letter, char32_t mistaken_for) {
  return fmt::format("`{}` in `{}` is a {} letter that only looks like `{}`", letter_text(letter), word,
                     is_greek(letter)      ? "Greek"
                     : is_cyrillic(letter) ? "Cyrillic"
                                           : "Latin",
                     letter_text(mistaken_for));
}

void warn_of_look_alikes(const Sources& sources, const std::vector<Span>& parts, Span file, Diagnostics& diagnostics) {
  LookAlikeFinder finder(sources, file, diagnostics);
  for (const Span part : parts) {
    finder.search(part);
  }
}

}  // namespace drillbook
