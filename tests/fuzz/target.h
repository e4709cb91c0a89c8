// The fuzz targets, which libFuzzer and the seeded slice both drive, and what they have in common.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compilation.h"

namespace drillbook::fuzz {

using Texts = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Whether the input was accepted. Any exception is a finding. It needs a stack of `compiler_stack_bytes`.
  bool (*run)(std::string_view input);
  Texts (*seeds)();
  bool wants_sound_text = false;  // Its mutations keep to whole tokens and lines.
};

/// Throws if there is none of that name.
const Target& target_named(std::string_view name);

bool fuzz_rules(std::string_view input);
bool fuzz_engines(std::string_view input);
bool fuzz_lists(std::string_view input);
bool fuzz_data(std::string_view input);

/// Lies between the files of an input that has several.
inline constexpr std::string_view file_separator = "\n====\n";

/// The last takes all that is left, and those that the input lacks are empty.
std::vector<std::string_view> files_in(std::string_view input, std::size_t count);

/// Throws unless the promise holds.
void require(bool holds, const std::string& promise);

/// Writes a file of a scratch package. The linker lets a package read nothing outside itself but the standard library.
std::filesystem::path write_scratch(const std::string& name, std::string_view bytes);
link::Request scratch_request(const std::filesystem::path& rules);

/// Prints each, as a command would, and requires that it points into its file.
std::string rendered(const std::vector<Diagnostic>& diagnostics, const Sources& sources);
/// Takes the diagnostics. A step that has failed must have said why.
std::string require_told(bool has_succeeded, Compilation& compilation);

/// True for one input in so many, and always for the same ones.
bool is_one_in(unsigned share, std::string_view input);

inline constexpr Limits tight_limits{.steps = 20'000,
                                     .pool_dice = 200,
                                     .list_items = 500,
                                     .solver_states = 2000,
                                     .solver_bytes = 32 << 20,
                                     .instructions = 50'000};

}  // namespace drillbook::fuzz
