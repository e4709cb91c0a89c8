#include "tools/capi/result.h"

namespace {

const drillbook_result no_result;
const drillbook_result::Outcome no_outcome;

const drillbook_result& or_none(const drillbook_result* result) { return result != nullptr ? *result : no_result; }

const drillbook_result::Outcome& outcome_at(const drillbook_result* result, size_t index) {
  return index < drillbook_result_outcome_count(result) ? result->outcomes[index] : no_outcome;
}

}  // namespace

void drillbook_result_free(drillbook_result* result) {
  if (!or_none(result).is_shared) {
    delete result;
  }
}

drillbook_status drillbook_result_status(const drillbook_result* result) { return or_none(result).status; }

const char* drillbook_result_json(const drillbook_result* result) { return or_none(result).json.c_str(); }

const char* drillbook_result_messages(const drillbook_result* result) { return or_none(result).messages.c_str(); }

const char* drillbook_result_code(const drillbook_result* result) { return or_none(result).code.c_str(); }

double drillbook_result_points(const drillbook_result* result) { return or_none(result).points; }

double drillbook_result_mean(const drillbook_result* result) { return or_none(result).mean; }

uint64_t drillbook_result_trials(const drillbook_result* result) { return or_none(result).trials; }

size_t drillbook_result_outcome_count(const drillbook_result* result) { return or_none(result).outcomes.size(); }

double drillbook_result_value(const drillbook_result* result, size_t index) { return outcome_at(result, index).value; }

const char* drillbook_result_label(const drillbook_result* result, size_t index) {
  return outcome_at(result, index).label.c_str();
}

double drillbook_result_probability(const drillbook_result* result, size_t index) {
  return outcome_at(result, index).probability;
}

const char* drillbook_result_fraction(const drillbook_result* result, size_t index) {
  return outcome_at(result, index).fraction.c_str();
}
