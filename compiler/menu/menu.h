/* The menu: a build as one HTML page. templates/menu/data.js gives the shape of the page's data. */
#ifndef COMPILER_MENU_H
#define COMPILER_MENU_H

#include "compiler/build.h"
#include "compiler/diag/display.h"
#include "compiler/diag/origin.h"

/* Adds "capabilities", which ends with the meta tools, and "overhead". */
void menu_add_capabilities(const struct build *build, cJSON *data);

/* Adds "views", "verdicts" and "rules": every tier, and the outcome of every click. */
void menu_add_views(const struct build *build, cJSON *data);

/* The page around `data`, which is deleted. */
struct str menu_page(struct arena *arena, cJSON *data);

/* Adds "file:line" under `key`, unless the span is NOWHERE. */
static inline void menu_add_place(struct arena *arena, cJSON *object, const char *key, struct span span)
{
    if (span.source)
        display_json_text(arena, object, key, str_from(place_of(arena, span)));
}

#endif
