/* The start of the joined cdp.c. In one file, all but the public functions can be static, and some of those
 * serve only cdpc. To g++, an enumerator beside an integer in ?: is suspect, and that warning has no narrower
 * name. */
#define CDP_INTERNAL static
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#if defined(__GNUC__) && !defined(__clang__) && defined(__cplusplus)
#pragma GCC diagnostic ignored "-Wextra"
#endif
