//! A user's folder of templates, and the mistakes in it that rendering would not explain or survive.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use handlebars::Template;
use handlebars::template::{Parameter, TemplateElement};

use super::defaults::{self, EXTENSION, SUBFOLDERS, replaceable};
use crate::base::c_text::words_of_text;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;

/// Of blocks in one template, and of partials in one another. Rendering recurses for each.
const MAX_DEPTH: usize = 32;

/// What handlebars calls the body of `{{#> name}}`.
const PARTIAL_BLOCK: &str = "@partial-block";

#[derive(Default)]
pub struct Folder {
    /// The user's files, by template name.
    pub sources: BTreeMap<String, Source>,
    /// Those, and the default templates that they do not replace.
    pub templates: BTreeMap<String, Template>,
    /// The user's templates that no other includes.
    pub not_included: BTreeSet<String>,
    /// For each template that is the user's or includes one of theirs, the words that those have inside `{{ }}`.
    pub words: BTreeMap<String, BTreeSet<String>>,
    pub notices: Vec<Diagnostic>,
}

/// One `{{> name}}`.
struct Inclusion {
    partial: String,
    /// The template that holds it.
    file: String,
    line: usize,
    /// It has a block that stands in for a missing partial.
    has_fallback: bool,
}

/// What each template, and each inline partial, includes.
type Graph = BTreeMap<String, Vec<Inclusion>>;

fn words_in_braces(text: &str) -> impl Iterator<Item = String> {
    let tags = text.split("{{").skip(1).filter_map(|rest| rest.split("}}").next());
    tags.flat_map(words_of_text).map(String::from)
}

fn has_extension(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == EXTENSION)
}

fn holds_template(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| has_extension(&entry.path()))
}

impl Folder {
    pub fn read(path: &Path) -> Result<Self> {
        let mut folder = Self::default();
        folder.add_all(path, "")?;
        for name in SUBFOLDERS.into_iter().filter(|name| path.join(name).is_dir()) {
            folder.add_all(&path.join(name), &format!("{name}/"))?;
        }
        if folder.sources.is_empty() {
            let warning = Diagnostic::warning(format!("{} holds no .{EXTENSION} file", path.display()));
            folder.notices.push(warning.with_help("start from `cmock-host templates export DIR`"));
        }
        folder.check_inclusions()?;
        Ok(folder)
    }

    pub fn extra_files(&self) -> impl Iterator<Item = &String> {
        self.not_included.iter().filter(|name| name.contains('.') && !name.contains('/'))
    }

    /// Adds the files of one folder, whose templates' names start with `prefix`.
    fn add_all(&mut self, path: &Path, prefix: &str) -> Result<()> {
        let list = || {
            fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<BTreeSet<PathBuf>>>()
        };
        for file in list().map_err(|cause| Diagnostic::io("read the templates in", path, &cause))? {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let name = format!("{prefix}{stem}");
            let whole_name = format!("{prefix}{}", file.file_name().unwrap_or_default().to_string_lossy());
            let is_known = |name: &str| defaults::text(name.strip_suffix(".hbs").unwrap_or(name)).is_some();
            // Editors and file managers leave hidden files with the same ending.
            if has_extension(&file) && !stem.starts_with('.') {
                self.add(name, Source::read(&file)?)?;
            } else if prefix.is_empty() && !SUBFOLDERS.contains(&&*whole_name) && holds_template(&file) {
                let warning =
                    Diagnostic::warning(format!("the templates in {} are not used", file.display()));
                let folders = SUBFOLDERS.join(", ");
                let help = format!(
                    "those of mocks go directly in {}, and the subfolders are {folders}",
                    path.display()
                );
                self.notices.push(warning.with_help(help));
            } else if (is_known(&name) || is_known(&whole_name)) && file.is_file() {
                let warning = Diagnostic::warning(format!("{} is not used as a template", file.display()));
                self.notices.push(warning.with_help(format!("the name of a template ends in .{EXTENSION}")));
            }
        }
        Ok(())
    }

    fn add(&mut self, name: String, source: Source) -> Result<()> {
        let text = str::from_utf8(&source.bytes).map_err(|cause| {
            let at = cause.valid_up_to();
            Diagnostic::error("this template is not UTF-8")
                .at(source.locate(at..at + 1))
                .with_help("save it as UTF-8")
        })?;
        let mut text = text.replace("\r\n", "\n");
        // Otherwise its last line would run into the next one, perhaps an `#include` into a `//` comment.
        if !text.is_empty()
            && !text.ends_with('\n')
            && defaults::text(&name).is_none_or(|default| default.is_empty() || default.ends_with('\n'))
        {
            text.push('\n');
        }
        let template = Template::compile_with_name(text, name.clone()).map_err(|cause| {
            let line = cause
                .pos()
                .map_or(1, |(line, _)| line)
                .min(source.line_of(source.bytes.trim_ascii_end().len()));
            let reason = match cause.reason() {
                handlebars::TemplateErrorReason::InvalidSyntax(_) => {
                    "bad syntax here, or an earlier `{{` or block that is not closed".into()
                }
                other => other.to_string(),
            };
            Diagnostic::error(format!("template `{name}`: {reason}")).at(source.locate_line(line))
        })?;
        self.templates.insert(name.clone(), template);
        self.sources.insert(name, source);
        Ok(())
    }

