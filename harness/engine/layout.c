#include "engine/layout.h"

#include "base/words.h"
#include "engine/outline.h"
#include "report/wording.h"
#include "type/message.h"

/* What an edition has done differently from the reference so far within one struct. */
typedef enum { DRIFT_NONE, DRIFT_PADDING, DRIFT_SIZE } Drift;

typedef struct {
    const CwJob *job;
    const CwCatalog *catalog;
    const CwLayout *layout;
    CwResult *result;
} Study;

/* A member under study, and how the editions differ in one respect. */
typedef struct {
    const CwOutline *parent, *member;
    const char *first_bit_field; /* of its run: they share one cause */
    gboolean blamed[CW_MAX_PEERS];
} Suspect;

typedef char *(*Describe)(const Study *study, const CwOutline *member, guint edition);

static const char *target_of(const Study *study, guint edition)
{
    return cw_catalog_edition(study->catalog, edition)->target->name;
}

static char *describe_size(const Study *study G_GNUC_UNUSED, const CwOutline *member, guint edition)
{
    const CwSpot *spot = &member->spots[edition];
    GString *text = g_string_new(spot->type ? "" : "absent");

    if (spot->type)
        cw_wording_count(text, spot->size % 8 ? spot->size : spot->size / 8,
                         spot->size % 8 ? "bit" : "byte");
    return g_string_free(text, FALSE);
}

static char *describe_offset(const Study *study G_GNUC_UNUSED, const CwOutline *member,
                             guint edition)
{
    const CwSpot *spot = &member->spots[edition];

    return g_strdup_printf("at offset %" G_GUINT64_FORMAT, (spot->base + spot->offset) / 8);
}

static char *describe_padded_size(const Study *study G_GNUC_UNUSED, const CwOutline *member,
                                  guint edition)
{
    return g_strdup_printf("padded to %" G_GUINT64_FORMAT " bytes",
                           cw_outline_element(member->spots[edition].type)->size);
}

static char *describe_bits(const Study *study G_GNUC_UNUSED, const CwOutline *member, guint edition)
{
    const CwSpot *spot = &member->spots[edition];

    return g_strdup_printf("at bit %" G_GUINT64_FORMAT, spot->lowest_bit - spot->run_start);
}

/* DWARF gives a real's size alone, so the format of a long double comes from the processor. */
static char *describe_real(const Study *study, const CwOutline *member, guint edition)
{
    const CwMachine *machine = cw_catalog_edition(study->catalog, edition)->target->machine;
    const char *family = machine ? machine->cpu_family : "";
    guint64 size = cw_outline_element(member->spots[edition].type)->size;

    if (size > 8 && (g_str_has_prefix(family, "x86") || g_str_equal(family, "m68k")))
        return g_strdup_printf("%s 80-bit in %" G_GUINT64_FORMAT " bytes",
                               *family == 'x' ? "x87" : "68881", size);
    if (size > 8 && g_str_has_prefix(family, "ppc"))
        return g_strdup("a pair of doubles");
    return g_strdup_printf("binary%" G_GUINT64_FORMAT, size * 8);
}

static char *hint_for(CwKind kind, const CwOutline *member)
{
    const CwType *type = member->spots[0].type;

    if (kind == CW_KIND_PADDING)
        return g_strdup(
            "alignment differs by target; write the padding out as a member, or pack the struct");
    if (kind == CW_KIND_BIT_ORDER)
        return g_strdup("big-endian targets fill bit-fields from the top; use masks and shifts on "
                        "a whole integer");
    if (kind == CW_KIND_FLOAT_FORMAT)
        return g_strdup("long double has no portable format; send a double");
    if (!type)
        return g_strdup("declare it for every target, or for none");
    if (cw_outline_element(type)->kind == CW_TYPE_POINTER)
        return g_strdup("a pointer means nothing to the receiver; send what it points to");
    return g_strdup_printf(
        "the size of %s differs by target; use a type of fixed width, such as uint64_t",
        type->name);
}

