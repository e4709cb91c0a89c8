// Puts the data's words into Drillbook source, where they must stay words.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::translate {

/// On one line, with single plain spaces.
std::string on_one_line(std::string_view text);
/// The same, with quotes and dashes as the compiler reads them.
std::string tidy(std::string_view text);
std::string in_quotes(std::string_view text);
/// For `require` and `only if`, where braces would hold an expression.
std::string as_message(std::string_view text);
/// For a table, where a bar would end the cell and a leading `#` the row. `line` is already on one line.
std::string as_cell(std::string_view line);
std::string as_table(const std::vector<std::vector<std::string>>& rows);
std::string join(const std::vector<std::string>& parts, std::string_view between);

std::optional<double> read_decimal(std::string_view text);
std::string decimal_text(double number);

/// Hands out names that even an army list, which ignores underscores, can tell apart.
class Names {
 public:
  std::string take(std::string_view words);
  /// Keeps a name from being handed out.
  void reserve(std::string_view name);
  /// Keeps the name that these words spell for them alone. A list that says `Gun 2` must not get the second `Gun`.
  void keep_for(std::string_view words);

 private:
  std::set<std::string> taken_;
  std::set<std::string> kept_;
};

}  // namespace drillbook::translate
