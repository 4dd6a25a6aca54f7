/* Filling the man page's template. */
#include "compiler/manual/manual.h"
#include "gen/template.h"

/* A line of roff that prints `text` as it is. */
static void put_line(struct buf *out, const char *start, struct str text)
{
    buf_printf(out, "%s\\&", start);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '-' || text.ptr[i] == '\\')
            buf_byte(out, '\\');
        buf_byte(out, text.ptr[i] == '\\' ? 'e' : (unsigned char)text.ptr[i]);
    }
    buf_byte(out, '\n');
}

static void put_item(struct buf *out, struct str term, const char *meaning)
{
    put_line(out, ".TP\n.B ", str_trim(term));
    put_line(out, "", str_format(out->arena, "%s.", meaning));
}

static void fill_commands(struct buf *out, const void *unused)
{
    (void)unused;
    for (const struct command *command = commands; command->name; command++)
        put_item(out, str_format(out->arena, "%s %s", command->name, command->operands), command->summary);
}

/* Names the commands that take an option, unless all do. */
static void put_takers(struct buf *out, const struct option_row *row)
{
    struct buf names = {.arena = out->arena};
    bool all = true;
    for (const struct command *command = commands; command->name; command++) {
        if (command->groups & row->groups)
            buf_printf(&names, "%s%s", names.len ? ", " : "", command->name);
        else
            all = false;
    }
    if (!all)
        put_line(out, ".br\n", str_format(out->arena, "For %s.", buf_str(&names).ptr));
}

static void fill_options(struct buf *out, const void *unused)
{
    (void)unused;
    for (const struct option_row *row = option_rows; row->help; row++) {
        put_item(out, help_option(out->arena, row), row->help);
        if (row->choices)
            put_line(out, "", help_choices(out->arena, row));
        put_takers(out, row);
    }
}

void manual_page(struct buf *out)
{
    const struct hole holes[] = {
        {"version", .text = STR(CDPC_VERSION)},
        {"commands", .fill = fill_commands},
        {"options", .fill = fill_options},
        {0},
    };
    template_render(out, "cdpc.1.in", holes, NULL);
}
