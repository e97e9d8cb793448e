/*
 * Data that belongs to plug-ins. Its plugin_id is a place in the order that they
 * were loaded in, which follows the file system, so it is read through Slurm.
 */
#include "containers.h"

#include "src/common/select.h"

struct selection {
    uint32_t plugin;
};

CW_CONSTANTS(struct selection, plugin, SELECT_PLUGIN_CONS_TRES, SELECT_PLUGIN_CONS_RES,
             SELECT_PLUGIN_LINEAR);

/* Outside Cray systems, a job's selection is only the number of its plug-in. */
static long selection_get(dynamic_plugin_data_t *const *data, struct selection *selection,
                          size_t capacity)
{
    if (*data == NULL)
        return -1;
    if (capacity > 0) {
        buf_t *buffer = init_buf(BUF_SIZE);

        select_g_select_jobinfo_pack(*data, buffer, SLURM_PROTOCOL_VERSION);
        set_buf_offset(buffer, 0);
        unpack32(&selection->plugin, buffer);
        free_buf(buffer);
    }
    return 1;
}

static long selection_set(dynamic_plugin_data_t **data, struct selection *selection, size_t count)
{
    if (count == 0)
        return 0;

    buf_t *buffer = init_buf(BUF_SIZE);
    pack32(selection->plugin, buffer);
    set_buf_offset(buffer, 0);

    int result = select_g_select_jobinfo_unpack(data, buffer, SLURM_PROTOCOL_VERSION);
    free_buf(buffer);
    return result;
}

static void selection_release(dynamic_plugin_data_t **data)
{
    select_g_select_jobinfo_free(*data);
}

#define SELECTION(type)                                                                \
    CW_CONTAINER(type, select_jobinfo, struct selection, selection_get, selection_set, \
                 .release = selection_release)

SELECTION(batch_job_launch_msg_t);
SELECTION(job_desc_msg_t);
SELECTION(job_info_t);
SELECTION(job_step_create_response_msg_t);
SELECTION(job_step_info_t);
SELECTION(kill_job_msg_t);
SELECTION(launch_tasks_request_msg_t);
SELECTION(resource_allocation_response_msg_t);
CW_IGNORE(prolog_launch_msg_t, select_jobinfo);

struct allocation {
    uint16_t cpus;
    uint64_t memory;
    char *tres;
    double tres_weighted;
};

static long allocation_get(dynamic_plugin_data_t *const *data, struct allocation *allocation,
                           size_t capacity)
{
    /* Slurm returns a copy, which is compared before the next node is read. */
    static char *tres;

    if (*data == NULL)
        return -1;
    if (capacity > 0) {
        const enum node_states state = NODE_STATE_ALLOCATED;

        xfree(tres);
        select_g_select_nodeinfo_get(*data, SELECT_NODEDATA_SUBCNT, state, &allocation->cpus);
        select_g_select_nodeinfo_get(*data, SELECT_NODEDATA_MEM_ALLOC, state, &allocation->memory);
        select_g_select_nodeinfo_get(*data, SELECT_NODEDATA_TRES_ALLOC_FMT_STR, state, &tres);
        select_g_select_nodeinfo_get(*data, SELECT_NODEDATA_TRES_ALLOC_WEIGHTED, state,
                                     &allocation->tres_weighted);
        allocation->tres = tres;
    }
    return 1;
}

CW_CONTAINER(node_info_t, select_nodeinfo, struct allocation, allocation_get, NULL);

/* The only switch plug-in with data of its own is for Cray systems. */
CW_IGNORE(job_step_create_response_msg_t, switch_job);
CW_IGNORE(launch_tasks_request_msg_t, switch_job);
CW_IGNORE(suspend_int_msg_t, switch_info);
