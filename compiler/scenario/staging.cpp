#include "compiler/scenario/staging.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/check/cells.h"
#include "compiler/check/messages.h"
#include "compiler/scenario/forces.h"
#include "compiler/scenario/messages.h"
#include "compiler/syntax/loose_key.h"

namespace drillbook::scenario {
namespace {

using check::Is;
using check::Node;

class Stager {
 public:
  Stager(const Scenario& scenario, check::Context& context, Sources& sources)
      : scenario_(scenario), context_(context), script_(context, sources) {}

  /// Reads all that can be read, reporting each fault.
  void read() {
    script_.need("play", scenario_.title.span);
    for (const Side& side : scenario_.sides) {
      forces_.push_back(read_force(script_.scope(), side));
    }
    const auto is_table = [](const Setting& setting) { return loose_key(setting.key.text) == "table"; };
    if (std::count_if(scenario_.settings.begin(), scenario_.settings.end(), is_table) != 1) {
      check::refuse(messages::scenario_needs_table, scenario_.title.span);
    }
    std::vector<Setting> settings = scenario_.settings;
    std::stable_partition(settings.begin(), settings.end(), is_table);
    for (const Setting& setting : settings) {
      context_.attempt([&] { apply(setting); });
    }
  }

  void require_sound_sides(const Limits& limits) {
    for (std::size_t side = 0; side < forces_.size(); ++side) {
      const std::string key = loose_key(forces_[side].name);
      if (key.empty() || key == "draw" || (side == 1 && key == loose_key(forces_[0].name))) {
        context_.diagnostics.report(messages::scenario_side_needs_name, scenario_.sides[side].lines.front().span);
      }
      require_legal(context_, forces_[side], exceptions_, limits);
    }
  }

  Staged finish() {
    const Span title = scenario_.title.span;
    script_.add("side_names = [first, second]",
                {{"first", context_.text(forces_[0].title, title)}, {"second", context_.text(forces_[1].title, title)}},
                title);
    for (int side = 0; side < std::ssize(forces_); ++side) {
      deploy(script_, forces_[side], side);
    }
    // No real game calls `imagine`. It is named here so that it is lowered, for the search player to call.
    script_.add("show_deployment()\nif is_imagined {\nimagine(searcher)\n}", {}, title);
    return {script_.finish("battle_record(play())", title), {forces_[0].name, forces_[1].name}};
  }

 private:
  void apply(const Setting& setting) {
    const std::string key = loose_key(setting.key.text);
    const Span line = setting.key.through(setting.value).span;
    if (key == "table") {
      auto [width, depth] = read_size(script_.scope(), setting.value);
      script_.need("set_table", line);
      script_.add("set_table(width, depth)", {{"width", std::move(width)}, {"depth", std::move(depth)}}, line);
    } else if (key == "terrain" || key == "objective") {
      add_feature(setting.value, key == "terrain", line);
    } else if (key == "lift" || key == "ban") {
      for (const Words& name : army::parts_of(setting.value)) {
        key == "lift" ? exceptions_.lift(context_.model, name) : exceptions_.ban(context_.model, name);
      }
    } else {
      set_state(setting, line);
    }
  }

  void add_feature(const Words& words, bool is_terrain, Span line) {
    const auto placement = read_placement(script_.scope(), words);
    if (!placement || (is_terrain && !placement->size)) {
      check::refuse(messages::scenario_needs_place, line,
                    {is_terrain ? "at 30cm 45cm, size 24cm x 16cm" : "at 60cm 45cm"});
    }
    const check::Routine& adder = script_.need(is_terrain ? "add_terrain" : "add_objective", line);
    const check::Type kind =
        adder.parameters.empty() ? Is::text : context_.model.locals[adder.parameters[0].local].type;
    const Node nothing = check::literal(Is::distance, line, 0);
    const auto [width, depth] = placement->size.value_or(std::pair(nothing, nothing));
    script_.add("require is_on_table(base_at(x, y)) else \"this is off the table\"\n" + adder.name +
                    "(kind, base_at(x, y, facing, width, depth))",
                {{"kind", check::read_cell(script_.scope(),
                                           {plain_form(placement->subject.text), placement->subject.span}, kind)},
                 {"x", placement->place.first},
                 {"y", placement->place.second},
                 {"facing", placement->facing.value_or(check::literal(Is::integer, line, 0))},
                 {"width", width},
                 {"depth", depth}},
                line);
  }

  Node read_value(const Words& value, const check::Type& type) {
    for (int side = 0; side < std::ssize(forces_); ++side) {
      const std::string key = loose_key(value.text);
      Node player = player_of(context_, side, value.span);
      if (type.present() == player.type &&
          (key == loose_key(forces_[side].name) || key == loose_key(forces_[side].title))) {
        return player;
      }
    }
    return check::read_cell(script_.scope(), {plain_form(value.text), value.span}, type);
  }

  void set_state(const Setting& setting, Span line) {
    std::vector<std::string> known{"Table", "Terrain", "Objective", "With", "Lift", "Ban", "Side"};
    for (const std::string& name : context_.names_of({check::Names::state})) {
      if (loose_key(name) == loose_key(setting.key.text)) {
        if (!states_set_.insert(name).second) {
          check::refuse(messages::given_twice, setting.key.span, {std::string(setting.key.text)});
        }
        const check::Type& type = context_.model.fields[context_.find(name)->id].type;
        script_.add(fmt::format("{0} = given_{0}", name), {{"given_" + name, read_value(setting.value, type)}}, line);
        return;
      }
      known.push_back(check::spaced(name));
    }
    check::refuse(
        make_diagnostic(messages::scenario_name_unknown, setting.key.span, {std::string(setting.key.text), "setting"})
            .suggest(setting.key.text, known));
  }

  const Scenario& scenario_;
  check::Context& context_;
  Script script_;
  std::vector<Force> forces_;
  Exceptions exceptions_;
  std::set<std::string> states_set_;
};

}  // namespace

std::optional<Staged> stage(const Scenario& scenario, check::Checker& checker, Sources& sources, const Limits& limits) {
  check::Context& context = checker.context();
  Stager stager(scenario, context, sources);
  const auto goes_well = [&](const std::function<void()>& work) {
    const bool is_done = context.attempt(work);
    checker.check_dependencies();
    return is_done && context.diagnostics.error_count() == 0;
  };
  std::optional<Staged> staged;
  const bool is_sound = goes_well([&] { stager.read(); }) && goes_well([&] { stager.require_sound_sides(limits); }) &&
                        goes_well([&] { staged = stager.finish(); });
  return is_sound ? std::move(staged) : std::nullopt;
}

}  // namespace drillbook::scenario
