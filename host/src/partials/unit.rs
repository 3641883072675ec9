//! Reads one module through the user's preprocessor.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::Request;
use super::expanded::{Expanded, ROOT, VisitId};
use super::locate::ModuleFiles;
use super::pieces::Text;
use super::syntax::{self, Declaration, Fault};
use super::templates::string_literal;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::paths::{folder_of, is_same_file};
use crate::base::source::Source;
use crate::c::compiler::{Input, Kept};
use crate::c::directive::Directive;
use crate::c::{CFile, Compiler, Include, Line, MAX_NESTING};
use crate::templates::render;

/// A module's source and header, with all that they include.
pub struct Unit {
    pub expanded: Expanded,
    pub declarations: Vec<Declaration>,
    /// The header that the source includes, or else the one on the include paths.
    pub header: Option<PathBuf>,
    /// One for each visit.
    pub roles: Vec<FileRole>,
    /// Whether each visit only continues the file that includes it, as `table.inc` does.
    pub is_fragment: Vec<bool>,
    texts: Vec<OnceCell<Text>>,
}

/// What a file is to the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Source,
    Header,
    /// The header of another module that the test makes a Partial of.
    Neighbour {
        is_tested: bool,
    },
    Other,
}

/// The header of a module, and whether the test has a `TEST_` macro for it.
pub type Neighbour = (PathBuf, bool);

impl Unit {
    pub fn read(module: &str, files: &ModuleFiles, request: &Request<'_>) -> Result<Self> {
        let subject = files.source.as_ref().or(files.header.as_ref()).expect("a module has a file");
        let mut compiler = Compiler::for_file(&request.options.compiler(), subject)?;
        files.header.as_deref().map(Source::read).transpose()?;
        let mut source = files.source.as_deref().map(Source::read).transpose()?;

        // The user's own `#line` would hide where the output comes from, so the compiler gets a copy without it.
        let (mut compiled, mut _scratch) = (files.source.clone(), None);
        if let Some(source) = &mut source
            && let Some(plain) = without_line_directives(source)
        {
            let start = render("partials/line", &json!({ "line": 1, "path": string_literal(&source.path) }))?;
            let copy = compiler.substitute(&source.path, &[start.as_bytes(), &plain].concat())?;
            (source.bytes, compiled, _scratch) = (plain, Some(copy.path), Some(copy.folder));
        }

        let expand = |includes: &[String]| -> Result<(String, Expanded)> {
            let root = render("partials/includes", &json!({ "includes": includes }))?;
            let expansion = compiler.preprocess(Input::Text(&root), subject, &[Kept::Macros, Kept::Includes]);
            let expansion = expansion.map_err(|mut error| {
                error.message = format!("cannot make a Partial of module `{module}`: {}", error.message);
                error
            })?;
            Ok((root, Expanded::read(expansion)))
        };
        let mut includes = compiled.as_deref().map_or_else(
            || request.options.includes_before_header(),
            |path| vec![Include::of_path(path).to_string()],
        );
        let mut read = source.as_ref().map(|_| expand(&includes)).transpose()?;
        let name = format!("{module}{}", request.header_extension);
        let included = read.as_ref().and_then(|(_, expanded)| included_header(expanded, &name, files));
        if let (None, Some(header)) = (&included, &files.header) {
            includes.push(Include::of_path(header).to_string());
            read = Some(expand(&includes)?);
        }
        let (root, mut expanded) = read.expect("a module has a file");

        let source_visit = compiled
            .and_then(|path| expanded.visits.iter().position(|visit| is_same_file(&visit.path, &path)));
        if let (Some(visit), Some(source)) = (source_visit, &source) {
            expanded.visits[visit].path = source.path.strip_prefix(".").unwrap_or(&source.path).to_owned();
        }
        if expanded.visits.len() == 1 {
            let message = format!(
                "`{}` does not say where its output for module `{module}` comes from",
                compiler.program
            );
            return Err(Diagnostic::error(message)
                .with_help("Partials need a compiler that preprocesses like gcc or clang"));
        }
        let declarations =
            syntax::parse(&expanded.tokens).map_err(|fault| explain(&fault, module, &expanded))?;
        let mut unit = Self {
            header: included.or(files.header.clone()),
            roles: Vec::new(),
            is_fragment: Vec::new(),
            texts: expanded.visits.iter().map(|_| OnceCell::new()).collect(),
            expanded,
            declarations,
        };
        unit.assign_roles(source_visit, request);
        unit.keep_text(ROOT, Source::new("", root));
        if let (Some(visit), Some(source)) = (source_visit, source) {
            unit.keep_text(visit, source);
        }
        Ok(unit)
    }

    fn assign_roles(&mut self, source_visit: Option<VisitId>, request: &Request<'_>) {
        let mut is_source_code = vec![false; self.expanded.visits.len()];
        for declaration in
            self.declarations.iter().filter(|found| found.body.is_some() && !found.is_private())
        {
            is_source_code[self.visit_of(declaration)] = true;
        }
        for (id, visit) in self.expanded.visits.iter().enumerate() {
            let name = visit.path.to_string_lossy();
            let is_header =
                [request.header_extension, ".h"].iter().any(|extension| name.ends_with(extension));
            let own_role = if Some(id) == source_visit {
                Some(FileRole::Source)
            } else {
                self.header
                    .as_ref()
                    .filter(|header| is_same_file(header, &visit.path))
                    .map(|_| FileRole::Header)
            };
            let is_fragment = own_role.is_none()
                && visit.parent.is_some_and(|parent| parent != ROOT)
                && !visit.is_system
                && (!is_header || is_source_code[id] || self.is_inside_declaration(id));
            let inherited = visit.parent.filter(|_| is_fragment).map(|parent| self.roles[parent]);
            self.roles.push(own_role.or(inherited).unwrap_or(FileRole::Other));
            self.is_fragment.push(is_fragment);
        }
    }

