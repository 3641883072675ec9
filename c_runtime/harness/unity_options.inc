/* Part of unity.c: the command line of a runner. */

static const char *unity_kept;
static const char *unity_dropped;
static int unity_keeps_exactly;

/* Whether the text from `pattern` to `end` is all of `name`, or else a part. A part ends at a `*`. */
static int unity_name_matches(const char *name, const char *pattern, const char *end, int exactly)
{
    do {
        const char *wanted = pattern, *found = name;
        while (wanted != end && *wanted == *found) {
            wanted++;
            found++;
        }
        if (exactly) {
            return wanted == end && !*found;
        }
        if (wanted == end || *wanted == '*') {
            return 1;
        }
    } while (*name++);
    return 0;
}

/* One filter is `TEST`, `FILE` or `FILE:TEST`, perhaps in quotes. */
static int unity_filter_matches(const char *start, const char *end, int exactly)
{
    const char *colon = start;
    if (end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start) {
        colon = ++start;
        end--;
    }
    if (start == end) {
        return 0;
    }
    if (unity_name_matches(Unity.CurrentTestName, start, end, exactly)) {
        return 1;
    }
    while (colon != end && *colon != ':') {
        colon++;
    }
    return unity_name_matches(Unity.TestFile, start, colon, exactly)
           && (colon == end || unity_name_matches(Unity.CurrentTestName, colon + 1, end, exactly));
}

/* Commas part the filters, except inside the parentheses of a parameterised test's name. */
static int unity_any_filter_matches(const char *filters, int exactly)
{
    const char *end;
    int depth = 0;
    for (end = filters;; end++) {
        depth += (*end == '(') - (*end == ')');
        if (!*end || (*end == ',' && depth <= 0)) {
            if (unity_filter_matches(filters, end, exactly)) {
                return 1;
            }
            if (!*end) {
                return 0;
            }
            filters = end + 1;
        }
    }
}

int UnityTestMatches(void)
{
    return (!unity_kept || unity_any_filter_matches(unity_kept, unity_keeps_exactly))
           && !(unity_dropped && unity_any_filter_matches(unity_dropped, 0));
}

static int unity_print_usage(void)
{
    static const char *const lines[] = {
        "Options:",
        "-l        list the tests",
        "-f TEXT   run the tests with TEXT in their name",
        "-n NAME   run the test with just this name",
        "-x TEXT   leave out the tests with TEXT in their name",
        "-h        show this list",
    };
    unsigned index;
    for (index = 0; index < sizeof lines / sizeof lines[0]; index++) {
        UnityPrint(lines[index]);
        UNITY_PRINT_EOL();
    }
    return 1;
}

static int unity_refuse_option(const char *reason, char letter)
{
    UnityPrint(reason);
    unity_print_character(letter);
    UNITY_PRINT_EOL();
    return unity_print_usage();
}

int UnityParseOptions(int argc, char **argv)
{
    int index;
    unity_kept = unity_dropped = NULL;
    for (index = 1; index < argc; index++) {
        const char *word = argv[index], *filters;
        if (word[0] != '-' || word[1] == 'q' || word[1] == 'v') {
            continue;
        }
        if (word[1] == 'l' || word[1] == 'h') {
            return word[1] == 'l' ? -1 : unity_print_usage();
        }
        if (word[1] != 'f' && word[1] != 'n' && word[1] != 'x') {
            return unity_refuse_option("ERROR: Unknown Option ", word[1]);
        }
        if (word[2] != '=' && ++index == argc) {
            return unity_refuse_option("ERROR: No Test String After -", word[1]);
        }
        filters = word[2] == '=' ? word + 3 : argv[index];
        if (word[1] == 'x') {
            unity_dropped = filters;
        } else {
            unity_kept = filters;
            unity_keeps_exactly = word[1] == 'n';
        }
    }
    return 0;
}
