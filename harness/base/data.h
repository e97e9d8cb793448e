/* Where crosswire's own files are: targets/, vectors/ and captures/. */
#pragma once

/*
 * The absolute path of a file or folder such as "vectors/slurm", which need not
 * exist. An installed program looks beside itself, so a prefix can be moved;
 * any other uses the source tree it was built from. Free with g_free().
 */
char *cw_data_path(const char *relative);
