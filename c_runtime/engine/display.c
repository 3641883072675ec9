/* ==== Display: values and their differences as text ==== */

#define SHOWN_BYTES 8
#define SHOWN_ELEMENTS 4
#define SHOWN_CHARACTERS 40

static void show_hex(text_t *text, const void *value, size_t size)
{
    text_add(text, "0x");
    text_integer(text, value, size, 'X', size * CHAR_BIT / 4);
}

static int floats_relate(cmock_floating_t floating, int relation, const cmock_number_t *actual,
                         const cmock_number_t *expected, const cmock_number_t *tolerance)
{
    cmock_float_job_t job;

    job.type = NULL;
    job.actual = actual;
    job.expected = expected;
    job.tolerance = tolerance;
    job.relation = relation;
    job.shown = NULL;
    return floating(&job);
}

/* Shows as many digits as it takes to tell the value from `other`, which may be NULL. */
static void show_floating(text_t *text, cmock_floating_t floating, const cmock_number_t *value, const cmock_number_t *other)
{
    char shown[32], other_shown[32];
    cmock_float_job_t job;
    size_t nth;

    job.type = NULL;
    job.expected = job.tolerance = NULL;
    job.relation = CMOCK_ROUGHLY;
    job.actual = other ? other : value;
    job.shown = other_shown;
    floating(&job);
    job.actual = value;
    job.shown = shown;
    floating(&job);
    if (other && !strings_differ(shown, other_shown, &nth) && !floats_relate(floating, CMOCK_EQ, value, other, NULL)) {
        job.relation = CMOCK_IDENTICAL;
        floating(&job);
    }
    text_add(text, shown);
}

/* The name that an enum has for a value, or NULL. */
static const char *enumerator_for(const cmock_type_t *type, long value)
{
    const cmock_part_t *enumerator = type->kind == CMOCK_ENUM ? type->parts : NULL;

    while (enumerator && enumerator->name && enumerator->value != value) {
        enumerator++;
    }
    return enumerator ? enumerator->name : NULL;
}

static const char *enumerator_of(const cmock_type_t *type, const void *value)
{
    return type->kind == CMOCK_ENUM && type->size <= sizeof(long) ? enumerator_for(type, long_at(type, value)) : NULL;
}

static void show_bit_field(text_t *text, const cmock_type_t *type, const cmock_part_t *member, const void *value)
{
    cmock_integer_t bits = type->read_bit_field(value, member->value);

    text_integer(text, &bits, sizeof bits, 'd', 0);
}

static void show_value(text_t *text, const cmock_module_t *module, const cmock_type_t *type, void *value, void *other);

static void show_members(text_t *text, const cmock_module_t *module, const cmock_type_t *type, void *value)
{
    const cmock_part_t *member;

    text_char(text, '{');
    for (member = type->parts; member && member->name && text->length < text->limit; member++) {
        text_format(text, member == type->parts ? "%s=" : ", %s=", member->name);
        if (member->type) {
            show_value(text, module, module->types + member->type, bytes_after(value, (size_t)member->value), NULL);
        } else {
            show_bit_field(text, type, member, value);
        }
    }
    text_char(text, '}');
}

static void show_elements(text_t *text, const cmock_module_t *module, const cmock_type_t *type, void *value)
{
    const cmock_type_t *element = target_of(module, type);
    size_t count = element_count(type, element);
    size_t most = type->kind == CMOCK_ARRAY ? SHOWN_ELEMENTS : SHOWN_BYTES;
    size_t i;

    text_char(text, '{');
    for (i = 0; i < count && i < most; i++) {
        text_add(text, i ? ", " : "");
        if (type->kind == CMOCK_ARRAY) {
            show_value(text, module, element, bytes_after(value, i * element->size), NULL);
        } else {
            show_hex(text, bytes_after(value, i), 1);
        }
    }
    text_add(text, i < count ? ", ...}" : "}");
}

/* Follows no pointer. `other` is what the value was compared with, or NULL. */
static void show_value(text_t *text, const cmock_module_t *module, const cmock_type_t *type, void *value, void *other)
{
    const char *enumerator = enumerator_of(type, value);

    if (enumerator) {
        text_add(text, enumerator);
    } else if (type->kind == CMOCK_NOTHING) {
        text_add(text, "...");
    } else if (type->kind == CMOCK_STRUCT) {
        show_members(text, module, type, value);
    } else if (is_floating(type) && module->floating) {
        cmock_number_t shown, compared;

        show_floating(text, module->floating, real_load(&shown, value, type->size),
                      other ? real_load(&compared, other, type->size) : NULL);
    } else if (type->kind == CMOCK_ARRAY || type->kind == CMOCK_BYTES || type->size > WIDEST_INTEGER) {
        show_elements(text, module, type, value);
    } else if (is_pointer(type) && type->size == sizeof(void *) && !pointer_at(value)) {
        text_add(text, "NULL");
    } else if (is_pointer(type) || is_floating(type)) {
        show_hex(text, value, type->size);
    } else {
        text_integer(text, value, type->size, is_signed(type) ? 'd' : 'u', 0);
    }
}

