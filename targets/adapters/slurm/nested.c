/* Messages inside messages: forwarded replies, and requests between the clusters of a federation.
 */
#include "containers.h"

#include <string.h>

CW_CASE(struct returned, data.rc, type, RESPONSE_SLURM_RC);
CW_CASE(struct returned, data.ping, type, RESPONSE_PING_SLURMD);
CW_CASE(struct returned, data.energy, type, RESPONSE_ACCT_GATHER_UPDATE,
        RESPONSE_ACCT_GATHER_ENERGY);
CW_CASE(struct returned, data.stat, type, RESPONSE_JOB_STEP_STAT);
CW_CASE(struct returned, data.pids, type, RESPONSE_JOB_STEP_PIDS);
CW_CASE(struct returned, data.reattach, type, RESPONSE_REATTACH_TASKS);
CW_CASE(struct returned, data.failed, type, RESPONSE_FORWARD_FAILED);
CW_IGNORE(struct returned, data.failed);
CW_CONSTANTS(struct returned, type, RESPONSE_SLURM_RC, RESPONSE_PING_SLURMD,
             RESPONSE_ACCT_GATHER_UPDATE, RESPONSE_ACCT_GATHER_ENERGY, RESPONSE_JOB_STEP_STAT,
             RESPONSE_JOB_STEP_PIDS, RESPONSE_REATTACH_TASKS, RESPONSE_FORWARD_FAILED);

static void copy_body(void *view, size_t room, void *body)
{
    memset(view, 0, room);
    if (body != NULL)
        memcpy(view, body, MIN(room, xsize(body)));
}

/* The decoder builds this list backwards. */
long returned_get(const List *list, struct returned *replies, size_t capacity)
{
    if (*list == NULL)
        return -1;

    ListIterator items = list_iterator_create(*list);
    for (size_t i = (size_t)list_count(*list); i-- > 0;) {
        const ret_data_info_t *reply = list_next(items);

        if (i >= capacity)
            continue;
        replies[i].type = reply->type;
        replies[i].err = reply->err;
        replies[i].node_name = reply->node_name;
        copy_body(&replies[i].data, sizeof replies[i].data, reply->data);
    }
    list_iterator_destroy(items);
    return list_count(*list);
}

long returned_set(List *list, struct returned *replies, size_t count)
{
    *list = list_create(xfree_ptr);
    for (size_t i = 0; i < count; i++) {
        ret_data_info_t *reply = xmalloc(sizeof *reply);

        *reply = (ret_data_info_t){ replies[i].type, replies[i].err, replies[i].node_name,
                                    &replies[i].data };
        list_append(*list, reply);
    }
    return 0;
}

struct sibling_message {
    uint16_t type;
    union {
        job_desc_msg_t job;
        job_step_kill_msg_t kill;
        requeue_msg_t requeue;
        job_info_msg_t jobs;
    } data;
};

CW_CASE(struct sibling_message, data.job, type, REQUEST_SUBMIT_BATCH_JOB,
        REQUEST_RESOURCE_ALLOCATION, REQUEST_UPDATE_JOB);
CW_CASE(struct sibling_message, data.kill, type, REQUEST_CANCEL_JOB_STEP, REQUEST_KILL_JOB);
CW_CASE(struct sibling_message, data.requeue, type, REQUEST_JOB_REQUEUE);
CW_CASE(struct sibling_message, data.jobs, type, RESPONSE_JOB_INFO);

static sib_msg_t *sibling_of(void *const *data)
{
    return (void *)((char *)data - offsetof(sib_msg_t, data));
}

static long sibling_get(void *const *data, struct sibling_message *message, size_t capacity)
{
    if (*data == NULL)
        return -1;
    if (capacity > 0) {
        message->type = sibling_of(data)->data_type;
        copy_body(&message->data, sizeof message->data, *data);
    }
    return 1;
}

static long sibling_set(void **data, struct sibling_message *message, size_t count)
{
    if (count == 0)
        return 0;
    *data = &message->data;
    sibling_of(data)->data_type = message->type;
    return message->type == RESPONSE_JOB_INFO ? -1 : 0;
}

CW_CONTAINER(sib_msg_t, data, struct sibling_message, sibling_get, sibling_set);
CW_IGNORE(sib_msg_t, data_type);
CW_IGNORE(sib_msg_t, data_version);
CW_IGNORE(sib_msg_t, data_buffer);
CW_IGNORE(sib_msg_t, data_offset);
