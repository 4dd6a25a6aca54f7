/* The tools' handlers. libcdp has checked each call's tier and arguments before one runs. */
#include "device.h"

#include <stdio.h>
#include <string.h>

#include "caps.h"

#define VERSION "1.0.0"

enum { NOTE_COUNT = 8, CHARACTER_BYTES = 4 };

struct note {
    char key[15 * CHARACTER_BYTES + 1], value[63 * CHARACTER_BYTES + 1];
};

static struct {
    int room, target;
    char mode[sizeof "heat"];
    struct note notes[NOTE_COUNT];
    unsigned calls;
} state = {.room = 18, .target = 20, .mode = "heat"};

static char session_memory[CAPS_SESSION_SIZE];
static cdp_server server = {NULL, "thermostat", VERSION};
static char reply[sizeof(struct note)];

/* Handlers leave their text in `reply`, and return whether they succeeded. */
static bool say(bool succeeded, const char *text)
{
    snprintf(reply, sizeof reply, "%s", text);
    return succeeded;
}

/* There is no sensor, so the room moves a degree toward the target after each reading. */
static bool read_thermostat(void)
{
    snprintf(reply, sizeof reply, "Room %d C, target %d C, mode %s.", state.room, state.target, state.mode);
    state.room += !strcmp(state.mode, "heat") && state.room < state.target;
    state.room -= !strcmp(state.mode, "cool") && state.room > state.target;
    return true;
}

static bool set_target(cdp_str args)
{
    int64_t celsius;
    if (!cdp_arg_integer(args, "celsius", &celsius))
        return say(false, "Give celsius.");
    state.target = (int)celsius;
    snprintf(reply, sizeof reply, "The target is now %d C.", state.target);
    return true;
}

static bool set_mode(cdp_str args)
{
    if (!cdp_arg_string(args, "mode", state.mode, sizeof state.mode))
        return say(false, "Give mode.");
    snprintf(reply, sizeof reply, "The mode is now %s.", state.mode);
    return true;
}

/* An empty key finds a free slot. */
static struct note *find_note(const char *key)
{
    for (struct note *note = state.notes; note < state.notes + NOTE_COUNT; note++)
        if (!strcmp(note->key, key))
            return note;
    return NULL;
}

static bool put_note(cdp_str args)
{
    struct note note;
    bool replace = false;
    if (!cdp_arg_string(args, "key", note.key, sizeof note.key) ||
        !cdp_arg_string(args, "value", note.value, sizeof note.value))
        return say(false, "A key or value cannot hold a NUL.");
    cdp_arg_bool(args, "replace", &replace);
    struct note *slot = find_note(note.key);
    if (slot && !replace)
        return say(false, "That key is taken. Set replace to true to overwrite it.");
    slot = slot ? slot : find_note("");
    if (slot)
        *slot = note;
    return slot ? say(true, "Saved.") : say(false, "The store is full.");
}

static bool get_note(cdp_str args)
{
    struct note wanted;
    const struct note *note =
        cdp_arg_string(args, "key", wanted.key, sizeof wanted.key) ? find_note(wanted.key) : NULL;
    return note ? say(true, note->value) : say(false, "There is no note under that key.");
}

static bool describe_system(void)
{
    int free_slots = 0;
    for (int i = 0; i < NOTE_COUNT; i++)
        free_slots += !state.notes[i].key[0];
    snprintf(reply, sizeof reply, "Firmware " VERSION ", %d free note slots, %u calls served.", free_slots,
             state.calls);
    return true;
}

static bool run(const cdp_call *call)
{
    state.calls++;
    switch (call->id) {
    case CAPS_ID_THERMOSTAT_READ:
        return read_thermostat();
    case CAPS_ID_THERMOSTAT_SET:
        return set_target(call->args);
    case CAPS_ID_THERMOSTAT_MODE:
        return set_mode(call->args);
    case CAPS_ID_STORE_PUT:
        return put_note(call->args);
    case CAPS_ID_STORE_GET:
        return get_note(call->args);
    case CAPS_ID_SYSTEM_INFO:
        return describe_system();
    case CAPS_ID_SYSTEM_FACTORY_RESET: /* Reached only if the policy stops blocking it. */
        memset(state.notes, 0, sizeof state.notes);
        state.target = 20;
        return say(true, "Erased.");
    default:
        return say(false, "This firmware has no handler for that tool.");
    }
}

void device_start(void)
{
    server.session = cdp_session_start(&caps, session_memory, sizeof session_memory);
}

void device_handle(const char *message, size_t len, cdp_writer *out)
{
    cdp_mcp mcp = cdp_mcp_receive(&server, message, len, out);
    while (cdp_mcp_next(&mcp)) {
        bool succeeded = run(&mcp.call);
        cdp_mcp_answer(&mcp, reply, strlen(reply), !succeeded);
    }
}
