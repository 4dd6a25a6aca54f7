/* Putting the page together, under a content security policy that admits its own style and script alone. */
#include <sha2.h>

#include "compiler/menu/menu.h"
#include "gen/template.h"

/* In the order in which they run. */
static const char *const scripts[] = {
    "menu/data.js",    "menu/words.js",    "menu/dom.js",     "menu/tiers.js",
    "menu/context.js", "menu/commands.js", "menu/detail.js",  "menu/routes.js",
    "menu/rows.js",    "menu/tabs.js",     "menu/changes.js", "menu/main.js",
};

/* SHA-256 in base 64, without the padding. */
static struct str digest_of(struct arena *arena, struct str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digest[SHA256_DIGEST_LENGTH + 1] = {0};
    struct buf out = {.arena = arena};
    SHA2_CTX hash;
    SHA256Init(&hash);
    SHA256Update(&hash, (const uint8_t *)text.ptr, text.len);
    SHA256Final(digest, &hash);
    for (unsigned bit = 0; bit < SHA256_DIGEST_LENGTH * 8; bit += 6) {
        unsigned pair = (unsigned)digest[bit / 8] << 8 | digest[bit / 8 + 1];
        buf_byte(&out, (unsigned char)digits[pair >> (10 - bit % 8) & 63]);
    }
    return buf_str(&out);
}

/* JSON has '<' only inside strings, and without one nothing can end the element that holds it. */
static struct str embeddable_json(struct arena *arena, cJSON *data)
{
    struct buf json = {.arena = arena}, out = {.arena = arena};
    display_json(&json, data, false);
    for (struct str rest = buf_str(&json); rest.len;) {
        buf_add(&out, str_split(&rest, "<"));
        buf_puts(&out, rest.len ? "\\u003c" : "");
    }
    return buf_str(&out);
}

struct str menu_page(struct arena *arena, cJSON *data)
{
    struct buf page = {.arena = arena}, script = {.arena = arena};
    struct str style = template_text("menu/menu.css");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        buf_add(&script, template_text(scripts[i]));
    const struct hole holes[] = {
        {"version", STR(CDPC_VERSION), NULL},
        {"style", style, NULL},
        {"style_digest", digest_of(arena, style), NULL},
        {"script", buf_str(&script), NULL},
        {"script_digest", digest_of(arena, buf_str(&script)), NULL},
        {"data", embeddable_json(arena, data), NULL},
        {0},
    };
    template_render(&page, "menu/menu.html", holes, NULL);
    return buf_str(&page);
}
