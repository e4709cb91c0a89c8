#include "tools/battlescribe/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "compiler/driver/compilation.h"
#include "tools/ask/library.h"
#include "tools/battlescribe/messages.h"
#include "tools/battlescribe/save_package.h"
#include "tools/os/save.h"
#include "tools/os/temporary_folder.h"

namespace drillbook::battlescribe {
namespace {

constexpr double most_copies = 1e6;
constexpr double most_points = 1e12;
constexpr std::size_t longest_list_name = 60;

double number_in(const Element& element, std::string_view attribute) {
  const std::string& written = element.attribute(attribute);
  char* end = nullptr;
  const double number = std::strtod(written.c_str(), &end);
  if (*end != '\0' || !(std::abs(number) <= most_points)) {
    throw Refusal(messages::damaged, {element.place(), fmt::format("its `{}` is `{}`", attribute, written)});
  }
  return number;
}

std::optional<double> cost_in(const std::vector<Element>& costs, const std::string& type) {
  for (const Element& cost : costs) {
    if (cost.attribute("typeId") == type) {
      return number_in(cost, "value");
    }
  }
  return std::nullopt;
}

double stored_cost(const Element& selection, const std::string& type) {
  double cost = cost_in(selection.items("costs"), type).value_or(0);
  for (const Element& child : selection.items("selections")) {
    cost += stored_cost(child, type);
  }
  return cost;
}

translate::Selection selection_of(const Element& element) {
  const double number = element.attribute("number").empty() ? 1 : number_in(element, "number");
  if (number < 0 || number > most_copies || number != std::floor(number)) {
    throw Refusal(messages::damaged, {element.place(), fmt::format("its `number` is `{}`", number)});
  }
  translate::Selection selection{
      .entry_id = element.attribute("entryId"), .name = element.attribute("name"), .number = static_cast<int>(number)};
  for (const Element& child : element.items("selections")) {
    selection.children.push_back(selection_of(child));
  }
  return selection;
}

std::string file_stem_for(std::string_view name) {
  std::string stem;
  for (std::size_t at = 0; at < name.size() && stem.size() < longest_list_name;) {
    const char32_t letter = next_letter(name, at);
    if (is_name_letter(letter) || (letter >= '0' && letter <= '9')) {
      append_letter(stem, lower_case(letter));
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += '_';
    }
  }
  return stem.empty() ? "roster" : stem.substr(0, stem.find_last_not_of('_') + 1);
}

struct ForcePart {
  std::string kind;  // The line that starts it. Empty if the package has no choice of kinds, or lacks this one.
  std::string note;
  std::vector<std::size_t> lines;
};

/// The lines of a roster that belong to one army.
struct ArmyPart {
  std::string army;
  std::vector<ForcePart> forces;
};

class RosterImporter {
 public:
  explicit RosterImporter(const translate::Translation& translation) : translation_(translation) {
    save_package(folder_.path(), translation.files);
    if (!compilation_.load(ask::request_for((folder_.path() / translation.files.at(0).path).string()))) {
      load_fault_ = "the package does not pass `check`";
    }
    compilation_.diagnostics.take();
  }

  ImportedRoster import(const Element& saved) {
    roster_ = {.name = saved.attribute("name"), .source = *saved.file};
    parts_.clear();
    add_forces(saved);
    const double limit = cost_in(saved.items("costLimits"), translation_.cost_type_id).value_or(-1);
    for (const ArmyPart& part : parts_) {
      // A limit on the whole roster says nothing exact about one of its armies.
      const std::string heading =
          limit > 0 && parts_.size() == 1 ? fmt::format("{}, {} points", part.army, std::llround(limit)) : part.army;
      price(heading, part);
      roster_.lists.push_back({unused_path(part), list_text(heading, part)});
    }
    for (const RosterLine& line : roster_.lines) {
      roster_.stored += line.stored;
      roster_.computed += line.computed;
    }
    roster_.stored = cost_in(saved.items("costs"), translation_.cost_type_id).value_or(roster_.stored);
    return std::move(roster_);
  }

 private:
  void add_forces(const Element& parent) {
    for (const Element& force : parent.items("forces")) {
      ForcePart* part = add_force(force);
      for (const Element& selection : force.items("selections")) {
        if (part != nullptr) {
          part->lines.push_back(roster_.lines.size());
        }
        add_line(force, selection);
      }
      add_forces(force);
    }
  }

  /// Null if its catalogue was not imported.
  ForcePart* add_force(const Element& force) {
    const translate::ListLine start = translation_.list_line(
        force.attribute("catalogueId"), {.entry_id = force.attribute("entryId"), .name = force.attribute("name")});
    if (start.army.empty()) {
      return nullptr;
    }
    auto part = std::ranges::find(parts_, start.army, &ArmyPart::army);
    part = part != parts_.end() ? part : parts_.insert(part, {start.army, {}});
    const bool is_known = start.unexpressed.empty() || force.attribute("name").empty();
    part->forces.push_back(
        {start.text, is_known ? "" : "The data has no kind of force like " + force.attribute("name") + ".", {}});
    return &part->forces.back();
  }

