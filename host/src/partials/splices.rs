//! Decides which included files are written out in a generated file, in place of their `#include`.

use std::path::Path;

use super::edits::Edits;
use super::expanded::{EventKind, ROOT, VisitId};
use super::pieces::Guard;
use super::rewrite::Form;
use super::unit::{FileRole, Unit};
use crate::base::diagnostic::{Diagnostic, Result};

/// The files with edits, and those through which they are reached.
pub struct Splices<'u> {
    unit: &'u Unit,
    is_spliced: Vec<bool>,
    /// The spliced files that only `#pragma once` protects.
    once: Vec<&'u Path>,
}

impl<'u> Splices<'u> {
    pub fn new(unit: &'u Unit, edits: &Edits, form: Form) -> Result<Self> {
        let visits = &unit.expanded.visits;
        let mut splices = Self { unit, is_spliced: vec![false; visits.len()], once: Vec::new() };
        splices.is_spliced[ROOT] = true;
        let sources = (0..visits.len()).filter(|&visit| unit.roles[visit] == FileRole::Source);
        for visit in sources.chain(edits.places().map(|token| unit.expanded.places[token].visit)) {
            splices.add(visit)?;
        }
        for (id, visit) in visits.iter().enumerate() {
            // The declaration around it may be dropped, and its macros must not go with it.
            if !visit.is_system
                && unit.is_inside_declaration(id)
                && visit.parent.is_some_and(|parent| splices.has(parent))
            {
                splices.add(id)?;
            }
        }
        // Any other file that includes one of `once` would bring the original in after its copy.
        while form == Form::Code
            && let Some(visit) =
                (0..visits.len()).find(|&visit| !splices.has(visit) && splices.includes_once_file(visit))
        {
            splices.add(visit)?;
        }
        Ok(splices)
    }

    fn add(&mut self, visit: VisitId) -> Result<()> {
        let visits = &self.unit.expanded.visits;
        for visit in self.unit.expanded.chain(visit) {
            if std::mem::replace(&mut self.is_spliced[visit], true) {
                break;
            }
            let (path, parent) = (&visits[visit].path, &visits[visits[visit].parent.unwrap_or(ROOT)]);
            let is_it = |kind: &EventKind| matches!(kind, EventKind::Include { visit: Some(child), .. } if *child == visit);
            if !parent.events.iter().any(|event| is_it(&event.kind))
                || (visit != ROOT && parent.parent.is_some() && !parent.path.is_file())
            {
                let message = format!(
                    "{} must be rewritten for a Partial, but a compiler flag includes it first",
                    path.display()
                );
                return Err(Diagnostic::error(message).with_help("remove that `-include` for this test"));
            }
            if self.unit.text(visit)?.guard == Guard::Pragma {
                self.once.push(path);
            }
        }
        Ok(())
    }

    pub fn has(&self, visit: VisitId) -> bool {
        self.is_spliced[visit]
    }

    pub fn iter(&self) -> impl Iterator<Item = VisitId> {
        (ROOT + 1..self.is_spliced.len()).filter(|&visit| self.has(visit))
    }

    /// Whether the operand of an `#include` may name a file that was spliced in spite of its `#pragma once`.
    pub fn names_once_file(&self, operand: &str) -> bool {
        let name = Path::new(operand.trim_matches(['"', '<', '>'])).file_name();
        self.once.iter().any(|path| path.file_name() == name)
    }

    fn includes_once_file(&self, visit: VisitId) -> bool {
        let is_repeat = |kind: &EventKind| matches!(kind, EventKind::Include { name, visit: None } if self.names_once_file(name));
        let visit = &self.unit.expanded.visits[visit];
        !self.once.is_empty() && !visit.is_system && visit.events.iter().any(|event| is_repeat(&event.kind))
    }
}
