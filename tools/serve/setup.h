// What is being served, and the variants and lists that belong to it. The page names these only by id, and so can
// reach no other file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"
#include "tools/ask/method.h"

namespace drillbook::serve {

/// From the command line.
struct Setup {
  std::string rules;
  std::vector<std::string> variants;
  Limits limits;
  ask::Method method;

  link::Request request() const;
};

/// Other rules to set beside those that are served.
struct Rival {
  std::string id;
  std::string title;
  link::Request request;
  bool is_base = false;  // Otherwise it is a variant of the served rules.
};

/// The bases, nearest first, and then the files in each layer's `variants` folder that are not yet stacked.
std::vector<Rival> rivals_of(const Setup& setup, const link::Ruleset& ruleset);

/// The files in each layer's `lists` folder.
std::vector<std::filesystem::path> lists_of(const link::Ruleset& ruleset);

/// The ruleset's title, and those of the variants stacked on it.
std::string title_of(const link::Ruleset& ruleset);

}  // namespace drillbook::serve
