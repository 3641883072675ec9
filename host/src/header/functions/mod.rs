//! Decides which of a header's functions are mocked, and under what condition.

mod choice;
mod classes;
mod collect;
mod conditions;
mod existence;
mod forms;
pub mod inline_copy;
mod inventory;
mod labels;
mod opaque;
mod orphans;
mod unreadable;
mod variables;

use std::rc::Rc;
use std::sync::Arc;

use globset::{Glob, GlobSet};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::catalog::Catalog;
use super::comments::Written;
use super::declaration::Marks;
use super::interface::{Interface, Prototype, Variable};
use super::lexeme::{Lexeme, Symbol};
use super::preprocess::Unit;
use super::preprocess::branches::BranchId;
use super::remarks;
use super::split::Declaration;
use super::types::{Found, Resolver};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;
use crate::header::ReadOptions;
use conditions::Conditions;
use existence::Existence;
use labels::Sharing;
use opaque::{doubt_about_opaque_types, tags_to_declare};

/// One reading of one declaration of a function.
#[derive(Debug)]
pub struct Candidate {
    prototype: Prototype,
    name: Lexeme,
    /// Its name to the linker, less any C++ scope.
    symbol: Symbol,
    /// What an asm label calls it instead.
    label: Option<Rc<str>>,
    sharing: Sharing,
    marks: Marks,
    declaration: Rc<Declaration>,
    /// The branch of the declaration, and those that this reading takes within it.
    places: Vec<BranchId>,
    /// Its position among the header's candidates.
    order: usize,
}

/// The functions of a header.
pub struct Selection {
    pub interface: Interface,
    /// The declarations of inline functions that are to become prototypes.
    pub inlines: Vec<Candidate>,
}

struct Selector<'a> {
    header: &'a Arc<Source>,
    unit: &'a Unit,
    catalog: &'a Catalog,
    options: &'a ReadOptions,
    resolver: Resolver<'a>,
    conditions: Conditions<'a>,
    existence: Existence<'a>,
    notices: Vec<Diagnostic>,
    externs_left_out: Vec<String>,
    variables: Vec<Variable>,
    /// All functions of the header.
    symbols: FxHashSet<Symbol>,
    only: GlobSet,
    skip: GlobSet,
}

/// `inline_names`, if given, says which functions an earlier reading has made prototypes of.
pub fn select(
    header: &Arc<Source>,
    unit: &Unit,
    catalog: &Catalog,
    options: &ReadOptions,
    inline_names: Option<&FxHashSet<String>>,
) -> Result<Selection> {
    let mut selector = Selector {
        header,
        unit,
        catalog,
        options,
        resolver: Resolver::new(unit, catalog, options),
        conditions: Conditions::new(unit),
        existence: Existence::new(unit, catalog),
        notices: Vec::new(),
        externs_left_out: Vec::new(),
        variables: Vec::new(),
        symbols: FxHashSet::default(),
        only: globs(&options.only),
        skip: globs(&options.skip),
    };
    let mut namesakes: IndexMap<_, Vec<Candidate>, FxBuildHasher> = IndexMap::default();
    let mut candidates = selector.collect()?;
    selector.find_shared_labels(&mut candidates);
    selector.symbols = candidates.iter().map(|candidate| candidate.symbol).collect();
    for candidate in candidates {
        let scope = [&candidate.prototype.namespaces[..], &candidate.prototype.classes[..]].concat();
        namesakes.entry((scope, candidate.symbol)).or_insert_with(|| Vec::with_capacity(1)).push(candidate);
    }
    let (mut functions, mut inlines, mut inlines_left_out) = (Vec::new(), Vec::new(), Vec::new());
    let written = options.reads_everything.then(|| Written::new(header));
    for mut group in namesakes.into_values() {
        // One declaration is enough for a label, and the C library gives it in a second.
        if let Some(label) = group.iter().find_map(|candidate| candidate.label.clone()) {
            group.iter_mut().for_each(|candidate| candidate.prototype.label = Some(label.to_string()));
        }
        selector.merge_readings(&mut group);
        let is_inlined = match inline_names {
            Some(names) => names.contains(&group[0].prototype.name),
            None => {
                group.iter().any(|candidate| selector.is_mocked_inline(candidate))
                    && selector.can_be_copied(&group)
            }
        };
        for (index, condition) in selector.choose(&group, is_inlined) {
            if let Some(written) = &written {
                let Candidate { prototype, declaration, .. } = &mut group[index];
                prototype.remarks = remarks::read(prototype, &declaration.lexemes, written, unit);
            }
            let forms = selector.forms(&group, &group[index], condition).into_iter();
            functions.extend(forms.map(|prototype| (group[index].order, prototype)));
        }
        if !is_inlined && group.iter().any(Candidate::is_defined) {
            inlines_left_out.push(group[0].name().into());
        }
        inlines.extend(group.into_iter().filter(|_| is_inlined));
    }
    functions.sort_by_key(|(order, _)| *order);
    let functions: Vec<_> = functions.into_iter().map(|(_, prototype)| prototype).collect();
    let mut inventory = written.map(|written| selector.take_inventory(&written));
    let Found { mut definitions, compared, signatures } =
        selector.resolver.definitions(&functions, inventory.as_ref());
    if let Some(inventory) = &mut inventory {
        selector.add_members_conditions(&mut definitions);
        inventory.tags_to_declare = tags_to_declare(signatures.iter().collect(), unit, catalog);
    }
    let unscoped = functions.iter().filter(|function| function.namespaces.is_empty());
    selector.notices.extend(doubt_about_opaque_types(&definitions, &compared, catalog));
    let interface = Interface {
        definitions,
        tags_to_declare: tags_to_declare(
            unscoped.map(|function| &function.signature).collect(),
            unit,
            catalog,
        ),
        inventory,
        functions,
        milestones: selector.conditions.milestones.into_values().collect(),
        inline_copy: None,
        included_copies: Vec::new(),
        inlines_mocked: inlines.iter().map(|inline| inline.name().into()).collect(),
        inlines_left_out,
        variables: selector.variables,
        externs_left_out: selector.externs_left_out,
        notices: selector.notices,
        inputs: [header.path.clone()].into_iter().chain(catalog.inputs.iter().cloned()).collect(),
    };
    Ok(Selection { interface, inlines })
}

