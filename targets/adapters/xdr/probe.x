/* An RPC program with one member of each common XDR type. rpcgen makes its C at build time. */

enum probe_kind { PROBE_IDLE = 0, PROBE_LOAD = 1, PROBE_NOTE = 2 };

union probe_detail switch (probe_kind kind) {
case PROBE_LOAD:
    double load;
case PROBE_NOTE:
    string note<>;
default:
    void;
};

struct probe_sample {
    int id;
    unsigned hyper bytes;
    long drift;
    char grade;
    bool online;
    float ratio;
    opaque token<>;
    unsigned int counters<>;
    probe_detail detail;
};

struct probe_host {
    string name<>;
    probe_host *next;
};

struct probe_hosts {
    probe_host *first;
};

program PROBE_PROGRAM {
    version PROBE_VERSION {
        probe_hosts PROBE_REPORT(probe_sample) = 1;
        probe_sample PROBE_QUERY(probe_hosts) = 2;
    } = 1;
} = 0x20000099;
