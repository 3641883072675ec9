/* ==== The rules that plugins state for their clauses ==== */

static int is_in_builtin_group(const entry_t *entry, const char *group)
{
    const counts_t *counts = entry_counts(entry);
    int given = counts ? counts->given : 0;

    if (are_same_text(group, "action")) {
        return (entry->flags & (ENTRY_RETURNS | ENTRY_ENDS_TEST)) || note_find(entry->notes, CMOCK_PHASE_LEAVE);
    }
    return are_same_text(group, "minimum")     ? given & GIVEN_MINIMUM
           : are_same_text(group, "maximum")   ? given & GIVEN_MAXIMUM
           : are_same_text(group, "order")     ? entry->flags & (ENTRY_ORDERED | ENTRY_UNORDERED)
           : are_same_text(group, "arguments") ? entry->flags & ENTRY_POSITIONAL : 0;
}

static void settle_group(cmock_call_t *none, int parameter, void *draft)
{
    const entry_t *entry = entry_at(open_entries);
    const char *group = (const char *)pointer_at(draft);
    note_t *later = note_at(note_of(draft)->block.next);

    (void)none;
    while (later && !(later->step == settle_group && are_same_text(group, (const char *)pointer_at(note_data(later))))) {
        later = note_at(later->block.next);
    }
    if (later || is_in_builtin_group(entry, group)) {
        fail(function_of(entry), parameter, entry->place, REASON(TWO_OF("%s")), group);
    }
}

void cmock_join_group(const char *group)
{
    cmock_attach(NOTE_DRAFT, CMOCK_NO_PARAMETER, settle_group, &group, sizeof group);
}

static void settle_count(cmock_call_t *none, int parameter, void *draft)
{
    entry_t *entry = entry_at(open_entries);
    long count = *(const long *)draft;
    counts_t *counts = reserve_counts(entry);

    (void)none, (void)parameter;
    if (counts && !counts->given) {
        counts->minimum = counts->maximum = count > counts->maximum ? count : counts->maximum;
    } else if (counts && counts->maximum > 0 && counts->maximum < count) {
        refuse(entry, "A clause has values for %ld calls, which is more than the count allows.", count);
    }
}

void cmock_default_count(size_t count)
{
    long wanted = count ? as_count(count) : 1;

    cmock_attach(NOTE_DRAFT, CMOCK_NO_PARAMETER, settle_count, &wanted, sizeof wanted);
}
