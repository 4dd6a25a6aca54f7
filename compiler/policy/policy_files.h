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
    bool incomplete;         /* Some did not. */
    struct layers layers;
    struct settings settings;
};

#define POLICY_DEFAULT_PATH "cdpc.yaml"

/* The given paths or, if there are none, ./cdpc.yaml or ./cdpc.yml if it exists. */
struct strs policy_paths(struct arena *arena, const struct strs *given);

/* Parses and decodes those files. `root` is what --root gave, or NULL. */
void policy_read(struct files *files, const struct strs *paths, const char *root, struct policy *policy);

/* Works out the layers and the settings, afresh, from the files that the policy holds. */
void policy_decode(struct arena *arena, struct diags *diags, const char *root, struct policy *policy);

#endif
