/* The places in a value that are varied one at a time. */
#pragma once

#include "compare/symptom.h"

typedef struct {
    const CwShape *shape;
    CwPath path;
    gboolean repeat;     /* an earlier site has the same shape */
    gboolean after_skip; /* elements between this site and the one before it are not sites */
    GPtrArray *probes;   /* of CwTrial: the value with this place changed */
} CwSite;

/*
 * The sites of a value in declaration order, with no probes. Of a long list there are the first
 * two elements and the last. The array owns them.
 */
GPtrArray *cw_sites_new(const CwShape *shape, const CwValue *value);

/* `value` with `part` at the site, and with the lists or union that the site controls in step. */
CwValue *cw_site_vary(const CwSite *site, const CwShape *root, const CwValue *value,
                      const CwValue *part);

/* Gives the site a probe for each of `values`, which it takes. They have not run. */
void cw_site_add_probes(CwSite *site, const CwLab *lab, const CwTrial *base, GPtrArray *values);

/* What a trial has at the site. */
const CwValue *cw_site_value(const CwSite *site, const CwTrial *trial);

/*
 * A trial, already run, that gets through the pivot: of `value` with as many fields told apart as
 * the codec allows (see cw_probe_distinguish), or NULL if not even `value` does.
 */
CwTrial *cw_trial_distinct(CwLab *lab, const CwValue *value);

/* Whether a tag's probe brings in another member of its union, which has a survey of its own. */
gboolean cw_site_changes_member(const CwSite *site, const CwTrial *base, const CwTrial *probe);
