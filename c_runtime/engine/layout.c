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
static size_t measure_entry(const cmock_function_t *function, int slot)
{
    const cmock_type_t *types = function->module->types;
    const cmock_slot_t *row = slot_of(function, CMOCK_RESULT);
    size_t end = ENTRY_HEADER + function->parameter_count;

    for (; slot >= CMOCK_RESULT; slot--) {
        end = value_end(end, types[row++->type].size);
    }
    return end;
}

typedef struct {
    const cmock_type_t *type;
    size_t end;
} place_t;

/* The layout of one function, kept because each value of an expectation and of a call asks for it again. */
static struct {
    const cmock_function_t *function;
    place_t places[1 + CMOCK_MAX_SHORT_CALL];
} layout;

#define has_layout(of) (TAKES_SHORTCUTS && layout.function == (of))
#define place_of(slot) (layout.places + 1 + (slot))

static void keep_layout(const cmock_function_t *function)
{
    const cmock_slot_t *row = slot_of(function, CMOCK_RESULT);
    size_t end = ENTRY_HEADER + function->parameter_count;
    place_t *place = layout.places;

    for (layout.function = function; place <= layout.places + function->parameter_count; place++) {
        place->type = function->module->types + row++->type;
        place->end = end = value_end(end, place->type->size);
    }
}

#define entry_size(function, slot) (has_layout(function) ? place_of(slot)->end : measure_entry(function, slot))
#define value_size(function, slot) (has_layout(function) ? place_of(slot)->type : type_of(function, slot))->size

static void *entry_value(entry_t *entry, const cmock_function_t *function, int slot)
{
    return bytes_after(entry, entry_size(function, slot) - value_size(function, slot));
}
