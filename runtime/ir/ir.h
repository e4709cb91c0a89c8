// The one IR that all three engines run. This header is its specification.
//
// A program is first-order and structured: functions that never recurse, made of nested blocks over mutable
// variables. Every number is a 64-bit word. A variable holds one word, a list of words, or a pool of dice. Lowering
// flattens all else into those: a ratio is two words, a record its fields, and a unit an index into global lists,
// one per field. Nothing aliases, for copies, arguments and results all go by value.
//
// The IR knows no source text. An instruction carries a site, a number that only the compiler can explain.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace drillbook::ir {

using Word = std::int64_t;

enum class VariableId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class Label : std::uint32_t {};
enum class Site : std::uint32_t {};

template <class Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

enum class Storage : std::uint8_t { word, list, pool };

enum class Lifetime : std::uint8_t {
  local,     // Belongs to one function. Written before it is read, on every path that can really be taken.
  global,    // Starts each run as zero or empty.
  constant,  // A list that holds `contents` and is never written.
};

struct Variable {
  Storage storage = Storage::word;
  Lifetime lifetime = Lifetime::local;
  std::vector<Word> contents;
};

/// A literal word, or a variable of any storage.
class Operand {
 public:
  constexpr Operand(Word literal = 0) : bits_(literal) {}
  constexpr Operand(VariableId variable) : bits_(static_cast<Word>(variable)), is_variable_(true) {}

  constexpr bool is_variable() const { return is_variable_; }
  constexpr bool is_literal() const { return !is_variable_; }
  constexpr VariableId variable() const { return static_cast<VariableId>(bits_); }
  constexpr Word literal() const { return bits_; }
  constexpr bool operator==(const Operand&) const = default;

 private:
  Word bits_;
  bool is_variable_ = false;
};

struct Instruction;
using Block = std::vector<Instruction>;

// ---- Words. An instruction reads all of its operands before it writes, so a target may also be an operand.

/// Copies a word, list or pool.
struct Copy {
  VariableId to;
  Operand from;
};

enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  floor_divide,
  floor_modulo,  // Takes the sign of the divisor.
  gcd,           // Never negative; gcd(0, 0) is 0.
  minimum,
  maximum,
  equal,  // Comparisons give 0 or 1.
  not_equal,
  less,
  less_equal,
  both,  // These two take only 0 and 1.
  either,
};

struct Compute {
  VariableId to;
  Operator op;
  Operand left;
  Operand right;
  bool checked = true;  // Faults on overflow or a zero divisor. Cleared only where neither can happen.
};

struct Select {
  VariableId to;
  Operand condition;
  Operand if_true;
  Operand if_false;
};

/// Calls `geometry::natives()[number]`, which is pure and never faults.
struct Native {
  VariableId to;
  std::size_t number;
  std::vector<Operand> operands;
};

// ---- Lists. Positions count from 0. One outside the list is a fault, as is growing past the limit.

struct MakeList {
  VariableId to;
  std::vector<Operand> items;
};

struct Length {
  VariableId to;
  VariableId list;
};

struct Get {
  VariableId to;
  VariableId list;
  Operand position;
};

struct Set {
  VariableId list;
  Operand position;
  Operand item;
};

/// Adds a word, or every item of a list, at the end.
struct Append {
  VariableId list;
  Operand items;
};

/// The items of `list` from `begin` up to but not including `end`.
struct Slice {
  VariableId to;
  VariableId list;
  Operand begin;
  Operand end;
};

// ---- Dice. A pool is a count per face, with no order, and remembers which die it was rolled with.

/// A positive word is a die with faces 1 to n. The word -1 - i is `Program::custom_dice[i]`.
using Die = Word;

/// Gives each face a number. As a test, a face passes where that number is not zero.
struct Scoring {
  enum class Kind : std::uint8_t {
    face,     // The face itself.
    within,   // 1 from operands[0] to operands[1] inclusive, else 0.
    outside,  // The opposite of `within`.
    listed,   // operands[i] for faces[i], and 0 for any other face.
  };
  Kind kind = Kind::face;
  std::vector<Operand> operands;
  std::vector<Word> faces;
};

/// One change to a pool. A negative `amount` counts as zero.
struct Step {
  enum class Kind : std::uint8_t {
    roll,      // Starts the pool: `amount` dice of `die`.
    chain,     // Replaces the pool with as many dice of `die` as its total under `scoring`: hit, then save.
    reroll,    // Rolls again the dice that pass `scoring`, at most `amount` of them, lowest first.
    drop,      // Takes away the same dice that `reroll` would pick.
    explode,   // Adds a die for each that passes; then for each new one that passes; `amount` waves in all.
    compound,  // As `explode`, but adds each new face onto the die that earned it. Goes die by die, lowest first.
    highest,   // Keeps the best `amount`.
    lowest,
  };
  Kind kind;
  Operand amount;
  Operand die;
  Scoring scoring;
};