  void add_line(const Element& force, const Element& selection) {
    translate::ListLine line = translation_.list_line(force.attribute("catalogueId"), selection_of(selection));
    if (line.army.empty()) {
      line.text.clear();
      line.unexpressed = {fmt::format("its catalogue, {}, was not imported", force.attribute("catalogueName"))};
    }
    if (line.text.empty() && line.unexpressed.empty()) {
      line.unexpressed = {"the package has no such unit"};
    }
    roster_.lines.push_back({.name = selection.attribute("name"),
                             .text = line.text,
                             .stored = stored_cost(selection, translation_.cost_type_id),
                             .reasons = line.unexpressed});
  }

  static std::string row_for(const RosterLine& line) {
    std::string note;
    for (const std::string& reason : line.reasons) {
      note += (note.empty() ? "" : "; ") + reason;
    }
    return line.text.empty() ? fmt::format("# Left out: {} ({})", line.name, note)
           : note.empty()    ? line.text
                             : fmt::format("{}  # {}", line.text, note);
  }

  /// Also notes which of the roster's lines is on each row.
  std::string list_text(const std::string& heading, const ArmyPart& part) {
    std::string text;
    rows_.clear();
    const auto add_row = [&](const std::string& row, RosterLine* line = nullptr) {
      text += printable(row) + "\n";
      rows_.push_back(line);
    };
    add_row(heading);
    for (const ForcePart& force : part.forces) {
      const bool has_units =
          std::ranges::any_of(force.lines, [&](std::size_t index) { return !roster_.lines[index].text.empty(); });
      if (!force.note.empty()) {
        add_row("# " + force.note);
      }
      if (!force.kind.empty() || (has_units && part.forces.size() > 1)) {
        add_row("");
        add_row(force.kind.empty() ? "Force:" : force.kind);
      }
      for (const std::size_t index : force.lines) {
        add_row(row_for(roster_.lines[index]), &roster_.lines[index]);
      }
    }
    return text;
  }

  /// The roster's line at this place of the trial list, if it is one.
  RosterLine* line_at(Span span) {
    const auto row = static_cast<std::size_t>(compilation_.sources.position(span).line);
    return compilation_.sources.name(span).ends_with(".army") && row >= 1 && row <= rows_.size() ? rows_[row - 1]
                                                                                                 : nullptr;
  }

  /// A line that cannot be read becomes a comment, so that the rest still have a price.
  void price(const std::string& heading, const ArmyPart& part) {
    std::string fault = load_fault_;
    for (bool is_mended = fault.empty(); std::exchange(is_mended, false);) {
      const std::filesystem::path trial = folder_.path() / "trial.army";
      if (const std::error_code error = os::save_file(trial, list_text(heading, part))) {
        throw Refusal(messages::not_saved, {trial.string(), error.message()});
      }
      const auto verdict = compilation_.judge_army(trial.string());
      const std::vector<Diagnostic> diagnostics = compilation_.diagnostics.take();
      if (verdict) {
        for (const army::PricedLine& priced : verdict->lines) {
          if (RosterLine* line = line_at(priced.span)) {
            line->computed += priced.points.get_d();
          }
        }
        return;
      }
      for (const Diagnostic& diagnostic : diagnostics) {
        RosterLine* line = line_at(diagnostic.span);
        fault = diagnostic.text;
        if (line != nullptr && !line->text.empty() && diagnostic.severity != Severity::warning) {
          line->reasons.push_back(fmt::format("`{}` cannot be read: {}", std::exchange(line->text, {}), fault));
          is_mended = true;
        }
      }
    }
    for (const ForcePart& force : part.forces) {
      for (const std::size_t index : force.lines) {
        roster_.lines[index].reasons.push_back("its list could not be priced: " + fault);
      }
    }
  }

  std::string unused_path(const ArmyPart& part) {
    const std::string stem = file_stem_for(roster_.name) + (parts_.size() == 1 ? "" : "-" + file_stem_for(part.army));
    const int uses = ++stems_[stem];
    return uses == 1 ? fmt::format("lists/{}.army", stem) : fmt::format("lists/{}.{}.army", stem, uses);
  }

  const translate::Translation& translation_;
  os::TemporaryFolder folder_;  // The user's edits to the package must not pass for differences in the data.
  Compilation compilation_;
  std::string load_fault_;
  std::map<std::string, int> stems_;
  ImportedRoster roster_;
  std::vector<ArmyPart> parts_;
  std::vector<RosterLine*> rows_;
};

}  // namespace

std::vector<ImportedRoster> import_rosters(const std::vector<Element>& rosters,
                                           const translate::Translation& translation) {
  std::vector<ImportedRoster> imported;
  if (!rosters.empty()) {
    RosterImporter importer(translation);
    for (const Element& roster : rosters) {
      imported.push_back(importer.import(roster));
    }
  }
  return imported;
}

}  // namespace drillbook::battlescribe
