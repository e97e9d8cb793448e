/*
 * A model of how a scheduler asks a PBS server for its nodes. The scheduler splits
 * a node's properties in place, clears them, and parses the cut text again, so it
 * keeps only the first. -DFIXED parses them once.
 */
#include <crosswire.h>

#include "dis.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROTOCOL = 2, VERSION = 1 };
enum { REQUEST_NODE_STATUS = 58, REQUEST_DISCONNECT = 59 };
enum { REPLY_STATUS = 6, REPLY_TEXT = 7, OBJECT_NODE = 3, OPERATION_SET = 0, ATTRIBUTES = 3 };
enum { MOST_PROPERTIES = 16 };

struct status_request {
    char *user;
    char *node; /* empty for all */
};

struct disconnect {
    char *user;
};

struct text_reply {
    int32_t code;
    int32_t auxiliary;
    char *text;
};

struct node_status {
    char *name;
    char *state;
    char *properties[MOST_PROPERTIES];
    uint8_t property_count;
    uint32_t ncpus;
};

static struct writer begin(void *wire, size_t capacity)
{
    struct writer out = { .start = wire, .capacity = capacity };

    dis_put_unsigned(&out, PROTOCOL);
    dis_put_unsigned(&out, VERSION);
    return out;
}

static struct reader open_message(const void *wire, size_t length)
{
    struct reader in = { .start = wire, .length = length };

    dis_expect(&in, PROTOCOL);
    dis_expect(&in, VERSION);
    return in;
}

static long encode_status_request(const struct status_request *request, void *wire, size_t capacity)
{
    struct writer out = begin(wire, capacity);

    dis_put_unsigned(&out, REQUEST_NODE_STATUS);
    dis_put_text(&out, request->user);
    dis_put_text(&out, request->node);
    dis_put_unsigned(&out, 0); /* attributes: all of them */
    dis_put_unsigned(&out, 0); /* extension */
    return written(&out);
}

static void release_status_request(struct status_request *request)
{
    free(request->user);
    free(request->node);
}

static long decode_status_request(struct status_request *request, const void *wire, size_t length)
{
    struct reader in = open_message(wire, length);

    dis_expect(&in, REQUEST_NODE_STATUS);
    request->user = dis_get_text(&in);
    request->node = dis_get_text(&in);
    dis_expect(&in, 0);
    dis_expect(&in, 0);
    if (in.failed)
        release_status_request(request);
    return dis_result(&in);
}

static long encode_disconnect(const struct disconnect *request, void *wire, size_t capacity)
{
    struct writer out = begin(wire, capacity);

    dis_put_unsigned(&out, REQUEST_DISCONNECT);
    dis_put_text(&out, request->user);
    return written(&out);
}

static long decode_disconnect(struct disconnect *request, const void *wire, size_t length)
{
    struct reader in = open_message(wire, length);

    dis_expect(&in, REQUEST_DISCONNECT);
    request->user = dis_get_text(&in);
    return dis_result(&in);
}

static void release_disconnect(struct disconnect *request)
{
    free(request->user);
}

static long encode_text_reply(const struct text_reply *reply, void *wire, size_t capacity)
{
    struct writer out = begin(wire, capacity);

    dis_put_signed(&out, reply->code);
    dis_put_signed(&out, reply->auxiliary);
    dis_put_unsigned(&out, REPLY_TEXT);
    dis_put_text(&out, reply->text);
    return written(&out);
}

static long decode_text_reply(struct text_reply *reply, const void *wire, size_t length)
{
    struct reader in = open_message(wire, length);

    reply->code = dis_get_signed(&in);
    reply->auxiliary = dis_get_signed(&in);
    dis_expect(&in, REPLY_TEXT);
    reply->text = dis_get_text(&in);
    return dis_result(&in);
}

static void release_text_reply(struct text_reply *reply)
{
    free(reply->text);
}

static void put_attribute(struct writer *out, const char *name, const char *resource,
                          const char *value)
{
    size_t size = strlen(name) + 1 + (value != NULL ? strlen(value) + 1 : 0);

    dis_put_unsigned(out, size + (resource != NULL ? strlen(resource) + 1 : 0));
    dis_put_text(out, name);
    dis_put_unsigned(out, resource != NULL);
    if (resource != NULL)
        dis_put_text(out, resource);
    dis_put_text(out, value);
    dis_put_unsigned(out, OPERATION_SET);
}

