#include "tools/lsp/top_file.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/ask/library.h"

namespace drillbook::lsp {
namespace {

constexpr int most_folders_above = 4;

/// What a file says of other files. It is read line by line, so that mistakes elsewhere in it do not matter.
struct Ties {
  bool has_header = false;
  bool has_base = false;
  bool makes_changes = false;
  std::vector<Path> imports;
};

class TopFinder {
 public:
  explicit TopFinder(const Buffers& buffers) : buffers_(buffers) {}

  const Ties& ties_of(const Path& file) {
    const auto [entry, is_new] = ties_.try_emplace(file);
    if (is_new) {
      entry->second = read_ties(file);
    }
    return entry->second;
  }

  /// The nearest ruleset that imports the file, or else the file without a `ruleset` line that imports most.
  Path top_of(const Path& file) {
    if (ties_of(file).has_header) {
      return file;
    }
    Path widest = file;
    for (const Path& folder : folders_to_search(file)) {
      for (const Path& candidate : files_in(folder)) {
        if (const std::set<Path> reached = reach_of(candidate); reached.contains(file)) {
          if (ties_of(candidate).has_header) {
            return candidate;
          }
          widest = reached.size() > reach_of(widest).size() ? candidate : widest;
        }
      }
    }
    return widest;
  }

  /// For a variant that names no base, as is usual with --with: the only ruleset beside it or its `variants` folder.
  std::optional<Path> unnamed_base_of(const Path& top) {
    const Path folder = top.parent_path();
    const bool is_among_variants = folder.filename() == "variants";
    if (ties_of(top).has_base || !(is_among_variants || ties_of(top).makes_changes)) {
      return std::nullopt;
    }
    std::set<Path> rulesets = files_in(is_among_variants ? folder.parent_path() : folder);
    std::erase_if(rulesets, [&](const Path& file) { return !ties_of(file).has_header; });
    if (rulesets.size() > 1) {
      std::erase_if(rulesets, [&](const Path& file) { return ties_of(file).has_base || ties_of(file).makes_changes; });
    }
    return rulesets.size() == 1 && !rulesets.contains(top) ? std::optional(*rulesets.begin()) : std::nullopt;
  }

 private:
  Ties read_ties(const Path& file) const {
    Sources sources;
    Diagnostics ignored;
    const auto buffer = buffers_.find(file);
    const Span whole = buffer != buffers_.end() ? sources.add(file.string(), buffer->second)
                                                : read_file(file, {}, sources, ignored).value_or(Span{});
    Ties ties;
    for (Span line = sources.line(whole); line.begin < whole.end;) {
      const std::string_view text = trimmed(sources.text(line));
      const std::string_view keyword = text.substr(0, text.find_first_of(" \t\""));
      if (keyword == "import" || keyword == "ruleset" || keyword == "extends") {
        const Words words = words_of(sources, line);
        if (keyword == "import" && (words[1].is_name() || words[1].sort == Word::Sort::quoted)) {
          ties.imports.push_back(link::identity_of(imported_path(sources, words[1])));
        }
        ties.has_header |= keyword == "ruleset" && words[1].is_name();
        ties.has_base |= std::ranges::any_of(words.all, [](const Word& word) { return word.is({"extends"}); });
      }
      ties.makes_changes |= keyword == "amend" || keyword == "replace" || keyword == "remove";
      if (line.end == whole.end) {
        break;
      }
      line = sources.line({whole.file, line.end + 1, line.end + 1});
    }
    return ties;
  }

  std::set<Path> reach_of(const Path& top) {
    std::set<Path> reached{top};
    for (std::vector<Path> waiting{top}; !waiting.empty();) {
      const Path file = std::move(waiting.back());
      waiting.pop_back();
      for (const Path& import : ties_of(file).imports) {
        if (reached.insert(import).second) {
          waiting.push_back(import);
        }
      }
    }
    return reached;
  }

  std::set<Path> files_in(const Path& folder) const {
    std::set<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
      if (link::ending_of(entry->path()) == ".drill") {
        files.insert(link::identity_of(entry->path()));
      }
    }
    for (const auto& [path, text] : buffers_) {
      if (path.parent_path() == folder) {
        files.insert(path);
      }
    }
    return files;
  }

  std::vector<Path> folders_to_search(const Path& file) const {
    std::vector<Path> folders;
    Path folder = file.parent_path();
    for (int above = 0; above <= most_folders_above; ++above, folder = folder.parent_path()) {
      folders.insert(folders.end(), {folder, folder / "variants"});
    }
    for (const auto& [path, text] : buffers_) {
      folders.push_back(path.parent_path());
    }
    // Parts of the standard library make sense only in a game.
    const link::Request shipped = ask::request_for("");
    if (file.string().starts_with((link::identity_of(shipped.stdlib_folder) / "").string())) {
      const Path& games = shipped.ruleset_folders.front();
      for (const std::string& game : link::names_in({games})) {
        folders.insert(folders.end(), {games / game, games / game / "variants"});
      }
    }
    return folders;
  }

  const Buffers& buffers_;
  std::map<Path, Ties> ties_;
};

}  // namespace

link::Request request_around(const Path& file, const Buffers& buffers) {
  TopFinder finder(buffers);
  const Path top = finder.top_of(file);
  const std::optional<Path> base = finder.unnamed_base_of(top);
  return base ? ask::request_for(base->string(), {top.string()}) : ask::request_for(top.string());
}

Path imported_path(const Sources& sources, const Word& operand) {
  return operand.is_name() ? ask::stdlib_folder() / (std::string(operand.text) + ".drill")
                           : link::path_beside(sources, operand.span, unquoted(operand));
}

}  // namespace drillbook::lsp
