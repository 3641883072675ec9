//! `test --debug`: hands one test over to a debugger.

use std::path::Path;
use std::process::{Command, ExitCode};

use cmock_host::c::words::split_words;
use cmock_host::diagnostic::{Diagnostic, Result};
use cmock_host::suite::{Debuggee, Suite};
use cmock_host::test_file::function_of_test;

use super::Console;

/// In the order in which they are looked for.
const DEBUGGERS: [&str; 2] = if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };

/// `chosen` is the debugger's command, or empty for whichever is installed.
pub fn debug(suite: &Suite, console: Console, chosen: &str) -> Result<ExitCode> {
    let Debuggee { test, report, command } = suite.prepare_to_debug()?;
    console.pass_on(&report.tool_output);
    console.report_all(&report.diagnostics);
    let Some(program) = command else { return Ok(ExitCode::FAILURE) };

    let mut debugger = find(chosen)?;
    let function = function_of_test(&test.name);
    let name = Path::new(debugger.get_program()).file_name().unwrap_or_default();
    if name.to_string_lossy().contains("lldb") {
        debugger.args(["-o", &format!("breakpoint set --name {function}"), "-o", "run", "--"]);
    } else {
        debugger.args(["-q", "-ex", &format!("break {function}"), "-ex", "run", "--args"]);
    }
    debugger.arg(program.get_program()).args(program.get_args());
    debugger.envs(program.get_envs().filter_map(|(name, value)| Some((name, value?))));
    hand_over(&mut debugger).map_err(|cause| Diagnostic::io("run", debugger.get_program().as_ref(), &cause))
}

fn find(chosen: &str) -> Result<Command> {
    let words =
        split_words(chosen).map_err(|cause| Diagnostic::error(format!("cannot read `--debug`: {cause}")))?;
    if let [program, arguments @ ..] = &words[..] {
        let mut command = Command::new(program);
        command.args(arguments);
        return Ok(command);
    }
    DEBUGGERS.iter().find_map(|name| which::which(name).ok()).map(Command::new).ok_or_else(|| {
        Diagnostic::error("cannot find gdb or lldb")
            .with_help("install one, or name yours with `--debug=COMMAND`")
    })
}

/// The debugger takes this process's place, so that Ctrl-C reaches only it.
#[cfg(unix)]
fn hand_over(debugger: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(debugger))
}

#[cfg(not(unix))]
fn hand_over(debugger: &mut Command) -> std::io::Result<ExitCode> {
    Ok(super::console::status(debugger.status()?.success()))
}
