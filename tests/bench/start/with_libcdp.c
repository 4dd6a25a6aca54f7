/* first ID: prints the tool's description from an emitted table. */
#include <cdp/cdp.h>
#include <stdio.h>
#include <string.h>

extern const cdp_table caps;

int main(int argc, char **argv)
{
    return argc < 2 || puts(cdp_description_of(&caps, cdp_find(&caps, argv[1], strlen(argv[1]))).ptr) < 0;
}
