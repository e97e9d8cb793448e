/* A struct with every shape of member, and a codec whose wire is that struct's own memory. */
#include "../cases/wire.h"

#include <netinet/in.h>
#include <sys/select.h>
#include <time.h>

struct __attribute__((packed)) tight {
    uint8_t first;
    int64_t wide : 43;
    unsigned flag : 1;
    int16_t small : 5;
    double real;
};

struct link {
    long number;
    struct link *next;
};

struct everything {
    char letter;
    bool truth;
    int8_t tiny;
    unsigned long word;
    int64_t huge;
    enum { LOW = -2, HIGH = 70000 } level;
    float single;
    long double extended;
    in_port_t port;
    struct tight tight;
    struct timespec stamp;
    uint16_t grid[2][3];
    char name[9];
    fd_set descriptors;
    struct in6_addr host;
    struct sockaddr_storage peer;
    uint8_t rows, kind;
    union {
        uint16_t half;
        double real;
    } body;
    char *note;
    uint8_t *widths;
    int32_t **cells;
    struct link *chain;
    struct tight *optional;
};

CODEC(everything)
{
    raw(wire, msg, offsetof(struct everything, note));
    string(wire, &msg->note, 2);
    ROOM(msg->widths, msg->rows);
    ROOM(msg->cells, msg->rows);
    raw(wire, msg->widths, msg->rows);
    for (size_t i = 0; i < msg->rows; i++) {
        ROOM(msg->cells[i], msg->widths[i]);
        raw(wire, msg->cells[i], msg->widths[i] * sizeof(int32_t));
    }
    for (struct link **link = &msg->chain; number(wire, *link != NULL, 1, true) && ROOM(*link, 1);
         link = &(*link)->next)
        RAW((*link)->number);
    if (number(wire, msg->optional != NULL, 1, true) && ROOM(msg->optional, 1))
        RAW(*msg->optional);
}

CW_COUNT(struct everything, widths, rows);
CW_COUNT(struct everything, cells, rows);
CW_COUNT(struct everything, cells[0], widths[0]);
CW_CASE(struct everything, body.half, kind, 1);
CW_CASE(struct everything, body.real, kind, 2);
