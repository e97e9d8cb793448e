#include "report/coverage.h"

#include "report/wording.h"

enum { MOST_TOPICS = 5, WIDEST_SUBJECTS = 64, STATE_COUNT = CW_FIELD_EXCLUDED + 1 };

/* One thing that is true of several fields or messages. */
typedef struct {
    const char *text, *hint;
    GPtrArray *subjects;
} Topic;

typedef struct {
    GPtrArray *in_order;
    GHashTable *by_key;
} Topics;

static void free_topic(gpointer data)
{
    Topic *topic = data;

    g_ptr_array_unref(topic->subjects);
    g_free(topic);
}

static Topics new_topics(void)
{
    return (Topics){ g_ptr_array_new_with_free_func(free_topic),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

static void clear_topics(Topics *topics)
{
    g_ptr_array_unref(topics->in_order);
    g_hash_table_unref(topics->by_key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Topics, clear_topics)

/* Takes `subject`. */
static void add_subject(Topics *topics, const char *text, const char *hint, char *subject)
{
    g_autofree char *key = g_strconcat(text, "\n", hint, NULL);
    Topic *topic = g_hash_table_lookup(topics->by_key, key);

    if (!topic) {
        topic = g_new(Topic, 1);
        *topic = (Topic){ text, hint, g_ptr_array_new_with_free_func(g_free) };
        g_ptr_array_add(topics->in_order, topic);
        g_hash_table_insert(topics->by_key, g_steal_pointer(&key), topic);
    }
    g_ptr_array_add(topic->subjects, subject);
}

/* At least one, however long it is. */
static gsize subjects_that_fit(const GPtrArray *subjects)
{
    gsize width = strlen(subjects->pdata[0]);
    guint count = 1;

    while (count < subjects->len &&
           (width += strlen(subjects->pdata[count]) + 2) <= WIDEST_SUBJECTS)
        count++;
    return count;
}

static void write_topics(const CwPen *pen, const char *title, const Topics *topics, gboolean full)
{
    guint count = topics->in_order->len;
    guint shown = full || count <= MOST_TOPICS + 1 ? count : MOST_TOPICS;

    if (count > 0)
        cw_pen_labelled(pen, 0, CW_INK_BOLD, title, "");
    for (guint i = 0; i < shown; i++) {
        const Topic *topic = topics->in_order->pdata[i];
        g_autoptr(GString) subjects = g_string_new(NULL);

        cw_wording_list(subjects, (const char *const *)topic->subjects->pdata, topic->subjects->len,
                        full ? 0 : subjects_that_fit(topic->subjects));
        cw_pen_labelled(pen, 2, CW_INK_PLAIN, subjects->str, topic->text);
        cw_pen_labelled(pen, 4, CW_INK_CYAN, "hint", topic->hint);
    }
    if (shown < count)
        g_string_append_printf(pen->out, "  and %u more, which --coverage lists\n", count - shown);
}

static void collect(const CwResult *result, const CwCoverage *coverage, Topics *gaps, Topics *notes)
{
    if (coverage->cases == 0)
        add_subject(gaps, cw_wording_no_case(result), NULL, g_strdup(coverage->message));
    for (guint i = 0; coverage->cases > 0 && i < coverage->fields->len; i++) {
        const CwFieldCoverage *field = coverage->fields->pdata[i];

        if (field->state == CW_FIELD_NOT_COVERED)
            add_subject(
                gaps, field->reason ? field->reason : "not exercised", field->hint,
                g_strconcat(coverage->message, *field->field ? "." : "", field->field, NULL));
    }
    for (guint i = 0; i < coverage->notes->len; i++)
        add_subject(notes, coverage->notes->pdata[i], NULL, g_strdup(coverage->message));
}

void cw_coverage_write_gaps(const CwPen *pen, const CwResult *result, gboolean full)
{
    g_auto(Topics) gaps = new_topics();
    g_auto(Topics) notes = new_topics();

    for (guint i = 0; i < result->coverage->len; i++)
        collect(result, result->coverage->pdata[i], &gaps, &notes);
    write_topics(pen, "not covered", &gaps, full);
    write_topics(pen, "also seen", &notes, full);
}

char *cw_coverage_summary(const CwResult *result)
{
    guint64 fields[STATE_COUNT] = { 0 };
    guint messages = 0;

    if (result->coverage->len == 0)
        return NULL;
    for (guint i = 0; i < result->coverage->len; i++) {
        const CwCoverage *coverage = result->coverage->pdata[i];

        messages += coverage->cases > 0;
        for (guint k = 0; coverage->cases > 0 && k < coverage->fields->len; k++)
            fields[((const CwFieldCoverage *)coverage->fields->pdata[k])->state]++;
    }

    GString *out = g_string_new(NULL);
    guint64 covered = fields[CW_FIELD_LOCATED] + fields[CW_FIELD_COMPARED];
    guint64 total = covered + fields[CW_FIELD_NOT_COVERED];

    cw_wording_number(out, "", messages, " of ");
    cw_wording_count(out, result->coverage->len, "message");
    if (total > 0) {
        cw_wording_number(out, ", ", covered, " of ");
        cw_wording_count(out, total, "field");
        g_string_append(out, messages < result->coverage->len ? " in those" : "");
    }
    if (covered > 0 && fields[CW_FIELD_LOCATED] == covered)
        g_string_append(out, ", all located on the wire");
    else if (fields[CW_FIELD_LOCATED] > 0)
        cw_wording_number(out, " (", fields[CW_FIELD_LOCATED], " located on the wire)");
    if (fields[CW_FIELD_EXCLUDED] > 0)
        cw_wording_number(out, "; the adapter excludes ", fields[CW_FIELD_EXCLUDED], " more");
    return g_string_free(out, FALSE);
}

char *cw_coverage_fields(const CwCoverage *coverage, CwFieldState state)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = 0; i < coverage->fields->len; i++) {
        const CwFieldCoverage *field = coverage->fields->pdata[i];

        if (field->state == state)
            g_string_append_printf(out, "%s%s", out->len > 0 ? ", " : "", field->field);
    }
    return out->len > 0 ? g_strdup(out->str) : NULL;
}

const char *cw_coverage_state_label(CwFieldState state)
{
    static const char *const labels[STATE_COUNT] = { "located on the wire", "compared only",
                                                     "not covered", "excluded" };

    return labels[state];
}

void cw_coverage_write_messages(const CwPen *pen, const CwResult *result)
{
    for (guint i = 0; i < result->coverage->len; i++) {
        const CwCoverage *coverage = result->coverage->pdata[i];
        g_autoptr(GString) cases = g_string_new(NULL);

        cw_wording_count(cases, coverage->cases, "case");
        cw_pen_labelled(pen, 2, CW_INK_BOLD, coverage->message, cases->str);
        for (CwFieldState state = CW_FIELD_LOCATED; state <= CW_FIELD_EXCLUDED; state++) {
            g_autofree char *fields = cw_coverage_fields(coverage, state);

            cw_pen_labelled(pen, 4, CW_INK_PLAIN, cw_coverage_state_label(state), fields);
        }
    }
}
