#include "peer/decoded.h"

#include "peer/flat.h"

CwValue *cw_decoded_value(const CwCluster *cluster, const CwMessage *message, const CwReply *reply)
{
    if (reply->status != CW_STATUS_OK || reply->length < sizeof(guint64))
        return NULL;
    return cw_flat_unpack(message->shape, cluster->reference, reply->payload + sizeof(guint64),
                          reply->length - sizeof(guint64));
}
