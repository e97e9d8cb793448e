#include "base/error.h"

GQuark cw_error_quark(void)
{
    return g_quark_from_static_string("crosswire");
}

gboolean cw_fail(GError **error, CwErrorCode code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CW_ERROR, (gint)code, format, arguments));
    va_end(arguments);
    return FALSE;
}
