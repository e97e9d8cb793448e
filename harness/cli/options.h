/* The options that commands share. */
#pragma once

#include "report/report.h"
#include "suite/suite.h"

typedef enum {
    CW_OPTIONS_SUITE = 1 << 0,    /* --suite */
    CW_OPTIONS_TARGETS = 1 << 1,  /* --target */
    CW_OPTIONS_MESSAGES = 1 << 2, /* --message */
    CW_OPTIONS_BUILD = 1 << 3,    /* -D, -I, --jobs */
    CW_OPTIONS_TIMEOUT = 1 << 4,  /* --timeout */
    CW_OPTIONS_FORMAT = 1 << 5,   /* --format, with text and json alone */
    CW_OPTIONS_REPORTS = 1 << 6,  /* --format, --report, --strict, --coverage */
    CW_OPTIONS_GATE = 1 << 7,     /* --accepted */
    CW_OPTIONS_AGAINST = 1 << 8,  /* --against */
    CW_OPTIONS_CODEC =
        CW_OPTIONS_SUITE | CW_OPTIONS_MESSAGES | CW_OPTIONS_BUILD | CW_OPTIONS_TIMEOUT,
} CwOptionGroups;

/* Every list holds strings and is never NULL. */
typedef struct {
    const char *command;
    CwOptionGroups groups;
    GStrv operands;
    char *suite;         /* or NULL */
    GPtrArray *targets;  /* one name each, split at commas */
    GPtrArray *messages; /* likewise; empty for all */
    GPtrArray *cflags;   /* -D, and -I with its folder made absolute */
    guint jobs;          /* 0 for one on each processor */
    double timeout;      /* seconds; 0 if not given */
    CwFormat format;
    GPtrArray *reports;
    gboolean strict;
    gboolean coverage;
    char *accepted; /* or NULL */
    char *against;  /* or NULL */
    char *help;     /* the text to print, if --help was given */
} CwOptions;

CwOptions *cw_options_new(const char *command, CwOptionGroups groups);
void cw_options_free(CwOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwOptions, cw_options_free)

/*
 * Reads `arguments`, which start with the command's name, with `context`. `own` are the command's
 * own options, or NULL. After a failure, the options that came before the mistake are still set.
 */
gboolean cw_options_parse(CwOptions *options, GOptionContext *context, const GOptionEntry *own,
                          char *const *arguments, GError **error);

/* Whether --suite was given or ./crosswire.yaml exists, for commands that can do without. */
gboolean cw_options_have_suite(const CwOptions *options);

/*
 * Loads the suite that --suite names, or the default one, and applies the command line to it:
 * -D and -I are appended to its cflags; --target, --timeout and --accepted replace its own.
 */
CwSuite *cw_options_load_suite(const CwOptions *options, GError **error);

/* The same for a command that can do without: an empty suite if there is none. */
CwSuite *cw_options_load_any_suite(const CwOptions *options, GError **error);

/* The same for a command whose operands may name the suite, or be its sources. */
CwSuite *cw_options_load_operands(const CwOptions *options, GError **error);

/* A suite whose sources are the operands. It has the user's other settings if `from_suite`. */
CwSuite *cw_options_load_headers(const CwOptions *options, gboolean from_suite, GError **error);
