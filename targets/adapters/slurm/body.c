/*
 * Slurm's encoders take what its daemons hold, which is not always what its
 * decoders return, and they trust it. This bridges the two, and refuses values
 * that break what an encoder takes for granted.
 */
#include "containers.h"

#include "src/common/assoc_mgr.h"
#include "src/common/slurm_persist_conn.h"

#include <string.h>

static int pack_as_is(uint16_t type, void *body, buf_t *buffer)
{
    slurm_msg_t message;

    slurm_msg_t_init(&message);
    message.protocol_version = SLURM_PROTOCOL_VERSION;
    message.msg_type = type;
    message.data = body;
    return pack_msg(&message, buffer);
}

static int pack_with_credential(uint16_t type, void *body, slurm_cred_t **credential, buf_t *buffer)
{
    slurm_cred_t *contents = *credential;

    *credential = credential_seal(contents);

    int result = *credential != NULL ? pack_as_is(type, body, buffer) : SLURM_ERROR;
    slurm_cred_destroy(*credential);
    *credential = contents;
    return result;
}

/* The nested message is packed beforehand. */
static int pack_sibling(uint16_t type, sib_msg_t *sibling, buf_t *buffer)
{
    int result = SLURM_SUCCESS;

    sibling->data_version = SLURM_PROTOCOL_VERSION;
    if (sibling->data != NULL) {
        sibling->data_buffer = init_buf(BUF_SIZE);
        result = body_pack(sibling->data_type, sibling->data, sibling->data_buffer);
    }
    if (result == SLURM_SUCCESS)
        result = pack_as_is(type, sibling, buffer);
    FREE_NULL_BUFFER(sibling->data_buffer);
    return result;
}

static int fit_shares(void *item, void *count)
{
    assoc_shares_object_t *shares = item;
    size_t wanted = *(const uint32_t *)count;
    bool fits = ARRAY_LENGTH(shares->tres_run_secs) >= wanted &&
                ARRAY_LENGTH(shares->tres_grp_mins) >= wanted &&
                ARRAY_LENGTH(shares->usage_tres_raw) >= wanted;

    return fits ? 0 : -1;
}

/* The names of resources come from the controller's own table. */
static int name_resources(void *item, void *most)
{
    priority_factors_object_t *factors = item;

    if (factors->tres_cnt >= *(uint32_t *)most) {
        *(uint32_t *)most = factors->tres_cnt;
        assoc_mgr_tres_name_array = factors->tres_names;
    }
    return 0;
}

static bool holds_for_all(List list, ListForF check, uint32_t argument)
{
    return list == NULL || list_for_each(list, check, &argument) >= 0;
}

static bool is_complete(uint16_t type, void *body)
{
    switch (type) {
    case RESPONSE_BUILD_INFO:
        return ((slurm_conf_t *)body)->srun_port_range != NULL &&
               ((slurm_conf_t *)body)->acct_gather_conf != NULL;
    case RESPONSE_SHARE_INFO:
        return holds_for_all(((shares_response_msg_t *)body)->assoc_shares_list, fit_shares,
                             ((shares_response_msg_t *)body)->tres_cnt);
    case RESPONSE_PRIORITY_FACTORS:
        return holds_for_all(((priority_factors_response_msg_t *)body)->priority_factors_list,
                             name_resources, 0);
    case REQUEST_UPDATE_ORIGIN_DEP:
        return ((dep_update_origin_msg_t *)body)->depend_list != NULL;
    case REQUEST_CTLD_MULT_MSG:
    case RESPONSE_CTLD_MULT_MSG:
        return ((ctld_list_msg_t *)body)->my_list != NULL;
    case REQUEST_FILE_BCAST:
        return ((file_bcast_msg_t *)body)->cred != NULL;
    case RESPONSE_JOB_SBCAST_CRED:
        return ((job_sbcast_cred_msg_t *)body)->sbcast_cred != NULL;
    case PMI_KVS_PUT_REQ:
    case PMI_KVS_GET_RESP:
        for (size_t i = 0; i < ((kvs_comm_set_t *)body)->kvs_comm_recs; i++) {
            if (((kvs_comm_set_t *)body)->kvs_comm_ptr[i] == NULL)
                return false;
        }
        return true;
    default:
        return true;
    }
}

