#include "tools/report/csv.h"

#include <fmt/format.h>

#include "compiler/source/unicode.h"

namespace drillbook::report {

std::string csv_text(std::string_view text) {
  const std::string safe = printable(text);
  std::string field = trimmed(safe).find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : safe) {
    field.append(letter == '"' ? 2 : 1, letter);
  }
  return field + '"';
}

std::string csv_number(double number) { return fmt::format("{}", number); }

std::string csv_line(const std::vector<std::string>& fields) { return fmt::format("{}\r\n", fmt::join(fields, ",")); }

}  // namespace drillbook::report