static void add_groups(const Study *study, CwFinding *finding, const CwOutline *member,
                       Describe describe)
{
    for (guint edition = 0; edition < study->catalog->editions->len; edition++) {
        const CwSpot *spot = &member->spots[edition];
        g_autofree char *text = spot->type ? describe(study, member, edition) : g_strdup("absent");
        CwGroup *group = NULL;

        for (guint i = 0; !group && i < finding->groups->len; i++)
            if (g_str_equal(((CwGroup *)finding->groups->pdata[i])->outcome, text))
                group = finding->groups->pdata[i];
        if (!group) {
            group = cw_finding_add_group(finding);
            group->outcome = g_steal_pointer(&text);
            group->located = spot->type != NULL;
            group->offset = (spot->base + spot->offset) / 8;
            group->size = (spot->offset % 8 + spot->size + 7) / 8;
        }
        cw_targets_add(&group->targets, target_of(study, edition));
    }
}

static char *summarise(const CwFinding *finding)
{
    GString *summary = g_string_new("is");

    for (guint i = 0; i < finding->groups->len; i++) {
        const CwGroup *group = finding->groups->pdata[i];
        g_autofree char *targets = cw_wording_group(group);

        g_string_append_printf(summary, "%s %s on %s",
                               i == 0   ? ""
                               : i == 1 ? " but"
                                        : ", and",
                               group->outcome, targets);
    }
    return g_string_free(summary, FALSE);
}

static guint first_edition(const CwOutline *member)
{
    guint edition = 0;

    while (!member->spots[edition].type)
        edition++;
    return edition;
}

/* The user cannot change a system header, but can change the member that has its type. */
static const CwSpot *declaration_of(const CwOutline *member)
{
    const CwSpot *spot = &member->spots[first_edition(member)];

    return member->parent && (!spot->file || g_str_has_prefix(spot->file, "/usr/"))
               ? declaration_of(member->parent)
               : spot;
}

static void set_cause(CwFinding *finding, const Suspect *suspect)
{
    const CwOutline *owner = suspect->parent ? suspect->parent : suspect->member;
    const CwType *type = cw_outline_element(owner->spots[first_edition(owner)].type);
    const char *member =
        finding->kind == CW_KIND_BIT_ORDER ? suspect->first_bit_field : suspect->member->name;
    g_autofree char *file = g_path_get_basename(type->file ? type->file : "");
    g_autofree char *root = g_str_has_suffix(type->name, "{...}")
                                ? g_strdup_printf("%s:%u", file, type->line)
                                : g_strdup(type->name);
    g_autofree char *text = g_strconcat(root, ".", suspect->parent ? member : NULL, NULL);

    cw_finding_set_cause(finding, text);
}

/* Adds a finding if any edition is blamed. */
static void report(const Study *study, const Suspect *suspect, CwKind kind, Describe describe)
{
    const CwOutline *member = suspect->member;
    g_autoptr(CwFinding) finding = cw_finding_new(kind, study->layout->name, member->path);

    for (guint edition = 1; edition < study->catalog->editions->len; edition++)
        if (suspect->blamed[edition])
            cw_targets_add(&finding->targets, target_of(study, edition));
    if (!finding->targets[0])
        return;

    const CwSpot *spot = declaration_of(member);
    g_autoptr(GPtrArray) words = cw_words_new();

    cw_words_add(words, "--type", study->layout->name, "--target", finding->targets[0], NULL);

    g_autofree char *options = cw_words_quote(words);

    add_groups(study, finding, member, describe);
    set_cause(finding, suspect);
    finding->file = g_strdup(spot->file);
    finding->line = spot->line;
    finding->summary = summarise(finding);
    finding->hint = hint_for(kind, member);
    finding->rerun = g_strjoin(" ", study->job->rerun, options, NULL);
    finding->count = 1;
    g_ptr_array_add(study->result->findings, g_steal_pointer(&finding));
}

