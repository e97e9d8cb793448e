/* Makes small captures for tests. The client is 10.0.0.2, and the server 10.0.0.1:7000. */
#pragma once

#include <glib.h>

enum { CW_TEST_FIN = 0x01, CW_TEST_SYN = 0x02, CW_TEST_RST = 0x04, CW_TEST_ACK = 0x10 };

typedef struct {
    gboolean udp, reply;
    guint16 port; /* the client's; 0 for 40000 */
    guint32 sequence, acknowledged;
    guint8 flags;
    const char *text; /* the payload, unless `bytes` is set */
    const guint8 *bytes;
    gsize length;
    gsize cut;          /* bytes left off its end, as by a snap length */
    gboolean damaged;   /* the checksum is wrong */
    gboolean offloaded; /* the checksum is only the pseudo-header's */
} CwTestSegment;

void cw_test_put(GByteArray *bytes, guint64 value, guint size, gboolean little_endian);
/* Appends the bytes that hex digits spell; spaces are passed over. */
void cw_test_put_hex(GByteArray *bytes, const char *hex);

/* A pcap file with no packets yet. Link type 101 is raw IP. */
GByteArray *cw_test_capture_new(guint link_type);
void cw_test_add_packet(GByteArray *capture, const GByteArray *packet, gsize cut);

/* The segment as an IPv4 packet. */
GByteArray *cw_test_ip_packet(CwTestSegment segment);
/* Adds it to a capture of raw IP. */
void cw_test_add_segment(GByteArray *capture, CwTestSegment segment);
/* Adds a SYN, and then the bytes in segments of `size`, with the ports of `model`. */
void cw_test_add_stream(GByteArray *capture, CwTestSegment model, const GByteArray *bytes,
                        gsize size);

/* A path at which this process and its children can read the bytes. It needs no removing. */
char *cw_test_as_file(const GByteArray *bytes);

/* The same for a test that makes a great many: one of two files, which is overwritten. */
const char *cw_test_fill_slot(guint slot, const guint8 *bytes, gsize length);
