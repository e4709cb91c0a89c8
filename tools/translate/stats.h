// Finds the type that a column of free text has, and reads its cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace drillbook::translate {

class StatType {
 public:
  /// The kind that at least two in three of the cells are, or else text.
  explicit StatType(const std::vector<std::string>& cells);

  /// With its default, as in `int? = none`.
  std::string declaration() const;
  /// As a table writes it. Nothing if the text is not of this type.
  std::optional<std::string> read(const std::string& text) const;
  /// Whether the column is of whole numbers and this cell is unlike them, as `45` is among `4+` and `5+`.
  bool finds_odd(const std::string& text) const;

 private:
  enum class Kind : std::uint8_t { number, target, numbers, distance, truth, text };
  static std::optional<std::string> read_as(Kind kind, const std::string& text);

  Kind kind_ = Kind::text;
};

}  // namespace drillbook::translate
