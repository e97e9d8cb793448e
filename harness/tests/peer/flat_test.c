/* Any value survives the trip into a target's struct and back, on every target. */
#include "compare/difference.h"
#include "engine/launch.h"
#include "explain/probe.h"
#include "explain/site.h"
#include "support/test.h"
#include "type/format.h"

enum { SEED = 1, VALUES = 150, CHANGES = 12 };

static CwValue *random_part(const CwSite *site, const CwValue *current, GRand *random)
{
    const CwShape *shape = site->shape;
    g_autoptr(GPtrArray) probes = cw_probe_values(shape, current, FALSE);

    if (shape->kind == CW_SHAPE_INTEGER && shape->flavour == CW_FLAVOUR_PLAIN && !shape->controls)
        return cw_value_new_integer(
            cw_shape_held(shape, (guint)g_rand_int_range(random, 0, (gint32)shape->peer_count),
                          (guint64)g_rand_int(random) << 32 | g_rand_int(random)));
    return cw_value_ref(probes->len > 0
                            ? probes->pdata[g_rand_int_range(random, 0, (gint32)probes->len)]
                            : current);
}

static CwValue *change(const CwShape *shape, CwValue *old, GRand *random)
{
    g_autoptr(CwValue) value = old;
    g_autoptr(GPtrArray) sites = cw_sites_new(shape, value);
    const CwSite *site = sites->pdata[g_rand_int_range(random, 0, (gint32)sites->len)];
    g_autoptr(CwValue) part = random_part(site, cw_value_at(value, &site->path), random);

    return cw_site_vary(site, shape, value, part);
}

static void assert_survives(const CwLab *lab, const CwTrial *trial, guint peer)
{
    const CwShape *shape = lab->message->shape;
    const char *name = cw_cluster_peer(lab->cluster, peer)->name;

    ck_assert_msg(cw_trial_got_through(trial, peer), "a value did not get through on %s", name);

    g_autoptr(GArray) differences =
        cw_differences(shape, trial->value, cw_reading_value(trial->readings[peer], peer), peer);
    g_autofree char *path =
        differences->len > 0
            ? cw_format_path(shape, &g_array_index(differences, CwDifference, 0).path)
            : NULL;
    ck_assert_msg(!path, "%s changed on %s", path, name);
}

START_TEST(values_survive_on_every_target)
{
    g_autofree char *path =
        g_build_filename(g_getenv("CROSSWIRE_SOURCE"), "harness/tests/peer/mirror_adapter.c", NULL);
    g_autoptr(CwSuite) suite = cw_suite_from_sources((const char *[]){ path, NULL }, NULL);
    g_autoptr(CwResult) result = cw_result_new("check");

    g_ptr_array_add(suite->targets, g_strdup("all"));

    g_autoptr(CwCluster) cluster = cw_launch(&(CwJob){ .suite = suite }, result);
    ck_assert_msg(result->problems->len == 0, "%s",
                  result->problems->len ? (char *)result->problems->pdata[0] : "");

    g_autoptr(CwLab) lab = cw_lab_new(cluster, cluster->messages->pdata[0], FALSE);
    g_autoptr(GPtrArray) trials = cw_trial_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    guint common = 0;
    ck_assert(!lab->message->shape->has_unfollowed);
    for (guint i = 0; i < VALUES; i++) {
        CwValue *value = cw_plain_message(lab->message->shape);

        for (guint j = 0; j < CHANGES; j++)
            value = change(lab->message->shape, value, random);
        g_ptr_array_add(trials, cw_trial_new(lab, value, TRUE));
    }
    cw_trials_run(lab, trials);
    for (guint i = 0; i < trials->len; i++) {
        const CwTrial *trial = trials->pdata[i];

        common += trial->holders == cluster->all ? 1 : 0;
        CW_EACH_PEER (peer, trial->holders)
            assert_survives(lab, trial, peer);
    }
    ck_assert_uint_gt(common, VALUES / 3);
}
END_TEST

void cw_test_register(TCase *tests)
{
    tcase_add_test(tests, values_survive_on_every_target);
}
