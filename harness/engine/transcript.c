#include "engine/transcript.h"

#include "suite/fields.h"
#include "suite/scalar.h"
#include "type/format.h"

enum { BYTES_IN_LINE = 16 };

/* Only the first line of a long field is named. */
static void write_bytes(GString *out, const guint8 *bytes, gsize length, const char *name,
                        gsize widest)
{
    for (gsize start = 0; start < length; start += BYTES_IN_LINE) {
        gsize count = MIN(length - start, BYTES_IN_LINE);

        g_string_append_c(out, ' ');
        for (gsize i = 0; i < count; i++)
            g_string_append_printf(out, " %02x", bytes[start + i]);
        if (name && start == 0)
            g_string_append_printf(out, "%*s  # %s", (int)(widest - MIN(widest, count)) * 3, "",
                                   name);
        g_string_append_c(out, '\n');
    }
}

/* The names of the fields that share the bytes of place *index, as bit-fields do. Moves past them.
 */
static char *name_place(const GArray *places, guint *index, const CwShape *shape, gsize *end)
{
    GString *names = g_string_new(NULL);

    do {
        const CwPlace *place = &g_array_index(places, CwPlace, (*index)++);
        g_autofree char *name = cw_format_path(shape, &place->path);

        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
        *end = MAX(*end, place->offset + place->size);
    } while (*index < places->len && g_array_index(places, CwPlace, *index).offset < *end);
    return g_string_free(names, names->len == 0);
}

static void write_wire(GString *out, const CwAgreed *agreed, const CwShape *shape)
{
    gsize length = 0;
    const guint8 *bytes = g_bytes_get_data(agreed->wire, &length);
    const GArray *places = agreed->places;
    gsize widest = 0;
    gsize offset = 0;

    g_string_append(out, length > 0 ? "wire: |\n" : "wire: \"\"\n");
    for (guint i = 0; i < places->len; i++)
        widest = MAX(widest, MIN(g_array_index(places, CwPlace, i).size, BYTES_IN_LINE));
    for (guint i = 0; i < places->len && offset < length;) {
        gsize start = CLAMP(g_array_index(places, CwPlace, i).offset, offset, length);
        gsize end = start;
        g_autofree char *name = name_place(places, &i, shape, &end);

        end = MIN(end, length);
        write_bytes(out, bytes + offset, start - offset, NULL, widest);
        write_bytes(out, bytes + start, end - start, name, widest);
        offset = end;
    }
    if (offset < length)
        write_bytes(out, bytes + offset, length - offset, NULL, widest);
}

CwRecorded *cw_transcript_new(const CwAgreed *agreed, const CwMessage *message, guint reference,
                              const char *origin)
{
    /* With both keys every encoder would be held to bytes that it is known not to write. */
    gboolean has_fields = (!agreed->wire || agreed->encodes || message->encoders == 0) &&
                          cw_fields_can_write(agreed->value, message->shape, reference);
    g_autoptr(GString) body = g_string_new("message: ");

    if (!has_fields && !agreed->wire)
        return NULL;
    cw_scalar_write_name(body, message->name);
    g_string_append_c(body, '\n');
    if (has_fields) {
        g_string_append(body, "fields:");
        cw_fields_write(body, agreed->value, message->shape, reference, 0);
    }
    if (agreed->wire)
        write_wire(body, agreed, message->shape);
    return cw_recorded_new(origin, message->name, agreed->wire, body->str);
}
