//! Measures cmock-host, alone or beside another generator. docs/performance.md has the method and the figures.

mod commands;
mod growth;
mod inputs;
mod measure;
mod peers;
mod project;
mod side;

use std::path::PathBuf;

use clap::Parser;
use measure::{in_turn, run_once, words};
use side::Side;

const HOST: &str = env!("CARGO_BIN_EXE_cmock-host");

#[derive(Parser)]
struct Arguments {
    /// Another generator's command line. It is given `-ocmock.yml` and a header
    #[arg(long, value_name = "COMMAND", requires = "other_include")]
    other: Option<String>,
    /// A folder with that generator's cmock.h and cmock.c, or other headers that its mocks need
    #[arg(long, value_name = "DIR")]
    other_include: Vec<PathBuf>,
    /// The folder with unity.c that both use [default: the stand-in]
    #[arg(long, value_name = "DIR")]
    unity: Option<PathBuf>,
    /// A checkout of CMock, to build a small CMake project with. It needs cmake and Ruby
    #[arg(long, value_name = "DIR")]
    checkout: Option<PathBuf>,
    /// The folder with fff.h
    #[arg(long, value_name = "DIR")]
    fff: Option<PathBuf>,
    /// A project to test with both `cmock-host test` and --other-runner
    #[arg(long, value_name = "DIR", requires = "other_runner")]
    project: Option<PathBuf>,
    /// Such as `ceedling test:all`
    #[arg(long, value_name = "COMMAND", requires = "project")]
    other_runner: Option<String>,
    /// Take only these figures [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<Part>,
    /// Given by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Mocks,
    Projects,
    Peers,
    Growth,
    Commands,
}

/// The name of a figure, its unit, and how to take it once.
type Figure = (&'static str, &'static str, fn(&Side) -> f64);

const FIGURES: &[Figure] = &[
    ("Generate, 10 functions", "ms", |side| side.generate("small.h").milliseconds()),
    ("Generate, 200 functions", "ms", |side| side.generate("big.h").milliseconds()),
    ("Compile that mock", "ms", |side| side.compile("legacy", "legacy/Mockbig.c")),
    ("The same with both syntaxes", "ms", |side| side.compile("both", "both/Mockbig.c")),
    ("Its text and data, -Os", "KB", |side| side.size("legacy/Mockbig.c")),
    ("Generate, and compile it and 200 tests", "ms", |side| {
        side.generate("big.h").milliseconds() + side.compile("mocks", "mocks/Mockbig.c test.c")
    }),
    ("Queue and consume 10,000 expectations", "ms", |side| side.queue("growing", "10000 1")),
    ("Queue and consume 100,000 expectations", "ms", |side| side.queue("growing", "100000 1")),
    ("The same at -O2", "ms", |side| side.queue("optimised", "100000 1")),
    ("Memory for one expectation", "bytes", Side::bytes_per_expectation),
    ("Include the mock's header", "ms", |side| side.compile("legacy", "include.c")),
    ("Compile the 200 tests", "ms", |side| side.compile("legacy", "test.c")),
    ("The same in the fluent syntax", "ms", |side| side.compile("both", "fluent.c")),
    // A million of them, so that each millisecond is a nanosecond for one.
    ("One expectation and its call, 5 queued", "ns", |side| side.queue("fixed", "5 200000")),
    ("Compile a one-function mock and the engine", "ms", |side| {
        side.compile("legacy", &format!("legacy/Mockone.c {}", side.source("cmock.c")))
    }),
    ("Their text and data, -Os", "KB", |side| {
        side.size("legacy/Mockone.c") + side.size(&side.source("cmock.c"))
    }),
];

fn main() {
    let arguments = Arguments::parse();
    let absolute = |path: &PathBuf| {
        cmock_host::base::paths::canonical(path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
    };
    let [engine, stand_in] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    run_once(engine.path(), &[vec![HOST.into()], words("runtime .")].concat());
    run_once(stand_in.path(), &[vec![HOST.into()], words("runtime --harness .")].concat());
    let unity = arguments.unity.as_ref().map_or(stand_in.path().into(), absolute);

    let mut sides = vec![Side::new(vec![HOST.into()], vec![engine.path().into(), unity.clone()])];
    if let Some(command) = &arguments.other {
        let includes = arguments.other_include.iter().map(absolute).chain([unity.clone()]);
        let mut other = Side::new(words(command), includes.collect());
        other.is_legacy_only = true;
        sides.push(other);
    }
    sides.iter().for_each(Side::prepare);

    let is_wanted = |part| arguments.only.is_empty() || arguments.only.contains(&part);
    if is_wanted(Part::Mocks) {
        print_figures(&sides);
    }
    if is_wanted(Part::Projects) {
        project::print_beside_floor();
        project::print_mock_all();
    }
    if is_wanted(Part::Peers) {
        if let (Some(folder), Some(other)) = (&arguments.project, &arguments.other_runner) {
            project::print_beside_runner(&absolute(folder), other);
        }
        if let Some(fff) = &arguments.fff {
            peers::print_beside_fff(&sides[0], fff);
        }
        if let Some(checkout) = &arguments.checkout {
            peers::print_beside_checkout(&absolute(checkout), &unity);
        }
    }
    if is_wanted(Part::Growth) {
        growth::print(&sides[0]);
    }
    if is_wanted(Part::Commands) {
        commands::print();
    }
}

fn print_figures(sides: &[Side]) {
    println!("| Measure | cmock-host | Other | Ratio |\n|---|---|---|---|");
    for (name, unit, take) in FIGURES {
        let values = in_turn(sides, take, |value| *value);
        let beside = values.get(1).map(|other| format!("{other:.1} {unit} | {:.2}x", other / values[0]));
        println!("| {name} | {:.1} {unit} | {} |", values[0], beside.unwrap_or(" | ".into()));
    }
}
