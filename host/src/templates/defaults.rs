//! The templates that are built in, from `host/templates`.
//!
//! A template's name is its path there without `.hbs`, as in `runner/tests.h`. Those in `mock/` go without their
//! folder, as a user's files of the same names replace them.

use handlebars::Template;
use include_dir::{Dir, File, include_dir};

pub const EXTENSION: &str = "hbs";

const MOCK_FOLDER: &str = "mock";

/// The others that a user's folder may have. `probe/` and `test/` hold what the host or a tool reads back, and
/// `report/` must keep its mark.
pub const SUBFOLDERS: [&str; 3] = ["link", "partials", "runner"];

static DEFAULTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/host/templates");

/// The names and texts of the templates that a user may replace.
pub fn replaceable() -> impl Iterator<Item = (&'static str, &'static str)> {
    let folders = [MOCK_FOLDER].into_iter().chain(SUBFOLDERS).filter_map(|name| DEFAULTS.get_dir(name));
    folders.flat_map(Dir::files).filter_map(|file| {
        let path = file.path().to_str()?.strip_suffix(EXTENSION)?.strip_suffix('.')?;
        Some((path.strip_prefix(MOCK_FOLDER).map_or(path, |rest| &rest[1..]), file.contents_utf8()?))
    })
}

pub fn text(name: &str) -> Option<&'static str> {
    let folder = if name.contains('/') { String::new() } else { format!("{MOCK_FOLDER}/") };
    DEFAULTS.get_file(format!("{folder}{name}.{EXTENSION}")).and_then(File::contents_utf8)
}

pub fn parse(name: &str, text: &'static str) -> Template {
    Template::compile_with_name(text, name.into()).expect("a test parses every default template")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the partials in a default template, which writes each as `{{> name}}`.
    fn partials_in(text: &str) -> impl Iterator<Item = &str> {
        text.split("{{>").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0.trim()))
    }

    #[test]
    fn each_parses_and_has_its_partials() {
        let files: Vec<_> = DEFAULTS.dirs().flat_map(Dir::files).collect();
        assert!(files.len() > replaceable().count());
        for file in files {
            let path = file.path().with_extension("");
            let name = path.strip_prefix(MOCK_FOLDER).unwrap_or(&path).to_str().unwrap();
            let own_text = text(name).unwrap();
            parse(name, own_text);
            for partial in partials_in(own_text) {
                assert!(text(partial).is_some(), "`{name}` includes `{partial}`, which does not exist");
            }
        }
    }
}
