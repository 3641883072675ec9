//! What becomes of variables.

use super::*;

#[test]
fn any_declaration_at_file_scope_is_exposed() {
    let source = r#"
        #define STATE(name, value) static int name = value
        STATE(speed, 3);
        static int a = 1, b = 2, *pointer = &a;
        static int twice(int value) { return 2 * value; }
        static int (*const scale)(int) = twice;
        static struct { int x, y; } origin = { 4, 5 }, corners[] = { { 1, 2 }, [3] = { 3, 4 } };
        static enum { OFF, ON } power = ON;
        static const char greeting[] = "hi" "!";
        static struct node { struct node *next; } ring[] = { { &ring[1] }, { &ring[0] } };
        static int later;
        static int later = 6;
        int global = 7;
        __extension__ static __thread int per_thread[] = { 8 };
        typedef char sized_like[sizeof greeting];
        int sum(void) { return speed + *pointer + b + origin.y + power + later + global + per_thread[0]; }"#;
    let body = r#"
        TEST_ASSERT_EQUAL_INT(33, sum());
        speed = a = b = origin.y = later = global = per_thread[0] = 1;
        power = OFF;
        TEST_ASSERT_EQUAL_INT(7, sum());
        TEST_ASSERT_EQUAL_INT(6, scale(3));
        TEST_ASSERT_EQUAL_UINT(4, sizeof corners / sizeof corners[0]);
        TEST_ASSERT_EQUAL_UINT(4, sizeof(sized_like));
        TEST_ASSERT_TRUE(ring[0].next == &ring[1]);"#;
    passes(&module(source, ALL, body));
}

#[test]
fn an_extern_declaration_stays_a_declaration() {
    let source = "extern int ticks;\nint now(void) { extern int offset; return ticks + offset; }";
    passes(&module(
        source,
        &format!("{ALL}\nint ticks = 3, offset = 4;"),
        "TEST_ASSERT_EQUAL_INT(7, now());",
    ));
}

#[test]
fn a_module_that_is_only_mocked_defines_no_variable() {
    let source = "
        static struct __attribute__((packed)) frame { char kind; int size; } last;
        static int count;
        int total = 5;
        static int send(struct frame *frame) { static int calls; last = *frame; return count + ++calls; }";
    let directives =
        "#include MOCK_PARTIAL_ALL_MODULE(m)\nstatic const char *count = \"free\";\nint total = 1;";
    let body = r#"
        struct frame frame = { 1, 2 };
        send_ExpectAndReturn(&frame, 3);
        TEST_ASSERT_EQUAL_INT(4, send(&frame) + total);
        TEST_ASSERT_EQUAL_UINT(1 + sizeof(int), sizeof frame);
        TEST_ASSERT_EQUAL_STRING("free", count);"#;
    // By default, gcc for Windows does not pack this.
    passes(&module(source, directives, body).with_cflags(cfg!(windows).then_some("-mno-ms-bitfields")));
}

#[test]
fn a_local_static_exists_even_if_its_function_is_mocked_or_left_out() {
    let source = "
        static int mocked(void) { static int calls = 3; return calls; }
        int left_out(void) { static const short table[] = { 4, 5 }; return table[mocked()]; }";
    let body = "
        TEST_ASSERT_EQUAL_INT(3, PARTIAL_LOCAL_VAR(mocked, calls));
        TEST_ASSERT_EQUAL_INT(5, PARTIAL_LOCAL_VAR(left_out, table)[1]);
        TEST_ASSERT_EQUAL_UINT(2 * sizeof(short), sizeof PARTIAL_LOCAL_VAR(left_out, table));";
    passes(&module(source, &format!("{PUBLIC_OVER_MOCKS}\nTEST_PARTIAL_CONFIG(m, -left_out)"), body));
}

#[test]
fn renaming_follows_scopes() {
    let source = r#"
        #include <stddef.h>
        #include <string.h>
        #define BUMP() (v += 1)
        #define NAME_AND_VALUE(x) ((int)strlen(#x) + (x))
        typedef int number;
        struct v { int pad, v; };
        static int v = 1000;
        int sum(void)
        {
            int total = v;
            static number v = 10;
            struct v s = { .v = 1 }, *p = &s;
            total += v + s.v + p->v + (offsetof(struct v, v) == sizeof(int));
            for (int v = 0; v < 2; v++) if (v) total += v; else total += 0;
            total += v;
            { number v = 100; total += v; }
            { enum { v = 200 }; total += v; }
            { int number = 2; number *= v; total += number; }
            { struct { int v; } t = { v }; total += t.v; }
            total += __extension__({ int v = 300; v; });
            goto v;
        v:  BUMP();
            return total + NAME_AND_VALUE(v) + (total && v);
        }"#;
    let body = "
        TEST_ASSERT_EQUAL_INT(1667, sum());
        TEST_ASSERT_EQUAL_INT(11, PARTIAL_LOCAL_VAR(sum, v));
        TEST_ASSERT_EQUAL_INT(1000, v);";
    passes(&module(source, ALL, body));
}

