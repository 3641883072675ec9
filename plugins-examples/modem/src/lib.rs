//! Adds two typed clauses for code that talks to a modem: a check of a command's start, and a wait for an answer.

use cmock_plugin::{Clause, Manifest, Phase, Plugin};

const STARTS: &str = r#"const char *text = CMOCK_ARGUMENT(cmock_call, cmock_parameter, const char *);
size_t same = 0;

while (text && start[same] && text[same] == start[same]) same++;
if (!text || start[same]) cmock_mismatch(cmock_call, cmock_parameter, "a text that starts with '%s'", start);"#;

const AFTER: &str = "cmock_return(cmock_call, (size_t)cmock_call->earlier_calls < calls ? first : then);";

struct Modem;

impl Plugin for Modem {
    fn manifest() -> Manifest {
        let starts = Clause::new("MOCK_CHECK_ARG_STARTS", Phase::Check, STARTS)
            .on_parameter()
            .accepts(&["text"])
            .takes("cmock_text_t", "start");
        let after = Clause::new("MOCK_RETURNS_AFTER", Phase::Act, AFTER)
            .takes("size_t", "calls")
            .takes("cmock_result_t", "first")
            .takes("cmock_result_t", "then")
            .groups(&["action"])
            .count("calls + 1");
        Manifest::new("modem", "MOCK_CHECK_ARG_STARTS(name, text), MOCK_RETURNS_AFTER(calls, first, then)")
            .needs("fluent")
            .clause(starts)
            .clause(after)
    }
}

cmock_plugin::export!(Modem);
