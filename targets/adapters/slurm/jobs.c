/* What C's types do not say about the messages that submit, launch and end jobs. */
#include "containers.h"

#include "src/api/slurm_pmi.h"
#include "src/common/cron.h"
#include "src/common/job_options.h"
#include "src/slurmctld/slurmctld.h"

CW_COUNT(job_desc_msg_t, argv, argc);
CW_COUNT(job_desc_msg_t, environment, env_size);
CW_COUNT(job_desc_msg_t, spank_job_env, spank_job_env_size);
CW_AS(job_desc_msg_t, crontab_entry, cron_entry_t *);
CW_IGNORE(job_desc_msg_t, array_bitmap);
CW_IGNORE(job_desc_msg_t, script_buf);
CW_IGNORE(job_desc_msg_t, tres_req_cnt);
CW_VOLATILE(job_desc_msg_t, alloc_sid);
CW_VOLATILE(job_desc_msg_t, alloc_resp_port);
CW_VOLATILE(job_desc_msg_t, other_port);
LIST_OF(crontab_update_request_msg_t, jobs, job_desc_msg_t);
CW_COUNT(crontab_update_response_msg_t, jobids, jobids_count);
LIST_OF(dep_update_origin_msg_t, depend_list, depend_spec_t);
CW_IGNORE(depend_spec_t, job_ptr);
CW_COUNT(job_array_resp_msg_t, job_array_id, job_array_count);
CW_COUNT(job_array_resp_msg_t, error_code, job_array_count);
LIST_OF(will_run_response_msg_t, preemptee_job_id, uint32_t);
CW_VOLATILE(will_run_response_msg_t, start_time);

CW_COUNT(resource_allocation_response_msg_t, cpus_per_node, num_cpu_groups);
CW_COUNT(resource_allocation_response_msg_t, cpu_count_reps, num_cpu_groups);
CW_COUNT(resource_allocation_response_msg_t, environment, env_size);
CW_COUNT(resource_allocation_response_msg_t, node_addr, node_cnt);
CW_AS(resource_allocation_response_msg_t, working_cluster_rec, slurmdb_cluster_rec_t *);

CW_COUNT(batch_job_launch_msg_t, gids, ngids);
CW_COUNT(batch_job_launch_msg_t, cpus_per_node, num_cpu_groups);
CW_COUNT(batch_job_launch_msg_t, cpu_count_reps, num_cpu_groups);
CW_COUNT(batch_job_launch_msg_t, argv, argc);
CW_COUNT(batch_job_launch_msg_t, environment, envc);
CW_COUNT(batch_job_launch_msg_t, spank_job_env, spank_job_env_size);
CW_IGNORE(batch_job_launch_msg_t, script_buf);
CW_CONSTANTS(batch_job_launch_msg_t, cred_version, SLURM_PROTOCOL_VERSION);
CW_COUNT(prolog_launch_msg_t, spank_job_env, spank_job_env_size);
CW_COUNT(kill_job_msg_t, spank_job_env, spank_job_env_size);
CW_VOLATILE(kill_job_msg_t, start_time);
CW_VOLATILE(kill_job_msg_t, time);

CW_COUNT(launch_tasks_request_msg_t, het_job_task_cnts, het_job_nnodes, .absent = NO_VAL);
CW_COUNT(launch_tasks_request_msg_t, het_job_tids, het_job_nnodes, .absent = NO_VAL);
CW_COUNT(launch_tasks_request_msg_t, het_job_tid_offsets, het_job_ntasks, .absent = NO_VAL);
CW_COUNT(launch_tasks_request_msg_t, het_job_tids[0], het_job_task_cnts[0]);
CW_COUNT(launch_tasks_request_msg_t, gids, ngids);
CW_COUNT(launch_tasks_request_msg_t, tasks_to_launch, nnodes);
CW_COUNT(launch_tasks_request_msg_t, global_task_ids, nnodes);
CW_COUNT(launch_tasks_request_msg_t, global_task_ids[0], tasks_to_launch[0]);
CW_COUNT(launch_tasks_request_msg_t, env, envc);
CW_COUNT(launch_tasks_request_msg_t, argv, argc);
CW_COUNT(launch_tasks_request_msg_t, spank_job_env, spank_job_env_size);
CW_COUNT(launch_tasks_request_msg_t, resp_port, num_resp_port);
CW_COUNT(launch_tasks_request_msg_t, io_port, num_io_port);
LIST_OF(launch_tasks_request_msg_t, options, struct job_option_info);
CW_VOLATILE(launch_tasks_request_msg_t, resp_port);
CW_VOLATILE(launch_tasks_request_msg_t, io_port);
CW_CONSTANTS(launch_tasks_request_msg_t, cred_version, SLURM_PROTOCOL_VERSION);
CW_COUNT(launch_tasks_response_msg_t, local_pids, count_of_pids);
CW_COUNT(launch_tasks_response_msg_t, task_ids, count_of_pids);
CW_VOLATILE(launch_tasks_response_msg_t, local_pids);
CW_COUNT(slurm_step_layout_t, tasks, node_cnt);
CW_COUNT(slurm_step_layout_t, tids, node_cnt);
CW_COUNT(slurm_step_layout_t, tids[0], tasks[0]);
CW_VOLATILE(job_step_create_request_msg_t, port);
CW_VOLATILE(job_step_create_request_msg_t, srun_pid);

CW_COUNT(reattach_tasks_request_msg_t, resp_port, num_resp_port);
CW_COUNT(reattach_tasks_request_msg_t, io_port, num_io_port);
CW_VOLATILE(reattach_tasks_request_msg_t, resp_port);
CW_VOLATILE(reattach_tasks_request_msg_t, io_port);
CW_COUNT(reattach_tasks_response_msg_t, gtids, ntasks);
CW_COUNT(reattach_tasks_response_msg_t, local_pids, ntasks);
CW_COUNT(reattach_tasks_response_msg_t, executable_names, ntasks);
CW_VOLATILE(reattach_tasks_response_msg_t, local_pids);
CW_COUNT(task_exit_msg_t, task_id_list, num_tasks);
CW_COUNT(job_step_pids_t, pid, pid_cnt);
CW_VOLATILE(job_step_pids_t, pid);

CW_COUNT(file_bcast_msg_t, block, block_len);
CW_COUNT(forward_data_msg_t, data, len);
CW_COUNT(kvs_comm_set_t, kvs_host_ptr, host_cnt);
CW_COUNT(kvs_comm_set_t, kvs_comm_ptr, kvs_comm_recs);
CW_COUNT(struct kvs_comm, kvs_keys, kvs_cnt);
CW_COUNT(struct kvs_comm, kvs_values, kvs_cnt);
CW_IGNORE(struct kvs_comm, kvs_key_sent);
