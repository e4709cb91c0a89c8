#include "compiler/link/focus.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>

#include "compiler/link/unit_lines.h"
#include "compiler/source/unicode.h"
#include "compiler/syntax/loose_key.h"
#include "compiler/syntax/mentions.h"
#include "compiler/syntax/parse.h"
#include "compiler/syntax/skim.h"

namespace drillbook::link {
namespace {

/// A unit that is only compared with is never made, and a rule that is only asked after is never carried. Their heads
/// are enough: a row's id, or a rule's text up to its carrier.
enum class Need : std::uint8_t { none, head, all };

/// A declaration, or one row of a table of units.
struct Piece {
  Span span;
  std::uint32_t head_end = 0;  // 0 if it has no head to stand for it.
  std::uint32_t name_end = 0;  // Of a row: where its second cell ends.
  Need need = Need::none;
  std::vector<std::size_t> followers;  // Needed whenever all of this is.
};

/// The keys of a line's stretches of whole words.
std::set<std::string> keys_within(const std::string& line, std::size_t longest) {
  const std::string words = name_from_words(line) + "_";
  std::set<std::string> keys;
  for (std::size_t begin = 0; begin < words.size(); begin = words.find('_', begin) + 1) {
    std::string key;
    for (std::size_t at = begin; at < words.size() && key.size() <= longest; ++at) {
      if (words[at] == '_') {
        keys.insert(key);
      } else {
        key += words[at];
      }
    }
  }
  return keys;
}

/// The `Unit` of `(count: int) for Unit`. Empty if there is none.
std::string_view carrier_in(std::string_view rest) {
  if (rest.starts_with('(')) {
    rest = trimmed(rest.substr(rest.find(')') + 1));
  }
  return take_word(rest) == "for" ? take_word(rest) : "";
}

class Reach {
 public:
  Reach(Focus& focus, const std::vector<std::vector<Skimmed>>& files, const Sources& sources)
      : focus_(focus), sources_(sources) {
    std::vector<Skimmed> declarations;
    for (const std::vector<Skimmed>& file : files) {
      declarations.insert(declarations.end(), file.begin(), file.end());
    }
    find_list_armies(declarations);
    for (const Skimmed& declaration : declarations) {
      if (declaration.keyword != "units" || !add_rows(declaration)) {
        add_declaration(declaration);
      }
    }
    for (const std::string& line : focus.list) {
      for (const std::string& key : keys_within(line, longest_key_)) {
        need_each(by_key_, key, Need::all);
      }
    }
  }

  void follow(std::string_view text, bool heeds_spreadsheets = true) {
    const Mentions mentions = mentions_in(text);
    for (const Mention& mention : mentions.names) {
      const Need of_row = mention.is_only_tested ? Need::head : Need::all;
      const std::string name(mention.name);
      if (!need_each(rows_, mention.is_member ? std::string(mention.owner) + "." + name : name, of_row) ||
          !mention.is_member) {
        need_each(by_name_, name, mention.is_member || mention.is_asked_after ? Need::head : Need::all);
      }
    }
    for (const std::string_view phrase : mentions.phrases) {
      if (!by_name_.contains(std::string(phrase))) {
        need_each(by_key_, loose_key(phrase), Need::all);
        need_each(rows_, name_from_words(phrase), Need::all);
        need_each(rows_, "unit_" + name_from_words(phrase), Need::all);
      }
    }
    for (std::size_t piece = 0; heeds_spreadsheets && mentions.reads_spreadsheet && piece < pieces_.size(); ++piece) {
      need(piece, Need::all);
    }
  }

  void follow_all_needed() {
    while (!waiting_.empty()) {
      const Piece& piece = pieces_[waiting_.back()];
      waiting_.pop_back();
      for (const std::size_t follower : piece.followers) {
        need(follower, Need::all);
      }
      follow(sources_.text({piece.span.file, std::max(piece.span.begin, piece.name_end), piece.span.end}));
    }
  }

