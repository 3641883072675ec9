/* ==== Members: checking or writing one member of a struct ==== */

struct cmock_member {
    const char *path;
    size_t offset, size;
    unsigned how;
    cmock_floating_t floating;
    void *value;      /* a copy, of the member's type; of an array, its elements */
    const char *text; /* a copy, if it compares as a string */

    /* An integer has these bits of its bytes, and its value is a number. */
    size_t low_bit, bits;
    wide_t number;
    int fits;
};

#define is_integer_member(member) ((member)->bits != 0)
#define bit_at(bytes, nth) (((bytes)[(nth) / CHAR_BIT] >> (nth) % CHAR_BIT) & 1)

static void set_bit(wide_t *wide, size_t nth, int is_set)
{
    unsigned mask = 1u << nth % CHAR_BIT;

    wide->bytes[nth / CHAR_BIT] = (unsigned char)(is_set ? wide->bytes[nth / CHAR_BIT] | mask : wide->bytes[nth / CHAR_BIT] & ~mask);
}

/* Keeps the member's bits, which start at `low_bit`, as a number of the member's sign. */
static void cut_to_member(const struct cmock_member *member, wide_t *wide, size_t low_bit)
{
    int is_negative = (member->how & CMOCK_SUBJECT) == CMOCK_OF_SIGNED && bit_at(wide->bytes, low_bit + member->bits - 1);
    size_t nth;

    for (nth = 0; nth < sizeof wide->bytes * CHAR_BIT; nth++) {
        set_bit(wide, nth, nth < member->bits ? bit_at(wide->bytes, low_bit + nth) : is_negative);
    }
}

/* Finds the bits that have been set in a struct of zeros. */
static void find_bits(struct cmock_member *member, const unsigned char *whole, size_t size)
{
    wide_t mask;

    while (size && !whole[size - 1]) {
        size--;
    }
    while (member->offset < size && !whole[member->offset]) {
        member->offset++;
    }
    member->size = size - member->offset;
    wide_load(&mask, whole + member->offset, member->size, 0);
    while (member->size && !bit_at(mask.bytes, member->low_bit)) {
        member->low_bit++;
    }
    while (member->size && bit_at(mask.bytes, member->low_bit + member->bits)) {
        member->bits++;
    }
}

/* As in MOCK_CHECK_ARG, a number is converted only if it fits, as signed or as unsigned. */
static void convert_if_it_fits(struct cmock_member *member)
{
    int is_negative = wide_sign(&member->number) < 0;
    size_t nth = member->bits - (size_t)is_negative;

    while (nth < sizeof member->number.bytes * CHAR_BIT && bit_at(member->number.bytes, nth) == is_negative) {
        nth++;
    }
    member->fits = nth == sizeof member->number.bytes * CHAR_BIT;
    if (member->fits) {
        cut_to_member(member, &member->number, 0);
    }
}

int cmock_is_member_path(int parameter, const char *path)
{
    while (*path && !(path[0] == '-' && path[1] == '>')) {
        path++;
    }
    if (*path) {
        refuse_data(parameter, "The path to a member cannot follow a pointer. Use MOCK_CHECK_ARG_THAT.");
    }
    return !*path;
}

static void hold_array(int parameter, struct cmock_member *member, const char *given, size_t room)
{
    /* Characters that are just as many as the member's may be data with zeros in it. */
    int is_string = (member->how & CMOCK_CHARACTERS) && room != member->size;

    if (!given || is_made_up(given) || (!is_string && room && room < member->size)) {
        refuse_data(parameter, "The data is shorter than the member.");
    } else if (is_string && !text_size(given, room ? room : NO_LIMIT)) {
        refuse_data(parameter, "The string has no terminator.");
    } else if (is_string) {
        member->text = (const char *)cmock_attach(NOTE_COPY, parameter, NULL, given, text_size(given, NO_LIMIT));
    } else {
        member->value = cmock_attach(NOTE_COPY, parameter, NULL, given, member->size);
    }
}

cmock_member_t cmock_hold_member(int parameter, const cmock_place_t *place, const volatile void *qualified, size_t size,
                                 unsigned kind, size_t room)
{
    const void *value = pointer_at(&qualified);
    struct cmock_member *member = (struct cmock_member *)add_step(NOTE_COPY, parameter, NULL, sizeof *member);
    size_t limit = place->cmock_whole_size ? place->cmock_whole_size : 0xFFFFu;

    if (!member) {
        return NULL;
    }
    member->path = place->cmock_path;
    member->how = place->cmock_how;
    member->floating = place->cmock_floating;
    if (place->cmock_at) {
        member->offset = (size_t)((CMOCK_MEM_PTR_AS_INT)place->cmock_at - (CMOCK_MEM_PTR_AS_INT)place->cmock_whole);
        member->size = place->cmock_size;
        member->bits = !kind ? 0 : (member->how & CMOCK_SUBJECT) == CMOCK_OF_BOOL ? 1 : member->size * CHAR_BIT;
    } else {
        find_bits(member, (const unsigned char *)place->cmock_whole, place->cmock_whole_size);
    }
    if (!member->size || member->offset > limit || member->size > limit - member->offset) {
        refuse_data(parameter, "The member lies outside the struct.");
        return NULL;
    }
    if (is_integer_member(member)) {
        number_load(&member->number, kind, value, size);
        convert_if_it_fits(member);
    } else if (member->how & CMOCK_WITH_COUNT) {
        hold_array(parameter, member, (const char *)pointer_at(value), room);
    } else {
        member->value = cmock_attach(NOTE_COPY, parameter, NULL, value, size);
        member->text = member->how & CMOCK_CHARACTERS ? (const char *)pointer_at(value) : NULL;
        cmock_keep_text(&member->text);
    }
    return member->value || member->text || is_integer_member(member) ? member : NULL;
}

