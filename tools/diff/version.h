// One side of a comparison: a ruleset as it was when it was read, and the answers that it has given.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/model.h"
#include "compiler/driver/compilation.h"
#include "tools/ask/method.h"

namespace drillbook::diff {

struct Ask {
  std::string title;
  std::string query;
  bool is_saved = false;  // By this version, under this title.
};

struct Reply {
  std::optional<ask::Odds> odds;
  std::vector<Diagnostic> errors;  // Why there are none.
  std::optional<check::Job> job;   // If the query is sound.
  std::string program;             // Equal for replies that must have equal odds.
  bool is_reused = false;          // The odds are those of the other version, which had the same program.
};

/// Files under `folder` are to be spoken of as if under `name`.
struct Alias {
  std::filesystem::path folder;
  std::string name;
};

class Version {
 public:
  Version(const link::Request& request, const Limits& limits, ask::Method method,
          const std::optional<Alias>& alias = {});

  /// No errors at all.
  bool is_sound() const { return errors_ == 0; }
  /// Any errors are within questions and examples. Only then may it be asked or compared.
  bool is_usable() const { return is_usable_; }
  std::size_t error_count() const { return errors_; }
  /// From reading it.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  const Sources& sources() const { return compilation.sources; }

  /// Includes those that do not compile.
  std::vector<Ask> saved_questions() const;
  /// Worked out once. If `other` came from the same program, by the same method, its odds are taken.
  const Reply& reply_to(const Ask& asked, const Reply* other = nullptr);

  Compilation compilation;

 private:
  bool has_errors_only_in_jobs(const link::Request& request) const;
  void rename_files(const Alias& alias);
  std::optional<check::Job> job_for(const Ask& asked);

  ask::Method method_;
  std::vector<Diagnostic> diagnostics_;
  std::size_t errors_ = 0;
  bool is_usable_ = false;
  Sources text_as_read_;  // The model may still look into it after the files are renamed.
  std::map<std::pair<std::string, std::string>, Reply> replies_;
};

inline bool overlaps(Span one, Span other) {
  return one.file == other.file && one.file != 0 && one.begin < other.end && other.begin < one.end;
}

}  // namespace drillbook::diff
