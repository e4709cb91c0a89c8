#include "tools/battlescribe/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/archive/zip.h"
#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/parse.h"

namespace drillbook::battlescribe {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_file_bytes = std::uint64_t{64} << 20;
constexpr std::size_t most_parts = 12'000'000;
constexpr int most_archive_depth = 2;  // A .bsr holds .catz files.
constexpr std::string_view blanks = " \t\r\n";

bool is_named_as_data(const fs::path& path) {
  static const std::set<std::string> extensions{".gst", ".cat", ".ros", ".gstz", ".catz", ".rosz", ".bsr"};
  return extensions.contains(link::ending_of(path));
}

bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

bool may_be_data(const fs::path& path) {
  return !is_hidden(path) && (is_named_as_data(path) || link::ending_of(path) == ".json");
}

/// Without a byte order mark, and from UTF-16 if need be. Older encodings cannot be told apart, so are not guessed.
std::string as_utf8(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  }
  if (bytes.substr(0, 4).find('\0') != std::string::npos) {
    return decode_text(bytes).value_or(bytes);
  }
  return bytes;
}

/// Other programs keep JSON files in the same folders.
bool is_stray(const fs::path& path, std::string_view bytes) {
  std::string start = as_utf8(std::string(bytes.substr(0, 1000)));
  std::erase_if(start, [](char letter) { return blanks.find(letter) != std::string_view::npos; });
  return !is_named_as_data(path) &&
         std::ranges::none_of(
             std::initializer_list<const char*>{"gameSystem", "catalogue", "roster"},
             [&](const char* key) { return start.find(fmt::format("\"{}\":{{", key)) != std::string::npos; });
}

void check_size(const std::string& name, std::uint64_t size) {
  if (size > most_file_bytes) {
    throw Refusal(messages::too_large, {name, fmt::format("it is over {} MB", most_file_bytes >> 20)});
  }
}

std::string bytes_of(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) {
    throw Refusal(messages::unreadable, {path.string(), error.message()});
  }
  check_size(path.string(), size);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Refusal(messages::unreadable, {path.string(), std::strerror(errno)});
  }
  return bytes;
}

void check_letters(const std::string& name, std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (const char32_t letter = next_letter(text, at); letter == bad_letter || letter == 0) {
      const std::string place = fmt::format("{}:{}", name, LineCounter(text).line_at(at - 1));
      throw letter == 0 ? Refusal(messages::damaged, {place, "it has a zero byte"})
                        : Refusal(messages::wrong_encoding, {place});
    }
  }
}

long revision_of(const Element& root) { return std::strtol(root.attribute("revision").c_str(), nullptr, 10); }

class Finder {
 public:
  void add_path(const fs::path& path) {
    const std::size_t before = found_ + reading_.diagnostics.size();
    std::error_code ignored;
    attempt([&] { fs::is_directory(path, ignored) ? add_folder(path) : add_file(path, true); });
    if (found_ + reading_.diagnostics.size() == before) {
      refuse({messages::not_data, {path.string(), "it holds no game system, catalogue or roster"}});
    }
  }

  Reading finish() {
    if (is_spoilt_) {
      return std::move(reading_);
    }
    std::map<std::string, Game> games;
    for (auto& [key, root] : roots_) {
      if (root.tag == "gameSystem") {
        games[key.second].system.game = std::move(root);
        root = {};
      }
    }
    for (auto& [key, root] : roots_) {
      if (Game* game = root.tag == "catalogue" ? game_for(root, games) : nullptr) {
        game->system.catalogues.push_back(std::move(root));
      }
    }
    for (Element& roster : rosters_) {
      if (Game* game = game_for(roster, games)) {
        game->rosters.push_back(std::move(roster));
      }
    }
    for (auto& [id, game] : games) {
      std::ranges::stable_sort(game.system.catalogues, {}, [](const Element& each) { return each.attribute("name"); });
      reading_.games.push_back(std::move(game));
    }
    std::ranges::stable_sort(reading_.games, {}, [](const Game& each) { return each.system.game.attribute("name"); });
    return std::move(reading_);
  }

 private:
  template <typename Step>
  void attempt(const Step& step) {
    try {
      step();
    } catch (const Refusal& refusal) {
      refuse(refusal);
    } catch (const fs::filesystem_error& error) {
      refuse({messages::unreadable, {error.path1().string(), error.code().message()}});
    }
  }

  void refuse(const Refusal& refusal) {
    is_spoilt_ = is_spoilt_ || refusal.diagnostic.code != messages::unsupported_version.code;
    reading_.diagnostics.push_back(refusal.diagnostic);
  }

  Game* game_for(const Element& root, std::map<std::string, Game>& games) {
    const std::string& id = root.attribute("gameSystemId");
    if (const auto found = games.find(id); found != games.end()) {
      return &found->second;
    }
    reading_.diagnostics.push_back({messages::no_system, {*root.file, id}});
    // Published folders have leftovers from other editions.
    if (!games.empty() && root.tag == "catalogue") {
      reading_.diagnostics.back().severity = Severity::warning;
    }
    return nullptr;
  }

