/* The basic types, and the layout of a table. */
#ifndef CDP_TABLE_H
#define CDP_TABLE_H

/* A capability's position in its table. caps.h names each one. */
typedef uint32_t cdp_id;
#define CDP_NONE UINT32_MAX

/* UTF-8 text. When it comes from a table, `ptr` is never null and a NUL follows the `len` bytes. */
typedef struct cdp_str {
    const char *ptr;
    size_t len;
} cdp_str;

typedef enum { CDP_BLOCKED, CDP_ON_DEMAND, CDP_RESIDENT } cdp_tier;

/* CDP_DESCRIPTOR is one that is bound to no tool. CDP_META is meta_search or meta_invoke. */
typedef enum { CDP_TOOL, CDP_SKILL, CDP_DESCRIPTOR, CDP_META, CDP_NO_KIND } cdp_kind;

/* What running a capability does to the world, from harmless to worst. */
typedef enum { CDP_NO_EFFECT, CDP_READ_ONLY, CDP_STATE_CHANGING, CDP_IRREVERSIBLE } cdp_effect;

/* The rest of this file is for generated code. docs/architecture.md describes the format. */

#define CDP_TABLE_VERSION 1

/* Every table points here, so that one made for another version of libcdp does not link. */
extern const char cdp_table_version_1_else_regenerate_with_cdpc[];

/* An offset into `text`, where a length is followed by that many bytes and a NUL. 0 is "". */
typedef uint32_t cdp_ref;

typedef struct cdp_entry {
    cdp_ref id, alias, name, server, description, schema;
    cdp_ref notes;    /* A tool's further MCP members, each after a comma; a skill's whenToUse. */
    uint32_t program; /* In `programs`: what checks a tool's arguments, or 0. */
    uint32_t detail;  /* In `words`: a descriptor or a skill, or 0. */
    /* Its summary is this many bytes of the description, and then a text. */
    cdp_ref summary_end;
    uint16_t summary_start;
    uint8_t kind, traits;
} cdp_entry;

typedef struct cdp_slot {
    cdp_ref key;
    uint32_t id_and_fingerprint; /* 24 and 8 bits. */
} cdp_slot;

typedef struct cdp_hash {
    uint32_t seed;
    uint8_t windowed_lengths; /* Names of this many lengths, from 4 up, are hashed through windows. */
    uint8_t window_count;
    uint8_t bucket_shift, slot_shift;
    /* `windowed_lengths`, or 0 if so many names are short that a comparison should not branch on the length.
     */
    uint8_t branching_lengths;
    const uint8_t *windows; /* For each such length, four offsets of 4-byte windows. */
    const uint16_t *pilots;
    const cdp_slot *slots;
} cdp_hash;

/* Offsets into `words` of the rules for names that arrive at run time. */
typedef struct cdp_rules {
    uint32_t tools, skills;
} cdp_rules;

typedef struct cdp_table {
    cdp_hash hash;
    const char *text;
    const cdp_entry *entries; /* `count` capabilities, then the two meta tools. */
    const uint8_t *tiers;
    const uint32_t *words;
    const uint8_t *index;    /* For search; null without one. */
    const uint8_t *programs; /* For argument checks; null without any. */
    const char *version;
    uint32_t count;
    uint32_t groups;  /* In `words`: capabilities by archetype, effect and tag. */
    uint32_t renamed; /* In `words`: the tools whose ids are hashed. */
    cdp_rules rules, base_rules;
    cdp_ref profile;
    uint32_t page_bytes; /* 0 for no bound. */
    uint32_t max_results;
    bool has_skills; /* Blocked ones count. */
} cdp_table;

#endif
