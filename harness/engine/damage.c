#include "engine/damage.h"

#include "capture/slice.h"
#include "engine/agreed.h"
#include "type/format.h"

enum {
    MOST_KEPT = 16,
    RARE = 4, /* refusals are rare if this many times as many messages are accepted */
    SAME_FLIPS = 3,
    EXCERPT_CONTEXT = 4,
};

typedef struct {
    CwSuspect suspect;
    CwNeighbours neighbours;
    CwMend mend;
} Refused;

struct CwDamage {
    const CwRun *run;
    CwInquiry *inquiry;
    GArray *kept;        /* of Refused */
    GPtrArray *findings; /* borrowed from the result */
    guint64 refused;
    gboolean systematic;
};

static void clear_refused(gpointer pointer)
{
    Refused *refused = pointer;

    g_clear_pointer(&refused->suspect.wire, g_bytes_unref);
    for (guint i = 0; i < CW_NEIGHBOURS; i++)
        g_clear_pointer(&refused->neighbours.wires[i], g_bytes_unref);
    g_clear_pointer(&refused->mend.wire, g_bytes_unref);
}

CwDamage *cw_damage_new(const CwRun *run, CwInquiry *inquiry)
{
    CwDamage *damage = g_new(CwDamage, 1);

    *damage = (CwDamage){ .run = run,
                          .inquiry = inquiry,
                          .kept = g_array_new(FALSE, FALSE, sizeof(Refused)),
                          .findings = g_ptr_array_new() };
    g_array_set_clear_func(damage->kept, clear_refused);
    return damage;
}

void cw_damage_free(CwDamage *damage)
{
    g_array_unref(damage->kept);
    g_ptr_array_unref(damage->findings);
    g_free(damage);
}

gboolean cw_damage_is_possible(const CwDamage *damage)
{
    return !damage->systematic;
}

/* Counts one more on a field, which may be NULL. Returns the finding if it is new. */
static CwFinding *count(CwDamage *damage, const CwSuspect *suspect, const CwShape *field)
{
    const CwMessage *message = damage->inquiry->lab->message;

    for (guint i = 0; i < damage->findings->len; i++) {
        CwFinding *finding = damage->findings->pdata[i];
        if (g_str_equal(finding->field, field ? field->path : "")) {
            finding->count++;
            return NULL;
        }
    }

    CwFinding *finding = cw_finding_new(CW_KIND_CORRUPT, message->name, field ? field->path : "");
    finding->side = CW_SIDE_DECODE;
    finding->count = 1;
    finding->file = g_strdup(field ? field->file : message->file);
    finding->line = field ? field->line : message->line;
    finding->origin =
        g_strdup_printf("%s, frame %" G_GUINT64_FORMAT, suspect->capture, suspect->packet);
    finding->effect =
        g_strdup("every target refuses the message alike, so no architecture is at fault");
    finding->hint = g_strdup("look at the link: its cables, cards and error counters");
    g_ptr_array_add(damage->findings, finding);
    g_ptr_array_add(damage->run->result->findings, finding);
    return finding;
}

void cw_damage_add_failed(CwDamage *damage, const CwSuspect *suspect)
{
    CwFinding *finding = count(damage, suspect, NULL);

    if (finding)
        finding->summary = g_strdup("was damaged on the way: the checksum of its packet fails");
}

gboolean cw_damage_add(CwDamage *damage, const CwSuspect *suspect, const CwNeighbours *neighbours)
{
    g_array_append_val(damage->kept, ((Refused){ .suspect = *suspect, .neighbours = *neighbours }));
    damage->refused++;
    return damage->kept->len >= MOST_KEPT;
}

static void add_group(CwFinding *finding, const char *label, GBytes *wire, const CwPlace *place)
{
    CwGroup *group = cw_finding_add_group(finding);

    group->label = g_strdup(label);
    group->located = TRUE;
    group->offset = place->offset;
    group->size = place->size;
    cw_group_set_excerpt(group, g_bytes_get_data(wire, NULL), g_bytes_get_size(wire),
                         EXCERPT_CONTEXT);
}

