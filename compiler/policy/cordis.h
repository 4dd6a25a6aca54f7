/* Cordis patch lists, composed as DeepSeek Harness composes them, as far as they touch our three rows. */
#ifndef COMPILER_CORDIS_H
#define COMPILER_CORDIS_H

#include "compiler/policy/layers.h"

/* Starts as {.layers = layers, .ids = {.arena = arena}}. */
struct cordis {
    struct layers *layers;
    VEC(struct row *);
    struct map ids;
};

const char *cordis_row_id(enum plugin plugin);

/* Applies a file's list of patches, adding a layer for each config that one of our rows is given. */
void cordis_apply(struct cordis *cordis, struct decoder *decoder, const cJSON *patches);

/* After the last file: marks the layers of disabled rows inactive, and reports those that hold blocks. */
void cordis_finish(struct cordis *cordis, struct diags *diags);

#endif
