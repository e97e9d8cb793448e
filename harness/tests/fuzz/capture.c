/* Files, packets and reassembly. The input is a capture file. */
#include "capture/census.h"
#include "fuzz.h"
#include "support/packets.h"

static void check_summary(gpointer data G_GNUC_UNUSED, const CwStreamSummary *summary)
{
    g_assert(summary->bytes > 0 || summary->incomplete);
}

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    g_autoptr(CwLosses) losses = cw_losses_new("input");
    const char *path = cw_test_fill_slot(0, bytes, length);

    cw_census_take(path, &(CwCensusRequest){ .sha256 = TRUE, .function = check_summary }, losses,
                   NULL);
    g_strfreev(cw_losses_describe(losses));
    return 0;
}
