/* The device's transport: one message on each line of stdin, and its reply on a line of stdout. */
#include <stdio.h>

#include "device.h"

static bool send_bytes(void *stream, const char *bytes, size_t len)
{
    return fwrite(bytes, 1, len, stream) == len;
}

int main(void)
{
    static char line[16 * 1024];
    device_start();
    for (int byte = 0; byte != EOF;) {
        size_t len = 0;
        /* An overlong line is cut, and so earns a parse error. */
        while ((byte = getchar()) != EOF && byte != '\n')
            if (len < sizeof line)
                line[len++] = (char)byte;
        cdp_writer out = cdp_to_sink(send_bytes, stdout);
        device_handle(line, len, &out);
        if (out.len && (putchar('\n') == EOF || fflush(stdout)))
            return 1;
    }
    return 0;
}
