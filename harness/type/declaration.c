#include "type/declaration.h"

#include "base/error.h"
#include "base/path.h"

void cw_declaration_free(CwDeclaration *declaration)
{
    g_free(declaration->name);
    g_free(declaration->other);
    g_strfreev(declaration->spellings);
    g_ptr_array_unref(declaration->values);
    g_free(declaration);
}

GStrv cw_declaration_split(const char *arguments)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    const char *start = arguments;
    int depth = 0;
    char quote = '\0';

    for (const char *at = arguments;; at++) {
        if (*at == '\0' || (*at == ',' && depth == 0 && !quote)) {
            g_autofree char *part = g_strndup(start, (gsize)(at - start));

            if (g_strstrip(part)[0] != '\0')
                g_strv_builder_add(parts, part);
            if (*at == '\0')
                return g_strv_builder_end(parts);
            start = at + 1;
        } else if (quote && *at == '\\' && at[1] != '\0') {
            at++;
        } else if (quote) {
            quote = (char)(*at == quote ? '\0' : quote);
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else {
            depth += (*at == '(') - (*at == ')');
        }
    }
}

gboolean cw_declaration_fail(const CwDeclaration *declaration, GError **error, const char *format,
                             ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *file =
        cw_path_for_display(declaration->entry.file ? declaration->entry.file : "adapter");
    return cw_fail(error, CW_ERROR_CODEC, "%s:%u: %s", file, declaration->entry.line, text);
}
