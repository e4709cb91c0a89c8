#include "compiler/link/parse_cache.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

/// Enough for a base and a variant, each before and after an edit.
constexpr std::size_t trees_kept_per_number = 4;

}  // namespace

thread_local ParseCache::Trees* ParseCache::current_ = nullptr;

ParseCache::ParseCache() : outer_(std::exchange(current_, &trees_)) {}

ParseCache::~ParseCache() { current_ = outer_; }

ast::File ParseCache::parse(const Sources& sources, Span file, Diagnostics& diagnostics) {
  if (current_ == nullptr) {
    return parse_file(sources, file, diagnostics);
  }
  std::deque<Parsed>& kept = (*current_)[file.file];
  for (const Parsed& parsed : kept) {
    if (parsed.text == sources.text(file)) {
      return parsed.tree;
    }
  }
  Diagnostics own;
  ast::File tree = parse_file(sources, file, own);
  std::vector<Diagnostic> reported = own.take();
  if (reported.empty()) {
    kept.push_front({std::string(sources.text(file)), tree});
    kept.resize(std::min(kept.size(), trees_kept_per_number));
  }
  for (Diagnostic& diagnostic : reported) {
    diagnostics.add(std::move(diagnostic));
  }
  return tree;
}

}  // namespace drillbook::link
