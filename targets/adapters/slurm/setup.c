/* Starting libslurmfull with a configuration of our own, which leads to no controller. */
#include "rpc.h"

#include "src/common/gres.h"
#include "src/common/hash.h"
#include "src/common/read_config.h"
#include "src/common/select.h"
#include "src/common/switch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/*
 * No credential is signed or verified. A real accounting plug-in is named since
 * Slurm would otherwise pack no accounting data.
 */
static const char configuration[] = "ClusterName=crosswire\n"
                                    "SlurmctldHost=localhost(127.0.0.1)\n"
                                    "AuthType=auth/none\n"
                                    "CredType=cred/none\n"
                                    "LaunchParameters=disable_send_gids\n"
                                    "SelectType=select/cons_tres\n"
                                    "SelectTypeParameters=CR_Core\n"
                                    "JobAcctGatherType=jobacct_gather/linux\n"
                                    "GresTypes=gpu,mps,shard,nic,fpga";

static bool lost_gres;

/* Slurm only logs that it drops a resource whose type is not in GresTypes. */
int error(const char *format, ...)
{
    lost_gres |= strstr(format, "no plugin configured") != NULL;
    return SLURM_ERROR;
}

bool setup_lost_gres(void)
{
    bool lost = lost_gres;

    lost_gres = false;
    return lost;
}

/* Of a cluster's configuration, only GresTypes changes how its messages are read. */
static long add_gres_types(int conf, const char *path)
{
    static const char key[] = "GresTypes=";
    FILE *cluster = fopen(path, "re");
    char *line = NULL;
    size_t size = 0;

    if (cluster == NULL)
        return cw_failed("cannot read CROSSWIRE_SLURM_CONF, %s: %s", path, strerror(errno));
    while (getline(&line, &size, cluster) >= 0) {
        line[strcspn(line, "#")] = '\0';

        const char *types = strcasestr(line, key);
        if (types != NULL) {
            types += strlen(key) + strspn(types + strlen(key), " \t\"");
            dprintf(conf, ",%.*s", (int)strcspn(types, " \t\r\n\""), types);
        }
    }
    free(line);
    fclose(cluster);
    return 0;
}

static long setup(void)
{
    const char *cluster = getenv("CROSSWIRE_SLURM_CONF");
    int conf = memfd_create("slurm.conf", 0);
    char path[32];

    if (conf < 0)
        return cw_failed("cannot write a slurm.conf: %s", strerror(errno));
    dprintf(conf, "%s", configuration);
    if (cluster != NULL && add_gres_types(conf, cluster) < 0)
        return CW_FAILED;
    dprintf(conf, "\nPluginDir=\"%s\"\n", getenv("CROSSWIRE_SLURM_PLUGINS"));
    snprintf(path, sizeof path, "/proc/self/fd/%d", conf);
    setenv("SLURM_CONF", path, 1);

    /* Plug-ins are loaded here once, and not again in each worker. */
    if (slurm_conf_init(path) != SLURM_SUCCESS || select_g_init(false) != SLURM_SUCCESS ||
        switch_init(false) != SLURM_SUCCESS || gres_init() != SLURM_SUCCESS ||
        hash_g_init() != SLURM_SUCCESS || jobacct_gather_init() != SLURM_SUCCESS)
        return cw_failed("Slurm's plug-ins do not load from %s", slurm_conf.plugindir);
    return 0;
}

CW_SETUP(setup);