static gboolean is_wide_real(const CwSpot *spot)
{
    return spot->type && g_str_equal(cw_outline_element(spot->type)->name, "long double");
}

static guint64 element_count(const CwSpot *spot)
{
    return spot->size / MAX(cw_outline_element(spot->type)->size * 8, 1);
}

/* A struct whose size differs is not blamed itself: its members are. */
static gboolean differs_in_size(const Study *study, const CwOutline *member, guint edition)
{
    const CwSpot *ours = &member->spots[0];
    const CwSpot *theirs = &member->spots[edition];

    if (!ours->type || !theirs->type)
        return ours->type || theirs->type;
    if (member->children->len > 0)
        return element_count(ours) != element_count(theirs);
    if (!is_wide_real(ours) || !is_wide_real(theirs))
        return ours->size != theirs->size;

    g_autofree char *our_format = describe_real(study, member, 0);
    g_autofree char *their_format = describe_real(study, member, edition);

    return !g_str_equal(our_format, their_format);
}

/* Byte order is not judged, so bits may also agree within the integer that holds them. */
static gboolean differs_in_bits(const Study *study, const CwOutline *member, guint edition)
{
    const guint editions[] = { 0, edition };
    guint64 in_memory[2];
    guint64 in_word[2];

    for (guint i = 0; i < 2; i++) {
        const CwSpot *spot = &member->spots[editions[i]];
        guint64 word = MAX(cw_type_resolve(spot->type)->size * 8, 1);
        gboolean big_endian =
            cw_binary_is_big_endian(cw_catalog_edition(study->catalog, editions[i])->binary);

        in_memory[i] = spot->lowest_bit - spot->run_start;
        in_word[i] = (spot->offset - spot->run_start) % word;
        if (big_endian)
            in_word[i] = word - in_word[i] - spot->size;
    }
    return in_memory[0] != in_memory[1] && in_word[0] != in_word[1];
}

/* After a member of another size, a gap differs of itself only if both sides start equally aligned.
 */
static gboolean differs_in_gap(Drift drift, guint64 our_end, guint64 our_gap, guint64 their_end,
                               guint64 their_gap)
{
    enum { WIDEST_ALIGNMENT = 64 };

    if (drift == DRIFT_NONE)
        return our_end + our_gap != their_end + their_gap;
    return our_gap != their_gap &&
           (drift == DRIFT_PADDING || our_end % WIDEST_ALIGNMENT == their_end % WIDEST_ALIGNMENT);
}

static gboolean differs_in_place(const CwSpot *ours, const CwSpot *theirs, Drift drift)
{
    if (ours->is_bit_field && ours->offset / 8 * 8 != ours->run_start)
        return FALSE;

    guint64 our_start = ours->is_bit_field ? ours->run_start : ours->offset;
    guint64 their_start = theirs->is_bit_field ? theirs->run_start : theirs->offset;
    guint64 our_end = MIN(ours->previous_end, our_start);
    guint64 their_end = MIN(theirs->previous_end, their_start);

    return differs_in_gap(drift, our_end, our_start - our_end, their_end, their_start - their_end);
}

static void study_struct(const Study *study, const CwOutline *outline);

static void study_member(const Study *study, const Suspect *suspect, Drift *drifts)
{
    const CwOutline *member = suspect->member;
    const CwSpot *ours = &member->spots[0];
    Suspect size = *suspect;
    Suspect bits = *suspect;
    Suspect place = *suspect;

    for (guint edition = 1; edition < study->catalog->editions->len; edition++) {
        const CwSpot *theirs = &member->spots[edition];

        if (!suspect->parent->spots[0].type || !suspect->parent->spots[edition].type)
            continue;
        size.blamed[edition] = differs_in_size(study, member, edition);
        if (size.blamed[edition] || ours->size != theirs->size) {
            drifts[edition] = DRIFT_SIZE;
        } else if (ours->type) {
            bits.blamed[edition] = ours->is_bit_field && theirs->is_bit_field &&
                                   differs_in_bits(study, member, edition);
            place.blamed[edition] =
                !bits.blamed[edition] && differs_in_place(ours, theirs, drifts[edition]);
            if (place.blamed[edition])
                drifts[edition] = MAX(drifts[edition], DRIFT_PADDING);
        }
    }
    if (is_wide_real(ours))
        report(study, &size, CW_KIND_FLOAT_FORMAT, describe_real);
    else
        report(study, &size, CW_KIND_SIZE, describe_size);
    report(study, &bits, CW_KIND_BIT_ORDER, describe_bits);
    report(study, &place, CW_KIND_PADDING, describe_offset);
    study_struct(study, member);
}

