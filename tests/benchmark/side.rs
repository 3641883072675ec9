//! One generator, with a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use crate::inputs;
use crate::measure::{Cost, output, run_once, words};

pub struct Side {
    folder: tempfile::TempDir,
    pub generator: Vec<String>,
    includes: Vec<PathBuf>,
    /// It has no fluent syntax, so its legacy figures stand in.
    pub is_legacy_only: bool,
}

impl Side {
    pub fn new(generator: Vec<String>, includes: Vec<PathBuf>) -> Self {
        let side = Self { folder: tempfile::tempdir().unwrap(), generator, includes, is_legacy_only: false };
        side.write("cmock.yml", inputs::CONFIG);
        side
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, text)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Writes the inputs, and makes the mocks and programs that are measured.
    pub fn prepare(&self) {
        let functions = inputs::functions("big", 200);
        self.write("small.h", &inputs::header(&inputs::functions("small", 10)));
        self.write("big.h", &inputs::header(&functions));
        self.write("test.c", &inputs::test_file("big", &functions, false));
        self.write("fluent.c", &inputs::test_file("big", &functions, !self.is_legacy_only));
        self.write("include.c", "#include \"Mockbig.h\"\n");
        self.write("one.h", inputs::ONE_FUNCTION);
        self.write("queue.c", inputs::QUEUE);
        for (folder, flags) in
            [("legacy", ""), ("both", if self.is_legacy_only { "" } else { "--syntax=both" })]
        {
            self.generate(&format!("{flags} big.h one.h"));
            fs::rename(self.path().join("mocks"), self.path().join(folder)).unwrap();
        }
        let sources =
            format!("queue.c legacy/Mockone.c {} {}", self.source("cmock.c"), self.source("unity.c"));
        for flags in
            ["-O0 -o fixed", "-O0 -DCMOCK_MEM_DYNAMIC -o growing", "-O2 -DCMOCK_MEM_DYNAMIC -o optimised"]
        {
            self.run_compiler(&format!("-Ilegacy {flags} {sources} -lm"));
        }
    }

    /// It starts without `made`, so that nothing is saved by a file being up to date.
    pub fn run_generator(&self, arguments: &str, made: &str) -> Cost {
        let made = self.path().join(made);
        let _ = fs::remove_dir_all(&made).or_else(|_| fs::remove_file(&made));
        run_once(self.path(), &[self.generator.clone(), words(arguments)].concat())
    }

    pub fn generate(&self, arguments: &str) -> Cost {
        self.run_generator(&format!("-ocmock.yml {arguments}"), "mocks")
    }

    pub fn run_compiler(&self, arguments: &str) -> Cost {
        let mut command = words(&std::env::var("CC").unwrap_or("cc".into()));
        command.extend(self.includes.iter().map(|folder| format!("-I{}", folder.display())));
        run_once(self.path(), &[command, words("-w -I."), words(arguments)].concat())
    }

    /// Milliseconds at -O0, with the mocks in `folder`.
    pub fn compile(&self, folder: &str, sources: &str) -> f64 {
        self.run_compiler(&format!("-O0 -I{folder} -c {sources}")).milliseconds()
    }

    /// Kilobytes of text and data at -Os.
    pub fn size(&self, source: &str) -> f64 {
        self.run_compiler(&format!("-Os -c {source} -o sized.o"));
        let table = output(self.path(), &words("size sized.o"));
        let columns = table.lines().last().unwrap().split_whitespace();
        columns.take(2).map(|bytes| bytes.parse::<f64>().unwrap()).sum::<f64>() / 1e3
    }

    /// The quoted path of a file in the include folders.
    pub fn source(&self, name: &str) -> String {
        let path = self.includes.iter().map(|folder| folder.join(name)).find(|path| path.exists());
        let path = path.unwrap_or_else(|| panic!("no folder has {name}"));
        shell_words::quote(&path.to_string_lossy()).into_owned()
    }

    fn program(&self, name: &str, arguments: &str) -> Vec<String> {
        [vec![self.path().join(name).display().to_string()], words(arguments)].concat()
    }

    /// Milliseconds that a build of the queue's program takes.
    pub fn queue(&self, program: &str, arguments: &str) -> f64 {
        run_once(self.path(), &self.program(program, arguments)).milliseconds()
    }

    pub fn bytes_per_expectation(&self) -> f64 {
        output(self.path(), &self.program("fixed", "100 1")).parse().unwrap()
    }
}