  /// Must be called for each file in turn.
  ast::File parse(Span file, Diagnostics& diagnostics) {
    std::vector<Span> parts;
    std::set<std::uint32_t> short_rows;  // Where they are cut.
    for (; parsed_ < pieces_.size() && pieces_[parsed_].span.file == file.file; ++parsed_) {
      const Piece& piece = pieces_[parsed_];
      if (piece.need != Need::all) {
        focus_.unread.push_back(piece.span);
      }
      if (piece.need == Need::head) {
        parts.push_back({file.file, piece.span.begin, piece.head_end});
        short_rows.insert(piece.head_end);
      } else if (piece.need == Need::all && !parts.empty() && parts.back().end == piece.span.begin) {
        parts.back().end = piece.span.end;
      } else if (piece.need == Need::all) {
        parts.push_back(piece.span);
      }
    }
    ast::File tree = parse_parts(sources_, parts, diagnostics);
    for (ast::Declaration& declaration : tree.declarations) {
      if (auto* units = std::get_if<ast::Units>(&declaration.node)) {
        fill_with_blanks(units->grid, short_rows);
      }
    }
    return tree;
  }

 private:
  using Index = std::unordered_map<std::string, std::vector<std::size_t>>;

  void fill_with_blanks(ast::Grid& grid, const std::set<std::uint32_t>& short_rows) const {
    for (std::vector<ast::Name>& row : grid.rows) {
      const Span id = row.empty() ? Span{} : row.front().span;
      const auto end = short_rows.lower_bound(id.end);
      if (row.size() == 1 && end != short_rows.end() && trimmed(sources_.text({id.file, id.end, *end})) == "|") {
        row.resize(grid.rows.front().size(), {"", {id.file, id.end, id.end}});
      }
    }
  }

  void find_list_armies(const std::vector<Skimmed>& declarations) {
    const std::string heading = focus_.list.empty() ? "" : loose_key(focus_.list.front());
    std::size_t longest = 0;
    for (const Skimmed& declaration : declarations) {
      if (declaration.keyword != "army") {
        continue;
      }
      // The longest, so that `Chaos Dwarfs` does not bring in `Chaos`.
      for (const std::string& key : {loose_key(declaration.name), loose_key(declaration.title)}) {
        if (!key.empty() && key.size() >= longest && heading.starts_with(key)) {
          if (std::exchange(longest, key.size()) < key.size()) {
            focus_.list_armies.clear();
          }
          focus_.list_armies.emplace(declaration.name);
        }
      }
    }
  }

  std::size_t add_piece(Span span) {
    pieces_.push_back({span});
    return pieces_.size() - 1;
  }

  void add_key(std::string_view words, std::size_t piece) {
    if (std::string key = loose_key(words); !key.empty()) {
      longest_key_ = std::max(longest_key_, key.size());
      by_key_[std::move(key)].push_back(piece);
    }
  }

  void add_declaration(const Skimmed& declaration) {
    const std::size_t piece = add_piece(declaration.span);
    const std::string_view keyword = declaration.keyword;
    by_name_[std::string(declaration.name)].push_back(piece);
    const std::string_view carrier = keyword == "rule" || keyword == "option" ? carrier_in(declaration.rest) : "";
    if (!carrier.empty()) {
      pieces_[piece].head_end = sources_.span_of(carrier, declaration.span).end;
      add_key(declaration.name, piece);
      add_key(declaration.title, piece);
    } else if (keyword != "value" && !(keyword == "limit" && is_idle_limit(declaration.rest, piece)) &&
               !(keyword == "modifier" && goes_with_row(declaration, piece))) {
      need(piece, Need::all);
    }
  }

  /// Only lists heed limits, and only those of their own army.
  bool is_idle_limit(std::string_view rest, std::size_t piece) {
    if (focus_.list.empty()) {
      return true;
    }
    if (take_word(rest) != "for" || focus_.list_armies.contains(std::string(take_word(rest)))) {
      return false;
    }
    if (rest.starts_with(':')) {
      return true;
    }
    if (take_word(rest) != "in" || take_word(rest) != "each") {
      return false;
    }
    // Any army's `in each brigade` lets a list's line start with `Brigade:`.
    if (const std::string_view group = take_word(rest); groups_.insert(group).second) {
      add_key(group, piece);
    }
    return true;
  }

