/* One value and its variations, a field at a time, on every peer. */
#pragma once

#include "explain/walk.h"

typedef struct {
    CwLab *lab;
    CwTrial *base;
    guint pivot;
    GPtrArray *sites; /* of CwSite, whose probes have run */
    CwMap **maps;     /* private, like the rest */
    CwWalk **walks;

} CwSurvey;

/*
 * Runs the base and its probes. `thorough` says, by the index of a shape, which fields get all
 * their probes; the others, and all if it is NULL, get a few.
 */
CwSurvey *cw_survey_new(CwLab *lab, CwTrial *base, const gboolean *thorough);
void cw_survey_free(CwSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwSurvey, cw_survey_free)

CwSite *cw_survey_site(const CwSurvey *survey, guint site);

/* The site at `path`, or -1. */
gint cw_survey_find(const CwSurvey *survey, const CwPath *path);

/* NULL if the peer did not encode the base. */
const CwMap *cw_survey_map(const CwSurvey *survey, guint peer);

/* How a peer's bytes line up with the pivot's. NULL unless both encoded the base. */
const CwWalk *cw_survey_walk(const CwSurvey *survey, guint peer);

/* Where a site's bytes are in a peer's encoding of the base or one of the site's probes. */
gboolean cw_survey_locate(const CwSurvey *survey, guint site, const CwTrial *trial, guint peer,
                          CwExtent *extent);
