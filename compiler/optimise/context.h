// The state of the specialiser's walk, shared by the files that each handle one kind of instruction.
//
// Every variable of the source is bound to a value of the output. For a word or a pool, that is the literal or
// variable that holds it. Lists stay mutable, so a list is bound to a version: a variable that no instruction mentions,
// which stands for the contents at one moment. A global that is not bound has to be loaded.
#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "compiler/optimise/builder.h"
#include "compiler/optimise/call_graph.h"
#include "compiler/optimise/specialise.h"

namespace drillbook::optimiser {

using Bindings = SharedMap<Operand>;

/// All that depends on the path taken.
struct State {
  Bindings locals;
  Bindings globals;
  Facts::Path path;
};

/// The words that are known of a value: a word itself, a pool's size, or a list's length and then its first items.
/// Only items may be missing, and a list is never shorter than the items that are here.
using Parts = std::vector<std::optional<Operand>>;

/// Up to this length, a list's items are followed even where that takes selects and copies.
inline constexpr std::size_t short_list = 16;

/// A pool less every die that passes a test.
struct Sifted {
  Operand pool;
  Scoring test;
};

struct Collection {
  Parts parts;
  VariableId home{};                                  // Holds a list's version for as long as that is available.
  std::optional<std::pair<Operand, Operand>> joined;  // The two pools that a pool was made of.
  std::optional<Sifted> sifted;
  std::vector<Total> totals;                          // Already taken from a pool.
  std::vector<std::pair<Operand, VariableId>> items;  // Already read from a list, by position.

  Operand size() const { return *parts.front(); }
};

/// One way into a place where paths meet.
struct Edge {
  State state;
  Block* copies;  // Where the copies for this way go.
};

/// A Leave of the output. Until its function is finished, the instruction holds its number in place of a label.
struct Exit {
  Label label;
  Block copies;
};

/// What the head of a loop is assumed to know of one word that changes in it.
struct Guess {
  Range range = no_word;
  int growths = 0;
};

/// The same for a variable of the source. Parts that are not mentioned stay as they were on entry.
struct Guesses {
  bool is_lost = false;
  std::map<std::size_t, Guess> parts;
  std::set<std::size_t> lost_parts;
  std::size_t most_parts = SIZE_MAX;
  Guess contents;  // A list's items or a pool's faces.
};

/// One function being walked, inlined or not.
struct Frame {
  FunctionId function;
  std::unordered_map<VariableId, VariableId> lists;
  std::unordered_map<Label, Label> labels;
};

/// A point that the walk can go back to, to try a block again.
struct Checkpoint {
  State state;
  std::size_t open_edges;
  std::size_t functions_called;
  std::size_t emitted;
};

struct OutOfFuel {};

class Context : public Builder {
 public:
  Context(const Program& source, Program& output, const Limits& limits, Inlining inlining);

  /// Throws OutOfFuel.
  void spend(std::size_t work);
  /// Whether there is still fuel for work that only makes the output better.
  bool is_patient() const;

  State state() const { return {locals, globals, facts.path}; }
  void restore(State state);
  Checkpoint checkpoint() const { return {state(), open_edges.size(), functions_called.size(), emitted}; }
  void roll_back(const Checkpoint& checkpoint);

  std::optional<Operand> binding(const State& state, VariableId variable) const;
  Operand value(Operand source_operand);
  Operand word(Operand source_operand) { return facts.settled(value(source_operand)); }
  /// What an instruction of the output must name to read this operand, of any storage.
  Operand real(Operand source_operand);

  /// Changes only what is known.
  void bind(VariableId variable, std::optional<Operand> value);
  /// Binds a word or pool, and stores it if the variable is a global.
  void assign(VariableId variable, Operand value);
  /// Makes a variable for a parameter or a call's result, to be given to `receive` once it has been written.
  VariableId receiver(VariableId variable);
  void receive(VariableId variable, VariableId receiver);

  /// The variable of the output that holds a list of the source.
  VariableId list_name(VariableId list);
  VariableId constant_list(const std::vector<Word>& contents);
  VariableId fresh_collection(Storage storage, Range contents, Parts parts, VariableId home = {});
  Collection& collection(Operand value) { return collections_.at(value.variable()); }
  Parts parts_of(Operand value);
  /// Extends `call_path`, and gives what it was.
  std::uint64_t enter_copy(std::uint64_t which);
  Label fresh_label() { return static_cast<Label>(labels_++); }

  const Program& source;
  const Limits& limits;
  const Inlining inlining;
  const CallGraph calls;

  Bindings::Store store{source.variables.size()};
  Bindings locals{store};
  Bindings globals{store};
  bool is_reachable = true;
  Frame* frame = nullptr;
  std::size_t depth = 0;        // Of blocks and inlined calls.
  std::uint64_t call_path = 0;  // A hash that tells apart the inlined and unrolled copies of an instruction.

  std::deque<Exit> exits;
  std::vector<std::pair<Label, Edge>> open_edges;  // Of the exits whose Scope or loop is still being walked.
  std::map<std::pair<const Block*, std::uint64_t>, std::map<VariableId, Guesses>> loop_guesses;
  std::unordered_set<const Block*> too_long_to_unroll;
  std::vector<FunctionId> functions_called;

  /// Locals that seem to be read unwritten on some path. They are given a first value when the walk is made again.
  std::map<FunctionId, std::set<VariableId>> unsure_locals;
  bool must_walk_again = false;

 private:
  Operand load(VariableId variable);

  std::unordered_map<VariableId, Collection> collections_;
  std::map<std::vector<Word>, VariableId> constants_;
  std::unordered_map<VariableId, VariableId> constant_versions_;
  std::uint32_t labels_ = 0;
  std::size_t spent_ = 0;
  std::size_t fuel_;
};

// specialise.cpp
void walk(Context& context, const Block& block);
Block walk_apart(Context& context, const Block& block);
void copy(Context& context, VariableId to, Operand from);
void make_empty(Context& context, VariableId variable);

// branches.cpp
void walk(Context& context, const If& branch);
void walk(Context& context, const Scope& scope);
void walk(Context& context, const Leave& leave);
/// Emits `body` as a Scope, or a Loop if it `repeats`, and goes on from all its exits since `first_edge`.
void close_region(Context& context, Label label, Block body, std::size_t first_edge, bool repeats);

// loops.cpp
void walk(Context& context, const Loop& loop);
void walk(Context& context, const Count& count);

// unroll.cpp
std::optional<Block> try_to_unroll(Context& context, const Loop& loop);
bool try_to_unroll(Context& context, const Count& count, Word first, Word last);

// calls.cpp
void walk(Context& context, const Call& call);
Function specialise_function(Context& context, FunctionId function);

// lists.cpp
void walk(Context& context, const MakeList& make);
void walk(Context& context, const Length& length);
void walk(Context& context, const Get& get, bool is_safe);
void walk(Context& context, const Set& set, bool is_safe);
void walk(Context& context, const Append& append, bool is_safe);
void walk(Context& context, const Slice& slice, bool is_safe);
void copy_list(Context& context, VariableId to, VariableId from);
VariableId real_list(Context& context, VariableId list);
/// Binds a list that has just been written to a new version.
void bind_list(Context& context, VariableId list, Range items, Parts parts);

// pools.cpp
void walk(Context& context, const Draw& draw, bool is_safe);
void walk(Context& context, const JoinPools& join);
void walk(Context& context, const SortPool& sort);
/// Records a pool that has just been written, and asks for its size.
void measure_pool(Context& context, VariableId pool, Range size);

}  // namespace drillbook::optimiser
