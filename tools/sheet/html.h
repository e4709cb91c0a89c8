// Pieces of a page. Words become markup only through `text`, so they stay words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace drillbook::sheet {

struct Html {
  std::string markup;

  bool empty() const { return markup.empty(); }
  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
  friend Html operator+(Html left, const Html& right) { return left += right; }
};

Html text(std::string_view words);

/// `tag` may end in classes, as in "td.number".
Html element(std::string_view tag, const Html& inner);
Html element(std::string_view tag, std::string_view words);

/// A heading with what follows it, or nothing if nothing follows.
Html headed(std::string_view heading, const Html& body);

/// Side by side down the page. Nothing if there are no entries.
Html in_columns(const Html& entries);

/// `rows` are `tr` elements. Nothing if there are none.
Html table(std::string_view tag, const Html& headings, const Html& rows);

}  // namespace drillbook::sheet
