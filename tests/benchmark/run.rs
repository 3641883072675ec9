//! Measures cmock-host, alone or beside another generator. docs/performance.md has the method and the figures.

mod inputs;
mod measure;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use measure::{Cost, median, output, run_once};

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
    /// Leave out the figures on growth
    #[arg(long)]
    no_growth: bool,
    /// Given by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// One generator, with a folder of its own.
struct Side {
    folder: tempfile::TempDir,
    generator: Vec<String>,
    includes: Vec<PathBuf>,
}

/// The name of a figure, its unit, and its value.
type Figure = (&'static str, &'static str, f64);

fn words(text: &str) -> Vec<String> {
    shell_words::split(text).expect("a command line")
}

impl Side {
    fn new(generator: Vec<String>, includes: Vec<PathBuf>) -> Self {
        let side = Self { folder: tempfile::tempdir().unwrap(), generator, includes };
        side.write("cmock.yml", inputs::CONFIG);
        side
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    /// Each run starts without `made`, so that nothing is saved by a file being up to date.
    fn run_generator(&self, arguments: &str, made: &str) -> Cost {
        median(|| {
            let _ = fs::remove_dir_all(self.path().join(made));
            run_once(self.path(), &[self.generator.clone(), words(arguments)].concat())
        })
    }

    fn generate(&self, arguments: &str) -> Cost {
        self.run_generator(&format!("-ocmock.yml {arguments}"), "mocks")
    }

    fn compiler(&self, arguments: &str) -> Vec<String> {
        let compiler = words(&std::env::var("CC").unwrap_or("cc".into()));
        let includes = self.includes.iter().map(|folder| format!("-I{}", folder.display()));
        compiler.into_iter().chain(includes).chain(words("-w -I. -Imocks")).chain(words(arguments)).collect()
    }

    fn compile(&self, arguments: &str) -> f64 {
        median(|| run_once(self.path(), &self.compiler(&format!("-O0 -c {arguments}")))).cpu * 1e3
    }

    /// Kilobytes of text and data at -Os.
    fn size(&self, source: &str) -> f64 {
        run_once(self.path(), &self.compiler(&format!("-Os -c {source} -o sized.o")));
        let table = output(self.path(), &words("size sized.o"));
        table
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .take(2)
            .map(|bytes| bytes.parse::<f64>().unwrap())
            .sum::<f64>()
            / 1e3
    }

    fn source(&self, name: &str) -> String {
        let path = self.includes.iter().map(|folder| folder.join(name)).find(|path| path.exists());
        shell_words::quote(&path.unwrap_or_else(|| panic!("no folder has {name}")).to_string_lossy())
            .into_owned()
    }

    /// `with_fluent` are the arguments that switch on the fluent syntax, if this generator has it.
    fn mock_figures(&self, with_fluent: Option<&str>) -> Vec<Figure> {
        let functions = inputs::functions("big", 200);
        self.write("small.h", &inputs::header(&inputs::functions("small", 10)));
        self.write("big.h", &inputs::header(&functions));
        self.write("test.c", &inputs::test_file("big", &functions, false));
        self.write("fluent.c", &inputs::test_file("big", &functions, true));
        self.write("include.c", "#include \"Mockbig.h\"\n");

        let small = self.generate("small.h").cpu * 1e3;
        let big = self.generate("big.h").cpu * 1e3;
        let (mock, test, include) =
            (self.compile("mocks/Mockbig.c"), self.compile("test.c"), self.compile("include.c"));
        let size = self.size("mocks/Mockbig.c");
        let (both, fluent_test) = with_fluent.map_or((mock, test), |arguments| {
            self.generate(&format!("{arguments} big.h"));
            (self.compile("mocks/Mockbig.c"), self.compile("fluent.c"))
        });
        vec![
            ("Generate, 10 functions", "ms", small),
            ("Generate, 200 functions", "ms", big),
            ("Compile that mock, -O0", "ms", mock),
            ("The same with both syntaxes", "ms", both),
            ("Its text and data, -Os", "KB", size),
            ("Generate, and compile it and 200 tests", "ms", big + mock + test),
            ("Include its header", "ms", include),
            ("Compile the 200 tests", "ms", test),
            ("The same in the fluent syntax", "ms", fluent_test),
        ]
    }

    fn engine_figures(&self) -> Vec<Figure> {
        self.write("one.h", inputs::ONE_FUNCTION);
        self.write("queue.c", inputs::QUEUE);
        self.generate("one.h");
        let (engine, unity) = (self.source("cmock.c"), self.source("unity.c"));
        let programs = [
            ("growing", "-O0 -DCMOCK_MEM_DYNAMIC"),
            ("optimised", "-O2 -DCMOCK_MEM_DYNAMIC"),
            ("fixed", "-O0"),
        ];
        for (program, flags) in programs {
            run_once(
                self.path(),
                &self.compiler(&format!("{flags} queue.c mocks/Mockone.c {engine} {unity} -lm -o {program}")),
            );
        }
        let program = |name: &str, arguments| {
            [vec![self.path().join(name).display().to_string()], words(arguments)].concat()
        };
        let time = |name, arguments| median(|| run_once(self.path(), &program(name, arguments))).cpu;
        vec![
            ("Queue and consume 10,000 expectations", "ms", time("growing", "10000 1") * 1e3),
            ("Queue and consume 100,000 expectations", "ms", time("growing", "100000 1") * 1e3),
            ("The same at -O2", "ms", time("optimised", "100000 1") * 1e3),
            ("One expectation and its call, 5 queued", "ns", time("fixed", "5 200000") * 1e3),
            (
                "Memory for one expectation",
                "bytes",
                output(self.path(), &program("fixed", "100 1")).parse().unwrap(),
            ),
            (
                "Compile a one-function mock and the engine",
                "ms",
                self.compile(&format!("mocks/Mockone.c {engine}")),
            ),
            ("Their text and data, -Os", "KB", self.size("mocks/Mockone.c") + self.size(&engine)),
        ]
    }

    fn print_growth(&self) {
        let show = |name: String, cost: Cost| {
            println!("| {name} | {:.1} ms | {:.1} MB |", cost.cpu * 1e3, cost.megabytes)
        };
        println!("\n| Input | CPU time | Peak memory |\n|---|---|---|");
        for count in [200, 2000, 20_000] {
            self.write("grown.h", &inputs::header(&inputs::functions("grown", count)));
            show(format!("{count} functions"), self.generate("grown.h"));
        }
        for count in [200, 2000] {
            inputs::many_includes(count).iter().for_each(|(name, text)| self.write(name, text));
            show(format!("{count} includes"), self.generate("whole.h"));
        }
        for count in [2000, 20_000] {
            self.write("members.h", &inputs::many_members(count));
            show(format!("{count} struct members"), self.generate("members.h"));
        }
        for count in [10, 100] {
            let project = Self::new(self.generator.clone(), Vec::new());
            for module in (0..count).map(|at| format!("module{at}")) {
                let functions = inputs::functions(&module, 5);
                project.write(&format!("{module}.h"), &inputs::header(&functions));
                project.write(&format!("test_{module}.c"), &inputs::test_file(&module, &functions, false));
            }
            show(format!("`test`, {count} files, from nothing"), project.run_generator("test", "build"));
            show(format!("`test`, {count} files, unchanged"), project.run_generator("test", "nothing"));
        }
        let headers: Vec<_> = (0..100).map(|at| format!("many{at}.h")).collect();
        headers.iter().for_each(|name| self.write(name, &inputs::header(&inputs::functions("many", 50))));
        let cost = self.generate(&headers.join(" "));
        println!("\n100 headers of 50 functions in one call keep {:.1} cores busy.", cost.cpu / cost.wall);
    }
}

fn main() {
    let arguments = Arguments::parse();
    let absolute =
        |path: &PathBuf| path.canonicalize().unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
    let [engine, stand_in] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    run_once(engine.path(), &[vec![HOST.into()], words("runtime .")].concat());
    run_once(stand_in.path(), &[vec![HOST.into()], words("runtime --harness .")].concat());
    let unity = arguments.unity.as_ref().map_or(stand_in.path().into(), absolute);

    let ours = Side::new(vec![HOST.into()], vec![engine.path().into(), unity.clone()]);
    let other = arguments.other.map(|command| {
        Side::new(words(&command), arguments.other_include.iter().map(absolute).chain([unity]).collect())
    });
    let own_figures = [ours.mock_figures(Some("--syntax=both")), ours.engine_figures()].concat();
    let other_figures = other.map(|side| [side.mock_figures(None), side.engine_figures()].concat());

    println!("| Measure | cmock-host | Other | Ratio |\n|---|---|---|---|");
    for (at, (name, unit, own)) in own_figures.iter().enumerate() {
        let beside = other_figures
            .as_ref()
            .map(|figures| format!("{:.1} {unit} | {:.2}x", figures[at].2, figures[at].2 / own));
        println!("| {name} | {own:.1} {unit} | {} |", beside.unwrap_or(" | ".into()));
    }
    if !arguments.no_growth {
        ours.print_growth();
    }
}
