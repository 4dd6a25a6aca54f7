/* khash and absl::flat_hash_map, both with XXH3 inlined, and cmph's BDZ. */
#include "tests/bench/lookup_peers.h"

#define XXH_INLINE_ALL
#include <absl/container/flat_hash_map.h>
#include <cmph.h>
#include <htslib/khash.h>
#include <string_view>
#include <vector>
#include <xxhash.h>

namespace
{

struct xxh3 {
    size_t operator()(std::string_view name) const
    {
        return XXH3_64bits(name.data(), name.size());
    }
};

#define KHASH_OF(name) static_cast<khint_t>(xxh3()(name))
KHASH_INIT(ids, std::string_view, cdp_id, 1, KHASH_OF, kh_int_hash_equal) // NOLINT: khash's own code.

kh_ids_t khash;
absl::flat_hash_map<std::string_view, cdp_id, xxh3> abseil; // NOLINT(cert-err58-cpp)
std::vector<char> packed_cmph;
std::vector<std::pair<std::string_view, cdp_id>> cmph_slots;

cmph_uint32 cmph_slot(std::string_view name)
{
    return cmph_search_packed(packed_cmph.data(), name.data(), static_cast<cmph_uint32>(name.size()));
}

void fill_cmph(std::vector<char *> &names)
{
    cmph_io_adapter_t *source = cmph_io_vector_adapter(names.data(), static_cast<cmph_uint32>(names.size()));
    cmph_config_t *config = cmph_config_new(source);
    cmph_config_set_algo(config, CMPH_BDZ);
    cmph_t *hash = cmph_new(config);
    packed_cmph.resize(cmph_packed_size(hash));
    cmph_pack(hash, packed_cmph.data());
    cmph_destroy(hash);
    cmph_config_destroy(config);
    cmph_io_vector_adapter_destroy(source);
    cmph_slots.resize(names.size() + 1); // An unknown name may land one past the end.
    for (cdp_id id = 0; id < names.size(); id++)
        cmph_slots[cmph_slot(names[id])] = {names[id], id};
}

} // namespace

void peers_fill(const cdp_table *table)
{
    std::vector<char *> names;
    for (cdp_id id = 0; id < cdp_count(table); id++) {
        const char *name = cdp_id_of(table, id).ptr;
        int added;
        const khint_t at = kh_put_ids(&khash, name, &added);
        kh_value(&khash, at) = abseil[name] = id;
        names.push_back(const_cast<char *>(name));
    }
    fill_cmph(names);
}

cdp_id khash_find(const char *name, size_t len)
{
    const khint_t at = kh_get_ids(&khash, {name, len});
    return at == kh_end(&khash) ? CDP_NONE : kh_value(&khash, at);
}

cdp_id abseil_find(const char *name, size_t len)
{
    const auto found = abseil.find({name, len});
    return found == abseil.end() ? CDP_NONE : found->second;
}

cdp_id cmph_find(const char *name, size_t len)
{
    const auto &slot = cmph_slots[cmph_slot({name, len})];
    return slot.first == std::string_view(name, len) ? slot.second : CDP_NONE;
}
