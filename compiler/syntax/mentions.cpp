#include "compiler/syntax/mentions.h"

#include <algorithm>
#include <utility>

#include "compiler/source/unicode.h"

namespace drillbook {
namespace {

class MentionFinder {
 public:
  explicit MentionFinder(std::string_view text) : text_(text) {}

  Mentions find() {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      const char32_t letter = take_letter();
      if (is_in_word(letter)) {
        read_word(begin);
      } else if (letter != ' ') {
        read_sign(letter, begin);
      }
    }
    end_phrase(at_);
    return std::move(found_);
  }

 private:
  static bool is_in_word(char32_t letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
           (letter != ' ' && is_name_letter(letter));
  }

  char32_t take_letter() {
    const auto byte = static_cast<unsigned char>(text_[at_]);
    if (byte >= 0x80) {
      return plain_form(next_letter(text_, at_));
    }
    ++at_;
    return byte;
  }

  void read_word(std::size_t begin) {
    std::size_t end = at_;
    while (at_ < text_.size() && is_in_word(take_letter())) {
      end = at_;
    }
    at_ = end;
    const std::string_view word = text_.substr(begin, end - begin);
    const std::size_t next = text_.find_first_not_of(' ', end);
    const bool goes_on = next != std::string_view::npos && (text_[next] == '.' || text_[next] == '(');
    found_.names.push_back({word, follows_dot_ ? last_word_ : "", follows_dot_, follows_is_ && !goes_on,
                            !goes_on && (last_word_ == "has" || last_word_ == "with")});
    follows_is_ = word == "is" || (follows_is_ && (word == "not" || (goes_on && !follows_dot_)));
    follows_dot_ = false;
    last_word_ = word;
  }

  void read_sign(char32_t sign, std::size_t begin) {
    const bool is_range = sign == '.' && begin > 0 && text_[begin - 1] == '.';
    follows_dot_ = sign == '.' && !is_range;
    if (follows_dot_) {
      return;
    }
    if (sign == '|' || (is_in_row_ && (sign == ',' || sign == ';' || sign == '(' || sign == '\n'))) {
      end_phrase(begin);
      is_in_row_ = sign != '\n';
      phrase_begin_ = at_;
    } else if (sign == '#' && !is_in_row_) {
      at_ = line_end();
    } else if (sign == '"' && !is_in_row_) {
      found_.reads_spreadsheet = found_.reads_spreadsheet || last_word_ == "from";
      pass_quoted();
    }
    follows_is_ = false;
    last_word_ = {};
  }

  std::size_t line_end() const { return std::min(text_.find('\n', at_), text_.size()); }

  void end_phrase(std::size_t end) {
    const std::string_view phrase = is_in_row_ ? trimmed(text_.substr(phrase_begin_, end - phrase_begin_)) : "";
    if (!phrase.empty()) {
      found_.phrases.push_back(phrase);
    }
  }

  /// Only what stands in braces is code. Every word from the first brace on is taken to be.
  void pass_quoted() {
    const bool is_straight = text_[at_ - 1] == '"';
    const std::size_t end = line_end();
    bool has_code = false;
    while (at_ < end) {
      const std::size_t begin = at_;
      const char32_t letter = take_letter();
      if (letter == '"' && (!is_straight || text_[begin] == '"')) {
        return;
      }
      if (letter == '\\' && at_ < end) {
        take_letter();
      } else if (has_code && is_in_word(letter)) {
        follows_is_ = false;
        last_word_ = {};
        read_word(begin);
      }
      has_code = has_code || letter == '{';
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::string_view last_word_;
  bool follows_dot_ = false;
  bool follows_is_ = false;
  bool is_in_row_ = false;
  std::size_t phrase_begin_ = 0;
  Mentions found_;
};

}  // namespace

Mentions mentions_in(std::string_view text) { return MentionFinder(text).find(); }

}  // namespace drillbook
