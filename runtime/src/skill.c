/* Loading a skill or one of its files, a page at a time. */
#include "gate.h"

struct skill_request {
    size_t file, offset;
};

/* A window on a text that is written from its start for every page. */
struct skill_page {
    cdp_writer *out;
    size_t skip, room;
    size_t end; /* The offset after the last byte written. */
    bool full;
};

static size_t find_skill_file(cdp_session *session, cdp_id id, const cdp_json *name)
{
    cdp_str path = cdp_decode_to_work(session, name, 0, CDP_WORK_SIZE);
    size_t file = 0;
    if (path.len > 2 && path.ptr[0] == '.' && path.ptr[1] == '/')
        path = cdp_slice(path.ptr + 2, path.len - 2);
    while (path.len && file < cdp_file_count(session->table, id) &&
           !cdp_equal(cdp_file_at(session->table, id, file).path, path.ptr, path.len))
        file++;
    return file;
}

static bool read_skill_request(cdp_session *session, cdp_call *call, struct skill_request *request)
{
    enum { FILE_KEY, PATH, OFFSET, OTHER };
    cdp_json found[OTHER + 1];
    bool unique = cdp_find_args(call, "file\0path\0offset", found, OTHER);
    const cdp_json *file = &found[found[FILE_KEY].ptr ? FILE_KEY : PATH]; /* Models often say "path". */
    request->offset = 0;
    if (!unique || !cdp_read_count(&found[OFFSET], &request->offset) ||
        (file->type != CDP_JSON_ABSENT && file->type != CDP_JSON_STRING))
        return cdp_refuse(call, CDP_BAD_SKILL_ARGS);
    request->file = find_skill_file(session, call->id, file);
    return !cdp_json_spelling(file).len || request->file < cdp_file_count(session->table, call->id) ||
           cdp_refuse_string(call, CDP_NO_SUCH_FILE, file);
}

bool cdp_accept_skill(cdp_session *session, cdp_call *call)
{
    struct skill_request request;
    return read_skill_request(session, call, &request);
}

static void page_put(struct skill_page *page, const char *bytes, size_t len)
{
    size_t skipped = page->skip < len ? page->skip : len, before = page->out->len;
    if (page->full)
        return;
    page->skip -= skipped;
    while (skipped < len && (bytes[skipped] & 0xC0) == 0x80)
        skipped++;
    cdp_str text = cdp_slice(bytes + skipped, len - skipped);
    if (page->room != CDP_NO_BOUND)
        text = cdp_fitting(page->out, text, page->room);
    cdp_put(page->out, text);
    page->room = cdp_less(page->room, page->out->len - before);
    page->end += skipped + text.len;
    page->full = skipped + text.len < len;
}

static void page_put_markup(struct skill_page *page, cdp_str text)
{
    size_t written = 0;
    for (size_t at = 0; at < text.len; at++) {
        char c = text.ptr[at];
        if (c != '&' && c != '<' && c != '>' && c != '"')
            continue;
        page_put(page, text.ptr + written, at - written);
        page_put(page,
                 c == '&'   ? "&#38;"
                 : c == '<' ? "&#60;"
                 : c == '>' ? "&#62;"
                            : "&#34;",
                 sizeof "&#00;" - 1);
        written = at + 1;
    }
    page_put(page, text.ptr + written, text.len - written);
}

static void page_put_instructions(struct skill_page *page, const cdp_table *table, cdp_id id)
{
    size_t files = cdp_file_count(table, id);
    cdp_str body = files ? cdp_file_at(table, id, 0).text : cdp_slice(CDP_LITERAL("[Not in this build.]"));
    page_put(page, CDP_LITERAL("<skill_content name=\""));
    page_put_markup(page, cdp_name_of(table, id));
    page_put(page, CDP_LITERAL("\">\n<skill_resources>\n"));
    if (files > 1)
        page_put(
            page,
            CDP_LITERAL("Read a file with meta_invoke, giving this skill's id and args {\"file\": PATH}:\n"));
    for (size_t file = 1; file < files; file++) {
        page_put(page, CDP_LITERAL("- "));
        page_put_markup(page, cdp_file_at(table, id, file).path);
        page_put(page, CDP_LITERAL("\n"));
    }
    page_put(page, CDP_LITERAL("</skill_resources>\n<skill_instructions>\n"));
    page_put(page, body.ptr, body.len);
    page_put(page, CDP_LITERAL("\n</skill_instructions>\n</skill_content>"));
}

static void put_continuation(cdp_writer *out, size_t offset)
{
    CDP_PUT(out, "\n[Continued: use meta_invoke on this skill, adding \"offset\": ");
    cdp_put_number(out, offset);
    CDP_PUT(out, " to args.]");
}

cdp_loading cdp_put_skill(cdp_session *session, const cdp_call *call, size_t room, cdp_writer *out)
{
    cdp_call accepted = *call;
    struct skill_request request = {0, 0};
    struct skill_page page = {NULL, 0, 0, 0, false};
    cdp_writer longest_note = cdp_counter_like(out);
    read_skill_request(session, &accepted, &request);
    if (!request.file && !request.offset && session->loaded[call->id] == CDP_LOADED) {
        CDP_PUT(out, "This skill is already loaded; its instructions are earlier in the conversation.");
        return CDP_NOT_LOADED;
    }
    put_continuation(&longest_note, UINT32_MAX);
    page.out = out;
    page.skip = request.offset;
    page.room = cdp_less(room, longest_note.len);
    if (request.file) {
        cdp_str text = cdp_file_at(session->table, call->id, request.file).text;
        page_put(&page, text.ptr, text.len);
    } else {
        page_put_instructions(&page, session->table, call->id);
    }
    if (page.full)
        put_continuation(out, page.end);
    else if (page.skip)
        CDP_PUT(out, "[That offset is past the end.]");
    if (request.file || page.skip || (request.offset && session->loaded[call->id] != CDP_FIRST_PAGE_LOADED))
        return CDP_NOT_LOADED;
    return page.full ? CDP_FIRST_PAGE_LOADED : CDP_LOADED;
}
