// A ruleset's units, and what they may buy, for tools that offer or list them.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::check {
struct Rule;
}  // namespace drillbook::check

namespace drillbook::inventory {

struct Unit {
  std::string army;  // Its id. Empty if the unit belongs to none.
  std::string army_title;
  std::string id;
  std::string title;
  std::string reference;  // As a query names it: union.cavalry
  int record = 0;         // Its type, in the model.
  Span span;
};

struct Offer {
  std::string id;
  std::string title;
  std::string category;  // Its title, or empty.
  bool is_profile = false;
  std::optional<mpq_class> cost;  // For this unit. None in a game without points.
};

/// In the order declared.
std::vector<Unit> units_of(const Compilation& compilation);

/// The same, but a game's own armies come before those of the game that it extends.
std::vector<Unit> own_units_first(const Compilation& compilation);

/// The value of a query that rolls no dice. Nothing if it rolls or fails, and then nothing is reported.
std::optional<Datum> value_of(Compilation& compilation, std::string_view query);
std::optional<Datum> value_of(Compilation& compilation, const check::Job& job);

/// Of an expression that gives a unit. None if it has no points.
std::optional<mpq_class> points_of(Compilation& compilation, const std::string& unit);

/// Whether a unit can be given the rule by its name alone.
bool needs_no_arguments(const check::Model& model, const check::Rule& rule);

/// The options and profiles that the unit lacks and may take. Those that need arguments are left out.
std::vector<Offer> offers_for(Compilation& compilation, const Unit& unit);

/// Such as union.infantry(elite, repeaters)
std::string with_options(const Unit& unit, const std::vector<std::string>& options);

}  // namespace drillbook::inventory
