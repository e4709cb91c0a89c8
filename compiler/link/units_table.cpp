#include "compiler/link/units_table.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/link/csv.h"
#include "compiler/link/messages.h"
#include "compiler/link/rules_cell.h"
#include "compiler/syntax/parse.h"

namespace drillbook::link {
namespace {

Span span_of(const Row& row) { return {row.front().span.file, row.front().span.begin, row.back().span.end}; }

/// What the `id` cell holds: `cavalry`, or `cavalry as dismounted`.
struct Identity {
  ast::Name id;
  ast::Name profile;
};

class UnitsTable {
 public:
  UnitsTable(const ast::Declaration& declaration, const RulesCells& rules_cells, Catalogue& catalogue)
      : declaration_(declaration),
        table_(std::get<ast::Units>(declaration.node)),
        rules_cells_(rules_cells),
        catalogue_(catalogue) {
    read_armies();
    read_header();
  }

  void add_unit_rows() {
    for (std::size_t number = 1; number < table_.grid.rows.size() && (id_ || name_); ++number) {
      const Row& row = table_.grid.rows[number];
      const bool is_blank = std::all_of(row.begin(), row.end(), [](const ast::Name& cell) { return cell.empty(); });
      const std::optional<Identity> identity = is_blank ? std::nullopt : identify(row);
      if (!identity) {
        continue;
      }
      if (!fits_header(row) || !is_sound_) {
        for (const std::string& army : armies_) {
          catalogue_.declare_broken(full_name(army, identity->id));
        }
      } else if (identity->profile.empty()) {
        add_unit(row, identity->id);
      } else {
        profile_rows_.emplace_back(&row, *identity);
      }
    }
  }

  void add_profile_rows() {
    for (const auto& [row, identity] : profile_rows_) {
      if (const ast::Name rules = cell(*row, rules_); !rules.empty() && rules.text != "-") {
        catalogue_.diagnostics.report(messages::amendment_misplaced, rules.span,
                                      {"a profile's row", "Put `gains` in the profile's own declaration."});
      }
      for (const std::string& army : armies_) {
        if (Entry* entry = catalogue_.target(full_name(army, identity.id), "unit", "give a profile")) {
          add_profile(*entry, {identity.profile, cell(*row, name_).text, cells_of(*row)}, span_of(*row));
        }
      }
    }
  }

 private:
  void read_armies() {
    for (const ast::Name& army : table_.armies) {
      const Entry* entry = catalogue_.find(army.text);
      if (entry == nullptr || entry->removal || (!entry->is_broken() && kind_of(entry->syntax) != "army")) {
        catalogue_.diagnostics.report(messages::units_unknown_army, army.span, {army.text})
            .suggest(army.text, catalogue_.names("army"));
        is_sound_ = false;
      } else if (entry->is_broken()) {
        is_sound_ = false;
      }
      armies_.push_back(army.text);
    }
    armies_.resize(std::max<std::size_t>(armies_.size(), 1));
  }

  /// The field's own spelling, if the words name one.
  std::string field_name(const std::string& words) const {
    std::string name = name_from_words(words);
    const Entry* type = catalogue_.find(table_.type.text);
    const auto* record = type == nullptr ? nullptr : std::get_if<ast::Record>(&type->syntax.node);
    std::string spelling = name;
    for (std::size_t at = 0; record != nullptr && at < record->fields.size(); ++at) {
      const std::string& field = record->fields[at].name.text;
      if (field == trimmed(words)) {
        return field;
      }
      spelling = name_from_words(field) == name ? field : spelling;
    }
    return spelling;
  }

  /// Several fields may share a column, as in `melee/shots`.
  std::string column_name(const std::string& heading) const {
    std::string name;
    for (std::size_t begin = 0; begin <= heading.size();) {
      const std::size_t end = std::min(heading.find('/', begin), heading.size());
      name += (begin > 0 ? "/" : "") + field_name(heading.substr(begin, end - begin));
      begin = end + 1;
    }
    return name;
  }

  void read_header() {
    std::set<std::string> seen;
    for (const ast::Name& heading : table_.grid.rows.front()) {
      const std::string name = column_name(heading.text);
      if (name.empty() || !seen.insert(name).second) {
        catalogue_.diagnostics.report(name.empty() ? messages::units_bad_column : messages::units_repeated_column,
                                      heading.span, {name});
        is_sound_ = false;
      } else if (name == "id" || name == "name" || name == "rules") {
        (name == "id" ? id_ : name == "name" ? name_ : rules_) = columns_.size();
      }
      columns_.push_back({name, heading.span});
    }
    if (!id_ && !name_) {
      catalogue_.diagnostics.report(messages::units_without_ids, span_of(columns_));
    }
  }

  static ast::Name cell(const Row& row, std::optional<std::size_t> column) {
    return column && *column < row.size() ? row[*column] : ast::Name{};
  }

