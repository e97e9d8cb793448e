#include "finding/union.h"

static gboolean has_same_bytes(const CwGroup *a, const CwGroup *b)
{
    if (!a->excerpt || !b->excerpt)
        return a->excerpt == b->excerpt;
    return g_bytes_equal(a->excerpt, b->excerpt);
}

static gboolean is_alike(const CwGroup *a, const CwGroup *b)
{
    return a->located == b->located && a->offset == b->offset && a->size == b->size &&
           has_same_bytes(a, b) && g_strcmp0(a->outcome, b->outcome) == 0 &&
           g_strcmp0(a->label, b->label) == 0;
}

static gboolean is_placed(const CwFinding *finding, const char *target)
{
    for (guint i = 0; i < finding->groups->len; i++)
        if (cw_targets_have(((CwGroup *)finding->groups->pdata[i])->targets, target))
            return TRUE;
    return FALSE;
}

/* Matches a list of targets where it stands whole: "armhf", but not in "armhf-time64". */
static GRegex *list_pattern(GStrv targets)
{
    g_autofree char *list = g_strjoinv(", ", targets);
    g_autofree char *escaped = g_regex_escape_string(list, -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w@.-])%s(?![\\w@-])", escaped);

    return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

static void relist(char **sentence, const GRegex *old, GStrv targets)
{
    g_autofree char *list = g_strjoinv(", ", targets);
    char *changed =
        *sentence && old ? g_regex_replace_literal(old, *sentence, -1, 0, list, 0, NULL) : NULL;

    if (changed) {
        g_free(*sentence);
        *sentence = changed;
    }
}

/* The finding's summary names its groups by their targets, so it grows with them. */
static void enlarge(CwFinding *finding, CwGroup *group, GStrv targets)
{
    g_autoptr(GRegex) old = group->targets[0] ? list_pattern(group->targets) : NULL;

    for (; *targets; targets++)
        cw_targets_add(&group->targets, *targets);
    relist(&finding->summary, old, group->targets);
}

/* Takes `group`. */
static void add_group(CwFinding *finding, CwGroup *group, const char *example)
{
    /* Its bytes are not those of the example that the finding shows. */
    if (g_strcmp0(finding->example, example) != 0 && example) {
        g_autofree char *outcome = group->outcome;

        group->outcome = g_strconcat("with ", example, outcome ? ": " : NULL, outcome, NULL);
    }
    g_ptr_array_add(finding->groups, group);
}

static void unite_groups(CwFinding *finding, CwFinding *other)
{
    for (guint i = 0; i < other->groups->len;) {
        CwGroup *group = other->groups->pdata[i];
        g_auto(GStrv) newcomers = g_new0(char *, 1);
        CwGroup *twin = NULL;

        for (char **target = group->targets; *target; target++)
            if (!is_placed(finding, *target))
                cw_targets_add(&newcomers, *target);
        for (guint k = 0; !twin && k < finding->groups->len; k++)
            twin = is_alike(finding->groups->pdata[k], group) ? finding->groups->pdata[k] : NULL;
        if (twin)
            enlarge(finding, twin, newcomers);
        if (twin || !newcomers[0]) {
            i++;
            continue;
        }
        g_strfreev(group->targets);
        group->targets = g_steal_pointer(&newcomers);
        add_group(finding, g_ptr_array_steal_index(other->groups, i), other->example);
    }
}

static gboolean mentions(const char *sentence, char *target)
{
    g_autoptr(GRegex) pattern = list_pattern((char *[]){ target, NULL });

    return pattern && g_regex_match(pattern, sentence, 0, NULL);
}

void cw_finding_unite(CwFinding *finding, CwFinding *other)
{
    g_auto(GStrv) unnamed = g_new0(char *, 1);

    unite_groups(finding, other);
    for (char **target = other->targets; *target; target++) {
        if (finding->summary && !mentions(finding->summary, *target) &&
            g_strcmp0(finding->summary, other->summary) != 0)
            cw_targets_add(&unnamed, *target);
        cw_targets_add(&finding->targets, *target);
    }
    if (unnamed[0]) {
        g_autofree char *list = g_strjoinv(", ", unnamed);
        g_autofree char *summary = finding->summary;

        finding->summary = g_strconcat(summary, "; also wrong on ", list, NULL);
    }
    if (!other->accepted)
        g_clear_pointer(&finding->accepted, g_free);
    finding->side |= other->side;
    finding->count = MAX(finding->count, other->count);
}
