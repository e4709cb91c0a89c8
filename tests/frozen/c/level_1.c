/* Uses all of API level 1. Every later release must compile this unchanged, and run it. It writes in the current
 * folder. */
#include <drillbook.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void check(int holds, const char* claim, int line) {
  if (!holds) {
    printf("line %d: %s\n", line, claim);
    ++failures;
  }
}
#define CHECK(claim) check((claim), #claim, __LINE__)

static int is(const char* text, const char* expected) { return strcmp(text, expected) == 0; }
static int has(const char* text, const char* part) { return strstr(text, part) != NULL; }
static int is_near(double number, double expected, double margin) {
  return number >= expected - margin && number <= expected + margin;
}

/* A program that is already compiled holds these types and numbers. */
const struct {
  int (*api_level)(void);
  const char* (*version)(void);
  drillbook_options* (*options_new)(void);
  void (*options_free)(drillbook_options*);
  int (*options_set)(drillbook_options*, int, uint64_t);
  int (*load)(const char*, const char* const*, size_t, drillbook_ruleset**, drillbook_result**);
  int (*load_text)(const char*, const char*, const char* const*, size_t, drillbook_ruleset**, drillbook_result**);
  void (*ruleset_free)(drillbook_ruleset*);
  int (*check)(const drillbook_ruleset*, const drillbook_options*, drillbook_result**);
  int (*ask[3])(const drillbook_ruleset*, const char*, const drillbook_options*, drillbook_result**);
  int (*army_text)(const drillbook_ruleset*, const char*, const char*, const drillbook_options*, drillbook_result**);
  void (*result_free)(drillbook_result*);
  int (*status)(const drillbook_result*);
  const char* (*text[3])(const drillbook_result*);
  double (*number[2])(const drillbook_result*);
  uint64_t (*trials)(const drillbook_result*);
  size_t (*outcome_count)(const drillbook_result*);
  double (*outcome_number[2])(const drillbook_result*, size_t);
  const char* (*outcome_text[2])(const drillbook_result*, size_t);
} signatures = {drillbook_api_level,
                drillbook_version,
                drillbook_options_new,
                drillbook_options_free,
                drillbook_options_set,
                drillbook_load,
                drillbook_load_text,
                drillbook_ruleset_free,
                drillbook_check,
                {drillbook_odds, drillbook_simulate, drillbook_army},
                drillbook_army_text,
                drillbook_result_free,
                drillbook_result_status,
                {drillbook_result_json, drillbook_result_messages, drillbook_result_code},
                {drillbook_result_points, drillbook_result_mean},
                drillbook_result_trials,
                drillbook_result_outcome_count,
                {drillbook_result_value, drillbook_result_probability},
                {drillbook_result_label, drillbook_result_fraction}};

static void check_numbers(void) {
  CHECK(DRILLBOOK_API_LEVEL >= 1 && drillbook_api_level() >= DRILLBOOK_API_LEVEL && has(drillbook_version(), "."));
  CHECK(DRILLBOOK_OK == 0 && DRILLBOOK_FAULTY_INPUT == 1 && DRILLBOOK_WRONG_USAGE == 2 && DRILLBOOK_LIMIT_REACHED == 3);
  CHECK(DRILLBOOK_EXACT == 1 && DRILLBOOK_FRACTIONS == 2 && DRILLBOOK_TRIALS == 3 && DRILLBOOK_SEED == 4);
  CHECK(DRILLBOOK_THREADS == 5 && DRILLBOOK_ENGINE == 6 && DRILLBOOK_MAX_STEPS == 7 && DRILLBOOK_MAX_DICE == 8);
  CHECK(DRILLBOOK_MAX_ITEMS == 9 && DRILLBOOK_MAX_STATES == 10 && DRILLBOOK_MAX_MEMORY == 11);
  CHECK(DRILLBOOK_MAX_INSTRUCTIONS == 12);
  CHECK(DRILLBOOK_ENGINE_ANY == 0 && DRILLBOOK_ENGINE_JIT == 1 && DRILLBOOK_ENGINE_INTERPRETER == 2);
}

static const char rules[] =
    "language 1\n"
    "ruleset muster\n"
    "type Unit { points: int, shots: int }\n"
    "army red \"Red\"\n"
    "units Unit for red {\n"
    "  | id    | name  | points | shots |\n"
    "  | foot  | Foot  | 10     | 2     |\n"
    "  | guard | Guard | 25     | 3     |\n"
    "}\n"
    "limit few_guards \"Guards\" for red: at most 1 red.guard\n"
    "value to_hit() -> int = 5\n"
    "procedure volley(unit: Unit) -> int = (unit.shots)d6.count(>= to_hit())\n";

