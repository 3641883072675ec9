//! Writes a runner from its template.

use std::path::Path;

use handlebars::Handlebars;
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::options::file_name;
use super::{Call, RunnerOptions, Test, TestFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::output::Files;

/// The runner of one test file.
#[derive(Clone, Copy, Debug)]
pub struct Runner<'a> {
    pub file: &'a TestFile,
    pub options: &'a RunnerOptions,
    /// The headers of the mocks to initialise, verify and destroy. The test need not include them itself.
    pub mocks: &'a [String],
    /// Another program runs it and reads its output. It then writes each line at once, so that a crash loses
    /// none, and takes [`selection_arguments`] if [`Runner::can_select`].
    pub is_driven: bool,
}

/// The arguments that make a driven runner run only some tests, given by their indices in [`TestFile::tests`].
pub fn selection_arguments(indices: &[usize]) -> Vec<String> {
    let runs = indices.chunk_by(|earlier, later| earlier + 1 == *later);
    let bounds = runs.flat_map(|run| [run[0], run[run.len() - 1]]).map(|index| index.to_string());
    std::iter::once("--tests".into()).chain(bounds).collect()
}

impl Runner<'_> {
    /// False where the user's own `main` calls the runner, as the arguments may not reach it.
    pub fn can_select(&self) -> bool {
        self.is_driven && self.options.main_name == "main"
    }

    /// The C source. It is C89 and C++.
    pub fn source(&self) -> Result<String> {
        render(include_str!("../../templates/runner/runner.c.hbs"), &self.data()?)
    }

    /// The source as `path`, and the header that `:header_file` asks for.
    pub fn files(&self, path: &Path) -> Result<Files> {
        let mut files = Files::default();
        files.add(path, self.source()?)?;
        if let Some(header) = &self.options.header_file {
            let mut data = self.data()?;
            data["guard"] =
                identifier(&header.file_name().unwrap_or_default().to_string_lossy()).to_uppercase().into();
            files.add(header, render(include_str!("../../templates/runner/tests.h.hbs"), &data)?)?;
        }
        Ok(files)
    }

    fn data(&self) -> Result<Value> {
        let Self { file, options, .. } = self;
        let includes = self.includes()?;
        let mock_names: IndexSet<_> = self.mocks.iter().map(|header| mock_name(header)).collect();
        let is_included = |name: &str| file.includes.iter().any(|include| mock_name(&include.name) == name);
        let mocks = mock_names.iter().map(|name| json!({ "name": name, "is_included": is_included(name) }));
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
        let main = match options.main_name.as_str() {
            "auto" => format!("main_{}", identifier(&stem)),
            name => name.into(),
        };
        Ok(json!({
            "options": options,
            "defines": options.defines.iter().map(|define| definition(define)).collect::<Vec<_>>(),
            "includes": includes,
            "mocks": mocks.collect::<Vec<_>>(),
            "has": file.fixtures,
            "has_suite_setup": file.fixtures.suite_setup || options.suite_setup.is_some(),
            "has_suite_teardown": file.fixtures.suite_teardown || options.suite_teardown.is_some(),
            "functions": file.functions,
            "tests": file.tests.iter().enumerate().map(test_data).collect::<Vec<_>>(),
            "path": c_string(&file.path.to_string_lossy()),
            "title": c_string(&format!("{}.", file.path.with_extension("").to_string_lossy())),
            "main": main,
            "is_driven": self.is_driven,
            "can_select": self.can_select(),
            "takes_arguments": options.cmdline_args || self.can_select(),
        }))
    }

    /// The configured includes and then the test's headers, each with its quotes or angle brackets.
    fn includes(&self) -> Result<IndexSet<String>> {
        let quoted =
            |name: &String| if name.starts_with(['<', '"']) { name.clone() } else { format!("\"{name}\"") };
        let mut includes: IndexSet<_> = self.options.includes.iter().map(quoted).collect();
        let headers = self.options.headers()?;
        for include in &self.file.includes {
            if include.is_system && !include.name.ends_with(".c") {
                includes.insert(format!("<{}>", include.name));
            } else if headers.is_found_in(&include.name)? {
                includes.insert(quoted(&include.name));
            }
        }
        includes.shift_remove(&format!("\"{}.h\"", self.options.framework));
        Ok(includes)
    }
}

fn test_data((index, test): (usize, &Test)) -> Value {
    let wrapper = format!("runner_{index}_{}", test.function);
    let (entry, call, excuse) = match &test.call {
        Call::Plain => (&test.function, None, None),
        Call::With(_) => (&wrapper, Some(&test.name), None),
        Call::Impossible(reason) => (&wrapper, None, Some(c_string(reason))),
    };
    json!({ "entry": entry, "call": call, "excuse": excuse, "name": c_string(&test.name), "line": test.line })
}

/// `NAME`, `NAME=text`, `NAME text` or `NAME(x)=text`, in the parts that a guarded `#define` needs.
fn definition(define: &str) -> Value {
    let head_end = define.find(['=', ' ', '(']).unwrap_or(define.len());
    let text = if define[head_end..].starts_with(' ') { define.into() } else { define.replacen('=', " ", 1) };
    json!({ "name": &define[..head_end], "text": text })
}

/// What stands before `_Init` in the mock with this header.
fn mock_name(header: &str) -> String {
    let name = file_name(header);
    identifier(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

fn identifier(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphanumeric(), "_")
}

/// Text as a C string literal.
pub(super) fn c_string(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            // A second `?` could start a trigraph.
            b'?' if !literal.ends_with('?') => literal.push('?'),
            b'"' | b'\\' | b'?' => literal.extend(['\\', byte.into()]),
            b' '..=b'~' => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

pub(super) fn render(template: &str, data: &Value) -> Result<String> {
    let mut engine = Handlebars::new();
    engine.set_strict_mode(true);
    engine.register_escape_fn(handlebars::no_escape);
    let preamble = include_str!("../../templates/runner/includes.h.hbs");
    let failed =
        |cause: &dyn std::fmt::Display| Diagnostic::error(format!("cannot render the runner: {cause}"));
    engine.register_partial("includes", preamble).map_err(|cause| failed(&cause))?;
    engine.render_template(template, data).map_err(|cause| failed(&cause))
}
