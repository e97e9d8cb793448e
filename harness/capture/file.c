#include "capture/file.h"

#include "base/error.h"
#include "capture/pcapng.h"

#include <pcap/pcap.h>

struct CwCaptureFile {
    CwInput *input;
    FILE *stream;
    pcap_t *pcap; /* it owns the stream; NULL for pcapng */
    CwPcapng *pcapng;
    guint link_type;
    guint64 packets;
};

static const char *hint_for(guint32 magic)
{
    static const struct {
        guint32 magic, mask;
        const char *hint;
    } packers[] = {
        { 0x28b52ffd, 0xffffffff, "it is packed with zstd; pipe it in from `zstdcat`, as `-`" },
        { 0xfd377a58, 0xffffffff, "it is packed with xz; pipe it in from `xzcat`, as `-`" },
        { 0x425a6800, 0xffffff00, "it is packed with bzip2; pipe it in from `bzcat`, as `-`" },
        { 0x04224d18, 0xffffffff, "it is packed with lz4; pipe it in from `lz4cat`, as `-`" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(packers); i++) {
        if ((magic & packers[i].mask) == packers[i].magic)
            return packers[i].hint;
    }
    return "give a pcap or pcapng file, as `tcpdump -w FILE` writes; `editcap` converts others";
}

static gboolean open_pcap(CwCaptureFile *file, GError **error)
{
    char reason[PCAP_ERRBUF_SIZE];

    file->pcap = pcap_fopen_offline(file->stream, reason);
    if (!file->pcap)
        return cw_fail(error, CW_ERROR_INPUT, "%s", reason);
    file->link_type = (guint)pcap_datalink(file->pcap);
    return TRUE;
}

CwCaptureFile *cw_capture_file_open(CwInput *input, const char *name, GError **error)
{
    g_autoptr(CwCaptureFile) file = g_new0(CwCaptureFile, 1);
    g_autoptr(GError) reason = NULL;
    guint8 start[CW_INPUT_MAGIC_SIZE];
    gsize length = cw_input_peek_magic(input, start);
    guint32 magic = (guint32)cw_read_uint(start, sizeof start, FALSE);

    file->input = input;
    file->stream = cw_input_open_stdio(input);
    if (length == 0)
        cw_fail(&reason, CW_ERROR_INPUT, "it is empty");
    else if (magic == CW_PCAPNG_MAGIC)
        file->pcapng = cw_pcapng_open(file->stream, &reason);
    else
        open_pcap(file, &reason);
    if (!reason)
        return g_steal_pointer(&file);

    const char *failure = cw_input_failure(input);
    cw_fail(error, CW_ERROR_INPUT, "%s is not a capture: %s\nhint: %s", name,
            failure ? failure : reason->message, hint_for(magic));
    return NULL;
}

void cw_capture_file_free(CwCaptureFile *file)
{
    g_clear_pointer(&file->pcapng, cw_pcapng_free);
    if (file->pcap)
        pcap_close(file->pcap);
    else
        (void)fclose(file->stream);
    g_free(file);
}

static gboolean next_from_pcap(CwCaptureFile *file, CwPacket *packet, GError **error)
{
    struct pcap_pkthdr *header;
    const guint8 *bytes;
    int status = pcap_next_ex(file->pcap, &header, &bytes);

    if (status == PCAP_ERROR_BREAK)
        return FALSE;
    if (status != 1)
        return cw_fail(error, CW_ERROR_INPUT, "%s",
                       feof(file->stream) ? "the file ends inside a packet"
                                          : pcap_geterr(file->pcap));
    packet->number = ++file->packets;
    packet->link_type = file->link_type;
    packet->data =
        (CwSlice){ bytes, header->caplen, MAX(header->len, header->caplen) - header->caplen };
    return TRUE;
}

gboolean cw_capture_file_next(CwCaptureFile *file, CwPacket *packet, GError **error)
{
    if (file->pcap ? next_from_pcap(file, packet, error)
                   : cw_pcapng_next(file->pcapng, packet, error))
        return TRUE;
    if (cw_input_failure(file->input)) {
        g_clear_error(error);
        cw_fail(error, CW_ERROR_INPUT, "%s", cw_input_failure(file->input));
    }
    return FALSE;
}
