/* Reading CDP v0.1 descriptors, at level L1. */
#ifndef COMPILER_DESCRIPTORS_H
#define COMPILER_DESCRIPTORS_H

#include "compiler/read/fields.h"
#include "compiler/read/files.h"

struct descriptors {
    VEC(struct descriptor *);
};

/* The fields of a whole file, filling a struct descriptor. */
extern const struct field descriptor_fields[];

/* Appends the valid descriptors of a file, or of every *.cdp.json beneath a folder. */
void descriptors_read(struct files *files, const struct named_path *source, struct descriptors *descriptors);

#endif
