/* ==== Layout: where an entry keeps each value ====
 *
 * After its header come one byte for each parameter, then the result, and then the expected arguments. */

#define ENTRY_HEADER (offsetof(entry_t, flags) + sizeof(unsigned short))

#define entry_argument_flags(entry) ((unsigned char *)(entry) + ENTRY_HEADER)

static size_t value_end(size_t after, size_t size)
{
    /* No type needs more alignment than the lowest bit of its size. These are the bits below that. */
    size_t mask = (size - 1) & ~size & (POOL_UNIT - 1);

    return size ? ((after + mask) & ~mask) + size : after;
}

/* Where the values up to and including `slot` end. */
static size_t entry_size(const cmock_function_t *function, int slot)
{
    const cmock_type_t *types = function->module->types;
    const cmock_slot_t *row = slot_of(function, CMOCK_RESULT);
    size_t end = ENTRY_HEADER + function->parameter_count;

    for (; slot >= CMOCK_RESULT; slot--) {
        end = value_end(end, types[row++->type].size);
    }
    return end;
}

static void *entry_value(entry_t *entry, const cmock_function_t *function, int slot)
{
    return bytes_after(entry, entry_size(function, slot) - type_of(function, slot)->size);
}
