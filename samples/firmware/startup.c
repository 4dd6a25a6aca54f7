/* From reset to main on a Cortex-M. The tables are constant, so they need nothing done here. */
#include <stdint.h>
#include <string.h>

/* From link.ld. */
extern char data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);

void reset(void)
{
    memcpy(data_start, data_image, (uintptr_t)data_end - (uintptr_t)data_start);
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    main();
}

__attribute__((weak)) void fault(void)
{
    for (;;)
        continue;
}

__attribute__((section(".vectors"), used)) static const struct {
    char *stack;
    void (*handlers[3])(void); /* Reset, NMI and hard fault. */
} vectors = {stack_top, {reset, fault, fault}};
