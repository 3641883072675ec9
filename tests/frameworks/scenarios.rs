//! Builds one program for a framework, and runs each scenario in it. `programs/scenario.h` has the format.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, Project, compiler, run};

pub struct Framework {
    pub name: &'static str,
    /// Beside `common.c` and `threads.c`.
    pub sources: &'static [&'static str],
    pub libraries: &'static [&'static str],
    /// What it prints once if exactly one test has failed.
    pub one_failure: &'static str,
}

pub const UNITY: Framework = Framework {
    name: "unity",
    sources: &["unity_main.c"],
    libraries: &["-lm"],
    one_failure: "Tests 1 Failures",
};

pub const CUSTOM: Framework = Framework {
    name: "custom",
    sources: &["custom.c", "tiny.c", "adapters.c"],
    libraries: &[],
    one_failure: "FAILED",
};

pub const CMOCKA: Framework = Framework {
    name: "cmocka",
    sources: &["cmocka.c", "adapters.c"],
    libraries: &["-lcmocka"],
    one_failure: " 1 FAILED TEST(S)",
};

pub const GOOGLETEST: Framework = Framework {
    name: "googletest",
    sources: &["googletest.cpp", "adapters.c", "destructors.cpp"],
    libraries: &["-lgtest_main", "-lgtest", "-lstdc++", "-lm"],
    one_failure: " 1 FAILED TEST",
};

pub const CPPUTEST: Framework = Framework {
    name: "cpputest",
    sources: &["cpputest.cpp", "adapters.c", "destructors.cpp"],
    libraries: &["-lCppUTest", "-lstdc++", "-lm"],
    one_failure: "Errors (1 failures",
};

impl Framework {
    /// Writes the runtime and the mock of `header`, and links them with `sources` as `test.out`.
    pub fn build(&self, project: &Project, header: &str, sources: &[&str], flags: &[&str]) {
        let harness = if self.name == "unity" { "--harness" } else { "--" };
        project.host(["runtime", "--framework", self.name, harness, "rt"]).succeeds();
        project.host(["-ocmock.yml", &format!("--framework={}", self.name), header]).succeeds();
        let is_written_source = |name: &String| {
            (name.starts_with("rt/") || name.starts_with("mocks/"))
                && (name.ends_with(".c") || name.ends_with(".cpp"))
        };
        let written: Vec<_> = project.files().into_iter().filter(is_written_source).collect();
        let with_flags = |mut command: Command| {
            let given = shell_words::split(&std::env::var("CFLAGS").unwrap_or_default()).unwrap();
            command.current_dir(project.root()).args(given).args(flags).arg("-pthread");
            command
        };
        let mut link = with_flags(compiler());
        for source in written.iter().map(String::as_str).chain(sources.iter().copied()) {
            let (object, mut compile) = (format!("{source}.o"), with_flags(compiler()));
            compile
                .args(["-Wall", "-Wextra", "-Werror", "-Irt", "-Imocks", "-I.", "-c", source, "-o", &object]);
            run(&mut compile).succeeds();
            link.arg(object);
        }
        run(link.args(self.libraries).args(["-o", "test.out"])).succeeds();
    }
}

pub struct Program {
    framework: &'static Framework,
    project: Project,
}

impl Program {
    pub fn new(framework: &'static Framework, flags: &[&str]) -> Self {
        let example = |name| {
            fs::read(format!("{}/docs/examples/frameworks/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        };
        let project = Project::copy_of("tests/frameworks/programs")
            .with("tiny.h", example("tiny.h"))
            .with("tiny.c", example("tiny.c"));
        let sources = [&["common.c", "threads.c", "outside.c", "helper.c"], framework.sources].concat();
        framework.build(&project, "pump.h", &sources, flags);
        Self { framework, project }
    }

    pub fn run(&self, scenario: &str) -> Outcome {
        let mut command = self.project.command(self.project.path("test.out"));
        run(command.env("SCENARIO", scenario)).does_not_say("Sanitizer")
    }

    pub fn holds_everywhere(&self) {
        for file in ["common.c", "threads.c"].iter().chain(self.framework.sources) {
            self.holds_in(file);
        }
        self.run("expected_before_main").succeeds();
        self.run("unexpected_before_main").fails().says("Called more times").says("outside any test");
        self.run("unexpected_after_main").fails().says("Called more times").says("another thread");
        if self.framework.name != "unity" {
            self.run("unmet_before_main").fails().says("Called fewer times").says("outside any test");
        }
    }

    /// Runs each scenario of a file, and compares the outcome with its marks.
    pub fn holds_in(&self, file: &str) {
        let text = self.project.read(file);
        let lines: Vec<_> = text.lines().collect();
        for (start, line) in lines.iter().enumerate() {
            let Some((name, _)) = line.strip_prefix("SCENARIO(").and_then(|rest| rest.split_once(')')) else {
                continue;
            };
            println!("{name}");
            let marks = || lines[..start].iter().rev().take_while(|line| line.starts_with("// "));
            let marked = |mark| marks().filter_map(move |line| line.strip_prefix(mark)).map(str::trim);
            let outcome = self.run(name).says("the next test is clean");
            let outcome = marked("// prints:").fold(outcome, Outcome::says);
            let Some(failure) = marked("// fails:").next() else {
                outcome.succeeds().does_not_say("Function");
                continue;
            };
            let mut body = lines[start..].iter().take_while(|line| **line != "}");
            let place = body
                .position(|line| line.ends_with("// here"))
                .map(|line| format!("{file}:{}", start + line + 1));
            let output = outcome.fails().says(failure).says(&place.unwrap_or_default()).text();
            // cmocka has given its verdict on a skipped test by the time that the adapter hears of it.
            if !output.contains("SKIPPED") {
                assert_eq!(output.matches(self.framework.one_failure).count(), 1, "{output}");
            }
            assert!(output.matches("Function pump_").count() <= 1, "{output}");
        }
    }
}
