/*
 * make-traffic OUT.pcap MESSAGES CONNECTIONS SEED [MSS [FAULT EVERY]]
 *
 * Writes a deterministic Ethernet/IPv4/TCP capture of agents sending
 * length-prefixed messages to 10.0.0.1:7000.  The same arguments give the same
 * bytes on every host.  Nothing is sent to a network.
 *
 * A message, all big-endian (72 to 108 bytes):
 *   u32 length of what follows   u16 type = 1   u32 job_id   u64 timestamp
 *   u32 cpus   u16 state   u64 memory   u32 n   n name bytes   8 x u32 counters
 *
 * job_id is a bijection of the message's number, so no two messages are equal.
 * Message values depend only on SEED and that number: changing MSS changes the
 * packets but not the streams.  At most MAX_OPEN connections are open at once.
 *
 * One message in EVERY has the FAULT: `swapped` cpus, a `narrower` timestamp, memory that is `cut`
 * to 32 bits, a little-endian `length`, or it is `lost`.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SERVER_PORT = 7000,
    MAX_OPEN = 256,
    MAX_MESSAGE = 108,
    MAX_MSS = 65495,
    MAX_CONNECTIONS = 16000000,
    FAULT_ODDS = 200, /* one segment in 200 for each kind of fault */
    ETH_LEN = 14,
    IP_LEN = 20,
    TCP_LEN = 20,
    FIN = 0x01,
    SYN = 0x02,
    PSH = 0x08,
    ACK = 0x10
};

#define SERVER_ADDR UINT32_C(0x0a000001)

enum direction { TO_SERVER, TO_CLIENT };

enum fault { NO_FAULT, SWAPPED, NARROWER, CUT, LENGTH, LOST };

struct connection {
    uint32_t addr;
    uint16_t port;
    uint32_t client_seq, server_seq;    /* next byte each side will send */
    uint64_t next_message, end_message; /* numbers still to be encoded */
    uint8_t message[MAX_MESSAGE];       /* the message being sent */
    size_t message_len, message_sent;
    unsigned unacked; /* segments since the server's last ACK */
};

struct generator {
    FILE *out;
    uint64_t messages, connections, seed, mss;
    enum fault fault;
    uint64_t every;
    uint64_t rng, clock_us;
    uint64_t packets, segments, retransmitted, reordered, stream_bytes;
};

