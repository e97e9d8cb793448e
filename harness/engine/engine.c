#include "engine/engine.h"

#include "engine/generate.h"
#include "engine/replay.h"
#include "engine/vectors.h"

static void explain_no_value(const CwInquiry *inquiry, CwResult *result)
{
    const CwMessage *message = inquiry->lab->message;
    g_autoptr(GPtrArray) nodes = cw_shape_nodes(message->shape);
    g_autofree char *hint =
        g_strdup("give it a vector, or list the values that it takes with CW_CONSTANTS");

    for (guint i = nodes->len; inquiry->lab->needs_pointers && i-- > 0;) {
        const CwShape *shape = nodes->pdata[i];

        if (shape->kind == CW_SHAPE_OPAQUE && shape->hint) {
            g_free(hint);
            hint = g_strdup_printf("its encoder needs a member that is left null; add %s",
                                   shape->hint);
        }
    }
    cw_result_add_problem(result, "no value of %s got through its encoder and decoder\nhint: %s",
                          message->name, hint);
}

static void generate_for(const CwRun *run, CwInquiry *inquiry)
{
    CwLab *lab = inquiry->lab;
    guint64 before = lab->generated;

    if (lab->message->encoders == 0 || (lab->by_value && lab->message->decoders == 0)) {
        if (inquiry->cases == 0) {
            cw_inquiry_note(inquiry, lab->message->encoders == 0
                                         ? "it has no encoder, and no vector or capture has it"
                                         : "it has no decoder, and its bytes may differ");
            run->result->counts.ignored++;
        }
        return;
    }
    if (!cw_generate(inquiry) && inquiry->cases == 0 && lab->failures->len == 0 &&
        inquiry->blames->len == 0)
        explain_no_value(inquiry, run->result);
    run->result->counts.generated += lab->generated - before;
}

CwResult *cw_engine_check(const CwJob *job)
{
    CwResult *result = cw_result_new("check");
    g_autoptr(CwRun) run = cw_run_new(job, result);

    if (!run)
        return result;
    cw_vectors_check(run);
    cw_replay(run, job->suite->captures, TRUE);
    for (guint i = 0; i < run->inquiries->len; i++) {
        CwInquiry *inquiry = run->inquiries->pdata[i];

        if (!inquiry)
            continue;
        cw_job_progress(job, "generating values: %s (%u of %u)", inquiry->lab->message->name, i + 1,
                        run->inquiries->len);
        generate_for(run, inquiry);
    }
    cw_run_conclude(run);
    return result;
}

CwResult *cw_engine_replay(const CwJob *job)
{
    CwResult *result = cw_result_new("replay");
    g_autoptr(CwRun) run = cw_run_new(job, result);

    if (run) {
        cw_replay(run, job->captures, FALSE);
        cw_run_conclude(run);
    }
    return result;
}