    fn mistake(&self, file: &str, line: usize, problem: &str) -> Diagnostic {
        let location = self.sources.get(file).map(|source| source.locate_line(line));
        Diagnostic::error(format!("template `{file}`: {problem}")).at(location)
    }

    fn check_inclusions(&mut self) -> Result<()> {
        // A chain of inclusions may lead through any default template.
        for (name, text) in replaceable() {
            self.templates.entry(name.into()).or_insert_with(|| defaults::parse(name, text));
        }
        let mut graph = Graph::new();
        for (name, template) in &self.templates {
            self.scan(template, name, name, (1, 0), &mut graph)?;
        }

        let inclusions = graph.values().flatten().filter(|inclusion| inclusion.partial != inclusion.file);
        let included: BTreeSet<_> = inclusions.map(|inclusion| &inclusion.partial).collect();
        self.not_included = self.sources.keys().filter(|name| !included.contains(name)).cloned().collect();

        let (mut used, mut words) = (BTreeSet::new(), BTreeMap::new());
        let roots: Vec<_> =
            replaceable().map(|(name, _)| name.to_owned()).chain(self.extra_files().cloned()).collect();
        for name in &roots {
            let mut reached = BTreeSet::new();
            self.follow(&graph, &mut vec![name.as_str()], &mut reached)?;
            for source in reached.iter().filter_map(|name| self.sources.get(*name)) {
                let own: &mut BTreeSet<_> = words.entry(name.to_owned()).or_default();
                own.extend(words_in_braces(&String::from_utf8_lossy(&source.bytes)));
            }
            used.append(&mut reached);
        }
        for (name, source) in self.sources.iter().filter(|(name, _)| !used.contains(name.as_str())) {
            let message = format!("template `{name}` overrides nothing, and no template includes it");
            let warning = Diagnostic::warning(message).at(source.locate_line(1));
            self.notices.push(warning.suggesting(name, replaceable().map(|(name, _)| name)));
        }
        self.words = words;
        Ok(())
    }

    /// Adds the inclusions in `template` to those of `owner`, which is `file` or an inline partial in it.
    fn scan(
        &self,
        template: &Template,
        file: &str,
        owner: &str,
        (outer_line, depth): (usize, usize),
        graph: &mut Graph,
    ) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.mistake(
                file,
                outer_line,
                &format!("blocks are nested more than {MAX_DEPTH} deep"),
            ));
        }
        graph.entry(owner.into()).or_default();
        for (at, element) in template.elements.iter().enumerate() {
            let line = template.mapping.get(at).map_or(outer_line, |place| place.0);
            let named = |name: Option<&Parameter>| {
                let name = match name {
                    Some(Parameter::Literal(text)) => text.as_str(),
                    other => other.and_then(Parameter::as_name),
                };
                name.map(str::to_owned)
                    .ok_or_else(|| self.mistake(file, line, "the name of a partial cannot be computed"))
            };
            match element {
                TemplateElement::HelperBlock(block) => {
                    for inner in [&block.template, &block.inverse].into_iter().flatten() {
                        self.scan(inner, file, owner, (line, depth + 1), graph)?;
                    }
                }
                TemplateElement::DecoratorBlock(inline) => {
                    if let Some(inner) = &inline.template {
                        self.scan(inner, file, &named(inline.params.first())?, (line, depth + 1), graph)?;
                    }
                }
                TemplateElement::PartialExpression(partial) | TemplateElement::PartialBlock(partial) => {
                    let has_fallback = partial.template.is_some();
                    let inclusion = Inclusion {
                        partial: named(Some(&partial.name))?,
                        file: file.into(),
                        line,
                        has_fallback,
                    };
                    graph.entry(owner.into()).or_default().push(inclusion);
                    if let Some(inner) = &partial.template {
                        self.scan(inner, file, owner, (line, depth + 1), graph)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Visits all that the last template of `chain` includes.
    fn follow<'a>(
        &self,
        graph: &'a Graph,
        chain: &mut Vec<&'a str>,
        done: &mut BTreeSet<&'a str>,
    ) -> Result<()> {
        let Some(&name) = chain.last().filter(|name| !done.contains(*name)) else { return Ok(()) };
        for Inclusion { partial, file, line, has_fallback } in graph.get(name).into_iter().flatten() {
            if !graph.contains_key(partial) && !has_fallback && partial != PARTIAL_BLOCK {
                let problem = format!("there is no template `{partial}` to include");
                return Err(self
                    .mistake(file, *line, &problem)
                    .suggesting(partial, graph.keys().map(String::as_str)));
            }
            let problem = if chain.contains(&partial.as_str()) {
                format!("it includes itself without end: {} > {partial}", chain.join(" > "))
            } else if chain.len() > MAX_DEPTH {
                format!("partials are nested more than {MAX_DEPTH} deep")
            } else {
                chain.push(partial);
                let followed = self.follow(graph, chain, done);
                chain.pop();
                // A circle may close in a default template, but it is the user's line that has to change.
                followed.map_err(|error| match error.location {
                    None => error.at(self.sources.get(file).map(|source| source.locate_line(*line))),
                    Some(_) => error,
                })?;
                continue;
            };
            return Err(self.mistake(file, *line, &problem));
        }
        done.insert(name);
        Ok(())
    }
}
