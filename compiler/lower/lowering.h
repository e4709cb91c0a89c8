// The state of one lowering, and how the language's values lie in the IR.
//
// A value is a row of operands. A number, truth, enum member, text or unit is one word. A ratio or distance is a
// numerator and a positive denominator in lowest terms. An optional is a flag and then its item, which is zero when
// the flag is not set. A record is its fields in order. A list has one IR list for each word of its item; where the
// item itself holds a list, it has two: where each item's share ends, and all the shares end to end. Equal values
// therefore have equal operands, which is what lets the solver merge states.
//
// A pool is one operand, and a roll is its pool and then a word for each other check::RollPart. What `chance` and
// `mean` give is a word that stands for a fraction of any size.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/check/model.h"
#include "compiler/lower/builder.h"

namespace drillbook::lower {

using check::Does;
using check::Is;
using check::no_id;
using check::Node;
using check::Type;

struct Probes;

struct Value {
  Type type;
  std::vector<Operand> parts;
  ir::Die known_die = 0;  // For a pool: the die whose faces it shows, where that is certain.

  Operand word() const { return parts.front(); }
};

inline Value word_value(Type type, Operand word) { return {std::move(type), {word}}; }

/// What a query turns out to touch. Lowering repeats until this stops growing, so that effects of rules which nobody
/// carries are never woven in.
struct Reach {
  std::set<int> rules;
  std::set<int> listed_records;  // Their units are all visited somewhere, so none may be forgotten.

  bool operator==(const Reach&) const = default;
};

/// Tells whether the units that a stretch of code makes can be forgotten at its end.
struct Activity {
  static constexpr int shared_state = -1;
  static constexpr int function_result = 0;

  std::set<int> made_records;
  int oldest_holder = std::numeric_limits<int>::max();  // The age of the oldest place that was given a unit.
  bool leaves_early = false;
};

struct Binding {
  Value value;
  bool is_mutable = false;
  int age = 0;
};

/// The function being written.
struct Frame {
  const check::Routine* routine = nullptr;  // If it is one.
  std::unordered_map<int, Binding> locals;
  int next_age = 1;
  Value result;
  ir::Label exit{};
  ir::Label after_refusal{};   // See refusals.cpp.
  bool has_own_words = false;  // The body has a `say`, so its changes to state are not told as well.
  std::vector<ir::Label> loops;
  Activity activity;
};

enum class FunctionKind : std::uint8_t { routine, has_rule, new_unit, row_unit, forget_units, label, end_period };

struct Function {
  ir::FunctionId id{};
  Type result;
  Activity activity;
};

struct Lowering {
  Lowering(const check::Model& model, const Sources& sources, const Limits& limits, Reach reach, bool narrates)
      : model(model),
        sources(sources),
        build(lowered, limits),
        reach(std::move(reach)),
        found(this->reach),
        narrates(narrates) {}

  const check::Model& model;
  const Sources& sources;
  Lowered lowered;
  Builder build;
  Reach reach;
  Reach found;
  bool narrates;
  Probes* probes = nullptr;  // See probing.h.
  check::Job::Kind job = check::Job::Kind::query;
  /// The file of an army list or scenario. Options bought there are judged apart, so their `only if` is no failure.
  std::uint32_t list_file = 0;
  Frame frame;
  std::map<std::tuple<FunctionKind, int, bool, bool>, Function> functions;  // By kind, id, narrated and probed.
  std::unordered_map<int, Value> columns;  // By field: a global list for a unit's, and plain globals for the game's.
  std::set<int> assumptions;
  std::set<std::int64_t> refusal_texts;  // The words of each `expect refusal` in the job.
  Operand awaited_refusal;
  int depth = 0;
};

/// Gives a local a value while it lasts.
class Bind {
 public:
  Bind(Lowering& lowering, int local, Value value, bool is_mutable = false);
  Bind(const Bind&) = delete;
  Bind& operator=(const Bind&) = delete;
  ~Bind();

 private:
  Frame& frame_;
  int local_;
  std::optional<Binding> hidden_;
};

/// Reports faults at a span while it lasts.
class At {
 public:
  At(Lowering& lowering, Span span) : build_(lowering.build), outer_(build_.move_to(span)) {}
  At(const At&) = delete;
  At& operator=(const At&) = delete;
  ~At() { build_.move_to(outer_); }

 private:
  Builder& build_;
  Span outer_;
};

}  // namespace drillbook::lower
