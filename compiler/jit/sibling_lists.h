// Finds lists that are always as long as each other, such as the fields of one type, so that one check of a position
// serves them all.
#pragma once

#include <vector>

#include "compiler/jit/survey.h"

namespace drillbook::jit {

/// By variable: the first list whose size is the same as its own wherever an item or a length is read or set.
std::vector<sample::Slot> find_eldest_siblings(const sample::Code& code, const Survey& survey);

}  // namespace drillbook::jit
