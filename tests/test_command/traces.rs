//! `--trace`, and the last calls of a test that fails without it.

use super::*;

fn with_test(project: Project, statements: &str) -> Project {
    project.with("test/test_app.c", test_file("app.h Mockdev.h", statements))
}

fn reader(statements: &str) -> Project {
    with_test(app("int dev_read(int port); void dev_write(int value);", "", "dev_read(1)"), statements)
}

#[test]
fn a_trace_changes_no_verdict_and_no_object_of_the_plain_build() {
    let project = reader("dev_read_ExpectAndReturn(1, 5); app();");
    test(&project, "").succeeds().does_not_say("dev_read");
    test(&project, "--trace").succeeds().says("test_it called:\n          dev_read(port=1) -> 5\n");
    test(&project, "").succeeds().says("compiled 0, linked 0");
    test(&project, "--trace").succeeds().says("compiled 0, linked 0");

    let project = reader("dev_read_ExpectAndReturn(2, 5); app();");
    test(&project, "--trace").exits_with(1).says("dev_read(port=1) did not return").says("Expected 2 Was 1");
}

#[test]
fn every_kind_of_argument_is_shown() {
    let project = with_test(Project::new(), "app();")
        .with("src/dev.h", include_str!("programs/dev.h"))
        .with("src/app.c", include_str!("programs/app.c"))
        .with("src/app.h", "int app(void);\n")
        .with("cmock.yml", ":cmock: {:fail_on_unexpected_calls: false, :plugins: [ignore]}");
    test(&project, "--trace")
        .succeeds()
        .says("flag=true, status=DEV_BUSY, odd=7) -> DEV_OK\n")
        .says("dev_reals(narrow=0.1f, wide=-2.5e30) -> 0.0\n")
        .says("dev_write(text=\"AT\", length=2)\n")
        .says("dev_store(data={0x9F, 0x00, ")
        .says("dev_samples(samples={-1, 4, 900}, count=3)\n")
        .says("dev_init(setup=&{mode=DEV_BUSY, at={x=3, y=-4}, ")
        .says(
            "dev_pointers(port=0x40020000, queue=0x10, handler=app_handler, context=&app_state, none=NULL)\n",
        )
        .says("4 times:\n          | dev_tick()\n");
}

const NESTED: &str = "MOCK_DEFAULT(dev_write); MOCK_EXPECT(dev_read, MOCK_CALLBACK(relay));
    for (int value = 0; value < 30; value++) dev_write(value);
    app(); TEST_FAIL();";

fn nested() -> Project {
    let project = reader(NESTED);
    let relay = "static int relay(int port) { dev_write(port + 99); return 7; }\nvoid test_it";
    let text = project.read("test/test_app.c").replace("void test_it", relay)
        + "void test_next(void) { TEST_FAIL(); }\n";
    project.with("test/test_app.c", text)
}

#[cfg(unix)] // The calls come by a socket.
#[test]
fn a_failed_test_shows_its_own_last_calls() {
    let outcome = test(&nested(), "")
        .exits_with(1)
        .says("Its last calls:\n        (22 earlier)\n        dev_write(value=22)\n");
    let outcome =
        outcome.says("        dev_read(port=1) -> 7\n          dev_write(value=100)\ntest/test_app.c");
    assert_eq!(outcome.stdout.matches("Its last calls").count(), 1);
}

#[test]
fn a_trace_has_them_all_with_or_without_a_socket() {
    let project = nested();
    let without_socket = nested().with("src/io.h", "long writev(int, const void *, int);\n");
    without_socket.write(
        "test/test_app.c",
        format!("#include \"Mockio.h\"\n{}", project.read("test/test_app.c"))
            .replace("app();", "MOCK_NEVER(writev); app();"),
    );
    for project in [project, without_socket] {
        let outcome = test(&project, "--trace").exits_with(1).says("called:\n          dev_write(value=0)\n");
        let outcome = outcome.says("          dev_read(port=1) -> 7\n            dev_write(value=100)\n");
        outcome.does_not_say("@cmock-host").does_not_say("test_next called").says("FAILED: 2  IGNORED: 0\n");
    }
}

#[cfg(target_os = "linux")] // Only Linux reports from a crash.
#[test]
fn a_crash_and_a_hang_have_their_last_calls_too() {
    let project = reader("MOCK_DEFAULT(dev_read); app(); *(volatile int *)8 = 0;");
    test(&project, "").exits_with(1).says("Its last calls:\n        dev_read(port=1) -> 0\n    Run it alone");
    let project = reader("MOCK_DEFAULT(dev_read); while (!app()) {}");
    for arguments in ["", "--trace"] {
        test_until_it_hangs(&project, arguments, &["timed out", "dev_read(port=1) -> 0 ("]);
    }
}

#[test]
fn addresses_that_a_test_makes_up_are_not_read() {
    let calls =
        "dev_send((const char *)0x08004000, (const unsigned char *)-1, 4), dev_send((char *)16, 0, 4)";
    let project = app("int dev_send(const char *name, const unsigned char *data, int size);", "", calls);
    let outcome = test(&with_test(project, "MOCK_DEFAULT(dev_send); app();"), "--trace").succeeds();
    outcome.says("dev_send(name=0x8004000, data=0xFFFFFFFF").says("dev_send(name=0x10, data=NULL, size=4)");
}

#[test]
fn a_header_with_plugins_of_its_own_is_traced_too() {
    let options = ":cmock: {:headers: {dev.h: {:plugins: [ignore]}}}";
    let project = reader("dev_read_IgnoreAndReturn(4); app();").with("cmock.yml", options);
    test(&project, "--trace").succeeds().says("dev_read(port=1) -> 4");
}
