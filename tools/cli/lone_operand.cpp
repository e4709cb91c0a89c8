#include "tools/cli/lone_operand.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "compiler/link/locate.h"
#include "compiler/source/unicode.h"
#include "tools/ask/library.h"

namespace drillbook::cli {
namespace {

bool is_word_byte(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

/// The only words that can begin a query with no brackets or spaces, when there is no ruleset to give names.
/// Capitals are set aside: `D6` is a die, and `True` is best corrected by the compiler.
bool is_literal(std::string word) {
  std::transform(word.begin(), word.end(), word.begin(), [](unsigned char letter) { return std::tolower(letter); });
  const bool is_die = word.starts_with('d') && is_digits(word.substr(1));
  return is_die || word == "true" || word == "false" || word == "none";
}

bool is_package(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::is_directory(name, ignored) || ask::ruleset_named(name);
}

}  // namespace

bool means_ruleset(const std::string& operand) {
  if (link::ending_of(operand) == ".drill" || operand.starts_with('/') || operand.starts_with("./") ||
      operand.starts_with("../") || operand == "." || operand == "..") {
    return true;
  }
  const std::string first_word(operand.begin(), std::find_if_not(operand.begin(), operand.end(), is_word_byte));
  if (first_word.empty() || is_literal(first_word)) {
    return false;
  }
  const bool is_path_like = std::all_of(operand.begin(), operand.end(), [](char letter) {
    return is_word_byte(letter) || letter == '-' || letter == '.' || letter == '/';
  });
  return (is_path_like && !is_digit(operand.front())) || is_package(operand);
}

}  // namespace drillbook::cli
