#include "report/formats.h"

#include "report/checklist.h"
#include "report/escape.h"

#include <libxml/xmlwriter.h>

static void start(xmlTextWriter *writer, const char *element)
{
    xmlTextWriterStartElement(writer, (const xmlChar *)element);
}

/* XML 1.0 forbids most control characters even as references, so they are escaped beforehand. */
static void set(xmlTextWriter *writer, const char *attribute, const char *text)
{
    g_autofree char *escaped = cw_escape(text);

    xmlTextWriterWriteAttribute(writer, (const xmlChar *)attribute, (const xmlChar *)escaped);
}

static void set_totals(xmlTextWriter *writer, CwItem *const *items, guint count,
                       gboolean with_skipped)
{
    guint states[CW_ITEM_BROKEN + 1] = { 0 };

    for (guint i = 0; i < count; i++)
        states[items[i]->state]++;
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "tests", "%u", count);
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "failures", "%u", states[CW_ITEM_FAILED]);
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "errors", "%u", states[CW_ITEM_BROKEN]);
    if (with_skipped)
        xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "skipped", "%u",
                                          states[CW_ITEM_SKIPPED]);
}

static void write_case(xmlTextWriter *writer, const CwItem *item)
{
    static const char *const elements[] = { "system-out", "skipped", "failure", "error" };
    /* Jenkins splits the class at its last dot, which a revision such as v1.2 must not supply. */
    g_autofree char *group = g_strdelimit(g_strdup(item->group), ".", '_');
    g_autofree char *class_name = g_strconcat("crosswire.", group, NULL);

    start(writer, "testcase");
    set(writer, "name", item->name);
    set(writer, "classname", class_name);
    if (item->state != CW_ITEM_PASSED || item->details->len > 0) {
        start(writer, elements[item->state]);
        if (item->type)
            set(writer, "type", item->type);
        if (item->headline)
            set(writer, "message", item->headline);
        xmlTextWriterWriteString(writer, (const xmlChar *)item->details->str);
        xmlTextWriterEndElement(writer);
    }
    xmlTextWriterEndElement(writer);
}

/* Writes the group that begins the `count` items, and returns its length. */
static guint write_suite(xmlTextWriter *writer, CwItem *const *items, guint count)
{
    guint length = 0;

    while (length < count && g_str_equal(items[length]->group, items[0]->group))
        length++;
    start(writer, "testsuite");
    set(writer, "name", items[0]->group);
    set_totals(writer, items, length, TRUE);
    for (guint i = 0; i < length; i++)
        write_case(writer, items[i]);
    xmlTextWriterEndElement(writer);
    return length;
}

static int append(void *out, const char *bytes, int length)
{
    g_string_append_len(out, bytes, length);
    return length;
}

void cw_junit_write(GString *out, const CwResult *result, const CwStyle *style G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) list = cw_checklist_new(result);
    CwItem *const *items = (CwItem *const *)list->pdata;
    xmlTextWriter *writer = xmlNewTextWriter(xmlOutputBufferCreateIO(append, NULL, out, NULL));

    xmlTextWriterSetIndent(writer, TRUE);
    xmlTextWriterStartDocument(writer, NULL, "UTF-8", NULL);
    start(writer, "testsuites");
    set(writer, "name", "crosswire");
    set_totals(writer, items, list->len, FALSE);
    for (guint i = 0; i < list->len;)
        i += write_suite(writer, items + i, list->len - i);
    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);
}
