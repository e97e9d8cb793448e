/* What one site's probes show about one peer, set apart from what other fields cause. */
#pragma once

#include "explain/survey.h"

typedef enum {
    CW_SIGN_SAME,
    CW_SIGN_ELSEWHERE, /* another field is misread */
    CW_SIGN_MISREAD,
    CW_SIGN_READ_REFUSAL, /* one decoder refuses what the other accepts */
    CW_SIGN_BYTES,
    CW_SIGN_WRITE_REFUSAL,
} CwSign;

typedef struct {
    const CwTrial *trial;
    guint pivot;
    CwSign sign;
    CwMisreading reading; /* the one that went wrong */
    gboolean excused;     /* a generated float that is outside the codec's domain */
} CwSample;

typedef struct {
    const CwSurvey *survey;
    guint site, peer;
    GArray *samples; /* of CwSample: the base, then each probe that the peer took part in */
} CwEvidence;

static inline const CwSite *cw_evidence_site(const CwEvidence *evidence)
{
    return cw_survey_site(evidence->survey, evidence->site);
}

void cw_evidence_gather(CwEvidence *evidence, const CwSurvey *survey, guint site, guint peer,
                        CwView view);
void cw_evidence_clear(CwEvidence *evidence);

/* Whether a site's bytes are free to differ. */
gboolean cw_site_is_by_value(const CwSurvey *survey, const CwShape *shape);

/* The site's bytes in a sample, on the pivot and the peer. FALSE if they are not both known. */
gboolean cw_evidence_slices(const CwEvidence *evidence, const CwSample *sample,
                            CwExtent slices[CW_SIDES]);

/* Whether a sample's bytes differ only where many sites have a share. */
gboolean cw_evidence_only_shared(const CwEvidence *evidence, const CwSample *sample);
