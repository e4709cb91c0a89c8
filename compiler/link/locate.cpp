#include "compiler/link/locate.h"

#include <algorithm>
#include <set>

#include "compiler/link/messages.h"
#include "compiler/source/read_file.h"
#include "compiler/source/spelling.h"

namespace drillbook::link {
namespace {

namespace fs = std::filesystem;

std::set<Path> entries_of(const Path& folder) {
  std::set<Path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) {
      entries.insert(entry->path());
    }
  }
  return entries;
}

bool is_drill_file(const Path& path) {
  std::error_code error;
  return ending_of(path) == ".drill" && fs::is_regular_file(path, error);
}

bool is_package(const Path& folder) {
  const std::set<Path> entries = entries_of(folder);
  return std::any_of(entries.begin(), entries.end(), is_drill_file);
}

bool is_header_line(std::string_view line) {
  constexpr std::string_view keyword = "ruleset";
  if (!line.starts_with(keyword)) {
    return false;
  }
  const std::string_view rest = trimmed(line.substr(keyword.size()));
  std::size_t at = 0;
  return !rest.empty() && rest.size() + keyword.size() < line.size() && is_name_letter(next_letter(rest, at));
}

/// Reports the first .drill file whose `ruleset` line could not be seen, if it had one.
bool are_all_readable(const Path& folder, Span mention, Diagnostics& diagnostics) {
  return std::ranges::all_of(entries_of(folder), [&](const Path& entry) {
    Sources unkept;
    return !is_drill_file(entry) || read_file(entry, mention, unkept, diagnostics).has_value();
  });
}

}  // namespace

bool has_header(const Path& file) {
  Sources sources;
  Diagnostics ignored;
  const std::optional<Span> whole = read_file(file, {}, sources, ignored);
  for (std::string_view rest = sources.text(whole.value_or(Span{})); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (is_header_line(trimmed(line))) {
      return true;
    }
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return false;
}

std::vector<std::string> rulesets_in(const Path& folder) {
  std::vector<std::string> headed;
  for (const Path& entry : entries_of(folder)) {
    if (is_drill_file(entry) && has_header(entry)) {
      headed.push_back(entry.filename().string());
    }
  }
  return headed;
}

bool looks_like_path(std::string_view text) { return text.find_first_of("/.") != std::string_view::npos; }

Path path_beside(const Sources& sources, Span mention, const std::string& relative) {
  return Path(sources.name(mention)).parent_path() / relative;
}

std::string ending_of(const Path& path) {
  std::string ending = path.extension().string();
  std::transform(ending.begin(), ending.end(), ending.begin(),
                 [](unsigned char letter) { return letter < 0x80 ? lower_case(letter) : letter; });
  return ending;
}

Path identity_of(const Path& path) {
  std::error_code error;
  const Path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

std::optional<Path> find_named(const std::string& name, const std::vector<Path>& folders) {
  if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
    return std::nullopt;
  }
  for (const Path& folder : folders) {
    if (is_drill_file(folder / (name + ".drill"))) {
      return folder / (name + ".drill");
    }
    if (is_package(folder / name)) {
      return folder / name;
    }
  }
  return std::nullopt;
}

std::vector<std::string> names_in(const std::vector<Path>& folders) {
  std::set<std::string> names;
  for (const Path& folder : folders) {
    for (const Path& entry : entries_of(folder)) {
      if (is_drill_file(entry)) {
        names.insert(entry.stem().string());
      } else if (is_package(entry)) {
        names.insert(entry.filename().string());
      }
    }
  }
  return {names.begin(), names.end()};
}

std::optional<Path> main_file(const Path& path, Span mention, Diagnostics& diagnostics) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    return path;
  }
  const std::vector<std::string> headed = rulesets_in(path);
  if (headed.size() == 1) {
    return path / headed.front();
  }
  if (headed.empty() && !are_all_readable(path, mention, diagnostics)) {
    return std::nullopt;
  }
  diagnostics.report(headed.empty() ? messages::folder_without_ruleset : messages::folder_with_many_rulesets, mention,
                     {path.string(), list_in_words(headed, "and")});
  return std::nullopt;
}

}  // namespace drillbook::link
