/* Part of unity.c: assertions on one floating-point type. It is included once for each. */

static UNITY_REAL_TYPE UNITY_REAL_NAME(unity_size_of)(UNITY_REAL_TYPE number)
{
    return number < 0 ? -number : number;
}

static UNITY_REAL_TYPE UNITY_REAL_NAME(unity_tolerance_of)(UNITY_REAL_TYPE expected)
{
    return UNITY_REAL_NAME(unity_size_of)(expected * (UNITY_REAL_TYPE)UNITY_REAL_PRECISION);
}

static int UNITY_REAL_NAME(unity_is_near)(UNITY_REAL_TYPE delta, UNITY_REAL_TYPE expected, UNITY_REAL_TYPE actual)
{
    int kind = unity_kind_of((UNITY_DOUBLE)expected);
    UNITY_REAL_TYPE distance = UNITY_REAL_NAME(unity_size_of)(actual - expected);
#ifdef UNITY_NAN_NOT_EQUAL_NAN
    if (kind == UNITY_KIND_NAN) {
        return 0;
    }
#endif
    if (kind != UNITY_KIND_DETERMINATE) {
        return kind == unity_kind_of((UNITY_DOUBLE)actual);
    }
    return unity_kind_of((UNITY_DOUBLE)distance) == UNITY_KIND_DETERMINATE
           && distance <= UNITY_REAL_NAME(unity_size_of)(delta);
}

static void UNITY_REAL_NAME(unity_print_pair_of)(UNITY_REAL_TYPE expected, UNITY_REAL_TYPE actual, int relation)
{
#ifdef UNITY_EXCLUDE_FLOAT_PRINT
    (void)expected;
    (void)actual;
    (void)relation;
    UnityPrint(" Values Not Within Delta ");
#else
    int names_actual_first = relation != UNITY_IS_EQUAL && relation != UNITY_IS_NOT_EQUAL;
    UnityPrint(" Expected ");
    UnityPrintFloat((UNITY_DOUBLE)(names_actual_first ? actual : expected));
    if (relation == UNITY_IS_EQUAL) {
        UnityPrint(" Was ");
    } else {
        unity_print_ordering(relation);
    }
    UnityPrintFloat((UNITY_DOUBLE)(names_actual_first ? expected : actual));
#endif
}

void UNITY_REAL_NAME(UnityCheck)(UNITY_REAL_TYPE delta, UNITY_REAL_TYPE expected, UNITY_REAL_TYPE actual,
                                 int relation, const char *message, UNITY_LINE_TYPE line)
{
    int is_given = relation == UNITY_IS_WITHIN || relation == UNITY_IS_NOT_WITHIN;
    int is_near, holds;
    UNITY_LEAVE_IF_DECIDED();
    if (is_given) {
        relation = relation == UNITY_IS_WITHIN ? UNITY_IS_EQUAL : UNITY_IS_NOT_EQUAL;
    } else {
        delta = UNITY_REAL_NAME(unity_tolerance_of)(expected);
    }
    is_near = UNITY_REAL_NAME(unity_is_near)(delta, expected, actual);
    if (relation == UNITY_IS_NOT_EQUAL) {
        /* With NaN for a delta, values are neither within it nor outside. */
        holds = !is_near && (unity_kind_of((UNITY_DOUBLE)delta) != UNITY_KIND_NAN || !is_given);
    } else {
        holds = ((relation & UNITY_IS_EQUAL) && is_near) || ((relation & UNITY_IS_LESS) && actual < expected)
                || ((relation & UNITY_IS_GREATER) && actual > expected);
    }
    if (!holds) {
        unity_start_failure(line);
        UNITY_REAL_NAME(unity_print_pair_of)(expected, actual, relation);
        UNITY_END_FAILURE(message);
    }
}

/* Each element may be off by `delta` and by the usual tolerance on top. An infinite delta allows anything. */
void UNITY_REAL_NAME(UnityCheckArrayOf)(UNITY_REAL_TYPE delta, UNITY_PTR_ATTRIBUTE const UNITY_REAL_TYPE *expected,
                                        UNITY_PTR_ATTRIBUTE const UNITY_REAL_TYPE *actual, UNITY_UINT count, int each,
                                        const char *message, UNITY_LINE_TYPE line)
{
    UNITY_UINT index;
    UNITY_LEAVE_IF_DECIDED();
    if (unity_kind_of((UNITY_DOUBLE)delta) == UNITY_KIND_NAN) {
        unity_start_pointless(line);
        UNITY_END_FAILURE(message);
    }
    if (unity_arrays_fail(expected, actual, count, line)) {
        UNITY_END_FAILURE(message);
    }
    if (expected == actual || unity_kind_of((UNITY_DOUBLE)delta) != UNITY_KIND_DETERMINATE) {
        return;
    }
    for (index = 0; index < count; index++) {
        UNITY_REAL_TYPE wanted = expected[each ? 0 : index];
        UNITY_REAL_TYPE leeway = UNITY_REAL_NAME(unity_size_of)(delta) + UNITY_REAL_NAME(unity_tolerance_of)(wanted);
        if (!UNITY_REAL_NAME(unity_is_near)(leeway, wanted, actual[index])) {
            unity_start_failure(line);
            unity_print_element(index);
            UNITY_REAL_NAME(unity_print_pair_of)(wanted, actual[index], UNITY_IS_EQUAL);
            UNITY_END_FAILURE(message);
        }
    }
}

void UNITY_REAL_NAME(UnityCheckEach)(UNITY_REAL_TYPE expected, UNITY_PTR_ATTRIBUTE const UNITY_REAL_TYPE *actual,
                                     UNITY_UINT count, const char *message, UNITY_LINE_TYPE line)
{
    UNITY_REAL_NAME(UnityCheckArrayOf)(0, &expected, actual, count, 1, message, line);
}

void UNITY_REAL_NAME(UnityCheckKindOf)(UNITY_REAL_TYPE actual, int kind, int wanted, const char *message,
                                       UNITY_LINE_TYPE line)
{
    UNITY_LEAVE_IF_DECIDED();
    if ((unity_kind_of((UNITY_DOUBLE)actual) == kind) != wanted) {
        unity_start_failure(line);
        UnityPrint(wanted ? " Expected " : " Expected Not ");
        UnityPrint(unity_kind_names[kind]);
        UnityPrint(" Was ");
#ifdef UNITY_EXCLUDE_FLOAT_PRINT
        UnityPrint(wanted ? "Not " : "");
        UnityPrint(unity_kind_names[kind]);
#else
        UnityPrintFloat((UNITY_DOUBLE)actual);
#endif
        UNITY_END_FAILURE(message);
    }
}

#undef UNITY_REAL_TYPE
#undef UNITY_REAL_PRECISION
#undef UNITY_REAL_NAME
