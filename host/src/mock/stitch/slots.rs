//! Gathers what the plugins return, slot by slot.

mod extra_files;

use rustc_hash::FxHashSet;

use crate::base::c_text::words_of_text;
use crate::base::diagnostic::{Diagnostic, Location, Result};
use crate::mock::model::Lowered;
use crate::mock::plugin::contract::{Fragments, Notice, Output, Slot};
use crate::mock::plugin::failed_on;
use extra_files::ExtraFiles;

/// The fragments for the module or for one function, in the order of their plugins. They are most of a mock, so
/// they stay as they came until they are written.
#[derive(Default)]
pub struct Slots(Vec<(Slot, String)>);

impl Slots {
    /// The fragments of one slot.
    pub fn items(&self, slot: Slot) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| *own == slot).map(|(_, code)| code.as_str())
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.items(slot).next().is_some()
    }

    /// Adds the slot's fragments to `out`, each with a newline.
    pub fn write(&self, slot: Slot, out: &mut String) {
        for code in self.items(slot) {
            out.extend([code, if code.ends_with('\n') { "" } else { "\n" }]);
        }
    }

    /// The slot's lines, moved right by some levels.
    pub fn indented(&self, slot: Slot, levels: usize) -> String {
        self.items(slot).map(|code| indent(code, levels)).collect()
    }
}

pub fn indent(code: &str, levels: usize) -> String {
    let margin = |line: &str| if line.is_empty() || line.starts_with('#') { 0 } else { 4 * levels };
    code.lines().flat_map(|line| [" ".repeat(margin(line)), line.to_owned(), "\n".into()]).collect()
}

/// All that the plugins say of one header.
#[derive(Default)]
pub struct Gathered {
    pub module: Slots,
    pub functions: Vec<Slots>,
    pub files: ExtraFiles,
    pub notices: Vec<Diagnostic>,
    /// The items of list slots, which count once however often they are given.
    listed: FxHashSet<(Slot, String)>,
}

impl Gathered {
    pub fn new(function_count: usize) -> Self {
        Self {
            functions: std::iter::repeat_with(Slots::default).take(function_count).collect(),
            ..Self::default()
        }
    }

    fn all_code(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().chain([&self.module]).flat_map(|slots| &slots.0).map(|(_, code)| code.as_str())
    }

    /// Whether any fragment holds the text.
    pub fn mentions(&self, text: &str) -> bool {
        self.all_code().any(|code| code.contains(text))
    }

    /// The C names in all fragments that hold `mark`.
    pub fn names_with(&self, mark: &str) -> FxHashSet<&str> {
        let words = self.all_code().filter(|code| code.contains(mark)).flat_map(words_of_text);
        words.filter(|word| word.contains(mark)).collect()
    }

    pub fn add(&mut self, plugin: &str, output: Output, lowered: &Lowered<'_>) -> Result<()> {
        let functions =
            output.functions.into_iter().enumerate().map(|(index, fragments)| (Some(index), fragments));
        for (function, fragments) in std::iter::once((None, output.module)).chain(functions) {
            self.add_fragments(plugin, function, fragments, lowered).map_err(|problem| {
                let cause = Diagnostic::error(problem).at(place(lowered, function, None));
                failed_on(plugin, &lowered.module, function, cause)
            })?;
        }
        Ok(())
    }

    fn add_fragments(
        &mut self,
        plugin: &str,
        function: Option<usize>,
        fragments: Fragments,
        lowered: &Lowered<'_>,
    ) -> std::result::Result<(), String> {
        for (slot, code) in fragments.code.into_iter().filter(|(_, code)| !code.is_empty()) {
            let slots = match function {
                Some(index) if !slot.is_list() => &mut self.functions[index],
                None if slot.is_in_function() => {
                    return Err(format!("the slot `{slot}` is for one function, and not for the module"));
                }
                _ => &mut self.module,
            };
            if slot == Slot::Symbol && slots.has(slot) {
                return Err("its `symbol` has already been chosen".into());
            }
            if (slot.is_list() || slot == Slot::Symbol) && code.contains(['\n', '\r']) {
                return Err(format!("an item of the slot `{slot}` has more than one line"));
            }
            if matches!(slot, Slot::Includes | Slot::SourceIncludes) && !is_header_name(&code) {
                return Err(format!(
                    "the slot `{slot}` takes names such as `x.h` or `<x.h>`, and not `{code}`"
                ));
            }
            if !slot.is_list() || self.listed.insert((slot, code.clone())) {
                slots.0.push((slot, code));
            }
        }
        for file in fragments.files {
            self.files.add(plugin, file, &lowered.module)?;
        }
        for Notice { severity, message, help, parameter } in fragments.notices {
            let find = |name: String| {
                let parameters =
                    function.map_or(&[][..], |index| &lowered.module.functions[index].parameters);
                let found = parameters.iter().position(|parameter| parameter.name == name);
                found.ok_or_else(|| format!("its notice is about a parameter `{name}`, but there is none"))
            };
            let location = place(lowered, function, parameter.map(find).transpose()?);
            self.notices.push(Diagnostic { help, ..Diagnostic::new(severity, message) }.at(location));
        }
        Ok(())
    }
}

fn is_header_name(text: &str) -> bool {
    !text.starts_with('#') && super::include(text).is_ok()
}

fn place(lowered: &Lowered<'_>, function: Option<usize>, parameter: Option<usize>) -> Option<Location> {
    let prototype = lowered.bodies[function?].prototype;
    Some(parameter.and_then(|at| prototype.parameter_places.get(at)).unwrap_or(&prototype.place).locate())
}
