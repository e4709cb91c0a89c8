#include "compiler/link/load.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/link/focus.h"
#include "compiler/link/imported.h"
#include "compiler/link/locate.h"
#include "compiler/link/messages.h"
#include "compiler/link/parse_cache.h"
#include "compiler/source/read_file.h"
#include "compiler/source/spelling.h"

namespace drillbook::link {
namespace {

constexpr std::size_t longest_file_chain = 64;
constexpr std::size_t most_megabytes_in_all = 64;

/// Thrown once the reason has been reported.
struct GiveUp {};

template <typename Value>
Value or_give_up(std::optional<Value> value) {
  if (!value) {
    throw GiveUp{};
  }
  return std::move(*value);
}

bool is_there(const Path& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

std::string choices(const std::string& lead, const std::vector<std::string>& names) {
  return names.empty() ? "Give the path of a .drill file." : lead + list_in_words(names, "and") + ".";
}

struct ParsedFile {
  Span text;
  std::vector<ast::Declaration> declarations;
};

/// The main file of a layer.
struct MainFile {
  Path path;
  Path identity;
  ParsedFile parsed;
  Layer layer;
  Territory territory;
  ast::Name extends;
  MainFile* base = nullptr;
  bool is_loading = false;
  bool is_stacked = false;  // Named by --with.
  int number = 0;

  std::size_t depth() const { return base == nullptr ? 0 : base->depth() + 1; }
  MainFile& root() { return base == nullptr ? *this : base->root(); }
};

class Loader {
 public:
  Loader(const Request& request, Sources& sources, Diagnostics& diagnostics, Focus* focus)
      : request_(request), sources_(sources), diagnostics_(diagnostics), focus_(focus) {}

  Stack load() {
    MainFile& top = request_.rules.empty() ? mains_[{}] : load_layer(find_ruleset(request_.rules), {}, 0);
    load_variants();
    rest_variants_on(top);
    for (MainFile* main : in_order(top)) {
      Layer& layer = stack_.layers.emplace_back(main->layer);
      layer.file = main->path;
      for (const MainFile* base = main->base; base != nullptr; base = base->base) {
        layer.bases.insert(layer.bases.begin(), base->number);
      }
      stack_.declarations.emplace_back();
      // What people write is always read whole, so that any command tells them of any mistake.
      is_skimming_ = focus_ != nullptr && is_imported_package(main->path);
      add_file(std::move(main->parsed), {main->number, false, main->territory}, 0);
    }
    add_skimmed_files();
    stack_.top = top.number;
    return std::move(stack_);
  }

 private:
  [[noreturn]] void give_up(const Message& message, Span span, const std::vector<std::string>& arguments) {
    diagnostics_.report(message, span, arguments);
    throw GiveUp{};
  }

  [[noreturn]] void give_up_on_name(const Message& message, const ast::Name& name, const std::string& help,
                                    const std::vector<std::string>& known) {
    diagnostics_.report(message, name.span, {name.text, help}).suggest(name.text, known);
    throw GiveUp{};
  }

  Path named_ruleset(const ast::Name& name) {
    if (const std::optional<Path> found = find_named(name.text, request_.ruleset_folders)) {
      return *found;
    }
    const std::vector<std::string> known = names_in(request_.ruleset_folders);
    const std::string file = name.text + ".drill";
    give_up_on_name(messages::ruleset_unknown, name,
                    is_there(path_beside(sources_, name.span, file))
                        ? "For the file of that name, write \"" + file + "\"."
                        : choices("The rulesets are ", known),
                    known);
  }

  Path find_ruleset(const std::string& text) {
    const bool is_path = !find_named(text, request_.ruleset_folders) && (looks_like_path(text) || is_there(text));
    return is_path ? Path(text) : named_ruleset({text, {}});
  }

  static void require(bool is_allowed) {
    if (!is_allowed) {
      throw GiveUp{};
    }
  }

  Path find_base(const ast::Header& header, const Territory& territory) {
    const ast::Name& name = header.extends;
    Path beside = path_beside(sources_, name.span, name.text);
    if (!header.extends_path || (!is_there(beside) && find_named(name.text, request_.ruleset_folders))) {
      return named_ruleset(name);
    }
    require(territory.admits_whole(beside, name.span, diagnostics_));
    return beside;
  }

  Span read(const Path& path, Span mention) {
    if (mention.file != 0 && ending_of(path) != ".drill" && is_there(path)) {
      give_up(messages::wrong_file_ending, mention, {path.string(), ".drill"});
    }
    require(stack_.count_file(path, mention, diagnostics_));
    const auto unsaved = request_.unsaved.empty() ? request_.unsaved.end() : request_.unsaved.find(identity_of(path));
    return unsaved != request_.unsaved.end() ? sources_.add(path.string(), unsaved->second)
                                             : or_give_up(read_file(path, mention, sources_, diagnostics_));
  }

  ParsedFile parse(Span text) { return {text, declarations_of(ParseCache::parse(sources_, text, diagnostics_))}; }

  static std::vector<ast::Declaration> declarations_of(ast::File file) {
    const auto hides_a_file = [](const ast::Declaration& declaration) {
      const auto* broken = std::get_if<ast::Broken>(&declaration.node);
      return broken != nullptr && (broken->keyword == "ruleset" || broken->keyword == "import");
    };
    // Checking what is left would bury the real mistake under unknown names.
    if (file.is_cut_short || std::any_of(file.declarations.begin(), file.declarations.end(), hides_a_file)) {
      throw GiveUp{};
    }
    return std::move(file.declarations);
  }

  MainFile& load_layer(const Path& place, Span mention, std::size_t variants_above) {
    const Path path = or_give_up(main_file(place, mention, diagnostics_));
    const auto [entry, is_new] = mains_.try_emplace(identity_of(path));
    MainFile& main = entry->second;
    if (main.is_loading) {
      give_up(messages::extends_cycle, mention, {main.layer.name});
    }
    if (variants_above + main.depth() > longest_file_chain) {
      give_up(messages::file_chain_too_long, mention, {"extends", std::to_string(longest_file_chain)});
    }
    if (is_new) {
      const Territory territory(path, request_.ruleset_folders);
      // The file may itself be a link. Only the user can name one of another ending, such as /dev/stdin.
      require(ending_of(path) != ".drill" || territory.admits_whole(path, mention, diagnostics_));
      main = {path, entry->first, parse(read(path, mention)), {path.stem().string()}, territory};
      if (const std::optional<ast::Header> header = take_header(main); header && !header->extends.empty()) {
        main.extends = header->extends;
        main.is_loading = true;
        main.base = &load_layer(find_base(*header, territory), main.extends.span, variants_above + 1);
        main.is_loading = false;
      }
    }
    return main;
  }

  std::optional<ast::Header> take_header(MainFile& main) {
    std::vector<ast::Declaration>& all = main.parsed.declarations;
    const auto found = std::find_if(all.begin(), all.end(), [](const ast::Declaration& declaration) {
      return std::holds_alternative<ast::Header>(declaration.node);
    });
    if (found == all.end()) {
      return std::nullopt;
    }
    ast::Header header = std::get<ast::Header>(found->node);
    main.layer = {found->name.text, found->title.text, header.version};
    stack_.keep_assumptions(*found);
    all.erase(found);
    return header;
  }

  /// The `variants` folders, those of the most derived layers first, and then the ruleset folders.
  std::vector<Path> variant_folders() const {
    std::set<std::pair<std::size_t, Path>, std::greater<>> by_depth;
    for (const auto& [identity, main] : mains_) {
      by_depth.emplace(main.depth(), main.path.parent_path() / "variants");
    }
    std::vector<Path> folders;
    folders.reserve(by_depth.size() + request_.ruleset_folders.size());
    for (const auto& [depth, folder] : by_depth) {
      folders.push_back(folder);
    }
    folders.insert(folders.end(), request_.ruleset_folders.begin(), request_.ruleset_folders.end());
    return folders;
  }

  /// In rounds, since one variant may lie in the `variants` folder of another.
  void load_variants() {
    std::set<std::string> waiting(request_.variants.begin(), request_.variants.end());
    while (!waiting.empty()) {
      const std::vector<Path> folders = variant_folders();
      const std::size_t loaded = std::erase_if(waiting, [&](const std::string& text) {
        const std::optional<Path> named = find_named(text, folders);
        const bool is_found = named || looks_like_path(text) || is_there(text);
        if (is_found) {
          load_layer(named.value_or(text), {}, 0).is_stacked = true;
        }
        return is_found;
      });
      if (loaded == 0) {
        const std::vector<Path> own(folders.begin(), folders.end() - std::ssize(request_.ruleset_folders));
        give_up_on_name(messages::variant_unknown, {*waiting.begin(), {}}, choices("The variants are ", names_in(own)),
                        names_in(folders));
      }
    }
  }

  void rest_variants_on(MainFile& top) {
    for (auto& [identity, main] : mains_) {
      const MainFile& root = main.root();
      if (main.is_stacked && &root != &top.root() && !root.is_stacked && !request_.rules.empty()) {
        give_up(messages::variant_of_other_game, main.extends.span, {main.layer.name, root.layer.name, top.layer.name});
      }
    }
    for (auto& [identity, main] : mains_) {
      if (main.base == nullptr && &main != &top.root()) {
        main.base = &top;
      }
    }
  }

  /// The ruleset that was asked for and its bases come first.
  std::vector<MainFile*> in_order(const MainFile& top) {
    std::set<const MainFile*> trunk;
    for (const MainFile* main = &top; main != nullptr; main = main->base) {
      trunk.insert(main);
    }
    std::vector<MainFile*> order;
    order.reserve(mains_.size());
    for (auto& [identity, main] : mains_) {
      order.push_back(&main);
    }
    const auto rank = [&](const MainFile* main) {
      return std::make_tuple(!trunk.contains(main), main->depth(), main->layer.name, main->identity);
    };
    std::sort(order.begin(), order.end(), [&](const MainFile* a, const MainFile* b) { return rank(a) < rank(b); });
    for (std::size_t number = 0; number < order.size(); ++number) {
      order[number]->number = static_cast<int>(number);
    }
    return order;
  }

  void add_file(ParsedFile file, const Origin& origin, std::size_t importers) {
    stack_.origins[file.text.file] = origin;
    whole_files_.push_back({file.text, !is_skimming_ && skimmed_.empty()});
    for (ast::Declaration& declaration : file.declarations) {
      if (const auto* import = std::get_if<ast::Import>(&declaration.node)) {
        stack_.keep_assumptions(declaration);
        add_import(declaration.name, import->is_path, origin, importers + 1);
      } else if (std::holds_alternative<ast::Header>(declaration.node)) {
        diagnostics_.report(messages::second_header, declaration.span);
      } else {
        stack_.declarations.back().push_back(std::move(declaration));
      }
    }
  }

  void add_import(const ast::Name& name, bool is_path, const Origin& importer, std::size_t importers) {
    const Path path =
        is_path ? path_beside(sources_, name.span, name.text) : request_.stdlib_folder / (name.text + ".drill");
    if (!is_path && (request_.stdlib_folder.empty() || !is_there(path))) {
      give_up_on_name(messages::library_unknown, name, "", names_in({request_.stdlib_folder}));
    }
    require(!is_path || importer.territory.admits_part(path, name.span, diagnostics_));
    if (const Path identity = identity_of(path); mains_.contains(identity) || !imported_.insert(identity).second) {
      return;
    }
    if (importers > longest_file_chain) {
      give_up(messages::file_chain_too_long, name.span, {"import", std::to_string(longest_file_chain)});
    }
    const Span text = read(path, name.span);
    if (!is_path || !is_skimming_ || !put_off(text, importer)) {
      add_file(parse(text), is_path ? importer : Origin{importer.layer, true, Territory(path, {})}, importers);
    }
  }

  /// Keeps a file's place until it is known how much of it is needed. False if it must be read now.
  bool put_off(Span text, const Origin& origin) {
    std::vector<Skimmed> declarations = skim(sources_, text);
    if (std::any_of(declarations.begin(), declarations.end(),
                    [](const Skimmed& each) { return each.keyword == "import"; })) {
      return false;
    }
    focus_->is_applied = true;
    stack_.origins[text.file] = origin;
    skimmed_.push_back(std::move(declarations));
    skimmed_places_.emplace_back(stack_.declarations.size() - 1, std::ssize(stack_.declarations.back()));
    return true;
  }

  void add_skimmed_files() {
    if (skimmed_.empty()) {
      return;
    }
    std::vector<ast::File> files = parse_in_focus(*focus_, skimmed_, whole_files_, sources_, diagnostics_);
    std::vector<std::ptrdiff_t> added(stack_.declarations.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
      std::vector<ast::Declaration> more = declarations_of(std::move(files[i]));
      require(std::none_of(more.begin(), more.end(), [](const ast::Declaration& each) {
        return std::holds_alternative<ast::Import>(each.node) || std::holds_alternative<ast::Header>(each.node);
      }));
      const auto [layer, place] = skimmed_places_[i];
      std::vector<ast::Declaration>& all = stack_.declarations[layer];
      all.insert(all.begin() + place + added[layer], std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
      added[layer] += std::ssize(more);
    }
  }

  const Request& request_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  std::map<Path, MainFile> mains_;  // By identity.
  std::set<Path> imported_;
  Stack stack_;
  Focus* focus_;
  bool is_skimming_ = false;  // The layer that is being added.
  std::vector<WholeFile> whole_files_;
  std::vector<std::vector<Skimmed>> skimmed_;
  std::vector<std::pair<std::size_t, std::ptrdiff_t>> skimmed_places_;  // A layer, and a place among its declarations.
};

}  // namespace

void Stack::keep_assumptions(const ast::Declaration& declaration) {
  assumptions.insert(assumptions.end(), declaration.assumptions.begin(), declaration.assumptions.end());
}

bool Stack::count_file(const Path& file, Span mention, Diagnostics& diagnostics) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > largest_file_bytes) {
    return true;  // Reading it will say what is wrong.
  }
  bytes_read += size;
  const bool fits = bytes_read <= most_megabytes_in_all << 20;
  if (!fits) {
    diagnostics.report(messages::ruleset_too_large, mention, {std::to_string(most_megabytes_in_all) + " MB"});
  }
  return fits;
}

std::optional<Stack> load(const Request& request, Sources& sources, Diagnostics& diagnostics, Focus* focus) {
  try {
    return Loader(request, sources, diagnostics, focus).load();
  } catch (const GiveUp&) {
    return std::nullopt;
  }
}

}  // namespace drillbook::link
