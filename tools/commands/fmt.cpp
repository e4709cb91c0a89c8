#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <limits>
#include <set>

#include "compiler/link/locate.h"
#include "compiler/source/messages.h"
#include "compiler/source/read_file.h"
#include "tools/cli/messages.h"
#include "tools/cli/session.h"
#include "tools/format/encoding.h"
#include "tools/format/format.h"
#include "tools/format/messages.h"
#include "tools/os/save.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

namespace fs = std::filesystem;

constexpr Flag only_check{"--check", "", "Change nothing, and fail if a file would change"};

/// Stops soon after the most that a file may hold.
std::string bytes_from(std::istream& stream) {
  std::string bytes;
  for (std::string piece(std::size_t{1} << 16, '\0'); stream && bytes.size() <= largest_file_bytes;) {
    stream.read(piece.data(), std::ssize(piece));
    bytes.append(piece, 0, static_cast<std::size_t>(stream.gcount()));
  }
  return bytes;
}

class Formatting {
 public:
  explicit Formatting(Session& session) : session_(session), only_checks_(session.arguments.has(only_check)) {}

  void standard_input() {
    const std::string name = "standard input";
    const std::string bytes = bytes_from(std::cin);
    const auto text = decode_text(bytes);
    if (!text || bytes.size() > largest_file_bytes) {
      diagnostics().report(text ? drillbook::messages::file_too_large : drillbook::messages::file_not_text, {}, {name});
      return;
    }
    const auto formatted = formatted_bytes(session_.compilation.sources.add(name, *text), bytes);
    if (formatted && *formatted != bytes) {
      note_change("-");
    }
    if (formatted && !only_checks_) {
      session_.print(*formatted);
      session_.result["text"] = decode_text(*formatted).value_or("");
    }
  }

  void path(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
      folder(path);
    } else if (link::ending_of(path) == ".drill" || !fs::exists(path, error)) {
      file(path);
    } else {
      leave_alone(path.string(), "it is not a .drill file", "Lists, scenarios and CSV files have no fixed layout.");
    }
  }

  void finish(bool tells) {
    session_.report_compiler();
    session_.result["files"] = read_;
    session_.result["changed"] = changed_;
    if (tells) {
      const std::string_view verb = only_checks_ ? "would change" : "changed";
      for (const std::string& name : changed_) {
        session_.print(fmt::format("{} {}\n", printable(name), verb));
      }
      session_.print(fmt::format("{} of {} {}.\n", changed_.size(), report::counted(read_, "file"), verb));
    }
  }

 private:
  Diagnostics& diagnostics() { return session_.compilation.diagnostics; }

  void leave_alone(const std::string& name, const std::string& cause, const std::string& fix = {}) {
    diagnostics().report(format::messages::not_formatted, {}, {name, cause, fix});
  }

  void note_change(const std::string& name) {
    changed_.push_back(name);
    session_.status = std::max(session_.status, only_checks_ ? Status::faulty_input : Status::fine);
  }

  /// Hidden entries and links to folders are passed over.
  void folder(const fs::path& path) {
    std::error_code error;
    std::set<fs::path> entries;
    for (fs::directory_iterator entry(path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (!entry->path().filename().string().starts_with('.')) {
        entries.insert(entry->path());
      }
    }
    if (error) {
      leave_alone(path.string(), error.message());
    }
    for (const fs::path& entry : entries) {
      if (fs::is_directory(fs::symlink_status(entry, error))) {
        folder(entry);
      } else if (link::ending_of(entry) == ".drill") {
        file(entry);
      }
    }
  }

  std::optional<std::string> formatted_bytes(Span source, const std::string& bytes) {
    const Sources& sources = session_.compilation.sources;
    ++read_;
    const auto text = format::format_file(sources, source, diagnostics());
    if (!text || *text == sources.text(source)) {
      return text ? std::optional(bytes) : std::nullopt;
    }
    auto encoded = format::encode_like(bytes, *text);
    if (!encoded) {
      leave_alone(sources.name(source), "some of its letters could not be written back", "Save it as UTF-8.");
    }
    return encoded;
  }

  void file(const fs::path& path) {
    if (!seen_.insert(link::identity_of(path)).second) {
      return;
    }
    if (const auto source = read_file(path, {}, session_.compilation.sources, diagnostics())) {
      const std::string bytes = bytes_of_file(path).value_or("");
      const auto formatted = formatted_bytes(*source, bytes);
      if (formatted && *formatted != bytes && (only_checks_ || save(path, *source, *formatted))) {
        note_change(path.string());
      }
    }
    session_.report_compiler();
  }

  bool save(const fs::path& path, Span source, const std::string& bytes) {
    if (access(path.c_str(), W_OK) != 0) {
      leave_alone(path.string(), "it is read-only");
    } else if (decode_text(bytes_of_file(path).value_or("")) != session_.compilation.sources.text(source)) {
      leave_alone(path.string(), "another program changed it meanwhile", "Try again.");
    } else if (const std::error_code error = os::save_file(path, bytes); os::is_lack_of_room(error)) {
      diagnostics().report(messages::output_failed, {}, {path.string() + ": " + error.message()});
    } else if (error) {
      leave_alone(path.string(), "it could not be saved: " + error.message());
    } else {
      return true;
    }
    return false;
  }

  Session& session_;
  bool only_checks_;
  std::set<fs::path> seen_;
  std::size_t read_ = 0;
  std::vector<std::string> changed_;
};

void format_paths(Session& session) {
  const std::vector<std::string>& paths = session.arguments.operands;
  const bool is_piped = std::find(paths.begin(), paths.end(), "-") != paths.end();
  if (paths.empty() || (is_piped && paths.size() > 1)) {
    throw UsageError("`fmt` needs files or folders, or else `-` alone for standard input",
                     "For every .drill file in this folder and below: drillbook fmt .");
  }
  outlast_reader();
  Formatting formatting(session);
  if (is_piped) {
    formatting.standard_input();
  } else {
    for (const std::string& path : paths) {
      formatting.path(path);
    }
  }
  formatting.finish(!is_piped || session.arguments.has(only_check));
}

[[maybe_unused]] const bool fmt_added = add_command({
    .rank = 210,
    .name = "fmt",
    .operands = "PATH...",
    .most_operands = std::numeric_limits<std::size_t>::max(),
    .summary = "Aligns tables and mends indentation, keeping comments and meaning",
    .examples = {"my_game.drill", ". --check", "- < untidy.drill > tidy.drill"},
    .flags = {only_check},
    .run = format_paths,
});

}  // namespace
}  // namespace drillbook::cli
