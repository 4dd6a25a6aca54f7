/* Exact arithmetic on the text of JSON numbers. */
#ifndef CDP_DECIMAL_H
#define CDP_DECIMAL_H

#include "json.h"

/* The longest text that is checked or read. Offsets into it take 26 bits, and exponents stay in 32. */
#define CDP_MAX_ARGS ((uint32_t)1 << 26)

/* A written exponent stops here. Schemas' numbers stay far below it, so comparing with them is exact. */
#define CDP_HUGE_EXPONENT ((int32_t)1000000000)

/* The most significant digits in a divisor. */
enum { CDP_DIVISOR_DIGITS = 18 };

/* sign * 0.DIGITS * 10^exponent, where the `count` digits neither start nor end with 0 and may have a point
 * among them. For zero all is 0. */
typedef struct cdp_decimal {
    const char *digits;
    int32_t count, exponent;
    int sign;
} cdp_decimal;

/* `text` is a JSON number of less than CDP_MAX_ARGS bytes. */
cdp_decimal cdp_decimal_of(const char *text, size_t len);

CDP_INLINE bool cdp_decimal_is_whole(cdp_decimal number)
{
    return number.exponent >= number.count;
}

/* Whether its exponent may have been cut short. */
CDP_INLINE bool cdp_decimal_is_huge(cdp_decimal number)
{
    return number.exponent > CDP_HUGE_EXPONENT / 2 || number.exponent < -CDP_HUGE_EXPONENT / 2;
}

/* Removes the first digit. After the last come zeros. */
unsigned cdp_decimal_take_digit(cdp_decimal *number);

/* The integer that its first `count` digits spell, at most 19, with zeros after the last. */
uint64_t cdp_decimal_leading(cdp_decimal number, int32_t count);

/* Negative, 0 or positive. */
int cdp_decimal_compare(cdp_decimal a, cdp_decimal b);

/* `divisor` is positive, with at most CDP_DIVISOR_DIGITS. */
bool cdp_decimal_is_multiple(cdp_decimal number, cdp_decimal divisor);

/* False, changing nothing, for a fraction and out of range. */
bool cdp_decimal_to_integer(cdp_decimal number, int64_t *out);

#endif
