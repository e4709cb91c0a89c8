#include "tests/fuzz/target.h"

#include <array>
#include <fstream>
#include <stdexcept>

#include "tests/fuzz/seeds.h"
#include "tools/cluster/checkpoint.h"
#include "tools/os/temporary_folder.h"

namespace drillbook::fuzz {
namespace {

constexpr std::array targets{Target{"rules", fuzz_rules, rules_seeds},
                             Target{"engines", fuzz_engines, engines_seeds, true},
                             Target{"lists", fuzz_lists, lists_seeds}, Target{"data", fuzz_data, data_seeds}};

const std::filesystem::path& scratch_library() {
  static const os::TemporaryFolder folder;
  return folder.path();
}

void require_in_file(Span span, const Sources& sources) {
  require(span.begin <= span.end && sources.text(span).size() == span.end - span.begin && is_utf8(sources.text(span)),
          "a message points at whole letters of its file");
}

}  // namespace

const Target& target_named(std::string_view name) {
  for (const Target& target : targets) {
    if (target.name == name) {
      return target;
    }
  }
  throw std::invalid_argument("the fuzz targets are rules, engines, lists and data");
}

std::vector<std::string_view> files_in(std::string_view input, std::size_t count) {
  std::vector<std::string_view> files;
  for (auto end = input.find(file_separator); end != input.npos && files.size() + 1 < count;
       end = input.find(file_separator)) {
    files.push_back(input.substr(0, end));
    input.remove_prefix(end + file_separator.size());
  }
  files.push_back(input);
  files.resize(count);
  return files;
}

void require(bool holds, const std::string& promise) {
  if (!holds) {
    throw std::logic_error("it is not so that " + promise);
  }
}

std::filesystem::path write_scratch(const std::string& name, std::string_view bytes) {
  std::filesystem::path path = scratch_library() / "game" / name;
  std::filesystem::create_directories(path.parent_path());
  std::filesystem::remove(path);  // Some file systems wait for the disk when a file is written over.
  require(static_cast<bool>(std::ofstream(path, std::ios::binary) << bytes << std::flush), "scratch files are saved");
  return path;
}

link::Request scratch_request(const std::filesystem::path& rules) {
  return {.rules = rules.string(), .ruleset_folders = {scratch_library()}, .stdlib_folder = project_path("stdlib")};
}

std::string rendered(const std::vector<Diagnostic>& diagnostics, const Sources& sources) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    require_in_file(diagnostic.span, sources);
    for (const Related& related : diagnostic.related) {
      require_in_file(related.span, sources);
    }
    text += render(diagnostic, sources, false);
  }
  require(is_utf8(text) && text.find('\x1b') == text.npos, "messages are safe for a terminal:\n" + printable(text));
  return text;
}

std::string require_told(bool has_succeeded, Compilation& compilation) {
  require(has_succeeded || compilation.diagnostics.error_count() > 0, "a refusal has a message");
  return rendered(compilation.diagnostics.take(), compilation.sources);
}

bool is_one_in(unsigned share, std::string_view input) { return cluster::digest_of(input) % share == 0; }

}  // namespace drillbook::fuzz
