/* The one use of floating point, alone so that it is linked only where it is called. */
#include <float.h>

#include "checker.h"

/* Powers of ten up to 10^22 are exact, so a short number is rounded only once. */
static double scale_by_ten(double number, int32_t exponent)
{
    enum { EXACT_POWERS = 22 };
    for (int32_t left = exponent < 0 ? -exponent : exponent; left && number > 0 && number <= DBL_MAX;) {
        double power = 1;
        for (int i = 0; i < EXACT_POWERS && left; i++, left--)
            power *= 10;
        number = exponent < 0 ? number / power : number * power;
    }
    return number;
}

bool cdp_arg_number(cdp_str args, const char *name, double *out)
{
    enum { MOST_DIGITS = 19 };
    cdp_json value = cdp_arg_value(args, name);
    cdp_decimal decimal;
    int32_t count;
    double number;
    if (value.type != CDP_JSON_NUMBER)
        return false;
    decimal = cdp_decimal_of(value.ptr, value.len);
    count = decimal.count < MOST_DIGITS ? decimal.count : MOST_DIGITS;
    number = scale_by_ten((double)cdp_decimal_leading(decimal, count), decimal.exponent - count);
    if (number > DBL_MAX)
        return false;
    *out = *value.ptr == '-' ? -number : number;
    return true;
}
