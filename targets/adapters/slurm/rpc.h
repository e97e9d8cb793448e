/* One Slurm RPC as the adapter sees it: what its header says, and its body. */
#pragma once

#include <crosswire.h>

#include <slurm/slurm.h>
#include <slurm/slurmdb.h>

#include "src/common/job_resources.h"
#include "src/common/slurm_jobacct_gather.h"
#include "src/common/slurm_protocol_api.h"
#include "src/common/slurm_protocol_defs.h"
#include "src/common/slurm_protocol_pack.h"
#include "src/common/xmalloc.h"

/* Compared as it travels and never verified, so that no key is needed. */
struct auth {
    uint32_t plugin;
    uint32_t uid, gid; /* with auth/none */
    char *token;       /* auth/none's host name, the MUNGE credential, or the JWT */
    char *user;        /* with auth/jwt */
};

struct rpc_header {
    uint16_t flags;
    forward_t forward;
    slurm_addr_t orig_addr;
    struct auth auth;
};

/* `body` is what Slurm keeps in slurm_msg_t.data, and `returned` the replies of other nodes. */
#define RPC_MEMBERS(body_type) \
    struct rpc_header header;  \
    List returned;             \
    __typeof__(body_type) body

/* Every message has this layout, with its own type of body. */
struct rpc {
    RPC_MEMBERS(void *);
};

long rpc_encode(const void *message, void *wire, size_t capacity);
long rpc_decode(void *message, const void *wire, size_t length);
void rpc_release(void *message);

/* body.c: pack_msg(), unpack_msg() and their clean-up, made to take and give the same struct. */
int body_pack(uint16_t type, void *body, buf_t *buffer);
int body_unpack(uint16_t type, void **body, buf_t *buffer);
void body_free(uint16_t type, void *body);

/* credential.c: a credential that Slurm can pack, with the contents of one that may be NULL. */
slurm_cred_t *credential_seal(slurm_cred_t *contents);

/* setup.c: whether Slurm has dropped a resource of an unknown type since the last call. */
bool setup_lost_gres(void);

/* Slurm keeps these two layouts private to src/common/slurm_cred.c. */
struct slurm_job_credential {
    int magic;
    pthread_rwlock_t mutex;
    buf_t *buffer;
    uint16_t buf_version;
    slurm_cred_arg_t *arg;
    time_t ctime;
    char *signature;
    uint32_t siglen;
    bool verified;
};

struct sbcast_cred {
    time_t ctime, expiration;
    uint32_t jobid, het_job_id, step_id, uid, gid;
    char *user_name;
    uint32_t ngids;
    uint32_t *gids;
    char *nodes;
    char *signature;
    uint32_t siglen;
};