#[test]
fn a_local_static_may_bring_its_type_and_refer_to_its_surroundings() {
    let source = r#"
        #define ONCE(flag) static int flag = 1
        int first(void) { static enum { IDLE, BUSY } state = BUSY; return state == IDLE; }
        int second(void) { static enum { DONE = 4, IDLE } state = IDLE; return state; }
        int third(void)
        {
        #define SIZE 3
            static struct { int cells[SIZE]; } grid, *current = &grid;
        #undef SIZE
            static int (*self)(void) = third, *cell = &grid.cells[2];
            static const char *name = __func__;
            ONCE(is_new);
            return *cell + current->cells[0] + (self == third) + (name[0] == 't') + is_new;
        }"#;
    let body = "
        PARTIAL_LOCAL_VAR(first, state) = 0;
        TEST_ASSERT_EQUAL_INT(1, first());
        TEST_ASSERT_EQUAL_INT(5, second());
        PARTIAL_LOCAL_VAR(second, state) = DONE;
        TEST_ASSERT_EQUAL_INT(4, second());
        PARTIAL_LOCAL_VAR(third, grid).cells[2] = 10;
        PARTIAL_LOCAL_VAR(third, is_new) = 0;
        TEST_ASSERT_EQUAL_INT(12, third());";
    passes(&module(source, ALL, body));
}

#[test]
fn a_local_static_that_cannot_move_still_works() {
    let source = "
        int typed(int seed)
        {
            typedef struct { int n; } box;
            static box kept;
            static int *inside = &kept.n;
            static char sized[sizeof seed];
            return *inside += seed + sized[0];
        }
        int twins(int is_left)
        {
            static int count = 100;
            if (is_left) { static int count, side; return ++count + side; }
            { static int side = 10; return ++side + count; }
        }
        int jump(int where)
        {
            static void *targets[] = { __extension__ &&one, (void *)__extension__ &&two };
            goto *targets[where];
        one: return 1;
        two: return 2;
        }
        int a_b(void) { static int c; return ++c; }
        int a(void) { static int b_c; return ++b_c; }";
    let body = "
        TEST_ASSERT_EQUAL_INT(2, typed(2));
        TEST_ASSERT_EQUAL_INT(5, typed(3));
        TEST_ASSERT_EQUAL_INT(1, twins(1));
        PARTIAL_LOCAL_VAR(twins, count) = 50;
        TEST_ASSERT_EQUAL_INT(61, twins(0));
        TEST_ASSERT_EQUAL_INT(2, twins(1));
        TEST_ASSERT_EQUAL_INT(2, jump(1));
        TEST_ASSERT_EQUAL_INT(2, a_b() + a());";
    let project = module(source, ALL, body);
    passes(&project);
    generate(&project, &["--verbosity=3"]).says("hidden    side (static `side` of twins)");
}

#[test]
fn a_macro_that_names_itself_is_not_expanded_twice() {
    let source = "
        static int level(int value) { return value; }
        #define level(value) level((value) + 1)
        int read_level(void) { static int base = 1; return level(base); }";
    passes(&module(
        source,
        ALL,
        "PARTIAL_LOCAL_VAR(read_level, base) = 5; TEST_ASSERT_EQUAL_INT(6, read_level());",
    ));
}

#[test]
fn packing_applies_to_the_modules_types_and_to_nothing_after_them() {
    let source = r#"
        #define PACKED_START _Pragma("pack(push, 1)")
        #define PACKED_END _Pragma("pack(pop)")
        #define LOCAL(type) static type
        PACKED_START LOCAL(struct) { char a; int b; } first = { 1, 2 }; PACKED_END
        #pragma pack(1)
        static struct { char a; int b; } second = { 3, 4 };
        int sum(void) { return first.b + second.b; }"#;
    let body = "
        TEST_ASSERT_EQUAL_INT(6, first.b + second.b);
        TEST_ASSERT_EQUAL_UINT(2 + 2 * sizeof(int), sizeof first + sizeof second);
        TEST_ASSERT_TRUE(sizeof(struct { char a; int b; }) > sizeof first);";
    passes(&module(source, ALL, body));
}

#[test]
fn two_modules_keep_their_own_defaults_for_a_macro() {
    let source = |name: &str, size: u8| {
        format!("#ifndef SIZE\n#define SIZE {size}\n#endif\nstatic char {name}[SIZE];")
    };
    let directives = format!("{ALL}\n#include TEST_PARTIAL_ALL_MODULE(other)");
    let body = "TEST_ASSERT_EQUAL_UINT(2, sizeof mine); TEST_ASSERT_EQUAL_UINT(5, sizeof theirs);";
    passes(&module(source("mine", 2), &directives, body).with("other.c", source("theirs", 5)));
}
