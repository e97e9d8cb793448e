/* What C's types do not say about usage, shares and the accounting database's records. */
#include "containers.h"

CW_COUNT(jobacctinfo_t, tres_ids, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_max, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_max_nodeid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_max_taskid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_min, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_min_nodeid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_min_taskid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_in_tot, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_max, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_max_nodeid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_max_taskid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_min, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_min_nodeid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_min_taskid, tres_count);
CW_COUNT(jobacctinfo_t, tres_usage_out_tot, tres_count);
LIST_OF(jobacctinfo_t, tres_list, slurmdb_tres_rec_t);
CW_IGNORE(jobacctinfo_t, id);
CW_IGNORE(jobacctinfo_t, pid);
CW_IGNORE(jobacctinfo_t, dataset_id);
CW_IGNORE(jobacctinfo_t, cur_time);
CW_IGNORE(jobacctinfo_t, last_time);
CW_IGNORE(jobacctinfo_t, last_total_cputime);
CW_IGNORE(jobacctinfo_t, this_sampled_cputime);
CW_IGNORE(jobacctinfo_t, current_weighted_freq);
CW_IGNORE(jobacctinfo_t, current_weighted_power);
CW_IGNORE(jobacctinfo_t, last_tres_usage_in_tot);
CW_IGNORE(jobacctinfo_t, last_tres_usage_out_tot);

LIST_OF_STRINGS(shares_request_msg_t, acct_list);
LIST_OF_STRINGS(shares_request_msg_t, user_list);
LIST_OF(shares_response_msg_t, assoc_shares_list, assoc_shares_object_t);
CW_COUNT(shares_response_msg_t, tres_names, tres_cnt);
ARRAY_OF(assoc_shares_object_t, tres_run_secs, uint64_t);
ARRAY_OF(assoc_shares_object_t, tres_grp_mins, uint64_t);
ARRAY_OF(assoc_shares_object_t, usage_tres_raw, long double);
LIST_OF(priority_factors_request_msg_t, job_id_list, uint32_t);
LIST_OF(priority_factors_request_msg_t, uid_list, uint32_t);
LIST_OF(priority_factors_response_msg_t, priority_factors_list, priority_factors_object_t);
CW_COUNT(priority_factors_object_t, priority_tres, tres_cnt);
CW_COUNT(priority_factors_object_t, tres_names, tres_cnt);
CW_COUNT(priority_factors_object_t, tres_weights, tres_cnt);

LIST_OF_STRINGS(assoc_mgr_info_request_msg_t, acct_list);
LIST_OF_STRINGS(assoc_mgr_info_request_msg_t, qos_list);
LIST_OF_STRINGS(assoc_mgr_info_request_msg_t, user_list);
LIST_OF(assoc_mgr_info_msg_t, assoc_list, slurmdb_assoc_rec_t);
LIST_OF(assoc_mgr_info_msg_t, qos_list, slurmdb_qos_rec_t);
LIST_OF(assoc_mgr_info_msg_t, user_list, slurmdb_user_rec_t);
CW_COUNT(assoc_mgr_info_msg_t, tres_names, tres_cnt);

LIST_OF(slurmdb_assoc_rec_t, accounting_list, slurmdb_accounting_rec_t);
LIST_OF_STRINGS(slurmdb_assoc_rec_t, qos_list);
ARRAY_OF(slurmdb_assoc_rec_t, grp_tres_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, grp_tres_mins_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, grp_tres_run_mins_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, max_tres_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, max_tres_mins_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, max_tres_pn_ctld, uint64_t);
ARRAY_OF(slurmdb_assoc_rec_t, max_tres_run_mins_ctld, uint64_t);
CW_IGNORE(slurmdb_assoc_rec_t, assoc_next);
CW_IGNORE(slurmdb_assoc_rec_t, assoc_next_id);
CW_IGNORE(slurmdb_assoc_rec_t, bf_usage);
CW_IGNORE(slurmdb_assoc_rec_t, leaf_usage);
CW_IGNORE(slurmdb_assoc_rec_t, user_rec);
CW_COUNT(slurmdb_assoc_usage_t, grp_used_tres, tres_cnt);
ARRAY_OF(slurmdb_assoc_usage_t, grp_used_tres_run_secs, uint64_t);
ARRAY_OF(slurmdb_assoc_usage_t, usage_tres_raw, long double);
CW_IGNORE(slurmdb_assoc_usage_t, children_list);
CW_IGNORE(slurmdb_assoc_usage_t, fs_assoc_ptr);
CW_IGNORE(slurmdb_assoc_usage_t, grp_node_bitmap);
CW_IGNORE(slurmdb_assoc_usage_t, grp_node_job_cnt);
CW_IGNORE(slurmdb_assoc_usage_t, parent_assoc_ptr);

