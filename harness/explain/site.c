#include "explain/site.h"

#include "explain/probe.h"

/* A list with more sites than this is sampled. */
enum { MOST_SITES_IN_LIST = 16 };

typedef struct {
    GPtrArray *sites;
    GHashTable *seen;
    CwPath path;
    gboolean skipped;
} Search;

static void free_site(gpointer data)
{
    CwSite *site = data;

    g_ptr_array_unref(site->probes);
    g_free(site);
}

static gboolean is_site(const CwShape *shape)
{
    if (shape->kind == CW_SHAPE_ARRAY)
        return !shape->control && (shape->extent == CW_ENDED || cw_shape_can_be_null(shape));
    return shape->kind != CW_SHAPE_STRUCT && shape->kind != CW_SHAPE_UNION;
}

static void search(Search *state, const CwShape *shape, const CwValue *value)
{
    if (shape->kind == CW_SHAPE_OPAQUE || value->kind == CW_VALUE_ABSENT ||
        value->kind == CW_VALUE_UNREADABLE)
        return;
    if (is_site(shape)) {
        CwSite *site = g_new0(CwSite, 1);

        *site = (CwSite){ shape, state->path, !g_hash_table_add(state->seen, (gpointer)shape),
                          state->skipped, cw_trial_array_new() };
        g_ptr_array_add(state->sites, site);
        state->skipped &= cw_probe_is_structural(shape);
    }
    if (value->kind != CW_VALUE_LIST)
        return;

    guint before = state->sites->len;
    state->path.depth++;
    for (guint32 i = 0; i < value->length; i++) {
        if (shape->kind == CW_SHAPE_ARRAY && i == 2 && value->length > 3 &&
            (state->sites->len - before) / 2 * value->length > MOST_SITES_IN_LIST) {
            i = (guint32)value->length - 1;
            state->skipped = TRUE;
        }
        state->path.steps[state->path.depth - 1] = i;
        search(state, cw_shape_item(shape, i), value->items[i]);
    }
    state->path.depth--;
}

GPtrArray *cw_sites_new(const CwShape *shape, const CwValue *value)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search state = { .sites = g_ptr_array_new_with_free_func(free_site), .seen = seen };

    search(&state, shape, value);
    return state.sites;
}

CwValue *cw_site_vary(const CwSite *site, const CwShape *root, const CwValue *value,
                      const CwValue *part)
{
    g_autoptr(CwValue) varied = cw_value_with(value, &site->path, part);

    if (!cw_probe_is_structural(site->shape))
        return g_steal_pointer(&varied);
    return cw_settle_lists(root, varied, cw_plain_value, NULL);
}

void cw_site_add_probes(CwSite *site, const CwLab *lab, const CwTrial *base, GPtrArray *values)
{
    g_autoptr(GPtrArray) parts = values;

    for (guint i = 0; i < parts->len; i++) {
        const CwValue *part = parts->pdata[i];
        CwTrial *trial =
            cw_trial_new(lab, cw_site_vary(site, lab->message->shape, base->value, part), TRUE);
        const CwShape *list = site->shape->controls;

        trial->varied = site->shape;
        trial->holders &= base->holders;
        /* An empty list is a null pointer too. */
        trial->doubtful = part->kind == CW_VALUE_NULL ||
                          (site->shape->flavour == CW_FLAVOUR_TEXT &&
                           !g_utf8_validate((const char *)part->bytes, -1, NULL)) ||
                          (list && list->storage == CW_POINTED &&
                           cw_shape_number(site->shape, lab->pivot, part) == 0);
        g_ptr_array_add(site->probes, trial);
    }
}

const CwValue *cw_site_value(const CwSite *site, const CwTrial *trial)
{
    return cw_value_at(trial->value, &site->path);
}

CwTrial *cw_trial_distinct(CwLab *lab, const CwValue *value)
{
    static const guint64 leasts[] = { 0, G_MAXUINT8, G_MAXUINT16 };

    for (gsize i = 0; i <= G_N_ELEMENTS(leasts); i++) {
        g_autoptr(CwTrial) trial = cw_trial_new(
            lab,
            i < G_N_ELEMENTS(leasts) ? cw_probe_distinguish(lab->message->shape, value, leasts[i])
                                     : cw_value_ref(value),
            TRUE);

        cw_trial_run(lab, trial);
        if (cw_trial_got_through(trial, cw_trial_pivot(lab, trial)))
            return g_steal_pointer(&trial);
    }
    return NULL;
}

gboolean cw_site_changes_member(const CwSite *site, const CwTrial *base, const CwTrial *probe)
{
    const CwShape *choice = site->shape->controls;
    guint peer = cw_shape_first_peer(site->shape);

    if (!choice || choice->kind != CW_SHAPE_UNION)
        return FALSE;

    const CwShape *member = cw_settle_member_for(
        choice, cw_shape_number(site->shape, peer, cw_site_value(site, probe)));
    return member && member->kind != CW_SHAPE_OPAQUE &&
           (member->kind != CW_SHAPE_STRUCT || member->children->len > 0) &&
           member != cw_settle_member_for(
                         choice, cw_shape_number(site->shape, peer, cw_site_value(site, base)));
}
