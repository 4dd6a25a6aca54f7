/* Decoding compiled schemas. */
#include "program.h"

uint32_t cdp_long_operand(const uint8_t **at)
{
    const uint8_t *byte = *at;
    uint32_t number = *byte & 127U;
    for (unsigned shift = 7; *byte++ > 127; shift += 7)
        number |= (uint32_t)(*byte & 127U) << shift;
    *at = byte;
    return number;
}

cdp_str cdp_value_operand(const uint8_t **at)
{
    size_t size = cdp_operand(at);
    *at += size;
    return cdp_slice((const char *)*at - size, size);
}

cdp_instruction cdp_instruction_at(const uint8_t *code)
{
    cdp_instruction instruction;
    instruction.op = (cdp_op)(*code % CDP_LAST_OP);
    instruction.last = *code >= CDP_LAST_OP;
    instruction.end = code + 1;
    instruction.at = (const uint8_t *)cdp_value_operand(&instruction.end).ptr;
    return instruction;
}
