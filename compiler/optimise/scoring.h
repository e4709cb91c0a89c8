// Simplifies a scoring, given the faces that it can meet.
#pragma once

#include "compiler/optimise/builder.h"

namespace drillbook::optimiser {

/// Passes every face, so its total is a pool's size.
Scoring every_face();

/// The plainest scoring that gives each of `faces` the same number. Its operands belong to the output.
Scoring simplify(Builder& builder, Scoring scoring, Range faces);

/// The numbers that it gives to `faces`. `anywhere` is as in `Value`.
Range scores(const Facts& facts, const Scoring& scoring, Range faces, bool anywhere);

bool same(const Scoring& a, const Scoring& b);

}  // namespace drillbook::optimiser
