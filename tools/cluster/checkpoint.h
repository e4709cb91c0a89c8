// What a run has found so far, as the contents of a file.
//
// A command does the same rounds of work in the same order each time that it is run. So it resumes by starting again
// from the top, and being given the findings that are on record in place of working them out.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/source/diagnostics.h"
#include "runtime/sample/sampler.h"

namespace drillbook::cluster {

/// Catches accidents, not forgeries. Give an earlier digest to go on from it.
std::uint32_t digest_of(std::string_view bytes, std::uint32_t earlier = 0);

/// All that a run's findings depend on.
struct Identity {
  std::string release;
  std::string question;
  std::uint64_t seed = 0;
  std::uint32_t rules = 0;  // A digest of their text.
};

/// Always the first so many trials of a round, with no gaps, so that none can be lost or counted twice.
struct RoundRecord {
  std::uint32_t digest = 0;           // Of the program, its limits and the parts.
  std::vector<std::string> findings;  // Of the parts that are finished.
  sample::Samples begun;              // The first trials of the next part.
};

struct Checkpoint {
  Identity identity;
  std::vector<RoundRecord> rounds;
};

class Refusal : public std::exception {
 public:
  Refusal(const Message& message, const std::string& file, const std::string& cause)
      : diagnostic(make_diagnostic(message, {}, {file, cause})) {}

  Diagnostic diagnostic;
};

std::string checkpoint_bytes(const Checkpoint& checkpoint);

/// Throws Refusal, naming the file, unless these bytes are a whole checkpoint of this very run.
Checkpoint read_checkpoint(std::string_view bytes, const std::string& file, const Identity& wanted);

}  // namespace drillbook::cluster