static slurm_cred_t **credential_of(uint16_t type, void *body)
{
    switch (type) {
    case REQUEST_BATCH_JOB_LAUNCH:
        return &((batch_job_launch_msg_t *)body)->cred;
    case REQUEST_LAUNCH_PROLOG:
        return &((prolog_launch_msg_t *)body)->cred;
    case REQUEST_LAUNCH_TASKS:
        return &((launch_tasks_request_msg_t *)body)->cred;
    case REQUEST_REATTACH_TASKS:
        return &((reattach_tasks_request_msg_t *)body)->cred;
    case RESPONSE_JOB_STEP_CREATE:
        return &((job_step_create_response_msg_t *)body)->cred;
    case REQUEST_ABORT_JOB:
    case REQUEST_KILL_PREEMPTED:
    case REQUEST_KILL_TIMELIMIT:
    case REQUEST_TERMINATE_JOB:
        return ((kill_job_msg_t *)body)->cred != NULL ? &((kill_job_msg_t *)body)->cred : NULL;
    default:
        return NULL;
    }
}

int body_pack(uint16_t type, void *body, buf_t *buffer)
{
    if (body == NULL)
        return cw_message_context() != NULL ? pack_as_is(type, NULL, buffer) : SLURM_ERROR;
    if (!is_complete(type, body))
        return SLURM_ERROR;

    slurm_cred_t **credential = credential_of(type, body);
    if (credential != NULL)
        return pack_with_credential(type, body, credential, buffer);
    if (type == REQUEST_SIB_MSG || type == REQUEST_SIB_JOB_LOCK || type == REQUEST_SIB_JOB_UNLOCK)
        return pack_sibling(type, body, buffer);
    if (type == RESPONSE_BATCH_SCRIPT)
        return pack_as_is(type, &(buf_t){ .head = body }, buffer);
    return pack_as_is(type, body, buffer);
}

int body_unpack(uint16_t type, void **body, buf_t *buffer)
{
    slurm_msg_t message;

    slurm_msg_t_init(&message);
    message.protocol_version = SLURM_PROTOCOL_VERSION;
    message.msg_type = type;

    int result = unpack_msg(&message, buffer);

    /* The decoder logs this message's text, and returns a struct with no room for it. */
    if (result == SLURM_SUCCESS && type == RESPONSE_SLURM_RC_MSG)
        xrealloc(message.data, sizeof(return_code2_msg_t));
    *body = message.data;
    return result;
}

/* slurm_free_msg_data() serves the daemons, and lacks most of what only clients receive. */
void body_free(uint16_t type, void *body)
{
#define FREE_WITH(message, function) \
    case message:                    \
        function(body);              \
        break

    switch (type) {
        FREE_WITH(RESPONSE_ACCT_GATHER_ENERGY, slurm_free_acct_gather_node_resp_msg);
        FREE_WITH(RESPONSE_ASSOC_MGR_INFO, slurm_free_assoc_mgr_info_msg);
        FREE_WITH(RESPONSE_BUILD_INFO, slurm_free_ctl_conf);
        FREE_WITH(RESPONSE_FRONT_END_INFO, slurm_free_front_end_info_msg);
        FREE_WITH(RESPONSE_JOB_ALLOCATION_INFO, slurm_free_resource_allocation_response_msg);
        FREE_WITH(RESPONSE_JOB_ID, slurm_free_job_id_response_msg);
        FREE_WITH(RESPONSE_JOB_INFO, slurm_free_job_info_msg);
        FREE_WITH(RESPONSE_JOB_READY, slurm_free_return_code_msg);
        FREE_WITH(RESPONSE_JOB_SBCAST_CRED, slurm_free_sbcast_cred_msg);
        FREE_WITH(RESPONSE_JOB_STEP_CREATE, slurm_free_job_step_create_response_msg);
        FREE_WITH(RESPONSE_JOB_STEP_INFO, slurm_free_job_step_info_response_msg);
        FREE_WITH(RESPONSE_LICENSE_INFO, slurm_free_license_info_msg);
        FREE_WITH(RESPONSE_NETWORK_CALLERID, slurm_free_network_callerid_resp);
        FREE_WITH(RESPONSE_NODE_INFO, slurm_free_node_info_msg);
        FREE_WITH(RESPONSE_PARTITION_INFO, slurm_free_partition_info_msg);
        FREE_WITH(RESPONSE_PROLOG_EXECUTING, slurm_free_return_code_msg);
        FREE_WITH(RESPONSE_RESERVATION_INFO, slurm_free_reservation_info_msg);
        FREE_WITH(RESPONSE_SLURMD_STATUS, slurm_free_slurmd_status);
        FREE_WITH(RESPONSE_SLURM_RC_MSG, slurm_free_return_code_msg);
        FREE_WITH(RESPONSE_SLURM_REROUTE_MSG, slurm_free_reroute_msg);
        FREE_WITH(RESPONSE_STATS_INFO, slurm_free_stats_response_msg);
        FREE_WITH(RESPONSE_STEP_LAYOUT, slurm_step_layout_destroy);
    default:
        slurm_free_msg_data(type, body);
    }
#undef FREE_WITH
}
