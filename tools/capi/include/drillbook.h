/* Drillbook's C library: load a ruleset, then ask for odds or judge army lists. It needs C99 or any C++.
 *
 * Errors. A call that does work returns a status, and gives a result that says more. It never prints or throws. A NULL
 * or bad argument is DRILLBOOK_WRONG_USAGE, except where a comment allows NULL.
 *
 * Threads. Rulesets and results never change, so any number of threads may use one at once. So may they use one set of
 * options, while none of them sets it. Free a handle, or exit, only when no call is using it. The work is done on
 * threads of the library's own, which take no signals and end with the call. So the caller's stack, locale and rounding
 * mode do not matter.
 *
 * Memory. Each handle has its own `free`, which accepts NULL. None depends on another, so free them in any order. Text
 * is UTF-8 and ends in a zero. Text that is passed in is not kept.
 *
 * Compatibility. Later releases add functions, settings and JSON keys, and change none of these. They may reword
 * messages, and give other counts for a seed. */
#ifndef DRILLBOOK_H
#define DRILLBOOK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Rises with each release that adds to this header. */
#define DRILLBOOK_API_LEVEL 1

/* The level of the library that is running, which may be later than the header's. */
int drillbook_api_level(void);
/* Its release, such as "1.2.3". */
const char* drillbook_version(void);

/* The exit statuses of the `drillbook` program. */
typedef int drillbook_status;
enum {
  DRILLBOOK_OK = 0,
  DRILLBOOK_FAULTY_INPUT = 1, /* An error in the rules, the query or the list; or a list that is not legal. */
  DRILLBOOK_WRONG_USAGE = 2,  /* A bad argument. */
  DRILLBOOK_LIMIT_REACHED = 3 /* A limit, such as those below or the machine's memory. */
};

typedef struct drillbook_ruleset drillbook_ruleset;
typedef struct drillbook_options drillbook_options;
typedef struct drillbook_result drillbook_result;

/* ---- Options ---- */

/* Each is named after the program's flag, and has the same default. */
typedef int drillbook_setting;
enum {
  /* For drillbook_odds. Each is 0 or 1. */
  DRILLBOOK_EXACT = 1,     /* Try harder for exact odds, and refuse rather than sample. */
  DRILLBOOK_FRACTIONS = 2, /* The same, and give each chance as a fraction too. */

  /* For drillbook_simulate, and for drillbook_odds if it samples. */
  DRILLBOOK_TRIALS = 3,  /* 1 to 10^15. By default a million, or fewer where each is long. */
  DRILLBOOK_SEED = 4,    /* By default 1. A seed gives the same counts on any machine, engine and number of threads. */
  DRILLBOOK_THREADS = 5, /* To sample on, up to 1024. By default 0, which is every core. */
  DRILLBOOK_ENGINE = 6,  /* One of the engines below. */

  /* Limits, for any call. Each is from 1 to 10^18, and memory to 10^18 bytes. */
  DRILLBOOK_MAX_STEPS = 7,        /* Steps in one run. */
  DRILLBOOK_MAX_DICE = 8,         /* Dice in one pool. */
  DRILLBOOK_MAX_ITEMS = 9,        /* Items in one list. */
  DRILLBOOK_MAX_STATES = 10,      /* States, and with them work, for exact odds. */
  DRILLBOOK_MAX_MEMORY = 11,      /* For states and outcomes, in units of 2^20 bytes. */
  DRILLBOOK_MAX_INSTRUCTIONS = 12 /* The size of the compiled program. */
};

enum {
  DRILLBOOK_ENGINE_ANY = 0, /* The JIT, except for small jobs. */
  DRILLBOOK_ENGINE_JIT = 1,
  DRILLBOOK_ENGINE_INTERPRETER = 2 /* Makes no machine code. */
};

/* With every setting at its default. NULL if there is no memory. */
drillbook_options* drillbook_options_new(void);
void drillbook_options_free(drillbook_options* options);

/* A setting that this library does not know is DRILLBOOK_WRONG_USAGE, and changes nothing. A value out of range is too,
 * and until it is mended any call with these options fails with a message that names it. */
drillbook_status drillbook_options_set(drillbook_options* options, drillbook_setting setting, uint64_t value);

