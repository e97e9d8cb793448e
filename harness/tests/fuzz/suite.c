/* A suite, or a file of accepted findings. */
#include "fuzz/fuzz.h"

#include "suite/accepted.h"
#include "suite/document.h"
#include "suite/suite.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, gsize length)
{
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)length);
    g_autoptr(CwSuite) suite = cw_suite_new("/nonexistent/suite");

    /* With no slash, however it is spelled, globs stay within that folder. */
    for (gsize i = 0; i < length; i++)
        if (text->str[i] == '/' || text->str[i] == '\\')
            text->str[i] = '_';

    g_autoptr(CwYaml) document = cw_document_parse("suite", text->str, length, NULL);
    g_autoptr(GPtrArray) entries = cw_accepted_read(cw_yaml_get(document, CW_ACCEPTED_KEY), NULL);

    if (document)
        cw_suite_read(suite, document, NULL);
    for (guint i = 0; entries && i < entries->len; i++)
        g_free(cw_accepted_text(entries->pdata[i]));
    return 0;
}
