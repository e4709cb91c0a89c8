// The chances of the values of diagrams.
#pragma once

#include <span>

#include "runtime/exact/crowd.h"
#include "runtime/exact/diagrams.h"

namespace drillbook::exact {

/// Each way that the terms can come out together while `guard` is not zero, with its probability.
template <class Number>
Crowd<Number> weigh(Diagrams& diagrams, Term guard, std::span<const Term> terms);

}  // namespace drillbook::exact
