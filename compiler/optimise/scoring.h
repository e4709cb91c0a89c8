// Simplifies a scoring, given the faces that it can meet.
#pragma once

#include "compiler/optimise/builder.h"

namespace drillbook::optimiser {

/// The plainest scoring that gives each of `faces` the same number. Its operands belong to the output.
Scoring simplify(Builder& builder, Scoring scoring, Range faces);

/// The numbers that it gives to `faces`. `anywhere` is as in `Value`.
Range scores(const Facts& facts, const Scoring& scoring, Range faces, bool anywhere);

/// Gives 0 to the faces that pass `test`. Nothing if there are too many faces to list.
std::optional<Scoring> leaving_out(Builder& builder, const Scoring& scoring, const Scoring& test, Range faces);

bool same(const Scoring& a, const Scoring& b);

}  // namespace drillbook::optimiser
