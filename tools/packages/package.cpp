#include "tools/packages/package.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>
#include <variant>

#include "compiler/army/list_text.h"
#include "compiler/driver/compilation.h"
#include "compiler/link/locate.h"
#include "compiler/source/look_alikes.h"
#include "compiler/source/messages.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/parse.h"
#include "tools/ask/library.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"

namespace drillbook::packages {
namespace {

/// A package is checked in a folder that its user never sees, so its files are named as `shown` has them.
[[noreturn]] void refuse_in(const Path& folder, const std::string& shown, const Sources& sources,
                            std::vector<Diagnostic> diagnostics) {
  const auto renamed = [&](std::string text) {
    const std::string& real = folder.native();
    for (std::size_t at = text.find(real); at != std::string::npos; at = text.find(real, at + shown.size())) {
      text.replace(at, real.size(), shown);
    }
    return text;
  };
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

/// Takes the next number or word of a version, in a form that sorts: words, then numbers by length and digits.
std::pair<std::size_t, std::string_view> take_part(std::string_view& version) {
  const auto is_separator = [](unsigned char letter) { return std::isalnum(letter) == 0; };
  while (!version.empty() && is_separator(version.front())) {
    version.remove_prefix(1);
  }
  const bool is_number = version.empty() || is_digit(version.front());
  const auto* end = std::find_if(version.begin(), version.end(),
                                 [&](char letter) { return is_separator(letter) || is_digit(letter) != is_number; });
  std::string_view part(version.begin(), end);
  version.remove_prefix(part.size());
  part.remove_prefix(std::min(part.find_first_not_of('0'), part.size()));
  return {is_number ? part.size() + 1 : 0, part};
}

void require_bases(const Package& package, const std::vector<Path>& folders) {
  for (const auto& [name, least] : package.needs) {
    const auto base = link::find_named(name, folders);
    if (!base) {
      refuse(messages::base_missing, {package.name, name});
    }
    if (least.empty()) {
      continue;
    }
    if (const std::string version = describe_leniently(*base).version; is_earlier(version, least)) {
      refuse(messages::base_too_old,
             {package.name, name, least, version.empty() ? "no version" : "version " + version});
    }
  }
}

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

bool is_earlier(const std::string& version, const std::string& other) {
  const auto bare = [](std::string_view text) { return text.substr(text.starts_with('v') ? 1 : 0); };
  for (std::string_view left = bare(version), right = bare(other); !left.empty() || !right.empty();) {
    const auto one = take_part(left);
    const auto two = take_part(right);
    if (one != two) {
      return one < two;
    }
  }
  return false;
}

void vet(const Path& path, const std::vector<Path>& folders) {
  const std::string name = path.filename().string();
  require_bases(describe(path, name), folders);
  link::Request request = ask::request_for(path.string());
  request.ruleset_folders = folders;
  Compilation compilation;
  if (compilation.load(request)) {
    for (std::size_t number = 0, count = compilation.questions().size(); number < count; ++number) {
      compilation.lower_question(number, Narration::off);
    }
    for (std::size_t number = 0, count = compilation.examples().size(); number < count; ++number) {
      compilation.lower_example(number);
    }
  }
  if (compilation.diagnostics.error_count() > 0) {
    std::vector<Diagnostic> diagnostics = compilation.diagnostics.take();
    // Its author has nothing to mend if it is this program that is too old.
    if (std::ranges::count(diagnostics, drillbook::messages::language_too_new.code, &Diagnostic::code) == 0) {
      diagnostics.push_back(make_diagnostic(messages::faulty, {}, {name}));
    }
    refuse_in(path, name, compilation.sources, std::move(diagnostics));
  }
}

}  // namespace drillbook::packages