LIST_OF_STRINGS(slurmdb_qos_rec_t, preempt_list);
ARRAY_OF(slurmdb_qos_rec_t, grp_tres_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, grp_tres_mins_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, grp_tres_run_mins_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_mins_pj_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_pa_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_pj_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_pn_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_pu_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_run_mins_pa_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, max_tres_run_mins_pu_ctld, uint64_t);
ARRAY_OF(slurmdb_qos_rec_t, min_tres_pj_ctld, uint64_t);
LIST_OF(slurmdb_qos_usage_t, acct_limit_list, slurmdb_used_limits_t);
LIST_OF(slurmdb_qos_usage_t, user_limit_list, slurmdb_used_limits_t);
CW_COUNT(slurmdb_qos_usage_t, grp_used_tres_run_secs, tres_cnt);
ARRAY_OF(slurmdb_qos_usage_t, grp_used_tres, uint64_t);
ARRAY_OF(slurmdb_qos_usage_t, usage_tres_raw, long double);
CW_IGNORE(slurmdb_qos_usage_t, grp_node_bitmap);
CW_IGNORE(slurmdb_qos_usage_t, grp_node_job_cnt);
CW_IGNORE(slurmdb_qos_usage_t, job_list);
ARRAY_OF(slurmdb_used_limits_t, tres, uint64_t);
ARRAY_OF(slurmdb_used_limits_t, tres_run_mins, uint64_t);
CW_IGNORE(slurmdb_used_limits_t, node_bitmap);
CW_IGNORE(slurmdb_used_limits_t, node_job_cnt);

LIST_OF(slurmdb_user_rec_t, assoc_list, slurmdb_assoc_rec_t);
LIST_OF(slurmdb_user_rec_t, coord_accts, slurmdb_coord_rec_t);
LIST_OF(slurmdb_user_rec_t, wckey_list, slurmdb_wckey_rec_t);
CW_IGNORE(slurmdb_user_rec_t, bf_usage);
LIST_OF(slurmdb_wckey_rec_t, accounting_list, slurmdb_accounting_rec_t);
LIST_OF(slurmdb_res_rec_t, clus_res_list, slurmdb_clus_res_rec_t);

LIST_OF(slurmdb_federation_rec_t, cluster_list, slurmdb_cluster_rec_t);
LIST_OF(slurmdb_cluster_rec_t, accounting_list, slurmdb_cluster_accounting_rec_t);
CW_IGNORE(slurmdb_cluster_rec_t, control_addr);
CW_IGNORE(slurmdb_cluster_rec_t, dim_size);
CW_IGNORE(slurmdb_cluster_rec_t, lock);
CW_IGNORE(slurmdb_cluster_rec_t, send_rpc);
LIST_OF_STRINGS(slurmdb_cluster_fed_t, feature_list);
CW_IGNORE(slurmdb_cluster_fed_t, recv);
CW_IGNORE(slurmdb_cluster_fed_t, send);

/* A slurmdb_update_object_t, whose `type` says what its list holds. */
struct update {
    union {
        List users, associations, qos, wckeys, resources, tres, federations;
    } objects;
    uint16_t type;
};

_Static_assert(sizeof(struct update) == sizeof(slurmdb_update_object_t) &&
                   offsetof(struct update, type) == offsetof(slurmdb_update_object_t, type),
               "struct update must mirror slurmdb_update_object_t");

#define UPDATE_OF(member, element, ...)                        \
    CW_CASE(struct update, objects.member, type, __VA_ARGS__); \
    LIST_OF(struct update, objects.member, element)

LIST_OF(accounting_update_msg_t, update_list, struct update);
UPDATE_OF(users, slurmdb_user_rec_t, SLURMDB_ADD_USER, SLURMDB_MODIFY_USER, SLURMDB_REMOVE_USER,
          SLURMDB_ADD_COORD, SLURMDB_REMOVE_COORD);
UPDATE_OF(associations, slurmdb_assoc_rec_t, SLURMDB_ADD_ASSOC, SLURMDB_MODIFY_ASSOC,
          SLURMDB_REMOVE_ASSOC, SLURMDB_REMOVE_ASSOC_USAGE);
UPDATE_OF(qos, slurmdb_qos_rec_t, SLURMDB_ADD_QOS, SLURMDB_MODIFY_QOS, SLURMDB_REMOVE_QOS,
          SLURMDB_REMOVE_QOS_USAGE);
UPDATE_OF(wckeys, slurmdb_wckey_rec_t, SLURMDB_ADD_WCKEY, SLURMDB_MODIFY_WCKEY,
          SLURMDB_REMOVE_WCKEY);
UPDATE_OF(resources, slurmdb_res_rec_t, SLURMDB_ADD_RES, SLURMDB_MODIFY_RES, SLURMDB_REMOVE_RES);
UPDATE_OF(tres, slurmdb_tres_rec_t, SLURMDB_ADD_TRES);
UPDATE_OF(federations, slurmdb_federation_rec_t, SLURMDB_UPDATE_FEDS);