static void save(const char* path, const char* text) {
  FILE* file = fopen(path, "w");
  CHECK(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* Two shots that each hit one time in three. */
static void check_odds(const drillbook_ruleset* ruleset) {
  drillbook_options* options = drillbook_options_new();
  drillbook_result* odds = NULL;
  CHECK(drillbook_options_set(options, DRILLBOOK_FRACTIONS, 1) == DRILLBOOK_OK);
  CHECK(drillbook_odds(ruleset, "volley(red.foot)", options, &odds) == DRILLBOOK_OK);
  drillbook_options_free(options);
  CHECK(drillbook_result_outcome_count(odds) == 3 && drillbook_result_trials(odds) == 0);
  CHECK(drillbook_result_value(odds, 2) == 2 && is(drillbook_result_label(odds, 2), "2"));
  CHECK(is(drillbook_result_fraction(odds, 0), "4/9") && is(drillbook_result_fraction(odds, 2), "1/9"));
  CHECK(is_near(drillbook_result_probability(odds, 1), 4.0 / 9, 1e-12));
  CHECK(is_near(drillbook_result_mean(odds), 2.0 / 3, 1e-12));
  CHECK(isnan(drillbook_result_probability(odds, 3)) && isnan(drillbook_result_points(odds)));
  CHECK(has(drillbook_result_json(odds), "\"outcomes\"") && is(drillbook_result_code(odds), ""));
  drillbook_result_free(odds);
}

/* The margin is nine standard errors. */
static void check_sampling(const drillbook_ruleset* ruleset) {
  drillbook_options* options = drillbook_options_new();
  drillbook_result *compiled = NULL, *interpreted = NULL;
  drillbook_options_set(options, DRILLBOOK_TRIALS, 40000);
  drillbook_options_set(options, DRILLBOOK_SEED, 7);
  drillbook_options_set(options, DRILLBOOK_ENGINE, DRILLBOOK_ENGINE_JIT);
  CHECK(drillbook_simulate(ruleset, "volley(red.foot)", options, &compiled) == DRILLBOOK_OK);
  drillbook_options_set(options, DRILLBOOK_ENGINE, DRILLBOOK_ENGINE_INTERPRETER);
  drillbook_options_set(options, DRILLBOOK_THREADS, 1);
  CHECK(drillbook_simulate(ruleset, "volley(red.foot)", options, &interpreted) == DRILLBOOK_OK);
  CHECK(drillbook_result_trials(compiled) == 40000 && is_near(drillbook_result_mean(compiled), 2.0 / 3, 0.03));
  CHECK(drillbook_result_mean(compiled) == drillbook_result_mean(interpreted));
  drillbook_result_free(compiled);
  drillbook_result_free(interpreted);
  drillbook_options_free(options);
}

static void check_lists(const drillbook_ruleset* ruleset) {
  drillbook_result* verdict = NULL;
  save("legal.army", "Red, 100 points\n3 x Foot\nGuard\n");
  CHECK(drillbook_army(ruleset, "legal.army", NULL, &verdict) == DRILLBOOK_OK);
  CHECK(drillbook_result_points(verdict) == 55);
  drillbook_result_free(verdict);
  CHECK(drillbook_army_text(ruleset, "typed", "Red\n2 x Guard\n", NULL, &verdict) == DRILLBOOK_FAULTY_INPUT);
  CHECK(drillbook_result_points(verdict) == 50 && is(drillbook_result_code(verdict), "list-too-many"));
  CHECK(has(drillbook_result_messages(verdict), "typed"));
  drillbook_result_free(verdict);
}

static void check_errors(const drillbook_ruleset* ruleset) {
  drillbook_options* options = drillbook_options_new();
  drillbook_result* result = NULL;
  CHECK(drillbook_odds(ruleset, "nobody", NULL, &result) == DRILLBOOK_FAULTY_INPUT);
  CHECK(drillbook_result_status(result) == DRILLBOOK_FAULTY_INPUT && is(drillbook_result_code(result), "unknown-name"));
  drillbook_result_free(result);
  CHECK(drillbook_odds(ruleset, NULL, NULL, NULL) == DRILLBOOK_WRONG_USAGE);
  CHECK(drillbook_options_set(options, DRILLBOOK_MAX_DICE, 2) == DRILLBOOK_OK);
  CHECK(drillbook_odds(ruleset, "volley(red.guard)", options, NULL) == DRILLBOOK_LIMIT_REACHED);
  CHECK(drillbook_options_set(options, DRILLBOOK_TRIALS, 0) == DRILLBOOK_WRONG_USAGE);
  drillbook_options_free(options);
}

/* With the variant, each of the two shots hits half the time. */
static void check_files(void) {
  const char* variants[] = {"keen.drill"};
  drillbook_ruleset* ruleset = NULL;
  drillbook_result* odds = NULL;
  save("muster.drill", rules);
  save("keen.drill", "ruleset keen extends \"muster.drill\"\nmodifier keen_eyes \"Keen\": to_hit -= 1\n");
  CHECK(drillbook_load("muster.drill", variants, 1, &ruleset, NULL) == DRILLBOOK_OK);
  CHECK(drillbook_odds(ruleset, "volley(red.foot)", NULL, &odds) == DRILLBOOK_OK);
  drillbook_ruleset_free(ruleset);
  CHECK(is_near(drillbook_result_mean(odds), 1, 1e-12));
  drillbook_result_free(odds);
}

int main(void) {
  drillbook_ruleset* ruleset = NULL;
  check_numbers();
  CHECK(drillbook_load_text("unsaved.drill", rules, NULL, 0, &ruleset, NULL) == DRILLBOOK_OK);
  CHECK(drillbook_check(ruleset, NULL, NULL) == DRILLBOOK_OK);
  check_odds(ruleset);
  check_sampling(ruleset);
  check_lists(ruleset);
  check_errors(ruleset);
  drillbook_ruleset_free(ruleset);
  check_files();
  return failures == 0 ? 0 : 1;
}
