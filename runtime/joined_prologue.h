/* The start of the joined cdp.c. Some of the headers' inline functions serve only cdpc. To g++, an enumerator
 * beside an integer in ?: is suspect, and that warning has no narrower name. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#elif defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic ignored "-Wextra"
#endif
