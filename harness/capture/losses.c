#include "capture/losses.h"

enum { LISTED_PER_KIND = 3 };

struct CwLosses {
    char *name;
    guint64 counts[CW_LOSS_KINDS];
    GString *texts[CW_LOSS_KINDS];
};

static const char *const hints[CW_LOSS_KINDS] = {
    [CW_LOSS_FILE] = "all before that was read; stop the capture before copying its file",
    [CW_LOSS_LINK] = "capture on an Ethernet or loopback interface, or with `tcpdump -i any`",
    [CW_LOSS_CUT] = "capture whole packets, with `tcpdump -s 0`",
    [CW_LOSS_FRAGMENT] = "a capture filter on ports drops all fragments but the first; "
                         "filter on hosts",
    [CW_LOSS_GAP] = "packets were dropped or filtered out; give tcpdump a larger buffer with -B",
    [CW_LOSS_CONFLICT] = "the first copy was used; a link or a middlebox changed one of the two",
    [CW_LOSS_LIMIT] = "filter the capture down to the protocol's traffic, or split it",
    [CW_LOSS_FRAMING] = "start capturing before the connections open and stop after they close, "
                        "and check the suite's `traffic`",
};

CwLosses *cw_losses_new(const char *name)
{
    CwLosses *losses = g_new0(CwLosses, 1);

    losses->name = g_strdup(name);
    for (guint kind = 0; kind < CW_LOSS_KINDS; kind++)
        losses->texts[kind] = g_string_new(NULL);
    return losses;
}

void cw_losses_free(CwLosses *losses)
{
    for (guint kind = 0; kind < CW_LOSS_KINDS; kind++)
        g_string_free(losses->texts[kind], TRUE);
    g_free(losses->name);
    g_free(losses);
}

void cw_losses_add(CwLosses *losses, CwLossKind kind, guint64 packet, CwStream *stream,
                   const char *format, ...)
{
    GString *text = losses->texts[kind];
    va_list arguments;

    if (stream)
        stream->incomplete = true;
    if (++losses->counts[kind] > LISTED_PER_KIND)
        return;

    g_string_append(text, losses->name);
    if (packet)
        g_string_append_printf(text, ", frame %" G_GUINT64_FORMAT, packet);
    if (stream) {
        g_autofree char *name = cw_stream_name(stream);
        g_string_append_printf(text, ", %s", name);
    }
    g_string_append(text, ": ");
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    g_string_append_c(text, '\n');
}

GStrv cw_losses_describe(const CwLosses *losses)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();

    for (guint kind = 0; kind < CW_LOSS_KINDS; kind++) {
        if (losses->counts[kind] == 0)
            continue;
        g_autoptr(GString) text = g_string_new(losses->texts[kind]->str);
        if (losses->counts[kind] > LISTED_PER_KIND)
            g_string_append_printf(text, "and %" G_GUINT64_FORMAT " more like these\n",
                                   losses->counts[kind] - LISTED_PER_KIND);
        g_string_append_printf(text, "hint: %s", hints[kind]);
        g_strv_builder_add(texts, text->str);
    }
    return g_strv_builder_end(texts);
}