/* The outermost type in the mock's tables that lies just there, or NULL. */
static const cmock_type_t *type_at(const cmock_module_t *module, const cmock_type_t *type, size_t offset, size_t size)
{
    const cmock_part_t *part;

    if (type->kind == CMOCK_ARRAY && target_of(module, type)->size && type->size > size) {
        return type_at(module, target_of(module, type), offset % target_of(module, type)->size, size);
    }
    for (part = type->kind == CMOCK_STRUCT && type->size > size ? type->parts : NULL; part && part->name; part++) {
        size_t start = (size_t)part->value;

        if (part->type && offset >= start && offset - start + size <= module->types[part->type].size) {
            return type_at(module, module->types + part->type, offset - start, size);
        }
    }
    return !offset && type->size == size ? type : NULL;
}

static int text_member_matches(const struct cmock_member *member, const char *actual)
{
    size_t size = member->how & CMOCK_WITH_COUNT ? text_size(member->text, member->size) : 0;

    if (!(member->how & CMOCK_WITH_COUNT)) {
        return actual == member->text || (!is_made_up(actual) && !is_made_up(member->text) && are_same_text(member->text, actual));
    }
    /* A string may fill its array, with no room for a terminator. */
    size = size || member->text[member->size] ? size : member->size;
    return size && first_different_byte(member->text, actual, size) == size;
}

static void show_integer_member(text_t *text, const cmock_type_t *type, const wide_t *number)
{
    long value;

    wide_store(number, &value, sizeof value);
    if (type && enumerator_for(type, value)) {
        text_add(text, enumerator_for(type, value));
    } else {
        text_wide(text, number, 'd', 0);
    }
}

void cmock_match_member(cmock_call_t *call, int parameter, cmock_member_t member)
{
    const cmock_type_t *own = type_of(call->function, parameter);
    void *whole = !member ? NULL : is_pointer(own) ? target_or_mismatch(call, parameter) : call->cmock_arguments[parameter];
    const cmock_type_t *known = whole ? type_at(call->function->module, number_type(call->function, parameter), member->offset, member->size) : NULL;
    int is_array = whole && (member->how & CMOCK_WITH_COUNT), is_string = whole && (member->how & CMOCK_CHARACTERS) && (!is_array || member->text);
    cmock_module_t module;
    cmock_type_t type;
    const char *string = NULL;
    void *actual;
    wide_t number;
    text_t text;
    int is_equal;

    module = *call->function->module;
    type = byte_type;
    if (!whole) {
        return;
    }
    actual = bytes_after(whole, member->offset);
    type.size = member->size;
    type.kind = member->floating ? CMOCK_FLOATING : member->size == sizeof(void *) && !is_array ? CMOCK_ADDRESS : CMOCK_BYTES;
    type = known && !member->floating && (known->kind == CMOCK_STRUCT || known->kind == CMOCK_ARRAY) ? *known : type;
    module.floating = member->floating ? member->floating : module.floating;
    if (is_integer_member(member)) {
        wide_load(&number, actual, member->size, 0);
        cut_to_member(member, &number, member->low_bit);
        is_equal = first_different_byte(&number, &member->number, sizeof number) == sizeof number;
    } else if (is_string) {
        string = (const char *)(is_array ? actual : pointer_at(actual));
        is_equal = text_member_matches(member, string);
    } else {
        is_equal = are_equal(&module, &type, member->value, actual, CMOCK_EQ);
    }
    if (is_equal || !mismatch_start(call, parameter, &text)) {
        return;
    }
    text_format(&text, " %s.%s", name_of(call->function, parameter), member->path);
    if (is_integer_member(member)) {
        text_add(&text, " Expected ");
        show_integer_member(&text, known, &member->number);
        text_add(&text, " Was ");
        show_integer_member(&text, known, &number);
    } else if (is_string && !is_made_up(string) && !is_made_up(member->text)) {
        text_add(&text, " Expected ");
        text_quote(&text, member->text, 0, SHOWN_CHARACTERS);
        text_add(&text, " Was ");
        text_quote(&text, string, 0, is_array && member->size < SHOWN_CHARACTERS ? member->size : SHOWN_CHARACTERS);
    } else if (!is_string) {
        show_difference(&text, &module, &type, member->value, actual, CMOCK_EQ);
    }
    mismatch_report(call, parameter, &text);
}

void cmock_write_member(cmock_call_t *call, int parameter, cmock_member_t member)
{
    void *whole = pointer_at(call->cmock_arguments[parameter]);
    wide_t bytes;
    size_t nth;

    if (!whole || is_made_up(whole)) {
        cmock_fail(call, parameter, whole ? "Pointer is no real address." : "Pointer is NULL.");
    } else if (member && is_integer_member(member) && !member->fits) {
        cmock_fail(call, parameter, "The value does not fit %s.", member->path);
    } else if (member && is_integer_member(member)) {
        wide_load(&bytes, bytes_after(whole, member->offset), member->size, 0);
        for (nth = 0; nth < member->bits; nth++) {
            set_bit(&bytes, member->low_bit + nth, bit_at(member->number.bytes, nth));
        }
        wide_store(&bytes, bytes_after(whole, member->offset), member->size);
    } else if (member && member->value) {
        CMOCK_MEMCPY(bytes_after(whole, member->offset), member->value, member->size);
    } else if (member && text_size(member->text, member->size)) {
        CMOCK_MEMCPY(bytes_after(whole, member->offset), member->text, text_size(member->text, member->size));
    } else if (member) {
        cmock_fail(call, parameter, "The string does not fit %s.", member->path);
    }
}
