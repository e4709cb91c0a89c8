/* Prints the odds of a query. Usage: odds RULES QUERY */
#include <drillbook.h>
#include <stdio.h>

static drillbook_status print_odds(const drillbook_ruleset* ruleset, const char* query) {
  drillbook_result* odds = NULL;
  const drillbook_status status = drillbook_odds(ruleset, query, NULL, &odds);
  fputs(drillbook_result_messages(odds), stderr);
  for (size_t i = 0; i < drillbook_result_outcome_count(odds); ++i) {
    printf("%s: %.2f%%\n", drillbook_result_label(odds, i), 100 * drillbook_result_probability(odds, i));
  }
  drillbook_result_free(odds);
  return status;
}

int main(int count, char** words) {
  if (count != 3) {
    fputs("Usage: odds RULES QUERY\n", stderr);
    return DRILLBOOK_WRONG_USAGE;
  }
  drillbook_ruleset* ruleset = NULL;
  drillbook_result* loading = NULL;
  drillbook_status status = drillbook_load(words[1], NULL, 0, &ruleset, &loading);
  if (status == DRILLBOOK_OK) {
    status = print_odds(ruleset, words[2]); /* Its result repeats any warning from loading. */
  } else {
    fputs(drillbook_result_messages(loading), stderr);
  }
  drillbook_result_free(loading);
  drillbook_ruleset_free(ruleset);
  return status;
}
