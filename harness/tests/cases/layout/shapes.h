#pragma once

#include <endian.h>
#include <stdint.h>
#include <time.h>

struct portable {
    uint32_t id;
    uint16_t ports[2];
#if __BYTE_ORDER == __LITTLE_ENDIAN
    unsigned length : 4, version : 4;
#else
    unsigned version : 4, length : 4;
#endif
    char name[3];
};

struct wide {
    uint32_t id;
    long uptime;
    uint16_t shifted;
};

struct aligned {
    uint32_t first;
    uint64_t second;
    uint32_t third;
    uint64_t fourth;
};

struct outer {
    struct aligned items[2];
    uint64_t shifted;
};

typedef struct {
    uint64_t key;
    uint32_t value;
} tail_t;

struct flags {
    uint8_t keep : 1, level : 7;
};

struct measured {
    struct timespec when;
    long double total;
};

struct listing {
    uint32_t entry_count;
    struct portable *entries;
};
