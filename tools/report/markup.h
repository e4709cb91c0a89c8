// Keeps users' text as text in pages and pictures.
#pragma once

#include <string>
#include <string_view>

namespace drillbook::report {

/// Safe between the tags of HTML or SVG, and in a quoted attribute.
std::string escape_markup(std::string_view text);

/// With no `<` left in it, nothing in the JSON can end its script element.
std::string safe_in_script(std::string_view json);

/// Every `mark` in `text` gives way to `filling`, which is not searched in its turn.
std::string filled(std::string_view text, std::string_view mark, std::string_view filling);

}  // namespace drillbook::report