/// The sum of `scoring` over a pool's dice: a count, a size or a plain sum. Overflow is a fault.
struct Total {
  VariableId to;
  Scoring scoring;
};

/// The only source of chance. Takes `input`, or begins with a `roll` step; applies the steps; then writes the pool
/// and its totals. Lowering gives a draw one step or one total. Fusion joins such draws, and an engine takes a draw
/// that has neither `input` nor `output` straight from the distribution of its totals.
struct Draw {
  std::optional<VariableId> input;
  std::vector<Step> steps;
  std::optional<VariableId> output;
  std::vector<Total> totals;
};

/// Both pools' dice together, remembering the die of `left`.
struct JoinPools {
  VariableId to;
  VariableId left;
  VariableId right;
};

/// A pool's faces as a list, highest first.
struct SortPool {
  VariableId to;
  VariableId pool;
};

/// A decision among `count` legal candidates, numbered from 0. It gives `preferred` unless searched (search.h).
struct Choose {
  VariableId to;
  Operand chooser;
  Operand count;
  Operand preferred;
};

// ---- Control. Labels are unique within a function.

struct If {
  Operand condition;
  Block then;
  Block otherwise;
};

/// Runs its body once, so that `Leave` can skip the rest of it.
struct Scope {
  Label label;
  Block body;
};

/// Runs its body until something leaves.
struct Loop {
  Label label;
  Block body;
};

/// Runs its body with `counter` at each of `first` to `last` inclusive. Both are read once, and the body never
/// writes the counter.
struct Count {
  Label label;
  VariableId counter;
  Operand first;
  Operand last;
  Block body;
};

/// Goes on after the enclosing Scope, Loop or Count that has this label.
struct Leave {
  Label label;
};

struct Call {
  FunctionId function;
  std::vector<Operand> arguments;
  std::vector<VariableId> results;
};

/// Ends the run with a fault of the rules' own. The site's message is filled in from the operands.
struct Fail {
  std::vector<Operand> operands;
};

/// Tells a listener what is happening. Lowering emits notes only when somebody may listen.
struct Note {
  std::vector<Operand> operands;
};

// ---- Examples, `chance` and `mean`. Only the interpreter runs these, and such programs are never optimised.

/// Scripts the next faces. Faces left over from the last script are a fault.
struct ScriptDice {
  std::vector<Operand> faces;
};

/// The exact mean of a function's two results, a numerator and a denominator, as a fraction handle. The function
/// starts from the present globals and its changes are thrown away.
struct Expectation {
  VariableId to;
  FunctionId function;
  std::vector<Operand> arguments;
};

/// Arithmetic on fractions of any size. A word stands for a fraction as a handle, and handle 0 is zero.
struct ComputeFraction {
  enum class Kind : std::uint8_t {
    make,  // From a numerator and a denominator, both plain words.
    add,
    subtract,
    multiply,
    divide,
    compare,  // A plain word: -1, 0 or 1.
    floor,    // These three give a plain word from `left`, or fault if it is too large.
    numerator,
    denominator,
  };
  VariableId to;
  Kind kind;
  Operand left;
  Operand right;
};

struct Instruction {
  std::variant<Copy, Compute, Select, Native, MakeList, Length, Get, Set, Append, Slice, Draw, JoinPools, SortPool,
               Choose, If, Scope, Loop, Count, Leave, Call, Fail, Note, ScriptDice, Expectation, ComputeFraction>
      op;
  Site site{};
};

/// Returns by reaching the end of its body, with whatever its `results` then hold.
struct Function {
  std::string name;
  std::vector<VariableId> parameters;
  std::vector<VariableId> results;
  Block body;
};

struct Program {
  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::vector<std::vector<Word>> custom_dice;  // Equally likely faces, which may repeat.
  FunctionId entry{};                          // Takes a grid cell's words, if any. Its results are the outcome.

  const Variable& operator[](VariableId id) const { return variables[index(id)]; }
  const Function& operator[](FunctionId id) const { return functions[index(id)]; }
  Function& operator[](FunctionId id) { return functions[index(id)]; }

  VariableId add_variable(Storage storage, Lifetime lifetime = Lifetime::local) {
    variables.push_back({storage, lifetime, {}});
    return static_cast<VariableId>(variables.size() - 1);
  }

  VariableId add_constant(std::vector<Word> contents) {
    const VariableId list = add_variable(Storage::list, Lifetime::constant);
    variables.back().contents = std::move(contents);
    return list;
  }
};

}  // namespace drillbook::ir