/* The damaged number cannot be decoded, so it is read as the sound one turns out to be written. */
static char *describe_numbers(const Refused *refused, const CwAgreed *sound, const CwShape *root,
                              const CwPlace *place)
{
    const CwValue *due = cw_value_at(sound->value, &place->path);
    const guint8 *mended =
        (const guint8 *)g_bytes_get_data(refused->mend.wire, NULL) + place->offset;
    const guint8 *captured =
        (const guint8 *)g_bytes_get_data(refused->suspect.wire, NULL) + place->offset;

    for (gboolean little = FALSE; little <= TRUE; little++) {
        if (!due || due->kind != CW_VALUE_INTEGER || place->size > sizeof due->bits ||
            cw_read_uint(mended, place->size, little) != due->bits)
            continue;
        g_autofree char *path = cw_format_path(root, &place->path);
        return g_strdup_printf("%s = %" G_GUINT64_FORMAT " where %" G_GUINT64_FORMAT " was due",
                               path, cw_read_uint(captured, place->size, little), due->bits);
    }
    return NULL;
}

static const CwPlace *find_place(const CwAgreed *sound, const CwMend *mend)
{
    for (guint i = 0; sound && sound->places && i < sound->places->len; i++) {
        const CwPlace *place = &g_array_index(sound->places, CwPlace, i);
        if (mend->offset >= place->offset &&
            mend->offset + mend->size <= place->offset + place->size &&
            place->offset + place->size <= g_bytes_get_size(mend->wire))
            return place;
    }
    return NULL;
}

static void report(CwDamage *damage, const Refused *refused)
{
    const CwLab *lab = damage->inquiry->lab;
    const CwMend *mend = &refused->mend;
    gboolean certain = mend->only || mend->in_run;
    g_autoptr(CwAgreed) sound =
        certain ? cw_agreed_from_wire(lab->cluster, lab->message, lab->by_value, mend->wire) : NULL;
    const CwPlace *place = find_place(sound, mend);
    CwFinding *finding = count(damage, &refused->suspect,
                               place ? cw_shape_at(lab->message->shape, &place->path) : NULL);
    const CwPlace bytes = { .offset = mend->offset, .size = mend->size };

    if (!finding)
        return;
    finding->summary = g_strdup_printf(
        "was damaged on the way: %s%s", mend->bits == 1 ? "one flipped bit " : "it ",
        mend->in_run ? "breaks a run of values" : "makes it invalid");
    if (!certain)
        return;
    finding->example = place ? describe_numbers(refused, sound, lab->message->shape, place) : NULL;
    add_group(finding, "captured", refused->suspect.wire, place ? place : &bytes);
    add_group(finding, "due", mend->wire, place ? place : &bytes);
}

/* The same bit in message after message is the sender's doing: another version, say. */
static gboolean recurs(const GArray *kept, const CwMend *mend)
{
    guint same = 0;

    for (guint i = 0; i < kept->len; i++) {
        const CwMend *other = &g_array_index(kept, Refused, i).mend;
        same += other->wire && other->offset == mend->offset;
    }
    return same >= SAME_FLIPS;
}

static gboolean is_damage(const CwDamage *damage, const CwMend *mend, gboolean all_mended)
{
    gboolean rare = damage->refused * RARE <= damage->inquiry->cases;

    if (!mend->wire)
        return FALSE;
    if (mend->guarded)
        return rare || (all_mended && (mend->only || mend->in_run));
    return rare && (mend->in_run || mend->only) && !recurs(damage->kept, mend);
}

void cw_damage_settle(CwDamage *damage, GArray *suspects)
{
    const CwLab *lab = damage->inquiry->lab;
    gboolean all_mended = TRUE;
    guint explained = 0;

    for (guint i = 0; i < damage->kept->len; i++) {
        Refused *refused = &g_array_index(damage->kept, Refused, i);
        /* Where many are refused, one that no small change repairs speaks for the rest. */
        if (all_mended || damage->refused * RARE <= damage->inquiry->cases)
            refused->mend =
                cw_mend(lab->cluster, lab->message, refused->suspect.wire, &refused->neighbours);
        all_mended &= refused->mend.wire != NULL;
    }
    for (guint i = 0; i < damage->kept->len; i++) {
        Refused *refused = &g_array_index(damage->kept, Refused, i);

        if (is_damage(damage, &refused->mend, all_mended)) {
            report(damage, refused);
            explained++;
        } else {
            g_array_append_val(suspects, refused->suspect);
            refused->suspect.wire = NULL;
        }
    }
    damage->systematic |= explained == 0 && damage->kept->len >= MOST_KEPT;
    g_array_set_size(damage->kept, 0);
}
