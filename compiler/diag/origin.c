/* Places and origins in words. */
#include "compiler/diag/origin.h"

const char *place_of(struct arena *arena, struct span span)
{
    if (!span.source)
        return NULL;
    if (!span.source->text.ptr)
        return span.source->path;
    return str_format(arena, "%s:%u", span.source->path, span_position(arena, span).line).ptr;
}

struct origin effect_origin(const struct capability *capability)
{
    const struct descriptor *descriptor = capability->descriptor;
    if (descriptor && descriptor->effect.value == capability->effect)
        return (struct origin){"from the descriptor", descriptor->effect.span};
    if (capability->annotations.source)
        return (struct origin){"from the MCP annotations", capability->annotations};
    return (struct origin){.words = "the default without annotations or a descriptor"};
}
