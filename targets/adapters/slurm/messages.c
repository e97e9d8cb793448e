/* Every type of message that unpack_msg() knows, and the struct of its body. */
#include "containers.h"

#include "src/api/slurm_pmi.h"
#include "src/common/slurm_persist_conn.h"

/* A message has a context if its body may be missing. */
#define DECLARE(type, body_type, encode, optional)                               \
    struct type##_rpc {                                                          \
        RPC_MEMBERS(body_type);                                                  \
    };                                                                           \
    CW_SHARED_MESSAGE(type, struct type##_rpc, encode, rpc_decode, .id = (type), \
                      .release = rpc_release, .context = (optional) ? "" : NULL)

#define RPC(type, body_type)                     \
    DECLARE(type, body_type, rpc_encode, false); \
    CW_IGNORE(struct type##_rpc, returned)

#define OPTIONAL(type, body_type)               \
    DECLARE(type, body_type, rpc_encode, true); \
    CW_IGNORE(struct type##_rpc, returned)

#define EMPTY(type)         \
    OPTIONAL(type, void *); \
    CW_IGNORE(struct type##_rpc, body)

#define RPC_LIST(type, element) \
    OPTIONAL(type, List);       \
    LIST_OF(struct type##_rpc, body, element)

#define REPLY(type, body_type)                                                             \
    DECLARE(type, body_type, rpc_encode, (type) == RESPONSE_FORWARD_FAILED);               \
    CW_CONTAINER(struct type##_rpc, returned, struct returned, returned_get, returned_set, \
                 .release = list_release)

#define INFO(type, body_type)              \
    DECLARE(type, body_type, NULL, false); \
    CW_IGNORE(struct type##_rpc, returned)

RPC(ACCOUNTING_UPDATE_MSG, accounting_update_msg_t *);
RPC(MESSAGE_EPILOG_COMPLETE, epilog_complete_msg_t *);
RPC(MESSAGE_NODE_REGISTRATION_STATUS, slurm_node_registration_status_msg_t *);
RPC(MESSAGE_TASK_EXIT, task_exit_msg_t *);
RPC(PERSIST_RC, persist_rc_msg_t *);
RPC(PMI_KVS_GET_REQ, kvs_get_msg_t *);
RPC(PMI_KVS_GET_RESP, kvs_comm_set_t *);
RPC(PMI_KVS_PUT_REQ, kvs_comm_set_t *);
RPC(REQUEST_ABORT_JOB, kill_job_msg_t *);
RPC(REQUEST_ACCT_GATHER_ENERGY, acct_gather_energy_req_msg_t *);
RPC(REQUEST_ASSOC_MGR_INFO, assoc_mgr_info_request_msg_t *);
RPC(REQUEST_AUTH_TOKEN, token_request_msg_t *);
RPC(REQUEST_BATCH_JOB_LAUNCH, batch_job_launch_msg_t *);
RPC(REQUEST_BATCH_SCRIPT, job_id_msg_t *);
RPC(REQUEST_BUILD_INFO, last_update_msg_t *);
RPC(REQUEST_BURST_BUFFER_STATUS, bb_status_req_msg_t *);
RPC(REQUEST_CANCEL_JOB_STEP, job_step_kill_msg_t *);
RPC(REQUEST_COMPLETE_BATCH_SCRIPT, complete_batch_script_msg_t *);
RPC(REQUEST_COMPLETE_JOB_ALLOCATION, complete_job_allocation_msg_t *);
RPC(REQUEST_COMPLETE_PROLOG, complete_prolog_msg_t *);
RPC(REQUEST_CONFIG, config_request_msg_t *);
RPC(REQUEST_CREATE_NODE, update_node_msg_t *);
RPC(REQUEST_CREATE_PARTITION, update_part_msg_t *);
RPC(REQUEST_CREATE_RESERVATION, resv_desc_msg_t *);
RPC(REQUEST_CRONTAB, crontab_request_msg_t *);
RPC(REQUEST_CTLD_MULT_MSG, ctld_list_msg_t *);
RPC(REQUEST_DELETE_NODE, update_node_msg_t *);
RPC(REQUEST_DELETE_PARTITION, delete_part_msg_t *);
RPC(REQUEST_DELETE_RESERVATION, reservation_name_msg_t *);
RPC(REQUEST_FILE_BCAST, file_bcast_msg_t *);
RPC(REQUEST_FORWARD_DATA, forward_data_msg_t *);
RPC(REQUEST_FRONT_END_INFO, front_end_info_request_msg_t *);
RPC(REQUEST_HET_JOB_ALLOC_INFO, job_alloc_info_msg_t *);
RPC(REQUEST_JOB_ALLOCATION_INFO, job_alloc_info_msg_t *);
RPC(REQUEST_JOB_END_TIME, job_alloc_info_msg_t *);
RPC(REQUEST_JOB_ID, job_id_request_msg_t *);
RPC(REQUEST_JOB_INFO, job_info_request_msg_t *);
RPC(REQUEST_JOB_INFO_SINGLE, job_id_msg_t *);
RPC(REQUEST_JOB_NOTIFY, job_notify_msg_t *);
RPC(REQUEST_JOB_READY, job_id_msg_t *);
RPC(REQUEST_JOB_REQUEUE, requeue_msg_t *);
RPC(REQUEST_JOB_SBCAST_CRED, step_alloc_info_msg_t *);
RPC(REQUEST_JOB_STEP_CREATE, job_step_create_request_msg_t *);
RPC(REQUEST_JOB_STEP_INFO, job_step_info_request_msg_t *);
RPC(REQUEST_JOB_STEP_PIDS, slurm_step_id_t *);
RPC(REQUEST_JOB_STEP_STAT, slurm_step_id_t *);
RPC(REQUEST_JOB_USER_INFO, job_user_id_msg_t *);
RPC(REQUEST_JOB_WILL_RUN, job_desc_msg_t *);
RPC(REQUEST_KILL_JOB, job_step_kill_msg_t *);
RPC(REQUEST_KILL_PREEMPTED, kill_job_msg_t *);
RPC(REQUEST_KILL_TIMELIMIT, kill_job_msg_t *);
RPC(REQUEST_LAUNCH_PROLOG, prolog_launch_msg_t *);
RPC(REQUEST_LAUNCH_TASKS, launch_tasks_request_msg_t *);
RPC(REQUEST_LICENSE_INFO, license_info_request_msg_t *);
RPC(REQUEST_NETWORK_CALLERID, network_callerid_msg_t *);
RPC(REQUEST_NODE_INFO, node_info_request_msg_t *);
RPC(REQUEST_NODE_INFO_SINGLE, node_info_single_msg_t *);
RPC(REQUEST_PARTITION_INFO, part_info_request_msg_t *);
RPC(REQUEST_PERSIST_INIT, persist_init_req_msg_t *);
RPC(REQUEST_PRIORITY_FACTORS, priority_factors_request_msg_t *);
RPC(REQUEST_REATTACH_TASKS, reattach_tasks_request_msg_t *);
RPC(REQUEST_REBOOT_NODES, reboot_msg_t *);
RPC(REQUEST_RECONFIGURE_WITH_CONFIG, config_response_msg_t *);
RPC(REQUEST_RESERVATION_INFO, resv_info_request_msg_t *);
RPC(REQUEST_RESOURCE_ALLOCATION, job_desc_msg_t *);
RPC(REQUEST_SEND_DEP, dep_msg_t *);
RPC(REQUEST_SET_DEBUG_FLAGS, set_debug_flags_msg_t *);
RPC(REQUEST_SET_DEBUG_LEVEL, set_debug_level_msg_t *);
RPC(REQUEST_SET_FS_DAMPENING_FACTOR, set_fs_dampening_factor_msg_t *);
RPC(REQUEST_SET_SCHEDLOG_LEVEL, set_debug_level_msg_t *);
RPC(REQUEST_SHARE_INFO, shares_request_msg_t *);
RPC(REQUEST_SHUTDOWN, shutdown_msg_t *);
RPC(REQUEST_SIB_JOB_LOCK, sib_msg_t *);
RPC(REQUEST_SIB_JOB_UNLOCK, sib_msg_t *);
RPC(REQUEST_SIB_MSG, sib_msg_t *);
RPC(REQUEST_SIGNAL_TASKS, signal_tasks_msg_t *);
RPC(REQUEST_STATS_INFO, stats_info_request_msg_t *);
RPC(REQUEST_STEP_COMPLETE, step_complete_msg_t *);
RPC(REQUEST_STEP_LAYOUT, slurm_step_id_t *);
RPC(REQUEST_SUBMIT_BATCH_JOB, job_desc_msg_t *);
RPC(REQUEST_SUSPEND, suspend_msg_t *);
RPC(REQUEST_SUSPEND_INT, suspend_int_msg_t *);
RPC(REQUEST_TERMINATE_JOB, kill_job_msg_t *);
RPC(REQUEST_TERMINATE_TASKS, signal_tasks_msg_t *);
RPC(REQUEST_TOP_JOB, top_job_msg_t *);
RPC(REQUEST_TRIGGER_CLEAR, trigger_info_msg_t *);
RPC(REQUEST_TRIGGER_GET, trigger_info_msg_t *);
RPC(REQUEST_TRIGGER_PULL, trigger_info_msg_t *);
RPC(REQUEST_TRIGGER_SET, trigger_info_msg_t *);
RPC(REQUEST_UPDATE_CRONTAB, crontab_update_request_msg_t *);
RPC(REQUEST_UPDATE_FRONT_END, update_front_end_msg_t *);
RPC(REQUEST_UPDATE_JOB, job_desc_msg_t *);
RPC(REQUEST_UPDATE_JOB_STEP, step_update_request_msg_t *);
RPC(REQUEST_UPDATE_NODE, update_node_msg_t *);
RPC(REQUEST_UPDATE_ORIGIN_DEP, dep_update_origin_msg_t *);
RPC(REQUEST_UPDATE_PARTITION, update_part_msg_t *);
RPC(REQUEST_UPDATE_RESERVATION, resv_desc_msg_t *);
RPC(RESPONSE_AUTH_TOKEN, token_response_msg_t *);
RPC(RESPONSE_BATCH_SCRIPT, char *);
RPC(RESPONSE_BUILD_INFO, slurm_ctl_conf_info_msg_t *);
RPC(RESPONSE_BURST_BUFFER_STATUS, bb_status_resp_msg_t *);
RPC(RESPONSE_CONFIG, config_response_msg_t *);
RPC(RESPONSE_CONTROL_STATUS, control_status_msg_t *);
RPC(RESPONSE_CREATE_RESERVATION, reservation_name_msg_t *);
RPC(RESPONSE_CRONTAB, crontab_response_msg_t *);
RPC(RESPONSE_CTLD_MULT_MSG, ctld_list_msg_t *);
RPC(RESPONSE_JOB_ALLOCATION_INFO, resource_allocation_response_msg_t *);
RPC(RESPONSE_JOB_ARRAY_ERRORS, job_array_resp_msg_t *);
RPC(RESPONSE_JOB_ID, job_id_response_msg_t *);
RPC(RESPONSE_JOB_READY, return_code_msg_t *);
RPC(RESPONSE_JOB_SBCAST_CRED, job_sbcast_cred_msg_t *);
RPC(RESPONSE_JOB_STEP_CREATE, job_step_create_response_msg_t *);
RPC(RESPONSE_JOB_WILL_RUN, will_run_response_msg_t *);
RPC(RESPONSE_LAUNCH_TASKS, launch_tasks_response_msg_t *);
RPC(RESPONSE_NETWORK_CALLERID, network_callerid_resp_t *);
RPC(RESPONSE_NODE_REGISTRATION, slurm_node_reg_resp_msg_t *);
RPC(RESPONSE_PRIORITY_FACTORS, priority_factors_response_msg_t *);
RPC(RESPONSE_PROLOG_EXECUTING, return_code_msg_t *);
RPC(RESPONSE_RESOURCE_ALLOCATION, resource_allocation_response_msg_t *);
RPC(RESPONSE_SHARE_INFO, shares_response_msg_t *);
RPC(RESPONSE_SLURMD_STATUS, slurmd_status_t *);
RPC(RESPONSE_SLURM_REROUTE_MSG, reroute_msg_t *);
RPC(RESPONSE_SUBMIT_BATCH_JOB, submit_response_msg_t *);
RPC(RESPONSE_TOPO_INFO, topo_info_response_msg_t *);
RPC(RESPONSE_TRIGGER_GET, trigger_info_msg_t *);
RPC(RESPONSE_UPDATE_CRONTAB, crontab_update_response_msg_t *);
RPC(SRUN_JOB_COMPLETE, slurm_step_id_t *);
RPC(SRUN_NET_FORWARD, net_forward_msg_t *);
RPC(SRUN_NODE_FAIL, srun_node_fail_msg_t *);
RPC(SRUN_REQUEST_SUSPEND, suspend_msg_t *);
RPC(SRUN_STEP_MISSING, srun_step_missing_msg_t *);
RPC(SRUN_STEP_SIGNAL, job_step_kill_msg_t *);
RPC(SRUN_TIMEOUT, srun_timeout_msg_t *);
RPC(SRUN_USER_MSG, srun_user_msg_t *);

OPTIONAL(RESPONSE_FED_INFO, slurmdb_federation_rec_t *);
OPTIONAL(RESPONSE_STEP_LAYOUT, slurm_step_layout_t *);

RPC_LIST(REQUEST_HET_JOB_ALLOCATION, job_desc_msg_t);
RPC_LIST(REQUEST_SUBMIT_BATCH_HET_JOB, job_desc_msg_t);
RPC_LIST(RESPONSE_HET_JOB_ALLOCATION, resource_allocation_response_msg_t);

EMPTY(ACCOUNTING_FIRST_REG);
EMPTY(ACCOUNTING_REGISTER_CTLD);
EMPTY(REQUEST_ACCT_GATHER_UPDATE);
EMPTY(REQUEST_BURST_BUFFER_INFO);
EMPTY(REQUEST_CONTROL);
EMPTY(REQUEST_CONTROL_STATUS);
EMPTY(REQUEST_DAEMON_STATUS);
EMPTY(REQUEST_FED_INFO);
EMPTY(REQUEST_HEALTH_CHECK);
EMPTY(REQUEST_NODE_REGISTRATION_STATUS);
EMPTY(REQUEST_PING);
EMPTY(REQUEST_RECONFIGURE);
EMPTY(REQUEST_TAKEOVER);
EMPTY(REQUEST_TOPO_INFO);
EMPTY(SRUN_PING);

/* An agent that forwarded a request adds the other nodes' replies to its own. */
REPLY(RESPONSE_ACCT_GATHER_ENERGY, acct_gather_node_resp_msg_t *);
REPLY(RESPONSE_ACCT_GATHER_UPDATE, acct_gather_node_resp_msg_t *);
REPLY(RESPONSE_JOB_STEP_PIDS, job_step_pids_t *);
REPLY(RESPONSE_JOB_STEP_STAT, job_step_stat_t *);
REPLY(RESPONSE_PING_SLURMD, ping_slurmd_resp_msg_t *);
REPLY(RESPONSE_REATTACH_TASKS, reattach_tasks_response_msg_t *);
REPLY(RESPONSE_SLURM_RC, return_code_msg_t *);
REPLY(RESPONSE_SLURM_RC_MSG, return_code2_msg_t *);
REPLY(RESPONSE_FORWARD_FAILED, void *);
CW_IGNORE(struct RESPONSE_FORWARD_FAILED_rpc, body);

/* The controller packs these from its own tables, so the library can only decode them. */
INFO(RESPONSE_ASSOC_MGR_INFO, assoc_mgr_info_msg_t *);
INFO(RESPONSE_BURST_BUFFER_INFO, burst_buffer_info_msg_t *);
INFO(RESPONSE_FRONT_END_INFO, front_end_info_msg_t *);
INFO(RESPONSE_JOB_INFO, job_info_msg_t *);
INFO(RESPONSE_JOB_STEP_INFO, job_step_info_response_msg_t *);
INFO(RESPONSE_LICENSE_INFO, license_info_msg_t *);
INFO(RESPONSE_NODE_INFO, node_info_msg_t *);
INFO(RESPONSE_PARTITION_INFO, partition_info_msg_t *);
INFO(RESPONSE_RESERVATION_INFO, reserve_info_msg_t *);
INFO(RESPONSE_STATS_INFO, stats_info_response_msg_t *);