  static ast::Name full_name(const std::string& army, const ast::Name& id) {
    return {army.empty() ? id.text : army + "." + id.text, id.span};
  }

  static std::string derived_id(const std::string& words) {
    const std::string id = name_from_words(words);
    return is_name(id) || id.empty() ? id : "unit_" + id;
  }

  std::optional<Identity> identify(const Row& row) const {
    const ast::Name written = cell(row, id_);
    Identity identity{written};
    if (written.empty()) {
      identity.id = {derived_id(cell(row, name_).text), cell(row, name_).span};
    } else if (const std::size_t as = written.text.find(" as "); as != std::string::npos) {
      identity.id.text = trimmed(std::string_view(written.text).substr(0, as));
      identity.profile = {std::string(trimmed(std::string_view(written.text).substr(as + 4))), written.span};
    }
    if (is_name(identity.id.text)) {
      return identity;
    }
    const std::string better = derived_id(identity.id.text);
    catalogue_.diagnostics.report(
        messages::units_bad_id, written.empty() ? span_of(row) : written.span,
        {written.empty() ? "a blank" : "`" + identity.id.text + "`", better.empty() ? "line_foot" : better});
    return std::nullopt;
  }

  bool fits_header(const Row& row) const {
    if (row.size() != columns_.size()) {
      catalogue_.diagnostics.report(
          messages::units_ragged_row, span_of(row),
          {std::to_string(row.size()), std::to_string(columns_.size()),
           row.size() < columns_.size() ? "A blank cell still needs its `|`." : "Look for an extra `|`."});
    }
    return row.size() == columns_.size();
  }

  std::vector<Cell> cells_of(const Row& row) const {
    std::vector<Cell> cells;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column != id_ && column != name_ && column != rules_) {
        cells.push_back({columns_[column], row[column], table_.grid.decimal_comma});
      }
    }
    return cells;
  }

  void add_unit(const Row& row, const ast::Name& id) {
    Unit unit{.id = id,
              .title = cell(row, name_).text,
              .type = table_.type,
              .cells = cells_of(row),
              .rules = rules_cells_.read(cell(row, rules_))};
    for (const std::string& army : armies_) {
      unit.army = army;
      Entry entry{{.node = ast::Units{},
                   .name = full_name(army, id),
                   .assumptions = declaration_.assumptions,
                   .span = span_of(row)},
                  unit};
      if (declaration_.replaces) {
        catalogue_.replace(std::move(entry));
      } else {
        catalogue_.declare(std::move(entry));
      }
    }
  }

  void add_profile(Entry& entry, Profile profile, Span row) {
    std::string content = profile.title;
    for (const Cell& given : profile.cells) {
      content += "|" + given.column.text + "=" + given.text.text;
    }
    // A unit's own rows are one declaration, not changes to it.
    const bool is_own = entry.layer == catalogue_.layer;
    if (!is_own && !catalogue_.claim(entry, "the profile `" + profile.rule.text + "`", content, row)) {
      return;
    }
    std::vector<Profile>& profiles = entry.unit->profiles;
    const auto old = std::find_if(profiles.begin(), profiles.end(),
                                  [&](const Profile& other) { return other.rule.text == profile.rule.text; });
    if (old == profiles.end()) {
      profiles.push_back(std::move(profile));
    } else if (declaration_.replaces && old->rule.span.file != profile.rule.span.file) {
      *old = std::move(profile);
    } else {
      catalogue_.diagnostics
          .report(
              messages::part_exists, row,
              {entry.syntax.name.text, "profile", profile.rule.text, "Keep one row for it, or use `replace units`."})
          .also(old->rule.span, "its other row is here");
    }
    add_assumptions(entry, declaration_.assumptions);
  }

  const ast::Declaration& declaration_;
  const ast::Units& table_;
  const RulesCells& rules_cells_;
  Catalogue& catalogue_;
  std::vector<std::string> armies_;  // One empty name for units of no army.
  Row columns_;
  std::optional<std::size_t> id_;
  std::optional<std::size_t> name_;
  std::optional<std::size_t> rules_;
  bool is_sound_ = true;
  std::vector<std::pair<const Row*, Identity>> profile_rows_;
};

}  // namespace

void add_units(const std::vector<ast::Declaration>& tables, Catalogue& catalogue) {
  const RulesCells rules_cells(catalogue);
  std::vector<UnitsTable> readers;
  readers.reserve(tables.size());
  for (const bool replaces : {false, true}) {
    for (const ast::Declaration& table : tables) {
      if (table.replaces == replaces) {
        readers.emplace_back(table, rules_cells, catalogue).add_unit_rows();
      }
    }
  }
  for (UnitsTable& reader : readers) {
    reader.add_profile_rows();
  }
}

}  // namespace drillbook::link
