//! `--sanitize`, and sanitizers that the user's own flags switch on.

use super::*;

#[test]
#[ignore = "needs the sanitizers' libraries"]
fn switching_them_on_and_off_builds_nothing_again() {
    let project = app("", "volatile int most = 2147483647;", "most + 1")
        .with("test/test_app.c", test_file("app.h", "app();"));
    test(&project, "").succeeds();
    test(&project, "--sanitize").exits_with(1).says("signed integer overflow");
    test(&project, "").succeeds().says("Generated for 0 test files, compiled 0, linked 0.");
    test(&project, "--sanitize").exits_with(1).says("Generated for 0 test files, compiled 0, linked 0.");
}
