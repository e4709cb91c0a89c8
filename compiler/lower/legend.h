// The key to a lowered program: what its words mean, and what each of its sites says.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/texts.h"
#include "compiler/lower/datum.h"
#include "compiler/source/diagnostics.h"
#include "runtime/ir/run.h"

namespace drillbook {

/// How to read a value back from words.
struct Shape {
  enum class Kind : std::uint8_t {
    nothing,
    integer,
    truth,
    ratio,
    fraction,
    distance,
    choice,
    text,
    label,  // A unit, as narration names it.
    optional,
    list,
    record,
  };
  Kind kind = Kind::nothing;
  std::vector<std::string> names;  // The members of an enum, or the fields of a record.
  std::vector<Shape> parts;
};

/// What a site says. The words of its Note or Fail fill the `shapes`, which stand between the `pieces`.
struct Remark {
  enum class Kind : std::uint8_t {
    place,    // Says nothing: it only locates a fault.
    failure,  // Fills in `message`.
    opens,    // A procedure or trigger begins; what follows belongs under it.
    closes,   // It ends. The text, if any, gives its result.
    line,     // Something happened.
    cited,    // As `line`, and the reader wants the rule's file and line.
    working,  // A value begins to be worked out. Workings nest, and one with no steps is not worth telling.
    base,     // What the value is before modifiers.
    step,     // One modifier; the reader wants its file and line.
    worked,   // The value is known. The text is such as "to hit is 3".
    expects,  // An example reached an `expect`: what was told before has no bearing on it.
    report,   // Facts about an army list or a battle, to be read and not told.
  };
  Kind kind = Kind::place;
  Span span;
  std::vector<std::string> pieces;  // One more than there are shapes, or none if each is a message's argument.
  std::vector<Shape> shapes;
  const Message* message = nullptr;
  std::vector<Related> related;
};

/// Such as "game.drill:12", without the folder.
std::string citation(Span span, const Sources& sources);

/// A declaration marked with `assume`.
struct Assumption {
  std::string name;
  std::string reason;
  Span span;
};

/// Looks up the fraction behind a handle. Needed only where a program uses `chance` or `mean`.
using FractionLookup = std::function<mpq_class(ir::Word)>;

struct Legend {
  std::vector<Remark> remarks;                       // By site.
  check::Texts written_texts;                        // The model's.
  check::Texts added_texts;                          // By lowering. Their numbers follow on.
  std::vector<std::vector<std::string>> face_names;  // By custom die and then face, for dice that bear an enum.
  std::string measure = "cm";                        // Distances are shown in this, whose length is `measure_size`.
  mpq_class measure_size = 1;
  Shape outcome;

  const Remark& operator[](ir::Site site) const { return remarks[ir::index(site)]; }

  ir::Word add_text(const std::string& text);
  const std::string& text(ir::Word number) const;

  Datum read_outcome(const Words& words, const FractionLookup& fractions = {}) const;
  std::vector<Datum> read(ir::Site site, const Words& words, const FractionLookup& fractions = {}) const;
  std::string tell(ir::Site site, const Words& words, const FractionLookup& fractions = {}) const;
  /// Any engine's fault, in the author's terms. Limits name the flag that raises them.
  Diagnostic explain(const Fault& fault, const Limits& limits, const FractionLookup& fractions = {}) const;
};

struct Lowered {
  ir::Program program;
  Legend legend;
  std::vector<Assumption> assumptions;    // Those that the program rests on.
  bool needs_interpreter = false;         // It uses `chance`, `mean` or scripted dice, so is not to be optimised.
  std::optional<ir::FunctionId> imagine;  // That of check::Job::imagine.
};

}  // namespace drillbook
