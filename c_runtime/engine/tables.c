/* ==== Tables: reading a mock's description ==== */

/* `parameter` may be CMOCK_RESULT. */
#define slot_of(function, parameter) ((function)->module->slots + (function)->first_slot + ((parameter) + 1))

static const cmock_type_t *type_of(const cmock_function_t *function, int parameter)
{
    return function->module->types + slot_of(function, parameter)->type;
}

/* For CMOCK_NO_PARAMETER, the function's own name. */
static const char *name_of(const cmock_function_t *function, int parameter)
{
    const char *name = function->names;

    for (; parameter >= 0; parameter--) {
        while (*name++) {
        }
    }
    return name;
}

#define is_floating(type) ((type)->kind >= CMOCK_FLOATING && (type)->kind <= CMOCK_PRECISE)
#define is_pointer(type) ((type)->kind >= CMOCK_ADDRESS)
#define is_text(type) ((type)->kind >= CMOCK_TEXT)

static const cmock_type_t byte_type = {1, CMOCK_HEX, 0, NULL, NULL, NULL};

/* What a pointer points to. Where that has no size, as for `void *`, its elements are bytes. */
static const cmock_type_t *target_of(const cmock_module_t *module, const cmock_type_t *type)
{
    return type->target ? module->types + type->target : &byte_type;
}

/* A cast would be warned of. On a chip, an integer may not hold a pointer. */
#define unqualified(pointer) (CMOCK_HOSTED ? (const void *)(size_t)(pointer) : (const void *)pointer_at(&(pointer)))

/* Stored pointers have other types than `void *`, and may be unaligned. */
static void *pointer_at(const void *stored)
{
    void *pointer;

    CMOCK_MEMCPY(&pointer, stored, sizeof pointer);
    return pointer;
}
