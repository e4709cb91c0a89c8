// The ways in which editors, word processors and spreadsheets save plain text.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace drillbook::testing {

struct Way {
  std::string name;
  std::function<std::string(std::string)> save;
  bool can_be_typed = false;  // As a command's argument.
};

const std::vector<Way>& ways_of_saving();

std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace drillbook::testing
