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
#include "tools/cli/save.h"
#include "tools/cli/temporary_folder.h"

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

/// The lines of a roster that belong to one army.
struct ArmyPart {
  std::string army;
  std::vector<std::size_t> lines;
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
      for (const Element& selection : force.items("selections")) {
        add_line(force, selection);
      }
      add_forces(force);
    }
  }

  void add_line(const Element& force, const Element& selection) {
    translate::ListLine line = translation_.list_line(force.attribute("catalogueId"), selection_of(selection));
    if (line.army.empty()) {
      line.text.clear();
      line.unexpressed = {fmt::format("its catalogue, {}, was not imported", force.attribute("catalogueName"))};
    } else {
      auto part = std::ranges::find(parts_, line.army, &ArmyPart::army);
      part = part != parts_.end() ? part : parts_.insert(part, {line.army, {}});
      part->lines.push_back(roster_.lines.size());
    }
    if (line.text.empty() && line.unexpressed.empty()) {
      line.unexpressed = {"the package has no such unit"};
    }
    roster_.lines.push_back({.name = selection.attribute("name"),
                             .text = line.text,
                             .stored = stored_cost(selection, translation_.cost_type_id),
                             .reasons = line.unexpressed});
  }

  /// The heading, and then exactly one line for each of the part's.
  std::string list_text(const std::string& heading, const ArmyPart& part) const {
    std::string text = printable(heading) + "\n";
    for (const std::size_t index : part.lines) {
      const RosterLine& line = roster_.lines[index];
      std::string note;
      for (const std::string& reason : line.reasons) {
        note += (note.empty() ? "" : "; ") + reason;
      }
      text += printable(line.text.empty() ? fmt::format("# Left out: {} ({})", line.name, note)
                        : note.empty()    ? line.text
                                          : fmt::format("{}  # {}", line.text, note)) +
              "\n";
    }
    return text;
  }

  /// The roster's line at this place of the trial list, if it is one.
  RosterLine* line_at(Span span, const ArmyPart& part) {
    const auto row = static_cast<std::size_t>(compilation_.sources.position(span).line);
    const bool is_listed = compilation_.sources.name(span).ends_with(".army") && row >= 2;
    return is_listed && row - 2 < part.lines.size() ? &roster_.lines[part.lines[row - 2]] : nullptr;
  }

  /// A line that cannot be read becomes a comment, so that the rest still have a price.
  void price(const std::string& heading, const ArmyPart& part) {
    std::string fault = load_fault_;
    for (bool is_mended = fault.empty(); std::exchange(is_mended, false);) {
      const std::filesystem::path trial = folder_.path() / "trial.army";
      if (const std::error_code error = cli::save_file(trial, list_text(heading, part))) {
        throw Refusal(messages::not_saved, {trial.string(), error.message()});
      }
      const auto verdict = compilation_.judge_army(trial.string());
      const std::vector<Diagnostic> diagnostics = compilation_.diagnostics.take();
      if (verdict) {
        for (const army::PricedLine& priced : verdict->lines) {
          if (RosterLine* line = line_at(priced.span, part)) {
            line->computed += priced.points.get_d();
          }
        }
        return;
      }
      for (const Diagnostic& diagnostic : diagnostics) {
        RosterLine* line = line_at(diagnostic.span, part);
        fault = diagnostic.text;
        if (line != nullptr && !line->text.empty() && diagnostic.severity != Severity::warning) {
          line->reasons.push_back(fmt::format("`{}` cannot be read: {}", std::exchange(line->text, {}), fault));
          is_mended = true;
        }
      }
    }
    for (const std::size_t index : part.lines) {
      roster_.lines[index].reasons.push_back("its list could not be priced: " + fault);
    }
  }

  std::string unused_path(const ArmyPart& part) {
    const std::string stem = file_stem_for(roster_.name) + (parts_.size() == 1 ? "" : "-" + file_stem_for(part.army));
    const int uses = ++stems_[stem];
    return uses == 1 ? fmt::format("lists/{}.army", stem) : fmt::format("lists/{}.{}.army", stem, uses);
  }

  const translate::Translation& translation_;
  cli::TemporaryFolder folder_;  // The user's edits to the package must not pass for differences in the data.
  Compilation compilation_;
  std::string load_fault_;
  std::map<std::string, int> stems_;
  ImportedRoster roster_;
  std::vector<ArmyPart> parts_;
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
