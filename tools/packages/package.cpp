#include "tools/packages/package.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "compiler/army/list_text.h"
#include "compiler/link/locate.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/read_file.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

class Describer {
 public:
  Describer(Path path, std::string shown) : path_(std::move(path)), shown_(std::move(shown)) {}

  Package describe() {
    const ast::Declaration line = ruleset_line(path_);
    package_ = {line.name.text, line.title.text, std::get<ast::Header>(line.node).version};
    if (!is_name(package_.name)) {
      refuse(messages::unreadable, {shown_, "its `ruleset` line needs a name of one word"});
    }
    find_base(std::get<ast::Header>(line.node));
    if (std::error_code ignored; exists(path_ / "package.txt", ignored)) {
      read_manifest(required(read_file(path_ / "package.txt", {}, sources_, diagnostics_)));
    }
    return package_;
  }

 private:
  template <typename Value>
  Value required(std::optional<Value> value) {
    if (!value) {
      refuse_in(path_, shown_, sources_, diagnostics_.take());
    }
    return std::move(*value);
  }

  std::optional<ast::Declaration> header_in(const Path& file) {
    const Span text = required(read_file(file, {}, sources_, diagnostics_));
    for (ast::Declaration& declaration : parse_file(sources_, text, diagnostics_).declarations) {
      if (std::holds_alternative<ast::Header>(declaration.node)) {
        return std::move(declaration);
      }
    }
    return std::nullopt;
  }

  ast::Declaration ruleset_line(const Path& place) {
    auto line = header_in(required(link::main_file(place, {}, diagnostics_)));
    if (!line && diagnostics_.error_count() == 0) {
      refuse(messages::unreadable, {shown_, "it has no `ruleset` line"});
    }
    return required(std::move(line));
  }

  /// The package's own files may extend each other before one names a base.
  void find_base(ast::Header header) {
    constexpr int longest_chain = 64;
    for (int step = 0; step < longest_chain && !header.extends.empty(); ++step) {
      const Path beside = link::path_beside(sources_, header.extends.span, header.extends.text).lexically_normal();
      std::error_code ignored;
      if (!header.extends_path || (is_name(header.extends.text) && !exists(beside, ignored))) {
        package_.needs[header.extends.text];
        return;
      }
      const bool is_own = beside.string().starts_with((path_ / "").lexically_normal().string());
      // A path into the package next door, as from a lone file to a game's variant, builds on that package.
      if (const Path way = beside.lexically_relative(path_.parent_path());
          !is_own && way.has_parent_path() && is_name(way.begin()->string())) {
        package_.needs[way.begin()->string()];
      }
      const auto line = is_own && exists(beside, ignored)
                            ? header_in(required(link::main_file(beside, {}, diagnostics_)))
                            : std::nullopt;
      header = line ? std::get<ast::Header>(line->node) : ast::Header{};
    }
  }

  void read_manifest(Span whole) {
    for (std::string_view rest = sources_.text(whole); !rest.empty();) {
      const std::string_view line = trimmed(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
      if (!line.empty() && !line.starts_with('#') && !read_entry(plain_form(line))) {
        const Span span = sources_.span_of(line, whole);
        diagnostics_.report(messages::bad_manifest, span);
        warn_of_look_alikes(sources_, {span}, {}, diagnostics_);
        refuse_in(path_, shown_, sources_, diagnostics_.take());
      }
    }
  }

  bool read_entry(std::string_view line) {
    const std::size_t colon = line.find(':');
    const std::string key = loose_key(line.substr(0, colon));
    const std::string_view value = colon == std::string_view::npos ? "" : trimmed(line.substr(colon + 1));
    if (key == "licence" || key == "license") {
      return std::exchange(package_.licence, value).empty() && !value.empty();
    }
    const std::vector<std::string_view> words = army::words_in(value);
    const bool has_version = words.size() == 2 && is_digit(words[1].front());
    if (key != "needs" || (words.size() != 1 && !has_version)) {
      return false;
    }
    return std::exchange(package_.needs[std::string(words[0])], has_version ? words[1] : "").empty();
  }

  Path path_;
  std::string shown_;
  Sources sources_;
  Diagnostics diagnostics_;
  Package package_;
};

}  // namespace

Package describe(const Path& path, const std::string& shown) { return Describer(path, shown).describe(); }

Package describe_leniently(const Path& path) {
  Package package;
  try {
    package = describe(path, path.string());
  } catch (const Refusal&) {
    package = {};
  }
  package.name = (is_directory(path) ? path.filename() : path.stem()).string();
  return package;
}

}  // namespace drillbook::packages
