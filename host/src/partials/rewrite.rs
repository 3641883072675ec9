//! Decides how each declaration changes in the generated files.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::attributes::{self, Purpose, remove_decorators};
use super::edits::{Edits, Insertion};
use super::functions::{Functions, prototype};
use super::locals::{Locals, Names};
use super::selection::Selection;
use super::syntax::{Declaration, Declarator, Derivation};
use super::templates::fragment;
use super::unit::{FileRole, Unit};
use crate::base::diagnostic::Result;
use crate::c::brackets::step_over;
use crate::templates::Templates;

/// Starts the name of a private copy of a variable, from which a declaration takes its type.
const PATTERN_PREFIX: &str = "ceedling_pattern_";

/// The macro that takes the place of `static` on a function that is neither tested nor mocked.
pub const LEFT_OUT: &str = "CEEDLING_LEFT_OUT";

/// Which of the two rewritten forms of a module is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The source that defines the variables and the tested functions.
    Code,
    /// The header through which the test and the mocks see the module.
    View,
}

/// A module, and what is to become of it.
pub struct Rewriter<'a> {
    pub unit: &'a Unit,
    pub functions: &'a Functions,
    pub selection: &'a Selection,
    templates: &'a Templates,
    /// It has a `TEST_` macro, and so defines its variables.
    pub is_tested: bool,
    /// By the index of the function's definition.
    pub locals: FxHashMap<usize, Locals<'a>>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        unit: &'a Unit,
        functions: &'a Functions,
        selection: &'a Selection,
        is_tested: bool,
        templates: &'a Templates,
    ) -> Self {
        let (mut names, mut locals) = (None, FxHashMap::default());
        for (index, declaration) in unit.declarations.iter().enumerate() {
            let Some(body) = declaration.body.as_ref().filter(|body| !body.statics.is_empty()) else {
                continue;
            };
            let symbol = unit.word(declaration.declarators[0].name);
            let name = match unit.role_of(declaration) {
                FileRole::Source | FileRole::Header if is_tested => {
                    functions.find(symbol).map_or(symbol, |found| &found.name)
                }
                FileRole::Neighbour { is_tested: true } => symbol,
                _ => continue,
            };
            locals.insert(index, names.get_or_insert_with(|| Names::new(unit)).plan(name, body));
        }
        Self { unit, functions, selection, templates, is_tested, locals }
    }

    pub fn edits(&self, form: Form) -> Result<Edits> {
        let mut edits = Edits::default();
        let mut needed = FxHashSet::default();
        // Backwards, so that it is known what the later declarations need.
        for (index, declaration) in self.unit.declarations.iter().enumerate().rev() {
            let role = self.role_of(declaration);
            let defines = form == Form::Code && matches!(role, FileRole::Source | FileRole::Header);
            if role == FileRole::Other {
                continue;
            }
            self.move_locals(index, form, defines, &mut edits, &mut needed)?;
            if form == Form::View && role == FileRole::Source && !self.is_shown(declaration, &needed) {
                self.hide(declaration, &mut edits, &mut needed);
                continue;
            }
            if declaration.variables().next().is_some() {
                self.variables(declaration, role, form, &mut edits)?;
            } else if declaration.functions().next().is_some() {
                self.function(index, role, defines, &mut edits)?;
            }
            self.note_needs(declaration, &mut needed);
        }
        Ok(edits)
    }

    /// An ordinary header's declaration is the module's too if it defines a global or declares a private function.
    fn role_of(&self, declaration: &Declaration) -> FileRole {
        let role = self.unit.role_of(declaration);
        if role != FileRole::Other || self.unit.is_in_system_header(declaration) {
            return role;
        }
        let is_own = |declarator: &Declarator| self.functions.find(self.unit.word(declarator.name)).is_some();
        let is_global = declaration.defines_variable() && !declaration.is_static;
        if is_global || (declaration.is_private() && declaration.functions().any(is_own)) {
            FileRole::Header
        } else {
            role
        }
    }

    /// Whether the test gets to see a declaration of the source. What it does not see leaves its name free.
    fn is_shown(&self, declaration: &Declaration, needed: &FxHashSet<&str>) -> bool {
        let is_shown = |declarator: &Declarator| {
            let name = self.unit.word(declarator.name);
            let is_foreign =
                || self.functions.find(name).is_none_or(|found| !found.is_defined && !found.is_private);
            needed.contains(name) || if declarator.is_function() { is_foreign() } else { self.is_tested }
        };
        let is_type = declaration.is_type || declaration.declarators.is_empty();
        (is_type && !declaration.specifiers.is_empty()) || declaration.declarators.iter().any(is_shown)
    }

    /// Removes a declaration, but for any struct, union or enum that it defines.
    fn hide(&self, declaration: &Declaration, edits: &mut Edits, needed: &mut FxHashSet<&'a str>) {
        let is_tag = |&token: &usize| matches!(self.unit.word(token), "struct" | "union" | "enum");
        if let Some(braces) = &declaration.type_body
            && let Some(keyword) = (declaration.specifiers.start..braces.start).find(is_tag)
            && (self.unit.word(keyword) == "enum"
                || self.unit.expanded.tokens[keyword + 1..braces.start]
                    .last()
                    .is_some_and(|tag| tag.is_word()))
        {
            // An attribute after the braces, such as `packed`, belongs to the type.
            let mut end = braces.end;
            while self.unit.word(end).starts_with("__attribute") {
                end = step_over(&self.unit.expanded.tokens, end + 1);
            }
            edits.remove(declaration.tokens.start..keyword);
            edits.replace(end..declaration.tokens.end, ";");
            self.note_operands(braces.clone(), needed);
        } else {
            edits.remove(declaration.tokens.clone());
        }
    }

    fn note_needs(&self, declaration: &Declaration, needed: &mut FxHashSet<&'a str>) {
        self.note_operands(declaration.specifiers.clone(), needed);
        for declarator in &declaration.declarators {
            self.note_operands(declarator.tokens.clone(), needed);
            if needs_pattern(declaration) {
                needed.extend(declarator.initializer.clone().map(|token| self.unit.word(token)));
            }
        }
    }

    /// A type can depend on a variable or function only through `sizeof` and its like.
    fn note_operands(&self, tokens: Range<usize>, needed: &mut FxHashSet<&'a str>) {
        let takes_operand =
            |word: &str| word == "sizeof" || word.contains("typeof") || word.contains("lignof");
        needed.extend(tokens.map(|token| self.unit.word(token)).skip_while(|word| !takes_operand(word)));
    }

    fn function(&self, index: usize, role: FileRole, defines: bool, edits: &mut Edits) -> Result<()> {
        let (unit, declaration) = (self.unit, &self.unit.declarations[index]);
        let symbol = unit.word(declaration.declarators[0].name);
        let function = self.functions.find(symbol);
        let is_definition = declaration.body.is_some() || attributes::makes_alias(unit, declaration);
        let is_real = defines
            && self.selection.tested.contains(symbol)
            && (!is_definition || function.is_some_and(|known| known.declaration == index));
        let is_replaced =
            self.selection.mocked.contains(symbol) || function.is_some_and(|known| known.is_defined);
        if !is_definition && !declaration.is_private() && (role != FileRole::Source || !is_replaced) {
            return Ok(());
        }

        if declaration.is_private() {
            remove_decorators(declaration, edits);
        }
        if defines && declaration.is_static && function.is_some() && self.selection.leaves_out(symbol) {
            let keyword = declaration.decorators[0];
            edits.replace(keyword..keyword + 1, LEFT_OUT);
        }
        attributes::strip(
            unit,
            declaration,
            if is_real { Purpose::Definition } else { Purpose::Declaration },
            edits,
        );
        match &declaration.body {
            Some(body) if !is_real && body.old_style_parameters.is_some() => {
                edits.replace(
                    declaration.tokens.clone(),
                    prototype(unit, declaration, &declaration.declarators[0])?,
                );
            }
            Some(body) if !is_real => edits.replace(body.tokens.clone(), ";"),
            _ => {}
        }
        Ok(())
    }

    fn variables(
        &self,
        declaration: &Declaration,
        role: FileRole,
        form: Form,
        edits: &mut Edits,
    ) -> Result<()> {
        let is_exposed = match role {
            FileRole::Neighbour { is_tested } => is_tested,
            _ => self.is_tested,
        };
        // Each file may as well keep its own copy of a header's constant.
        let is_constant = declaration
            .variables()
            .all(|variable| variable.facts.is_const && !variable.initializer.is_empty());
        if declaration.is_static && role != FileRole::Source && (is_constant || !is_exposed) {
            return Ok(());
        }
        match (form, role) {
            (Form::Code, FileRole::Source | FileRole::Header) if declaration.is_static => {
                remove_decorators(declaration, edits)
            }
            (Form::Code, FileRole::Neighbour { is_tested: true }) | (Form::View, _)
                if declaration.defines_variable() =>
            {
                self.declare_only(declaration, edits)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Turns a definition of variables into an `extern` declaration.
    fn declare_only(&self, declaration: &Declaration, edits: &mut Edits) -> Result<()> {
        let unit = self.unit;
        remove_decorators(declaration, edits);
        attributes::strip(unit, declaration, Purpose::Declaration, edits);
        let mut start = declaration.specifiers.start;
        while (unit.word(start), unit.word(start + 1)) == ("[", "[") {
            start = step_over(&unit.expanded.tokens, start);
        }
        if !needs_pattern(declaration) {
            edits.insert(start, Insertion::Text("extern".into()));
            declaration
                .declarators
                .iter()
                .for_each(|declarator| edits.remove(declarator.initializer.clone()));
            return Ok(());
        }

        // Only the compiler can count the elements of `table[] = {...}`, so it gets a private copy to measure.
        edits.insert(start, Insertion::Text("static".into()));
        let spelling = |edits: &Edits, token| {
            edits.replacement(token).map_or(unit.word(token), |(_, text)| text).to_owned()
        };
        let names: Vec<_> = declaration.variables().map(|variable| spelling(edits, variable.name)).collect();
        for token in declaration.specifiers.end..declaration.tokens.end {
            let word = spelling(edits, token);
            if names.contains(&word) && !matches!(unit.word(token - 1), "." | "->") {
                edits.replace(token..token + 1, format!("{PATTERN_PREFIX}{word}"));
            }
        }
        let declarations = names.iter().map(|name| self.extern_like(declaration, PATTERN_PREFIX, name));
        let end = declaration.tokens.end;
        edits.replace(end - 1..end, format!("; {}", declarations.collect::<Result<Vec<_>>>()?.join(" ")));
        Ok(())
    }

    /// Declares a variable with the type of its namesake with a prefix.
    pub fn extern_like(&self, declaration: &Declaration, prefix: &str, name: &str) -> Result<String> {
        let thread = declaration.thread_keyword.map(|token| self.unit.word(token));
        fragment(self.templates, "extern_like", &json!({ "prefix": prefix, "name": name, "thread": thread }))
    }

    /// Puts a function's statics before it, as definitions or as declarations.
    fn move_locals(
        &self,
        index: usize,
        form: Form,
        defines: bool,
        edits: &mut Edits,
        needed: &mut FxHashSet<&'a str>,
    ) -> Result<()> {
        let (unit, function) = (self.unit, &self.unit.declarations[index]);
        let (Some(locals), Some(body)) = (self.locals.get(&index), &function.body) else { return Ok(()) };
        if form == Form::Code && !defines {
            return Ok(());
        }
        let (start, symbol) = (function.tokens.start, unit.word(function.declarators[0].name));
        locals.rename(unit, body, &body.tokens, edits);
        for declaration in &locals.moved {
            let tokens = declaration.tokens.clone();
            let mut moved = Edits::default();
            locals.rename(unit, body, &tokens, &mut moved);
            for token in tokens.clone().filter(|&token| {
                matches!(unit.word(token), "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__")
            }) {
                moved.replace(token..token + 1, format!("\"{symbol}\""));
            }
            if defines {
                remove_decorators(declaration, &mut moved);
            } else {
                self.declare_only(declaration, &mut moved)?;
                self.note_needs(declaration, needed);
            }
            if (defines || needs_pattern(declaration))
                && tokens.clone().any(|token| unit.word(token) == symbol)
            {
                edits.insert(start, Insertion::Text(prototype(unit, function, &function.declarators[0])?));
            }
            let must_expand = unit.expanded.places[start].time != unit.expanded.places[tokens.end - 1].time;
            edits.insert(start, Insertion::Moved { tokens: tokens.clone(), edits: moved, must_expand });
            // A label needs something after it.
            edits.replace(tokens.clone(), if unit.word(tokens.start - 1) == ":" { ";" } else { "" });
        }
        Ok(())
    }
}

fn needs_pattern(declaration: &Declaration) -> bool {
    declaration.variables().any(|variable| {
        variable.facts.derivation == Derivation::OpenArray && !variable.initializer.is_empty()
    })
}
