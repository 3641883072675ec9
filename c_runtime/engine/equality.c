/* ==== Equality of two values, decided in silence ==== */

/* Returns `size` if they are the same. */
static size_t first_different_byte(const void *expected, const void *actual, size_t size)
{
    size_t i = 0;

    while (i < size && ((const unsigned char *)expected)[i] == ((const unsigned char *)actual)[i]) {
        i++;
    }
    return i;
}

/* Says where two strings part. Neither may be NULL. */
static int strings_differ(const char *expected, const char *actual, size_t *nth)
{
    for (*nth = 0; expected[*nth] == actual[*nth]; ++*nth) {
        if (!expected[*nth]) {
            return 0;
        }
    }
    return 1;
}

/* Either may be NULL. */
static int are_same_text(const char *expected, const char *actual)
{
    size_t nth;

    return expected == actual || (expected && actual && !strings_differ(expected, actual, &nth));
}

/* A `how` says what equal floating-point numbers are. It is CMOCK_ROUGHLY in legacy calls, CMOCK_CLOSELY in
 * MOCK_CHECK_ARGS and CMOCK_EQ in named checks. Inside a struct or an array there is no tolerance. */
#define how_inside(how) ((how) == CMOCK_ROUGHLY ? CMOCK_IDENTICAL : (how) == CMOCK_CLOSELY ? CMOCK_ALIKE : (how))

static int are_equal(const cmock_module_t *module, const cmock_type_t *type, void *expected, void *actual, int how);

/* Such values compare more quickly, which is not worth any ROM in a terse build. */
#define is_its_bytes(type) (!CMOCK_TERSE && (type)->kind >= CMOCK_BYTES && (type)->kind <= CMOCK_ENUM)

/* Returns `count` if none differs. */
static size_t first_different_element(const cmock_module_t *module, const cmock_type_t *type, void *expected,
                                      void *actual, size_t count, int how)
{
    size_t i = 0;

    if (is_its_bytes(type) && type->size) {
        return first_different_byte(expected, actual, count * type->size) / type->size;
    }
    while (i < count &&
           are_equal(module, type, bytes_after(expected, i * type->size), bytes_after(actual, i * type->size), how)) {
        i++;
    }
    return i;
}

static const cmock_part_t *first_different_member(const cmock_module_t *module, const cmock_type_t *type,
                                                  void *expected, void *actual, int how)
{
    const cmock_part_t *member;

    for (member = type->parts; member && member->name; member++) {
        size_t offset = (size_t)member->value;

        if (member->type ? !are_equal(module, module->types + member->type, bytes_after(expected, offset),
                                      bytes_after(actual, offset), how_inside(how))
                         : type->read_bit_field(expected, member->value) != type->read_bit_field(actual, member->value)) {
            return member;
        }
    }
    return NULL;
}

static size_t element_count(const cmock_type_t *array, const cmock_type_t *element)
{
    return element->size ? array->size / element->size : 0;
}

static int are_equal(const cmock_module_t *module, const cmock_type_t *type, void *expected, void *actual, int how)
{
    if (type->kind == CMOCK_STRUCT) {
        return !first_different_member(module, type, expected, actual, how);
    }
    if (type->kind == CMOCK_ARRAY) {
        const cmock_type_t *element = target_of(module, type);
        size_t count = element_count(type, element);

        return first_different_element(module, element, expected, actual, count, how_inside(how)) == count;
    }
    if (is_text(type)) {
        return are_same_text((const char *)pointer_at(expected), (const char *)pointer_at(actual));
    }
    if (is_floating(type) && module->floating) {
        cmock_float_job_t job;

        job.type = type;
        job.actual = actual;
        job.expected = expected;
        job.relation = how;
        job.shown = NULL;
        return module->floating(&job);
    }
    return type->kind == CMOCK_NOTHING || first_different_byte(expected, actual, type->size) == type->size;
}