  void add_folder(const fs::path& folder) {
    std::vector<std::pair<int, fs::path>> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator(); ++entry) {
      if (is_hidden(entry->path())) {
        entry.disable_recursion_pending();
      } else if (may_be_data(entry->path()) && !entry->is_directory()) {
        files.emplace_back(entry.depth(), entry->path());
      }
    }
    std::ranges::sort(files);
    for (const auto& file : files) {
      attempt([&] { add_file(file.second, false); });
    }
  }

  void add_file(const fs::path& path, bool was_named) {
    std::string bytes = bytes_of(path);
    if (!was_named && is_stray(path, bytes)) {
      return;
    }
    if (files_.insert(fs::canonical(path)).second) {
      add_bytes(path.string(), std::move(bytes), 0);
    } else {
      ++found_;
    }
  }

  void add_archive(const std::string& name, std::string_view bytes, int depth) {
    if (depth > most_archive_depth) {
      throw Refusal(messages::too_large, {name, "it is an archive within archives"});
    }
    std::vector<archive::Member> members;
    try {
      members = archive::read_zip(bytes, allowance_);
    } catch (const archive::Error& error) {
      throw Refusal(error.is_limit ? messages::too_large : messages::damaged, {name, error.what()});
    }
    for (archive::Member& member : members) {
      if (members.size() == 1 || (may_be_data(member.name) && !is_stray(member.name, member.bytes))) {
        attempt([&] { add_bytes(fmt::format("{}/{}", name, member.name), std::move(member.bytes), depth + 1); });
      }
    }
  }

  void add_bytes(const std::string& name, std::string bytes, int depth) {
    check_size(name, bytes.size());
    if (archive::is_zip(bytes)) {
      add_archive(name, bytes, depth);
      return;
    }
    bytes = as_utf8(std::move(bytes));
    const std::size_t first = bytes.find_first_not_of(blanks);
    if (first == std::string::npos || (bytes[first] != '<' && bytes[first] != '{')) {
      throw Refusal(messages::not_data,
                    {name, first == std::string::npos ? "it is empty" : "it is not a zip, XML or JSON"});
    }
    check_letters(name, bytes);
    count_parts(name, bytes);
    add_root(bytes[first] == '<' ? parse_xml(name, bytes) : parse_json(name, bytes));
  }

  /// Bounds the memory that the trees will take, before any is built.
  void count_parts(const std::string& name, std::string_view text) {
    std::size_t parts = parts_;
    for (const char letter : text) {
      parts += letter == '<' || letter == '=' || letter == '{' || letter == '[' || letter == ',' ? 1 : 0;
    }
    if (parts > most_parts) {
      throw Refusal(messages::too_large, {name, "it brings the import to over 12 million elements and attributes"});
    }
    parts_ = parts;
  }

  void add_root(Element root) {
    if (root.tag == "dataIndex") {
      return;
    }
    if (root.tag != "gameSystem" && root.tag != "catalogue" && root.tag != "roster") {
      throw Refusal(messages::not_data, {*root.file, fmt::format("it begins with `<{}>`", root.tag)});
    }
    if (!upgrade(root)) {
      reading_.diagnostics.push_back({messages::newer_version, {*root.file, root.attribute("battleScribeVersion")}});
    }
    ++found_;
    if (root.tag == "roster") {
      rosters_.push_back(std::move(root));
    } else if (root.attribute("id").empty()) {
      throw Refusal(messages::damaged, {root.place(), fmt::format("its `{}` has no id", root.tag)});
    } else {
      keep_newest(std::move(root));
    }
  }

  void keep_newest(Element root) {
    Element& kept = roots_[{root.tag + root.attribute("gameSystemId"), root.attribute("id")}];
    if (kept.tag.empty() || revision_of(root) > revision_of(kept)) {
      std::swap(kept, root);
    }
    const bool is_copy = revision_of(root) == revision_of(kept) && root.attribute("name") == kept.attribute("name");
    if (!root.tag.empty() && !is_copy) {
      reading_.diagnostics.push_back(
          {messages::superseded, {*root.file, root.attribute("revision"), *kept.file, kept.attribute("revision")}});
    }
  }

  Reading reading_;
  std::map<std::pair<std::string, std::string>, Element> roots_;  // By kind and system, then by id.
  std::vector<Element> rosters_;
  std::set<fs::path> files_;
  archive::Allowance allowance_;
  std::size_t parts_ = 0;
  std::size_t found_ = 0;
  bool is_spoilt_ = false;
};

}  // namespace

Reading read_data(const std::vector<std::string>& paths) {
  Finder finder;
  for (const std::string& path : paths) {
    finder.add_path(path);
  }
  return finder.finish();
}

}  // namespace drillbook::battlescribe
