/* Exact arithmetic on the text of JSON numbers, with no floating point and no division. */
#include "decimal.h"

/* `at` is just after the 'e'. */
static int32_t written_exponent(const char *at, const char *end)
{
    bool negative = *at == '-';
    int32_t exponent = 0;
    for (at += *at < '0'; at < end; at++)
        exponent = exponent < CDP_HUGE_EXPONENT / 10 ? exponent * 10 + (*at - '0') : CDP_HUGE_EXPONENT;
    return negative ? -exponent : exponent;
}

cdp_decimal cdp_decimal_of(const char *text, size_t len)
{
    cdp_decimal number = {NULL, 0, 0, 0};
    const char *at = text + (*text == '-'), *end = text + len;
    int32_t seen = 0, exponent = 0;
    for (bool fraction = false; at < end && *at <= '9'; at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        if (*at != '0' && !seen)
            number.digits = at;
        seen += number.digits != NULL;
        exponent += (seen != 0) - fraction;
        if (*at != '0')
            number.count = seen;
    }
    if (seen) {
        number.sign = *text == '-' ? -1 : 1;
        number.exponent = exponent + (at < end ? written_exponent(at + 1, end) : 0);
    }
    return number;
}

unsigned cdp_decimal_take_digit(cdp_decimal *number)
{
    if (!number->count)
        return 0;
    number->count--;
    number->digits += *number->digits == '.';
    return (unsigned)(*number->digits++ - '0');
}

uint64_t cdp_decimal_leading(cdp_decimal number, int32_t count)
{
    uint64_t integer = 0;
    while (count-- > 0)
        integer = integer * 10 + cdp_decimal_take_digit(&number);
    return integer;
}

int cdp_decimal_compare(cdp_decimal a, cdp_decimal b)
{
    int order = (a.exponent > b.exponent) - (a.exponent < b.exponent);
    if (a.sign != b.sign)
        return a.sign - b.sign;
    while (!order && (a.count || b.count))
        order = (int)cdp_decimal_take_digit(&a) - (int)cdp_decimal_take_digit(&b);
    return order * a.sign;
}

bool cdp_decimal_is_multiple(cdp_decimal number, cdp_decimal divisor)
{
    /* A divisor has fewer twos and fives than this, so further zeros change nothing. */
    enum { ENOUGH_ZEROS = 64 };
    uint64_t modulus = cdp_decimal_leading(divisor, divisor.count), remainder = 0;
    int32_t zeros = (number.exponent - number.count) - (divisor.exponent - divisor.count);
    if (zeros < 0)
        return !number.sign;
    for (int32_t left = number.count + (zeros < ENOUGH_ZEROS ? zeros : ENOUGH_ZEROS); left; left--)
        for (remainder = remainder * 10 + cdp_decimal_take_digit(&number); remainder >= modulus;)
            remainder -= modulus;
    return !remainder;
}

bool cdp_decimal_to_integer(cdp_decimal number, int64_t *out)
{
    enum { MOST_DIGITS = 19 };
    bool negative = number.sign < 0;
    uint64_t magnitude;
    if (!cdp_decimal_is_whole(number) || number.exponent > MOST_DIGITS)
        return false;
    magnitude = cdp_decimal_leading(number, number.exponent) - negative;
    if (magnitude > INT64_MAX)
        return false;
    *out = negative ? -(int64_t)magnitude - 1 : (int64_t)magnitude;
    return true;
}