/* NULL if a property cannot stand in a list with commas. */
static char *join_properties(const struct node_status *node)
{
    char *list = NULL;
    size_t size = 0;

    for (size_t i = 0; i < node->property_count; i++) {
        const char *property = node->properties[i];

        if (property == NULL || *property == '\0' || strchr(property, ',') != NULL)
            return NULL;
    }

    FILE *stream = open_memstream(&list, &size);
    for (size_t i = 0; i < node->property_count; i++)
        fprintf(stream, "%s%s", i > 0 ? "," : "", node->properties[i]);
    fclose(stream);
    return list;
}

static long encode_node_status(const struct node_status *node, void *wire, size_t capacity)
{
    struct writer out = begin(wire, capacity);
    char *properties = join_properties(node);
    char ncpus[sizeof "4294967295"];

    snprintf(ncpus, sizeof ncpus, "%" PRIu32, node->ncpus);
    dis_put_signed(&out, 0);
    dis_put_signed(&out, 0);
    dis_put_unsigned(&out, REPLY_STATUS);
    dis_put_unsigned(&out, 1);
    dis_put_unsigned(&out, OBJECT_NODE);
    dis_put_text(&out, node->name);
    dis_put_unsigned(&out, ATTRIBUTES);
    put_attribute(&out, "state", NULL, node->state);
    put_attribute(&out, "properties", NULL, properties);
    put_attribute(&out, "resources_available", "ncpus", ncpus);
    free(properties);
    return written(&out);
}

static void clear_properties(struct node_status *node)
{
    while (node->property_count > 0)
        free(node->properties[--node->property_count]);
}

static void split_properties(struct node_status *node, char *list)
{
    char *rest = NULL;

    for (const char *property = strtok_r(list, ",", &rest);
         property != NULL && node->property_count < MOST_PROPERTIES;
         property = strtok_r(NULL, ",", &rest))
        node->properties[node->property_count++] = strdup(property);
}

static void set_attribute(struct node_status *node, const char *name, char *value)
{
    if (strcmp(name, "state") == 0) {
        free(node->state);
        node->state = strdup(value);
    } else if (strcmp(name, "ncpus") == 0) {
        node->ncpus = (uint32_t)strtoull(value, NULL, 10);
    } else if (strcmp(name, "properties") == 0) {
#ifndef FIXED
        split_properties(node, value);
#endif
        clear_properties(node);
        split_properties(node, value);
    }
}

static void get_attribute(struct reader *in, struct node_status *node)
{
    dis_get_unsigned(in);

    char *name = dis_get_text(in);
    char *resource = dis_get_unsigned(in) == 1 ? dis_get_text(in) : NULL;
    char *value = dis_get_text(in);

    dis_expect(in, OPERATION_SET);
    if (!in->failed)
        set_attribute(node, resource != NULL ? resource : name, value);
    free(name);
    free(resource);
    free(value);
}

static void release_node_status(struct node_status *node)
{
    free(node->name);
    free(node->state);
    clear_properties(node);
}

static long decode_node_status(struct node_status *node, const void *wire, size_t length)
{
    struct reader in = open_message(wire, length);

    dis_expect(&in, 0);
    dis_expect(&in, 0);
    dis_expect(&in, REPLY_STATUS);
    dis_expect(&in, 1);
    dis_expect(&in, OBJECT_NODE);
    node->name = dis_get_text(&in);
    for (uint64_t count = dis_get_unsigned(&in); count > 0 && !in.failed; count--)
        get_attribute(&in, node);
    if (in.failed)
        release_node_status(node);
    return dis_result(&in);
}

CW_MESSAGE(status_request, struct status_request, encode_status_request, decode_status_request,
           .release = release_status_request);
CW_MESSAGE(disconnect, struct disconnect, encode_disconnect, decode_disconnect,
           .release = release_disconnect);
CW_MESSAGE(text_reply, struct text_reply, encode_text_reply, decode_text_reply,
           .release = release_text_reply);
CW_MESSAGE(node_status, struct node_status, encode_node_status, decode_node_status,
           .release = release_node_status);
CW_COUNT(struct node_status, properties, property_count);