/* ---- Calls ----
 *
 * `options` may be NULL, for the defaults. `result` may be NULL, if the status is enough. Otherwise `*result` is always
 * set, whatever the status, and is the caller's to free. */

/* Reads and checks a ruleset. `rules` is a name or a path, or "" for plain dice with no game. `variants` are stacked on
 * it as with --with, and may be NULL if there are none. `*ruleset` is set to NULL unless the status is DRILLBOOK_OK.
 * The ruleset's files are not read again. A relative path, in any call, starts from the current folder. */
drillbook_status drillbook_load(const char* rules, const char* const* variants, size_t variant_count,
                                drillbook_ruleset** ruleset, drillbook_result** result);
/* The same, for rules in a string, as if they were saved at `path`. That must end in ".drill", and need not exist.
 * Messages name it, and files that the rules name are looked for beside it. */
drillbook_status drillbook_load_text(const char* path, const char* text, const char* const* variants,
                                     size_t variant_count, drillbook_ruleset** ruleset, drillbook_result** result);
void drillbook_ruleset_free(drillbook_ruleset* ruleset);

/* As `drillbook check`: also compiles every saved question and example, and sums the ruleset up. */
drillbook_status drillbook_check(const drillbook_ruleset* ruleset, const drillbook_options* options,
                                 drillbook_result** result);

/* As `drillbook odds`: the odds of a query, exact if that is quick, and else sampled. */
drillbook_status drillbook_odds(const drillbook_ruleset* ruleset, const char* query, const drillbook_options* options,
                                drillbook_result** result);

/* As `drillbook sim`: the odds of a query, always sampled. */
drillbook_status drillbook_simulate(const drillbook_ruleset* ruleset, const char* query,
                                    const drillbook_options* options, drillbook_result** result);

/* As `drillbook army`: prices the list in a file, and finds every limit that it breaks. */
drillbook_status drillbook_army(const drillbook_ruleset* ruleset, const char* path, const drillbook_options* options,
                                drillbook_result** result);
/* The same, for a list in a string. Messages give `name` in place of a path. No file is read. */
drillbook_status drillbook_army_text(const drillbook_ruleset* ruleset, const char* name, const char* text,
                                     const drillbook_options* options, drillbook_result** result);

/* ---- Results ----
 *
 * Their text lasts until they are freed, and is never NULL. Where there is nothing to give, as for a NULL result or an
 * index past the end, text is "", a count is 0 and a double is NaN. */

void drillbook_result_free(drillbook_result* result);

/* What the call returned. DRILLBOOK_WRONG_USAGE for NULL. */
drillbook_status drillbook_result_status(const drillbook_result* result);
/* What the command writes with --json, less its hints about command lines, such as the key "reproduce". */
const char* drillbook_result_json(const drillbook_result* result);
/* For people: every error and warning, and every limit that a list breaks, with its file, line and likely fix. */
const char* drillbook_result_messages(const drillbook_result* result);
/* For programs: the code of the first message that is no warning, such as "unknown-name". */
const char* drillbook_result_code(const drillbook_result* result);

/* The points of an army list, legal or not. NaN if it could not be read. */
double drillbook_result_points(const drillbook_result* result);

/* NaN unless every outcome is a number or a distance. */
double drillbook_result_mean(const drillbook_result* result);
/* How many trials were sampled. 0 for exact odds. */
uint64_t drillbook_result_trials(const drillbook_result* result);

/* Outcomes are in ascending order from index 0. Those that cannot happen, or were never sampled, are left out. */
size_t drillbook_result_outcome_count(const drillbook_result* result);
/* A number, a distance in the ruleset's measure, or 0 or 1 for false or true. NaN for any other kind of value. */
double drillbook_result_value(const drillbook_result* result, size_t index);
/* Any kind of value, as the language spells it: "7", "3/2", "true" or "(hits: 2, routed: false)". */
const char* drillbook_result_label(const drillbook_result* result, size_t index);
double drillbook_result_probability(const drillbook_result* result, size_t index);
/* The probability in lowest terms, such as "1/6", if DRILLBOOK_FRACTIONS was set. */
const char* drillbook_result_fraction(const drillbook_result* result, size_t index);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