#ifdef _WIN32
/* Declared here, as <windows.h> is slow to compile and has macros with common names. */
#ifdef __cplusplus
extern "C" {
#endif
struct _MEMORY_BASIC_INFORMATION;
__declspec(dllimport) size_t __stdcall VirtualQuery(const void *, struct _MEMORY_BASIC_INFORMATION *, size_t);
#ifdef __cplusplus
}
#endif

/* Windows may put a program, its stack and its heap below 4 GiB, so there only the system knows what is real. */
static int is_mapped(const void *pointer)
{
    enum { COMMITTED = 0x1000, NO_ACCESS_OR_GUARD = 0x101 };
    struct { void *start, *allocation; unsigned long first_protection; size_t size; unsigned long state, protection, type; } region;

    return VirtualQuery(pointer, (struct _MEMORY_BASIC_INFORMATION *)(void *)&region, sizeof region) && region.state == COMMITTED &&
           !(region.protection & NO_ACCESS_OR_GUARD) && !pool_never_used((CMOCK_MEM_PTR_AS_INT)pointer);
}
#else
#define is_mapped(pointer) 0
#endif

/* In steps, as the integer may have only 16 bits. */
#define upper_half(pointer) ((CMOCK_MEM_PTR_AS_INT)(pointer) / 0x100 / 0x100 / 0x100 / 0x100)

/* Tests pass made-up addresses, such as 0xDEADBEEF or -1. Where pointers have 64 bits, real ones are unlike those. */
static int is_real_address(const void *pointer)
{
    return upper_half(pointer) > 0 ? upper_half(pointer) / 0x100 / 0x100 == 0 : is_mapped(pointer);
}

/* Follows a pointer only to a string that is plainly one: it is const, and has no length beside it. */
static void show_argument(text_t *text, const cmock_call_t *call, int parameter)
{
    const cmock_type_t *type = type_of(call->function, parameter);
    void *value = call->cmock_arguments[parameter];

    if (type->kind == CMOCK_CONST_TEXT && !slot_of(call->function, parameter)->sized_by &&
        is_real_address(pointer_at(value))) {
        text_quote(text, (const char *)pointer_at(value), 0, SHOWN_CHARACTERS);
    } else {
        show_value(text, call->function->module, type, value, NULL);
    }
}

/* Of long strings, the part around the first difference is shown. */
static void show_strings(text_t *text, const char *relation, const char *expected, const char *actual)
{
    size_t most = TEXT_ROOM / 4 - 20;
    size_t nth = 0;
    size_t from = expected && actual && strings_differ(expected, actual, &nth) && nth >= most ? nth - most / 2 : 0;

    text_format(text, " Expected %s", relation);
    text_quote(text, expected, from, most);
    text_add(text, " Was ");
    text_quote(text, actual, from, most);
}

/* Goes down to the first member or element that differs, writing the way there and then both values. */
static void show_difference(text_t *text, const cmock_module_t *module, const cmock_type_t *type, void *expected,
                            void *actual, int how)
{
    size_t offset;

    while (type->kind == CMOCK_STRUCT || type->kind == CMOCK_ARRAY) {
        if (type->kind == CMOCK_STRUCT) {
            const cmock_part_t *member = first_different_member(module, type, expected, actual, how);

            text_format(text, ".%s", member->name);
            if (!member->type) {
                text_add(text, " Expected ");
                show_bit_field(text, type, member, expected);
                text_add(text, " Was ");
                show_bit_field(text, type, member, actual);
                return;
            }
            offset = (size_t)member->value;
            type = module->types + member->type;
        } else {
            const cmock_type_t *element = target_of(module, type);
            size_t count = element_count(type, element);

            offset = first_different_element(module, element, expected, actual, count, how_inside(how));
            text_format(text, "[%zu]", offset);
            offset *= element->size;
            type = element;
        }
        expected = bytes_after(expected, offset);
        actual = bytes_after(actual, offset);
    }
    if (is_text(type)) {
        show_strings(text, "", (const char *)pointer_at(expected), (const char *)pointer_at(actual));
    } else if (type->kind == CMOCK_BYTES) {
        offset = first_different_byte(expected, actual, type->size);
        text_format(text, " Memory Mismatch. Byte %zu Expected 0x%02X Was 0x%02X", offset,
                    ((unsigned char *)expected)[offset], ((unsigned char *)actual)[offset]);
    } else if (type->kind == CMOCK_HEX && (how == CMOCK_ROUGHLY || how == CMOCK_CLOSELY)) {
        text_add(text, " Expected ");
        show_hex(text, expected, type->size);
        text_add(text, " Was ");
        show_hex(text, actual, type->size);
    } else {
        text_add(text, " Expected ");
        show_value(text, module, type, expected, actual);
        text_add(text, " Was ");
        show_value(text, module, type, actual, expected);
    }
}
