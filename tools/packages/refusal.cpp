#include "tools/packages/refusal.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "tools/report/markup.h"

namespace drillbook::packages {

void refuse_in(const std::filesystem::path& folder, const std::string& shown, const Sources& sources,
               std::vector<Diagnostic> diagnostics) {
  const auto renamed = [&](std::string_view text) { return report::filled(text, folder.native(), shown); };
  std::uint32_t last_file = 0;
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.text = renamed(diagnostic.text);
    last_file = std::max(last_file, diagnostic.span.file);
    for (const Related& related : diagnostic.related) {
      last_file = std::max(last_file, related.span.file);
    }
  }
  Refusal refusal{std::move(diagnostics)};
  for (std::uint32_t file = 1; file <= last_file; ++file) {
    const Span whole{file, 0, std::numeric_limits<std::uint32_t>::max()};
    refusal.sources.add(renamed(sources.name(whole)), std::string(sources.text(whole)));
  }
  throw std::move(refusal);
}

}  // namespace drillbook::packages
