#include "engine/catalog.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/words.h"
#include "engine/launch.h"
#include "toolchain/build.h"

gboolean cw_catalog_is_record(const CwType *type)
{
    type = cw_type_resolve(type);
    return (type->kind == CW_TYPE_STRUCT || type->kind == CW_TYPE_UNION) && !type->incomplete;
}

static gboolean is_tagless(const CwType *type)
{
    return g_str_has_suffix(type->name, "{...}");
}

static void clear_edition(gpointer data)
{
    CwEdition *edition = data;

    g_hash_table_unref(edition->types);
    cw_binary_free(edition->binary);
}

void cw_catalog_free(CwCatalog *catalog)
{
    g_array_unref(catalog->editions);
    g_ptr_array_unref(catalog->names);
    g_clear_pointer(&catalog->builds, g_ptr_array_unref);
    g_clear_pointer(&catalog->selection, cw_selection_free);
    g_free(catalog);
}

const CwEdition *cw_catalog_edition(const CwCatalog *catalog, guint place)
{
    return &g_array_index(catalog->editions, CwEdition, place);
}

const CwType *cw_catalog_type(const CwCatalog *catalog, guint edition, const char *name)
{
    return g_hash_table_lookup(cw_catalog_edition(catalog, edition)->types, name);
}

static gboolean add_edition(CwCatalog *catalog, const CwBuild *build, GError **error)
{
    CwEdition edition = { build->target, cw_binary_open(build->path, error), NULL };

    if (!edition.binary)
        return FALSE;

    g_autoptr(GPtrArray) types = cw_binary_types(edition.binary);

    edition.types = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < types->len; i++) {
        const CwType *type = types->pdata[i];

        if (cw_catalog_is_record(type) && !is_tagless(type))
            g_hash_table_insert(edition.types, (gpointer)type->name, (gpointer)type);
    }
    g_array_append_val(catalog->editions, edition);
    return TRUE;
}

static gboolean build_types(CwCatalog *catalog, const CwJob *job, GError **error)
{
    const CwSuite *suite = job->suite;

    catalog->selection = cw_selection_new(suite->targets, suite->reference, suite->codec, error);
    if (!catalog->selection)
        return FALSE;

    GPtrArray *targets = catalog->selection->targets;

    if (job->reference_only)
        g_ptr_array_set_size(targets, 1);
    if (targets->len > CW_MAX_PEERS) {
        cw_fail(error, CW_ERROR_USAGE, "one run takes at most %d targets", CW_MAX_PEERS);
        return FALSE;
    }
    cw_job_progress(job, "compiling for %u targets", targets->len);
    catalog->builds = cw_build_types(suite->codec, targets, job->jobs, error);
    return catalog->builds != NULL;
}

static gboolean build_editions(CwCatalog *catalog, const CwJob *job, CwResult *result)
{
    g_autoptr(GError) error = NULL;

    if (!build_types(catalog, job, &error)) {
        cw_result_add_problem(result, "%s", error->message);
        return FALSE;
    }

    g_autoptr(GPtrArray) errors = cw_build_errors(catalog->builds);

    for (guint i = 0; i < errors->len; i++)
        cw_result_add_problem(result, "%s", ((const GError *)errors->pdata[i])->message);
    for (guint i = 0; i < catalog->builds->len && (i == 0 || catalog->editions->len > 0); i++) {
        const CwBuild *build = catalog->builds->pdata[i];

        if (!build->error && !add_edition(catalog, build, &error))
            cw_result_add_problem(result, "%s: %s", build->target->name, error->message);
        g_clear_error(&error);
    }
    return catalog->editions->len > 0;
}

static int by_place(gconstpointer a, gconstpointer b)
{
    const CwType *left = *(const CwType *const *)a;
    const CwType *right = *(const CwType *const *)b;
    int files = g_strcmp0(left->file, right->file);

    if (files != 0 || left->line == right->line)
        return files != 0 ? files : strcmp(left->name, right->name);
    return left->line < right->line ? -1 : 1;
}

/* A typedef counts only where it gives a struct its one name. */
static void choose_declared(CwCatalog *catalog, GPtrArray *sources)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < catalog->editions->len; i++) {
        GHashTableIter iterator;
        gpointer value = NULL;

        g_hash_table_iter_init(&iterator, cw_catalog_edition(catalog, i)->types);
        while (g_hash_table_iter_next(&iterator, NULL, &value)) {
            const CwType *type = value;

            if ((type->kind != CW_TYPE_TYPEDEF || is_tagless(type->target)) && type->file &&
                g_ptr_array_find_with_equal_func(sources, type->file, g_str_equal, NULL) &&
                g_hash_table_add(seen, (gpointer)type->name))
                g_ptr_array_add(types, value);
        }
    }
    g_ptr_array_sort(types, by_place);
    for (guint i = 0; i < types->len; i++)
        g_ptr_array_add(catalog->names, g_strdup(((const CwType *)types->pdata[i])->name));
}

static void choose_named(CwCatalog *catalog, const char *name, CwResult *result)
{
    static const char *const keywords[] = { "", "struct ", "union " };

    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++) {
        g_autofree char *spelled = g_strconcat(keywords[i], name, NULL);

        if (!cw_catalog_type(catalog, 0, spelled))
            continue;
        cw_words_add_once(catalog->names, spelled);
        return;
    }

    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(cw_catalog_edition(catalog, 0)->types, NULL);

    for (const char **known = names; *known && !strchr(name, ' '); known++)
        *known = strchr(*known, ' ') ? strchr(*known, ' ') + 1 : *known;

    g_autofree char *hint = cw_nearest_hint(name, names);

    cw_result_add_problem(result, "the headers define no struct or union '%s'\nhint: %s", name,
                          hint);
}

CwCatalog *cw_catalog_new(const CwJob *job, const char *const *wanted, CwResult *result)
{
    g_autoptr(CwCatalog) catalog = g_new0(CwCatalog, 1);

    catalog->editions = g_array_new(FALSE, FALSE, sizeof(CwEdition));
    g_array_set_clear_func(catalog->editions, clear_edition);
    catalog->names = g_ptr_array_new_with_free_func(g_free);
    if (!build_editions(catalog, job, result))
        return NULL;
    for (const char *const *name = wanted; name && *name; name++)
        choose_named(catalog, *name, result);
    if (!wanted)
        choose_declared(catalog, job->suite->codec->sources);
    if (!wanted && catalog->names->len == 0)
        cw_result_add_problem(result, "the headers define no struct or union themselves\n"
                                      "hint: name one that they include with --type");
    return catalog->names->len > 0 ? g_steal_pointer(&catalog) : NULL;
}