/// The model reports the patterns that are bad.
fn globs(patterns: &[String]) -> GlobSet {
    GlobSet::new(patterns.iter().filter_map(|pattern| Glob::new(pattern).ok())).unwrap_or_default()
}

impl Candidate {
    pub fn name(&self) -> &str {
        &self.prototype.name
    }

    fn home(&self) -> BranchId {
        self.places[0]
    }

    /// Whether it stands in a C++ namespace or class.
    fn is_scoped(&self) -> bool {
        !self.prototype.namespaces.is_empty() || !self.prototype.classes.is_empty()
    }

    /// Whether the header's own text keeps a mock from being the function's definition.
    fn is_defined(&self) -> bool {
        self.declaration.has_body
            || self.marks.is_inline
            || (self.marks.is_static && !self.is_scoped())
            || self.sharing == Sharing::Alias
    }
}

impl Selector<'_> {
    fn warn(&mut self, place: &Lexeme, message: String, help: &str) {
        const MOST: usize = 500;
        if self.notices.len() >= MOST {
            if self.notices.len() == MOST {
                self.notices.push(Diagnostic::warning("more is left unmocked than is listed here"));
            }
            return;
        }
        let warning = Diagnostic::warning(message).at(self.header.locate(place.span())).with_help(help);
        if self.notices.last() != Some(&warning) {
            self.notices.push(warning);
        }
    }

    /// Whether the inline copy can make prototypes of some declarations. It leaves includes as they are.
    fn can_be_copied(&mut self, group: &[Candidate]) -> bool {
        let Some(listed) = group.iter().find(|inline| self.catalog.lists.contains(&inline.name.start)) else {
            return true;
        };
        let message =
            format!("`{}` is not mocked: it is inline, and an included list makes it", listed.name());
        self.warn(
            &listed.name,
            message,
            "write its entry in the header itself, or leave it out with `:skip`",
        );
        false
    }

    fn is_mocked_inline(&self, candidate: &Candidate) -> bool {
        let (marks, options, name) = (&candidate.marks, self.options, &candidate.prototype.name);
        let is_inline = match options.inline_function_patterns {
            Some(_) => marks.has_inline_match,
            // Before a body in a header, an unseen macro stands for `inline`.
            None => marks.is_inline || (candidate.declaration.has_body && !marks.dropped.is_empty()),
        } || (marks.is_static
            && self.catalog.included_bodies.contains_key(&candidate.symbol));
        let is_asked_for = options.wanted_inlines.is_empty() || options.wanted_inlines.contains(name);
        // One that gets no mock keeps its body.
        let is_wanted = || !self.skip.is_match(name) && (self.only.is_empty() || self.only.is_match(name));
        is_inline
            && options.mocks_inlines
            && is_asked_for
            && candidate.prototype.classes.is_empty()
            && is_wanted()
    }
}
