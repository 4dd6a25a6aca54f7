/* The numbers of the search index and of schema programs, as cdp_take_number reads them. */
#ifndef GEN_NUMBER_H
#define GEN_NUMBER_H

#include "support/str.h"

enum { MOST_NUMBER_BYTES = 5 };

static inline struct str number_spell(uint32_t number, char bytes[MOST_NUMBER_BYTES])
{
    size_t len = 0;
    for (; number > 127; number >>= 7)
        bytes[len++] = (char)(number | 128);
    bytes[len++] = (char)number;
    return (struct str){bytes, len};
}

#endif
