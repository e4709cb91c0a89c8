#include "tools/serve/html.h"

#include <fmt/core.h>

#include <algorithm>

#include "results_template.h"
#include "serve_template.h"
#include "tools/report/markup.h"
#include "tools/report/words.h"

namespace drillbook::serve {
namespace {

constexpr std::size_t most_diagnostics = 20;

std::string quoted_line(Span span, const Sources& sources) {
  const Span line = sources.line(span);
  const std::uint32_t begin = std::clamp(span.begin, line.begin, line.end);
  const std::uint32_t end = std::clamp(span.end, begin, line.end);
  return "<pre>" + element("span", "", sources.text({span.file, line.begin, begin})) +
         element("mark", "", sources.text({span.file, begin, end})) +
         element("span", "", sources.text({span.file, end, line.end})) + "</pre>";
}

std::string remark_html(Span span, const std::string& text, const Sources& sources) {
  if (span.file == 0) {
    return element("p", "", text);
  }
  return "<p>" + element("b", "", citation(span, sources)) + " " + element("span", "", text) + "</p>" +
         quoted_line(span, sources);
}

}  // namespace

std::string element(std::string_view tag, std::string_view kind, std::string_view text) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag, kind.empty() ? "" : fmt::format(" class=\"{}\"", kind),
                     report::escape_markup(text));
}

std::string diagnostics_html(const std::vector<Diagnostic>& diagnostics, const Sources& sources) {
  std::string html;
  for (std::size_t number = 0; number < std::min(diagnostics.size(), most_diagnostics); ++number) {
    const Diagnostic& diagnostic = diagnostics[number];
    html += fmt::format("<div class=\"problem{}\">", diagnostic.severity == Severity::warning ? " warning" : "");
    html += remark_html(diagnostic.span, diagnostic.text, sources);
    for (const Related& related : diagnostic.related) {
      html += remark_html(related.span, related.text, sources);
    }
    html += (diagnostic.help.empty() ? "" : element("p", "help", diagnostic.help)) + "</div>";
  }
  if (diagnostics.size() > most_diagnostics) {
    html += element("p", "note", fmt::format("And {} more.", diagnostics.size() - most_diagnostics));
  }
  return html;
}

std::string assumptions_html(const std::vector<Assumption>& assumptions, const Sources& sources) {
  if (assumptions.empty()) {
    return {};
  }
  std::string html = "<details class=\"note\">" +
                     element("summary", "", "Rests on " + report::counted(assumptions.size(), "assumption")) + "<ul>";
  for (const Assumption& assumption : assumptions) {
    html += element("li", "", fmt::format("{} ({})", assumption.reason, citation(assumption.span, sources)));
  }
  return html + "</ul></details>";
}

std::string results_file(std::string_view title, std::string_view cards) {
  constexpr std::string_view place_of_cards = "{{cards}}";
  const std::size_t place = results_template.find(place_of_cards);
  return report::filled(results_template.substr(0, place), "{{title}}", report::escape_markup(title))
      .append(cards)
      .append(results_template.substr(place + place_of_cards.size()));
}

std::string live_page(std::string_view nonce) { return report::filled(serve_template, "{{nonce}}", nonce); }

}  // namespace drillbook::serve