/* splitmix64 */
static uint64_t next_random(uint64_t *state)
{
    uint64_t z = (*state += UINT64_C(0x9e3779b97f4a7c15));
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* A bijection on 32-bit values. */
static uint32_t scramble(uint32_t x)
{
    x = (x ^ (x >> 16)) * UINT32_C(0x7feb352d);
    x = (x ^ (x >> 15)) * UINT32_C(0x846ca68b);
    return x ^ (x >> 16);
}

static uint8_t *put_be(uint8_t *p, uint64_t value, int size)
{
    while (size--)
        *p++ = (uint8_t)(value >> (8 * size));
    return p;
}

static uint8_t *put_le(uint8_t *p, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        *p++ = (uint8_t)(value >> (8 * i));
    return p;
}

static size_t encode_message(uint8_t *buf, uint64_t seed, uint64_t number, enum fault fault)
{
    uint64_t key = next_random(&seed);
    uint64_t mixed = key ^ number;
    uint64_t rng = next_random(&mixed);
    uint64_t name_len = 4 + next_random(&rng) % 37;
    uint8_t *p = buf + 4;

    p = put_be(p, 1, 2);                                               /* type */
    p = put_be(p, scramble((uint32_t)(number + key)), 4);              /* job_id */
    p = put_be(p, next_random(&rng) >> 33, fault == NARROWER ? 4 : 8); /* timestamp < 2^31 */
    p = (fault == SWAPPED ? put_le : put_be)(p, 1 + next_random(&rng) % 4096, 4); /* cpus */
    p = put_be(p, next_random(&rng) % 12, 2);                                     /* state */
    p = put_be(p, next_random(&rng) >> 24 & (fault == CUT ? UINT32_MAX : UINT64_MAX),
               8); /* memory < 2^40 */
    p = put_be(p, name_len, 4);
    while (name_len--)
        *p++ = (uint8_t)('a' + next_random(&rng) % 26);
    for (int i = 0; i < 8; i++)
        p = put_be(p, next_random(&rng), 4);
    (fault == LENGTH ? put_le : put_be)(buf, (uint64_t)(p - buf - 4), 4);
    return fault == LOST ? 0 : (size_t)(p - buf);
}

static uint16_t checksum(uint64_t sum, const uint8_t *p, size_t len)
{
    for (; len > 1; p += 2, len -= 2)
        sum += (unsigned)p[0] << 8 | p[1];
    if (len)
        sum += (unsigned)p[0] << 8;
    while (sum >> 16)
        sum = (sum & 0xffff) + (sum >> 16);
    return (uint16_t)~sum;
}

static void write_file_header(FILE *out)
{
    uint8_t header[24], *p = header;

    p = put_le(p, 0xa1b2c3d4, 4);
    p = put_le(p, 2, 2); /* version 2.4 */
    p = put_le(p, 4, 2);
    p = put_le(p, 0, 8);
    p = put_le(p, 262144, 4); /* snap length */
    put_le(p, 1, 4);          /* Ethernet */
    fwrite(header, 1, sizeof header, out);
}

/* Write errors are caught once, by ferror() in main. */
static void write_packet(struct generator *g, const struct connection *c, enum direction dir,
                         unsigned flags, uint32_t seq, const uint8_t *data, size_t len)
{
    static uint8_t record[16 + ETH_LEN + IP_LEN + TCP_LEN + 4 + MAX_MSS];
    int up = dir == TO_SERVER;
    uint32_t src = up ? c->addr : SERVER_ADDR, dst = up ? SERVER_ADDR : c->addr;
    uint32_t ack = up ? c->server_seq : c->client_seq;
    size_t tcp_header = TCP_LEN + (flags & SYN ? 4 : 0);
    size_t tcp_len = tcp_header + len, frame_len = ETH_LEN + IP_LEN + tcp_len;
    uint8_t *p = record, *ip = record + 16 + ETH_LEN, *tcp = ip + IP_LEN;

    g->clock_us += 1 + next_random(&g->rng) % 20;
    p = put_le(p, g->clock_us / 1000000, 4);
    p = put_le(p, g->clock_us % 1000000, 4);
    p = put_le(p, frame_len, 4);
    p = put_le(p, frame_len, 4);

    p = put_be(p, UINT64_C(0x020000000000) | dst, 6);
    p = put_be(p, UINT64_C(0x020000000000) | src, 6);
    p = put_be(p, 0x0800, 2);

    p = put_be(p, 0x4500, 2);
    p = put_be(p, IP_LEN + tcp_len, 2);
    p = put_be(p, g->packets++, 2); /* identification */
    p = put_be(p, 0x4000, 2);       /* don't fragment */
    p = put_be(p, 0x4006, 2);       /* TTL 64, TCP */
    p = put_be(p, 0, 2);
    p = put_be(p, src, 4);
    p = put_be(p, dst, 4);
    put_be(ip + 10, checksum(0, ip, IP_LEN), 2);

    p = put_be(p, up ? c->port : SERVER_PORT, 2);
    p = put_be(p, up ? SERVER_PORT : c->port, 2);
    p = put_be(p, seq, 4);
    p = put_be(p, flags & ACK ? ack : 0, 4);
    p = put_be(p, tcp_header / 4 << 12 | flags, 2);
    p = put_be(p, 65535, 2); /* window */
    p = put_be(p, 0, 4);     /* checksum, urgent pointer */
    if (flags & SYN)
        p = put_be(p, 0x02040000 | g->mss, 4);
    if (len)
        memcpy(p, data, len);
    put_be(tcp + 16, checksum((uint64_t)src + dst + 6 + tcp_len, tcp, tcp_len), 2);

    fwrite(record, 1, 16 + frame_len, g->out);
}

static void write_control(struct generator *g, struct connection *c, enum direction dir,
                          unsigned flags)
{
    uint32_t *seq = dir == TO_SERVER ? &c->client_seq : &c->server_seq;

    write_packet(g, c, dir, flags, *seq, NULL, 0);
    if (flags & (SYN | FIN))
        ++*seq;
}

static void open_connection(struct generator *g, struct connection *c, uint64_t index)
{
    memset(c, 0, sizeof *c);
    c->addr = UINT32_C(0x0a010000) + (uint32_t)index;
    c->port = (uint16_t)(32768 + index % 28000);
    c->client_seq = (uint32_t)next_random(&g->rng);
    c->server_seq = (uint32_t)next_random(&g->rng);
    c->next_message = g->messages * index / g->connections;
    c->end_message = g->messages * (index + 1) / g->connections;
    write_control(g, c, TO_SERVER, SYN);
    write_control(g, c, TO_CLIENT, SYN | ACK);
    write_control(g, c, TO_SERVER, ACK);
}

static void close_connection(struct generator *g, struct connection *c)
{
    write_control(g, c, TO_SERVER, FIN | ACK);
    write_control(g, c, TO_CLIENT, FIN | ACK);
    write_control(g, c, TO_SERVER, ACK);
}

static int has_data(const struct connection *c)
{
    return c->message_sent < c->message_len || c->next_message < c->end_message;
}

/* Takes the next segment off the stream: three in four are full-sized. */
static size_t take_segment(struct generator *g, struct connection *c, uint8_t *buf)
{
    size_t want = (size_t)g->mss, len = 0;

    if (next_random(&g->rng) % 4 == 0)
        want = 1 + (size_t)(next_random(&g->rng) % g->mss);
    while (len < want && has_data(c)) {
        if (c->message_sent == c->message_len) {
            enum fault fault = c->next_message % g->every == g->every / 2 ? g->fault : NO_FAULT;
            c->message_len = encode_message(c->message, g->seed, c->next_message++, fault);
            c->message_sent = 0;
        }
        size_t n = c->message_len - c->message_sent;
        if (n > want - len)
            n = want - len;
        memcpy(buf + len, c->message + c->message_sent, n);
        c->message_sent += n;
        len += n;
    }
    c->client_seq += (uint32_t)len;
    c->unacked++;
    g->segments++;
    g->stream_bytes += len;
    return len;
}

/* Sends one segment; sometimes twice, sometimes after its successor. */
static void send_data(struct generator *g, struct connection *c)
{
    static uint8_t first[MAX_MSS], second[MAX_MSS];
    uint32_t seq = c->client_seq;
    size_t len = take_segment(g, c, first);
    uint64_t fault = next_random(&g->rng) % FAULT_ODDS;

    if (fault == 0 && has_data(c)) {
        size_t second_len = take_segment(g, c, second);
        write_packet(g, c, TO_SERVER, PSH | ACK, seq + (uint32_t)len, second, second_len);
        g->reordered++;
    }
    write_packet(g, c, TO_SERVER, PSH | ACK, seq, first, len);
    if (fault == 1) {
        write_packet(g, c, TO_SERVER, PSH | ACK, seq, first, len);
        g->retransmitted++;
    }
    if (c->unacked >= 2) {
        write_control(g, c, TO_CLIENT, ACK);
        c->unacked = 0;
    }
}

static void generate(struct generator *g)
{
    static struct connection pool[MAX_OPEN];
    uint64_t started = 0;
    size_t open = 0;

    write_file_header(g->out);
    while ((open || started < g->connections) && !ferror(g->out)) {
        while (open < MAX_OPEN && started < g->connections)
            open_connection(g, &pool[open++], started++);

        struct connection *c = &pool[next_random(&g->rng) % open];
        if (has_data(c)) {
            send_data(g, c);
        } else {
            close_connection(g, c);
            *c = pool[--open];
        }
    }
}

static uint64_t parse_number(const char *name, const char *text, uint64_t min, uint64_t max)
{
    char *end;

    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < min || value > max) {
        fprintf(stderr, "make-traffic: %s must be a number from %" PRIu64 " to %" PRIu64 "\n", name,
                min, max);
        exit(2);
    }
    return value;
}