static void study_struct(const Study *study, const CwOutline *outline)
{
    Drift drifts[CW_MAX_PEERS] = { DRIFT_NONE };
    Suspect suspect = { .parent = outline };
    Suspect tail = { .member = outline };

    for (guint i = 0; i < outline->children->len; i++) {
        suspect.member = outline->children->pdata[i];
        if (!suspect.member->spots[0].is_bit_field)
            suspect.first_bit_field = NULL;
        else if (!suspect.first_bit_field)
            suspect.first_bit_field = suspect.member->name;
        study_member(study, &suspect, drifts);
    }
    if (outline->children->len == 0 || !outline->spots[0].type)
        return;
    for (guint edition = 1; edition < study->catalog->editions->len; edition++)
        tail.blamed[edition] = outline->spots[edition].type && drifts[edition] == DRIFT_NONE &&
                               cw_outline_element(outline->spots[edition].type)->size !=
                                   cw_outline_element(outline->spots[0].type)->size;
    report(study, &tail, CW_KIND_PADDING, describe_padded_size);
}

static void study_type(Study *study, const char *type)
{
    g_autoptr(CwOutline) outline = cw_outline_new(study->catalog, type);
    Suspect whole = { .member = outline };

    if (!outline) {
        cw_result_add_problem(study->result,
                              "%s has more than 100,000 members at all depths\n"
                              "hint: choose the structs within it with --type",
                              type);
        return;
    }

    CwLayout *layout = cw_outline_layout(outline, study->catalog, type);

    g_ptr_array_add(study->result->layouts, layout);
    study->layout = layout;
    for (guint edition = 1; edition < study->catalog->editions->len; edition++)
        whole.blamed[edition] = !outline->spots[0].type != !outline->spots[edition].type;
    report(study, &whole, CW_KIND_SIZE, describe_size);
    study_struct(study, outline);
}

static void describe_targets(const Study *study)
{
    g_autoptr(GPtrArray) all = cw_words_new();
    g_autoptr(GPtrArray) big_endian = cw_words_new();

    for (guint edition = 0; edition < study->catalog->editions->len; edition++) {
        cw_words_add(all, target_of(study, edition), NULL);
        if (cw_binary_is_big_endian(cw_catalog_edition(study->catalog, edition)->binary))
            cw_words_add(big_endian, target_of(study, edition), NULL);
    }
    cw_result_set_targets(study->result, (const char *const *)all->pdata, target_of(study, 0));

    g_autofree char *list = cw_words_join(big_endian, ", ");

    if (big_endian->len > 0 && big_endian->len < all->len)
        cw_result_add_note(study->result,
                           "a layout does not show byte order, and these are big-endian: %s\n"
                           "'crosswire check' tests whether the codec converts each field",
                           list);
    if (all->len == 1 && study->result->problems->len == 0)
        cw_result_add_problem(
            study->result,
            "one target alone gives nothing to compare\nhint: name another with --target");
}

CwResult *cw_engine_layout(const CwJob *job, const char *const *types)
{
    CwResult *result = cw_result_new("layout");
    g_autoptr(CwCatalog) catalog = cw_catalog_new(job, types, result);
    Study study = { job, catalog, NULL, result };

    if (!catalog)
        return result;
    describe_targets(&study);
    for (guint i = 0; i < catalog->names->len; i++)
        study_type(&study, catalog->names->pdata[i]);
    return result;
}