    /// Gives the headers of the test's other Partials their role.
    pub fn mark_neighbours(&mut self, neighbours: &[Neighbour]) {
        for (id, visit) in self.expanded.visits.iter().enumerate() {
            let is_own = self.header.as_ref().is_some_and(|header| is_same_file(header, &visit.path));
            if let Some(&(_, is_tested)) =
                neighbours.iter().find(|(path, _)| !is_own && is_same_file(path, &visit.path))
            {
                (self.roles[id], self.is_fragment[id]) = (FileRole::Neighbour { is_tested }, false);
            } else if let Some(parent) = visit.parent.filter(|_| self.is_fragment[id]) {
                self.roles[id] = self.roles[parent];
            }
        }
    }

    fn is_boundary(&self, token: usize) -> bool {
        token == self.expanded.tokens.len()
            || self.declarations.binary_search_by_key(&token, |declaration| declaration.tokens.start).is_ok()
    }

    /// Whether a visit holds part of a declaration, as a list of enumerators does.
    pub fn is_inside_declaration(&self, visit: VisitId) -> bool {
        let Range { start, end } = self.expanded.visits[visit].tokens;
        start < end && !(self.is_boundary(start) && self.is_boundary(end))
    }

    pub fn visit_of(&self, declaration: &Declaration) -> VisitId {
        self.expanded.places[declaration.tokens.start].visit
    }

    pub fn role_of(&self, declaration: &Declaration) -> FileRole {
        self.roles[self.visit_of(declaration)]
    }

    pub fn is_in_system_header(&self, declaration: &Declaration) -> bool {
        self.expanded.visits[self.visit_of(declaration)].is_system
    }

    /// The file that a visit is, or is a fragment of.
    pub fn home_of(&self, visit: VisitId) -> VisitId {
        self.expanded.chain(visit).find(|&visit| !self.is_fragment[visit]).unwrap_or(ROOT)
    }

    pub fn word(&self, token: usize) -> &str {
        self.expanded.text(token)
    }

    /// A visit as it is written.
    pub fn text(&self, visit: VisitId) -> Result<&Text> {
        if let Some(text) = self.texts[visit].get() {
            return Ok(text);
        }
        let source = Source::read(&self.expanded.visits[visit].path)?;
        if let Some(span) = line_directives(&source).into_iter().next() {
            let message = format!(
                "{} must be rewritten for a Partial, and its `#line` prevents that",
                source.path.display()
            );
            return Err(Diagnostic::error(message)
                .at(source.locate(span))
                .with_help("generate the file without `#line`"));
        }
        Ok(self.keep_text(visit, source))
    }

    fn keep_text(&self, visit: VisitId, source: Source) -> &Text {
        self.texts[visit]
            .get_or_init(|| Text::new(source, &self.expanded, visit, &|token| self.is_boundary(token)))
    }

    /// Every file that the compiler read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.expanded.visits.iter().map(|visit| &*visit.path).filter(|path| path.is_file())
    }
}

/// The module's header among what its source includes. One beside the source wins over a vendor's namesake.
fn included_header(expanded: &Expanded, name: &str, files: &ModuleFiles) -> Option<PathBuf> {
    let beside = files.source.as_deref().map(|source| folder_of(source).join(name));
    let visited = |header: &PathBuf| expanded.visits.iter().find(|visit| is_same_file(header, &visit.path));
    beside.iter().chain(&files.header).find_map(visited).map(|visit| visit.path.clone())
}

fn line_directives(source: &Source) -> Vec<Range<usize>> {
    let is_one = |line: &Line<'_>| matches!(line.directive, Some(Directive::Line(_)));
    CFile::new(source).lines().filter(is_one).map(|line| line.span()).collect()
}

fn without_line_directives(source: &Source) -> Option<Vec<u8>> {
    let mut plain = None;
    for span in line_directives(source) {
        let text = &mut plain.get_or_insert_with(|| source.bytes.clone())[span];
        text.iter_mut().filter(|byte| !byte.is_ascii_whitespace()).for_each(|byte| *byte = b' ');
    }
    plain
}

fn explain(fault: &Fault, module: &str, expanded: &Expanded) -> Diagnostic {
    let (token, problem) = match *fault {
        Fault::Unmatched(token) => (token, format!("this `{}` has no partner", expanded.text(token))),
        Fault::TooDeep(token) => (token, format!("its code is nested more than {MAX_NESTING} levels deep")),
    };
    let place = expanded.places[token];
    let location =
        Source::read(&expanded.visits[place.visit].path).ok().map(|file| file.locate_line(place.line));
    Diagnostic::error(format!("cannot make a Partial of module `{module}`: {problem}")).at(location)
}
