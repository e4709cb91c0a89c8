// Where rulesets are kept: those that ship with Drillbook, and those that the user has installed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace drillbook::ask {

std::filesystem::path shipped_rulesets();
/// Nothing if the environment names no home.
std::optional<std::filesystem::path> installed_rulesets();
/// Where names are looked up: among the shipped, and then the installed.
std::vector<std::filesystem::path> ruleset_folders();
std::optional<std::filesystem::path> ruleset_named(const std::string& name);
std::filesystem::path stdlib_folder();
/// Whether a shipped ruleset has this name, and an installed one too, which the name therefore cannot reach.
bool is_hidden_by_shipped(const std::string& name);

/// `rules` is a name, a path, or empty for no ruleset.
link::Request request_for(std::string rules, std::vector<std::string> variants = {});

}  // namespace drillbook::ask
