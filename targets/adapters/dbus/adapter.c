/* A D-Bus signal with one argument of each basic type, and an array, through libdbus. */
#include <crosswire.h>

#include <dbus/dbus.h>

#include <stdint.h>
#include <string.h>

struct reading {
    uint32_t serial;
    uint8_t channel;
    dbus_bool_t valid;
    int16_t offset;
    uint16_t port;
    int32_t delta;
    uint32_t count;
    int64_t balance;
    uint64_t total;
    double level;
    char *label;
    int32_t *history;
    int history_length;
    DBusMessage *decoded; /* owns the label and the history */
};

#define ARGUMENTS(reading)                                                                        \
    DBUS_TYPE_BYTE, &(reading)->channel, DBUS_TYPE_BOOLEAN, &(reading)->valid, DBUS_TYPE_INT16,   \
        &(reading)->offset, DBUS_TYPE_UINT16, &(reading)->port, DBUS_TYPE_INT32,                  \
        &(reading)->delta, DBUS_TYPE_UINT32, &(reading)->count, DBUS_TYPE_INT64,                  \
        &(reading)->balance, DBUS_TYPE_UINT64, &(reading)->total, DBUS_TYPE_DOUBLE,               \
        &(reading)->level, DBUS_TYPE_STRING, &(reading)->label, DBUS_TYPE_ARRAY, DBUS_TYPE_INT32, \
        &(reading)->history

static long encode(const struct reading *reading, void *wire, size_t capacity)
{
    /* libdbus aborts where its caller breaks these rules. */
    if (reading->serial == 0 || reading->label == NULL || !dbus_validate_utf8(reading->label, NULL))
        return -1;

    DBusMessage *message = dbus_message_new_signal("/org/example", "org.example.Sensor", "Reading");
    char *bytes = NULL;
    int length = 0;
    long result = CW_FAILED;

    dbus_message_set_serial(message, reading->serial);
    if (dbus_message_append_args(message, ARGUMENTS(reading), reading->history_length,
                                 DBUS_TYPE_INVALID) &&
        dbus_message_marshal(message, &bytes, &length))
        result = (size_t)length > capacity ? CW_MORE : length;
    if (result > 0)
        memcpy(wire, bytes, (size_t)length);
    dbus_free(bytes);
    dbus_message_unref(message);
    return result;
}

static void release(struct reading *reading)
{
    dbus_message_unref(reading->decoded);
}

static long decode(struct reading *reading, const void *wire, size_t length)
{
    reading->decoded = dbus_message_demarshal(wire, (int)length, NULL);
    if (reading->decoded == NULL)
        return -1;
    reading->serial = dbus_message_get_serial(reading->decoded);
    if (dbus_message_get_args(reading->decoded, NULL, ARGUMENTS(reading), &reading->history_length,
                              DBUS_TYPE_INVALID))
        return dbus_message_demarshal_bytes_needed(wire, (int)length);
    release(reading);
    return -1;
}

CW_MESSAGE(reading, struct reading, encode, decode, .release = release);
CW_CONSTANTS(struct reading, valid, FALSE, TRUE);
CW_COUNT(struct reading, history, history_length);
CW_IGNORE(struct reading, decoded);
