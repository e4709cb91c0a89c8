// The order of a package's versions.
#pragma once

#include <string>

namespace drillbook::packages {

/// Numbers are compared as numbers, so 1.9 is before 1.10 and 1 is 1.0. 1.0-beta is before 1.0.
bool is_earlier(const std::string& version, const std::string& other);

}  // namespace drillbook::packages
