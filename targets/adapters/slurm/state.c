/* What C's types do not say about the messages that ask for and report a cluster's state. */
#include "containers.h"

#include "src/common/fetch_config.h"
#include "src/common/read_config.h"
#include "src/common/slurm_persist_conn.h"

LIST_OF(job_info_request_msg_t, job_ids, uint32_t);
CW_COUNT(job_info_msg_t, job_array, record_count);
CW_VOLATILE(job_info_msg_t, last_update);
CW_VOLATILE(job_info_msg_t, last_backfill);
CW_COUNT(job_info_t, gres_detail_str, gres_detail_cnt);
CW_VOLATILE(job_info_t, accrue_time);
CW_VOLATILE(job_info_t, alloc_sid);
CW_VOLATILE(job_info_t, eligible_time);
CW_VOLATILE(job_info_t, end_time);
CW_VOLATILE(job_info_t, last_sched_eval);
CW_VOLATILE(job_info_t, start_time);
CW_VOLATILE(job_info_t, submit_time);
CW_COUNT(job_resources_t, cpu_array_value, cpu_array_cnt);
CW_COUNT(job_resources_t, cpu_array_reps, cpu_array_cnt);
CW_COUNT(job_resources_t, cpus, nhosts);
ARRAY_OF(job_resources_t, cpus_used, uint16_t);
ARRAY_OF(job_resources_t, cores_per_socket, uint16_t);
ARRAY_OF(job_resources_t, sockets_per_node, uint16_t);
ARRAY_OF(job_resources_t, sock_core_rep_count, uint32_t);
ARRAY_OF(job_resources_t, memory_allocated, uint64_t);
ARRAY_OF(job_resources_t, memory_used, uint64_t);
CW_IGNORE(job_resources_t, node_bitmap);
CW_IGNORE(job_resources_t, tasks_per_node);
CW_COUNT(job_step_info_response_msg_t, job_steps, job_step_count);
CW_VOLATILE(job_step_info_response_msg_t, last_update);
CW_VOLATILE(job_step_info_t, run_time);
CW_VOLATILE(job_step_info_t, srun_pid);
CW_VOLATILE(job_step_info_t, start_time);

CW_COUNT(node_info_msg_t, node_array, record_count);
CW_VOLATILE(node_info_msg_t, last_update);
CW_VOLATILE(node_info_t, boot_time);
CW_VOLATILE(node_info_t, cpu_load);
CW_VOLATILE(node_info_t, free_mem);
CW_VOLATILE(node_info_t, last_busy);
CW_VOLATILE(node_info_t, slurmd_start_time);
CW_COUNT(slurm_node_registration_status_msg_t, step_id, job_count);
CW_VOLATILE(slurm_node_registration_status_msg_t, cpu_load);
CW_VOLATILE(slurm_node_registration_status_msg_t, free_mem);
CW_VOLATILE(slurm_node_registration_status_msg_t, slurmd_start_time);
CW_VOLATILE(slurm_node_registration_status_msg_t, timestamp);
CW_VOLATILE(slurm_node_registration_status_msg_t, up_time);
LIST_OF(slurm_node_reg_resp_msg_t, tres_list, slurmdb_tres_rec_t);
CW_VOLATILE(ping_slurmd_resp_msg_t, cpu_load);
CW_VOLATILE(ping_slurmd_resp_msg_t, free_mem);
CW_COUNT(acct_gather_node_resp_msg_t, energy, sensor_cnt);
CW_VOLATILE(acct_gather_energy_t, poll_time);
CW_COUNT(front_end_info_msg_t, front_end_array, record_count);
CW_COUNT(topo_info_response_msg_t, topo_array, record_count);

CW_COUNT(partition_info_msg_t, partition_array, record_count);
CW_VOLATILE(partition_info_msg_t, last_update);
LIST_OF(partition_info_t, job_defaults_list, job_defaults_t);
CW_COUNT(reserve_info_msg_t, reservation_array, record_count);
CW_VOLATILE(reserve_info_msg_t, last_update);
CW_COUNT(reserve_info_t, core_spec, core_spec_cnt);
CW_TERMINATED(resv_desc_msg_t, node_cnt);
CW_TERMINATED(resv_desc_msg_t, core_cnt);
CW_COUNT(license_info_msg_t, lic_array, num_lic);
CW_VOLATILE(license_info_msg_t, last_update);
CW_COUNT(trigger_info_msg_t, trigger_array, record_count);

CW_COUNT(burst_buffer_info_msg_t, burst_buffer_array, record_count);
CW_COUNT(burst_buffer_info_t, pool_ptr, pool_cnt);
CW_COUNT(burst_buffer_info_t, burst_buffer_resv_ptr, buffer_count);
CW_COUNT(burst_buffer_info_t, burst_buffer_use_ptr, use_count);
CW_COUNT(bb_status_req_msg_t, argv, argc);

CW_COUNT(stats_info_response_msg_t, rpc_type_id, rpc_type_size);
CW_COUNT(stats_info_response_msg_t, rpc_type_cnt, rpc_type_size);
CW_COUNT(stats_info_response_msg_t, rpc_type_time, rpc_type_size);
CW_COUNT(stats_info_response_msg_t, rpc_user_id, rpc_user_size);
CW_COUNT(stats_info_response_msg_t, rpc_user_cnt, rpc_user_size);
CW_COUNT(stats_info_response_msg_t, rpc_user_time, rpc_user_size);
CW_COUNT(stats_info_response_msg_t, rpc_queue_type_id, rpc_queue_type_count);
CW_COUNT(stats_info_response_msg_t, rpc_queue_count, rpc_queue_type_count);
CW_COUNT(stats_info_response_msg_t, rpc_dump_types, rpc_dump_count);
CW_COUNT(stats_info_response_msg_t, rpc_dump_hostlist, rpc_dump_count);
CW_VOLATILE(stats_info_response_msg_t, req_time);
CW_VOLATILE(stats_info_response_msg_t, req_time_start);

CW_COUNT(slurm_conf_t, control_addr, control_cnt);
CW_COUNT(slurm_conf_t, control_machine, control_cnt);
LIST_OF(slurm_conf_t, acct_gather_conf, config_key_pair_t);
LIST_OF(slurm_conf_t, cgroup_conf, config_key_pair_t);
LIST_OF(slurm_conf_t, ext_sensors_conf, config_key_pair_t);
LIST_OF(slurm_conf_t, mpi_conf, config_key_pair_t);
LIST_OF(slurm_conf_t, select_conf_key_pairs, config_key_pair_t);
LIST_OF(slurm_conf_t, node_features_conf, config_plugin_params_t);
LIST_OF(slurm_conf_t, slurmctld_plugstack_conf, config_plugin_params_t);
LIST_OF(slurm_conf_t, job_defaults_list, job_defaults_t);
CW_VOLATILE(slurm_conf_t, boot_time);
CW_VOLATILE(slurm_conf_t, last_update);
CW_LENGTH(slurm_conf_t, srun_port_range, 2);
LIST_OF(config_plugin_params_t, key_pairs, config_key_pair_t);
LIST_OF(config_response_msg_t, config_files, config_file_t);

CW_CONSTANTS(persist_init_req_msg_t, version, SLURM_PROTOCOL_VERSION);
