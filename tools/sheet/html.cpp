#include "tools/sheet/html.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/report/markup.h"

namespace drillbook::sheet {

Html text(std::string_view words) { return {report::escape_markup(words)}; }

Html element(std::string_view tag, const Html& inner) {
  const std::string_view name = tag.substr(0, tag.find('.'));
  std::string classes(tag.substr(std::min(name.size() + 1, tag.size())));
  std::replace(classes.begin(), classes.end(), '.', ' ');
  const bool ends_line = name == "tr" || name == "p" || name == "section" || name == "article";
  return {fmt::format("<{0}{1}>{2}</{0}>{3}", name, classes.empty() ? "" : " class=\"" + classes + "\"", inner.markup,
                      ends_line ? "\n" : "")};
}

Html element(std::string_view tag, std::string_view words) { return element(tag, text(words)); }

Html headed(std::string_view heading, const Html& body) { return body.empty() ? body : element("h2", heading) + body; }

Html in_columns(const Html& entries) { return entries.empty() ? entries : element("div.columns", entries); }

Html table(std::string_view tag, const Html& headings, const Html& rows) {
  const Html head = headings.empty() ? headings : element("thead", element("tr", headings));
  return rows.empty() ? rows : element(tag, head + element("tbody", rows));
}

}  // namespace drillbook::sheet
