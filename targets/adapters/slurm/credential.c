/* Job credentials, and the generic resources (GRES) that they grant. */
#include "containers.h"

#include "src/common/gres.h"

#include <string.h>
#include <time.h>

static const time_t *sealing_time;

/* Slurm stamps a new credential with the clock. Here the clock is the credential's own time. */
time_t time(time_t *timer)
{
    struct timespec now = { 0 };

    if (sealing_time != NULL)
        now.tv_sec = *sealing_time;
    else
        clock_gettime(CLOCK_REALTIME, &now);
    if (timer != NULL)
        *timer = now.tv_sec;
    return now.tv_sec;
}

/* Slurm counts the layouts itself, by reading them until they cover every host. */
static bool covers_hosts(const slurm_cred_arg_t *contents)
{
    uint32_t hosts = 0;

    for (size_t i = 0; i < contents->core_array_size; i++) {
        hosts += contents->sock_core_rep_count[i];
        if (hosts >= contents->job_nhosts)
            return true;
    }
    return false;
}

slurm_cred_t *credential_seal(slurm_cred_t *contents)
{
    static const slurm_cred_t empty;
    static slurm_cred_ctx_t context;
    const slurm_cred_t *from = contents != NULL ? contents : &empty;
    slurm_cred_arg_t granted = from->arg != NULL ? *from->arg : (slurm_cred_arg_t){ 0 };

    if (context == NULL)
        context = slurm_cred_creator_ctx_create(NULL);
    if (!covers_hosts(&granted))
        granted.sock_core_rep_count = NULL;
    sealing_time = &from->ctime;

    slurm_cred_t *sealed = slurm_cred_create(context, &granted, false, SLURM_PROTOCOL_VERSION);
    sealing_time = NULL;
    if (sealed != NULL) {
        sealed->signature = array_new(from->signature, 1, from->siglen);
        sealed->siglen = from->siglen;
    }
    return sealed;
}

CW_COUNT(slurm_cred_t, signature, siglen);
CW_VOLATILE(slurm_cred_t, signature);
CW_VOLATILE(slurm_cred_t, ctime);
CW_IGNORE(slurm_cred_t, magic);
CW_IGNORE(slurm_cred_t, mutex);
CW_IGNORE(slurm_cred_t, buffer);
CW_IGNORE(slurm_cred_t, buf_version);
CW_IGNORE(slurm_cred_t, verified);

CW_COUNT(slurm_cred_arg_t, gids, ngids);
CW_COUNT(slurm_cred_arg_t, gr_names, ngids);
CW_COUNT(slurm_cred_arg_t, cores_per_socket, core_array_size);
CW_COUNT(slurm_cred_arg_t, sockets_per_node, core_array_size);
CW_COUNT(slurm_cred_arg_t, sock_core_rep_count, core_array_size);
CW_COUNT(slurm_cred_arg_t, cpu_array, cpu_array_count);
CW_COUNT(slurm_cred_arg_t, cpu_array_reps, cpu_array_count);
CW_COUNT(slurm_cred_arg_t, job_mem_alloc, job_mem_alloc_size);
CW_COUNT(slurm_cred_arg_t, job_mem_alloc_rep_count, job_mem_alloc_size);
CW_COUNT(slurm_cred_arg_t, step_mem_alloc, step_mem_alloc_size);
CW_COUNT(slurm_cred_arg_t, step_mem_alloc_rep_count, step_mem_alloc_size);

CW_COUNT(sbcast_cred_t, gids, ngids);
CW_COUNT(sbcast_cred_t, signature, siglen);
CW_VOLATILE(sbcast_cred_t, signature);
CW_VOLATILE(sbcast_cred_t, ctime);
CW_VOLATILE(sbcast_cred_t, expiration);

#define KNOWN_GRES gres_build_id("gpu"), gres_build_id("nic")

/* A gres_state_t points to a job's state in one list, and to a step's in the other. */
#define GRES_LIST(name, member, state_type)                                              \
    struct name {                                                                        \
        uint32_t plugin_id;                                                              \
        state_type state;                                                                \
    };                                                                                   \
    static long name##_get(const List *list, struct name *elements, size_t capacity)     \
    {                                                                                    \
        return gres_get(*list, elements, sizeof *elements, offsetof(struct name, state), \
                        capacity);                                                       \
    }                                                                                    \
    static long name##_set(List *list, struct name *elements, size_t count)              \
    {                                                                                    \
        *list = list_create(xfree_ptr);                                                  \
        for (size_t i = 0; i < count; i++)                                               \
            append_gres(*list, elements[i].plugin_id, &elements[i].state);               \
        return 0;                                                                        \
    }                                                                                    \
    CW_CONSTANTS(struct name, plugin_id, KNOWN_GRES);                                    \
    CW_CONTAINER(slurm_cred_arg_t, member, struct name, name##_get, name##_set,          \
                 .release = list_release)

static long gres_get(List list, void *elements, size_t size, size_t state_at, size_t capacity)
{
    if (list == NULL)
        return -1;

    ListIterator items = list_iterator_create(list);
    const gres_state_t *gres = NULL;
    for (size_t i = 0; i < capacity && (gres = list_next(items)) != NULL; i++) {
        char *element = (char *)elements + i * size;

        memcpy(element, &gres->plugin_id, sizeof gres->plugin_id);
        memcpy(element + state_at, gres->gres_data, size - state_at);
    }
    list_iterator_destroy(items);
    return list_count(list);
}

static void append_gres(List list, uint32_t plugin_id, void *state)
{
    gres_state_t *gres = xmalloc(sizeof *gres);

    gres->plugin_id = plugin_id;
    gres->gres_data = state;
    list_append(list, gres);
}

GRES_LIST(job_gres, job_gres_list, gres_job_state_t);
CW_COUNT(gres_job_state_t, gres_cnt_node_alloc, node_cnt);
CW_COUNT(gres_job_state_t, gres_bit_alloc, node_cnt);
CW_COUNT(gres_job_state_t, gres_bit_step_alloc, node_cnt);
CW_COUNT(gres_job_state_t, gres_cnt_step_alloc, node_cnt);
CW_IGNORE(gres_job_state_t, gres_bit_select);
CW_IGNORE(gres_job_state_t, gres_cnt_node_select);
CW_IGNORE(gres_job_state_t, def_cpus_per_gres);
CW_IGNORE(gres_job_state_t, def_mem_per_gres);
CW_IGNORE(gres_job_state_t, total_node_cnt);

/* This is a sum over the chars of type_name, which the receiver computes for itself. */
CW_IGNORE(gres_job_state_t, type_id);

GRES_LIST(step_gres, step_gres_list, gres_step_state_t);
CW_COUNT(gres_step_state_t, gres_cnt_node_alloc, node_cnt);
CW_COUNT(gres_step_state_t, gres_bit_alloc, node_cnt);
CW_IGNORE(gres_step_state_t, type_id);
CW_IGNORE(gres_step_state_t, type_name);
CW_IGNORE(gres_step_state_t, ntasks_per_gres);
CW_IGNORE(gres_step_state_t, gross_gres);

LIST_OF(kill_job_msg_t, job_gres_info, gres_epilog_info_t);
LIST_OF(prolog_launch_msg_t, job_gres_info, gres_epilog_info_t);
CW_CONSTANTS(gres_epilog_info_t, plugin_id, KNOWN_GRES);
CW_COUNT(gres_epilog_info_t, gres_cnt_node_alloc, node_cnt);
CW_COUNT(gres_epilog_info_t, gres_bit_alloc, node_cnt);
