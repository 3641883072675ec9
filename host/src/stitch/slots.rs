//! Gathers what the plugins return, slot by slot.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use crate::diagnostic::{Diagnostic, Location, Result};
use crate::model::Lowered;
use crate::plugin::contract::{ExtraFile, Fragments, Notice, Output, Slot};

/// The fragments for the module or for one function. Each ends with a newline.
#[derive(Default)]
pub struct Slots(BTreeMap<Slot, String>);

impl Slots {
    pub fn get(&self, slot: Slot) -> &str {
        self.0.get(&slot).map_or("", String::as_str)
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.0.contains_key(&slot)
    }

    /// The slot's lines, moved right by some levels.
    pub fn indented(&self, slot: Slot, levels: usize) -> String {
        indent(self.get(slot), levels)
    }

    fn add(&mut self, slot: Slot, code: &str) {
        let text = self.0.entry(slot).or_default();
        if !(slot.is_list() && text.lines().any(|earlier| earlier == code)) {
            text.push_str(code);
            text.push_str(if code.ends_with('\n') { "" } else { "\n" });
        }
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
    pub files: Vec<ExtraFile>,
    pub notices: Vec<Diagnostic>,
}

impl Gathered {
    pub fn new(function_count: usize) -> Self {
        Self {
            functions: std::iter::repeat_with(Slots::default).take(function_count).collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, plugin: &str, output: Output, lowered: &Lowered<'_>) -> Result<()> {
        let functions =
            output.functions.into_iter().enumerate().map(|(index, fragments)| (Some(index), fragments));
        for (function, fragments) in std::iter::once((None, output.module)).chain(functions) {
            self.add_fragments(function, fragments, lowered).map_err(|problem| {
                let subject =
                    function.map_or(&lowered.module.header, |index| &lowered.module.functions[index].name);
                Diagnostic::error(format!("plugin `{plugin}` failed on `{subject}`: {problem}"))
                    .at(place(lowered, function, None))
            })?;
        }
        Ok(())
    }

    fn add_fragments(
        &mut self,
        function: Option<usize>,
        fragments: Fragments,
        lowered: &Lowered<'_>,
    ) -> std::result::Result<(), String> {
        for (slot, code) in fragments.code.iter().filter(|(_, code)| !code.is_empty()) {
            let name = || serde_json::to_string(slot).unwrap_or_default();
            let slots = match function {
                Some(index) if !slot.is_list() => &mut self.functions[index],
                None if slot.is_in_function() => {
                    return Err(format!("the slot {} is for a function", name()));
                }
                _ => &mut self.module,
            };
            if *slot == Slot::Symbol && slots.has(*slot) {
                return Err("another plugin has already chosen its symbol".into());
            }
            if (slot.is_list() || *slot == Slot::Symbol) && code.contains(['\n', '\r']) {
                return Err(format!("an item of the slot {} has more than one line", name()));
            }
            slots.add(*slot, code);
        }
        for file in fragments.files {
            let mut parts = Path::new(&file.path).components();
            if file.path.is_empty()
                || file.path.contains('\\')
                || !parts.all(|part| matches!(part, Component::Normal(_)))
            {
                return Err(format!("the file `{}` would not be inside the output folder", file.path));
            }
            self.files.push(file);
        }
        for Notice { severity, message, help, parameter } in fragments.notices {
            let location = place(lowered, function, parameter.as_deref());
            self.notices.push(Diagnostic { help, ..Diagnostic::new(severity, message) }.at(location));
        }
        Ok(())
    }
}

fn place(lowered: &Lowered<'_>, function: Option<usize>, parameter: Option<&str>) -> Option<Location> {
    let prototype = lowered.bodies[function?].prototype;
    let at = lowered.module.functions[function?]
        .parameters
        .iter()
        .position(|it| Some(it.name.as_str()) == parameter);
    Some(at.and_then(|at| prototype.parameter_places.get(at)).unwrap_or(&prototype.place).locate())
}
