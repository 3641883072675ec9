//! The files that plugins emit beside a mock. They stay inside its folder, and take no other file's place.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::output::Files;
use crate::mock::model::Module;
use crate::mock::plugin::contract::ExtraFile;

/// Most file systems allow no more in a name, and it is ample for a whole path.
const MAX_PATH_BYTES: usize = 255;

/// Each file and its plugin, by its path in lower case, as many file systems do not tell cases apart.
#[derive(Default)]
pub struct ExtraFiles(BTreeMap<String, (String, ExtraFile)>);

impl ExtraFiles {
    pub fn add(&mut self, plugin: &str, file: ExtraFile, module: &Module) -> std::result::Result<(), String> {
        let path = &file.path;
        if path.len() > MAX_PATH_BYTES {
            return Err(format!("the path of a file is longer than {MAX_PATH_BYTES} bytes"));
        }
        if !stays_inside_on_any_system(path) {
            return Err(format!("the file `{}` would not be inside the output folder", path.escape_debug()));
        }
        let key = path.to_lowercase();
        let stem = &module.mock_file;
        let own = [module.mock_header(), format!("{stem}.c"), format!("{stem}.ldflags")];
        // A copy of the header would hide the real one from the mock.
        if let Some(own) =
            own.iter().chain([&module.header]).find(|own| key.split('/').next() == Some(&own.to_lowercase()))
        {
            return Err(format!("the file `{path}` would take the place of {own}"));
        }
        if let Some((other_plugin, other)) = self.in_the_way_of(&key)
            && (other.path != file.path || other.content != file.content)
        {
            return Err(format!(
                "the file `{path}` clashes with `{}` from plugin `{other_plugin}`",
                other.path
            ));
        }
        self.0.insert(key, (plugin.into(), file));
        Ok(())
    }

    /// A file at this path, at one of its folders, or below it.
    fn in_the_way_of(&self, path: &str) -> Option<&(String, ExtraFile)> {
        let as_folder = format!("{path}/");
        let below =
            self.0.range(as_folder.clone()..).next().filter(|(other, _)| other.starts_with(&as_folder));
        let mut above = as_folder.match_indices('/').filter_map(|(end, _)| self.0.get(&path[..end]));
        above.next().or(below.map(|(_, file)| file))
    }

    pub fn place_in(self, folder: &Path, files: &mut Files) -> Result<()> {
        for (plugin, file) in self.0.into_values() {
            let parts = Path::new(&file.path).ancestors().filter(|part| !part.as_os_str().is_empty());
            if let Some(link) = parts.map(|part| folder.join(part)).find(|part| part.is_symlink()) {
                return Err(Diagnostic::error(format!(
                    "the file `{}` of plugin `{plugin}` might not be inside the output folder, as {} is a link",
                    file.path,
                    link.display()
                )));
            }
            files.add(folder.join(file.path), file.content)?;
        }
        Ok(())
    }
}

/// Stricter than any one system needs, so that a plugin that works on one works on all.
fn stays_inside_on_any_system(path: &str) -> bool {
    // Windows drops dots and spaces from the end of a name.
    path.split('/').all(|name| !name.trim_end_matches(['.', ' ']).is_empty())
        && !path.contains(|letter: char| letter == '\\' || letter == ':' || letter.is_control())
}