  /// A modifier that ends `when self is orcs.boys` does nothing unless that unit is made.
  bool goes_with_row(const Skimmed& modifier, std::size_t piece) {
    constexpr std::string_view guard = " when self is ";
    const std::size_t at = modifier.rest.rfind(guard);
    if (modifier.is_assumed || at == std::string_view::npos || modifier.rest.find('#') != std::string_view::npos) {
      return false;
    }
    const std::string unit(modifier.rest.substr(at + guard.size()));
    const auto row = unit.find('.') == std::string::npos ? rows_.end() : rows_.find(unit);
    if (row == rows_.end()) {
      return false;
    }
    pieces_[row->second.front()].followers.push_back(piece);
    add_key(modifier.title, piece);
    return true;
  }

  /// False unless the table can be taken row by row.
  bool add_rows(const Skimmed& table) {
    const std::optional<UnitLines> found = unit_lines(table.rest);
    if (!found) {
      return false;
    }
    const auto& [army, lines, rest] = *found;
    const Span all = table.span;
    const auto place = [&](const char* at) { return sources_.span_of({at, at}, all).begin; };
    const std::size_t head = add_piece({all.file, all.begin, place(lines[1].whole.data())});
    pieces_[head].name_end = pieces_[head].span.end;  // Its headings name no rules.
    need(head, Need::all);
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const UnitLines::Line& line = lines[i];
      const char* next = i + 1 < lines.size() ? lines[i + 1].whole.data() : rest.data();
      const std::size_t row = add_piece({all.file, place(line.whole.data()), place(next)});
      pieces_[row].head_end = place(line.name.data());
      pieces_[row].name_end = place(line.name.data() + line.name.size());
      index_row(row, army, std::string(trimmed(line.id)), line.name);
    }
    need(add_piece({all.file, place(rest.data()), all.end}), Need::all);
    return true;
  }

  void index_row(std::size_t row, const std::string& army, const std::string& id, std::string_view title) {
    rows_[id].push_back(row);
    rows_[army + "." + id].push_back(row);
    // A colon in any army's unit decides whether a list's line is taken for a heading.
    if (focus_.list_armies.contains(army) || (!focus_.list.empty() && title.find(':') != std::string_view::npos)) {
      add_key(id, row);
      add_key(army + id, row);
      add_key(title, row);
    }
  }

  void need(std::size_t piece, Need wanted) {
    wanted = pieces_[piece].head_end == 0 ? Need::all : wanted;
    if (pieces_[piece].need < wanted) {
      pieces_[piece].need = wanted;
      if (wanted == Need::all) {
        waiting_.push_back(piece);
      }
    }
  }

  /// False if there are none.
  bool need_each(const Index& index, const std::string& key, Need wanted) {
    const auto found = index.find(key);
    if (found == index.end()) {
      return false;
    }
    for (const std::size_t piece : found->second) {
      need(piece, wanted);
    }
    return true;
  }

  Focus& focus_;
  const Sources& sources_;
  std::vector<Piece> pieces_;  // In the order of the text.
  Index by_name_;
  Index by_key_;
  Index rows_;  // By id, and by army and id.
  std::size_t longest_key_ = 0;
  std::set<std::string_view> groups_;
  std::vector<std::size_t> waiting_;
  std::size_t parsed_ = 0;
};

}  // namespace

std::vector<ast::File> parse_in_focus(Focus& focus, const std::vector<std::vector<Skimmed>>& files,
                                      const std::vector<WholeFile>& whole, const Sources& sources,
                                      Diagnostics& diagnostics) {
  Reach reach(focus, files, sources);
  reach.follow(focus.query);
  for (const std::string& line : focus.list) {
    reach.follow(std::string_view(line).substr(std::min(line.find_first_of("(:"), line.size())));
  }
  for (const WholeFile& file : whole) {
    reach.follow(sources.text(file.text), !file.is_of_base);
  }
  reach.follow_all_needed();
  std::vector<ast::File> trees;
  trees.reserve(files.size());
  for (const std::vector<Skimmed>& file : files) {
    trees.push_back(reach.parse(file.front().span, diagnostics));
  }
  return trees;
}

}  // namespace drillbook::link
