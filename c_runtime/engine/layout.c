/* ==== Layout: where an entry keeps each value ====
 *
 * After its header come one byte for each parameter, then the result, and then the expected arguments. */

#define ENTRY_HEADER (offsetof(entry_t, flags) + sizeof(unsigned short))

#define entry_argument_flags(entry) ((unsigned char *)(entry) + ENTRY_HEADER)

/* No type needs more alignment than the lowest bit of its size. The mask has the bits below that. */
#define alignment_mask(size) (((size) - 1) & ~(size) & (POOL_UNIT - 1))
#define value_start(after, size) ((((after) - 1) | alignment_mask(size)) + 1)
#define value_end(after, size) ((size) ? value_start(after, size) + (size) : (after))
#define values_start(function) (ENTRY_HEADER + (function)->parameter_count)

/* Where the values up to and including `slot` end. */
static size_t entry_size(const cmock_function_t *function, int slot)
{
    const cmock_type_t *types = function->module->types;
    const cmock_slot_t *row = slot_of(function, CMOCK_RESULT);
    size_t end = values_start(function);

    for (; slot >= CMOCK_RESULT; slot--) {
        size_t size = types[row++->type].size;

        end = value_end(end, size);
    }
    return end;
}

static void *entry_value(entry_t *entry, const cmock_function_t *function, int slot)
{
    return bytes_after(entry, entry_size(function, slot) - type_of(function, slot)->size);
}
