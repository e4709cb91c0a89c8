// Where a package comes from.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tools/packages/contents.h"

namespace drillbook::packages {

struct Origin {
  std::string source;  // A full path, or a git URL.
  std::string tag;
  std::string commit;  // Empty unless it came through git.
  std::string hash;

  bool operator==(const Origin&) const = default;
};

void to_json(nlohmann::ordered_json& json, const Origin& origin);
void from_json(const nlohmann::ordered_json& json, Origin& origin);

bool is_url(const std::string& source);

/// From a command line, where the tag may also follow the source after `#` or `@`.
Origin origin_named(const std::string& text, const std::string& tag);

struct Fetched {
  Origin origin;  // With the commit and the hash that were found.
  Files files;
};

/// At the commit if it has one, or else at the tag, or else the latest. Throws Refusal.
Fetched fetch(const Origin& wanted);

}  // namespace drillbook::packages