static enum fault parse_fault(const char *text)
{
    static const char *const names[] = { "none", "swapped", "narrower", "cut", "length", "lost" };

    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(text, names[i]) == 0)
            return (enum fault)i;
    fprintf(stderr, "make-traffic: there is no fault '%s'\n", text);
    exit(2);
}

int main(int argc, char **argv)
{
    struct generator g = { 0 };

    if (argc != 5 && argc != 6 && argc != 8) {
        fputs("usage: make-traffic OUT.pcap MESSAGES CONNECTIONS SEED [MSS [FAULT EVERY]]\n",
              stderr);
        return 2;
    }
    g.messages = parse_number("MESSAGES", argv[2], 0, UINT32_MAX);
    g.connections = parse_number("CONNECTIONS", argv[3], 1, MAX_CONNECTIONS);
    g.seed = parse_number("SEED", argv[4], 0, UINT64_MAX);
    g.mss = argc >= 6 ? parse_number("MSS", argv[5], 1, MAX_MSS) : 1460;
    g.fault = argc == 8 ? parse_fault(argv[6]) : NO_FAULT;
    g.every = argc == 8 ? parse_number("EVERY", argv[7], 1, UINT32_MAX) : 1;
    g.rng = ~g.seed;
    g.clock_us = UINT64_C(1700000000) * 1000000;

    g.out = fopen(argv[1], "wb");
    if (!g.out) {
        perror(argv[1]);
        return 1;
    }
    generate(&g);
    if (ferror(g.out) || fclose(g.out)) {
        perror(argv[1]);
        return 1;
    }
    fprintf(stderr,
            "%" PRIu64 " packets, %" PRIu64 " data segments (%" PRIu64 " retransmitted, %" PRIu64
            " reordered), %" PRIu64 " stream bytes\n",
            g.packets, g.segments, g.retransmitted, g.reordered, g.stream_bytes);
    return 0;
}
