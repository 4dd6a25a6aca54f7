/* first ID: prints its argument. The other programs here print that tool's description. */
#include <stdio.h>

int main(int argc, char **argv)
{
    return argc < 2 || puts(argv[1]) < 0;
}
