/* Finding and filling templates. */
#include "gen/template.h"

#include <assert.h>

struct str template_text(const char *name)
{
    const struct template_file *file = templates;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->name);
    return file->text;
}

static void fill_hole(struct buf *out, struct str name, const struct hole *hole, const void *context)
{
    while (hole->name && !str_is(name, hole->name))
        hole++;
    assert(hole->name);
    if (hole->fill)
        hole->fill(out, context);
    else
        buf_add(out, hole->text);
}

void template_render(struct buf *out, const char *name, const struct hole *holes, const void *context)
{
    for (struct str rest = template_text(name); rest.len;) {
        buf_add(out, str_split(&rest, "{{"));
        if (rest.len)
            fill_hole(out, str_split(&rest, "}}"), holes, context);
    }
}
