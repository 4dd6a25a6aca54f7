/* Reading policy files into one set of settings. */
#ifndef COMPILER_POLICY_FILES_H
#define COMPILER_POLICY_FILES_H

#include "compiler/policy/layers.h"

struct policy_file {
    struct source *source;
    const cJSON *root;
};

struct policy {
    VEC(struct policy_file); /* Those that parsed. */
    struct layers layers;
    struct settings settings;
};

/* `root` is what --root gave, or NULL. With no paths, ./cdpc.yaml or ./cdpc.yml is read if it exists. */
void policy_read(struct files *files, const struct strs *paths, const char *root, struct policy *policy);

#endif
