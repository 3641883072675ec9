//! Parses one declaration.
//!
//! Real declarations are full of words that are not C. So this module first decides what each word is, and hands
//! lang-c the clean C that remains.

mod annotations;
mod grammar;
mod members;
mod respell;
mod specifiers;
mod words;

use rustc_hash::FxHashSet;

pub use annotations::{annotation_end, names_noreturn};
pub use grammar::Grammar;
use grammar::{Clean, Piece};
use specifiers::Specifiers;
pub use words::is_grouping;
use words::{Item, Word};

use super::catalog::Catalog;
use super::ctype::{Bound, CType, Kind, Qualifiers, Tag};
use super::interface::TagDefinition;
use super::lexeme::{
    Lexeme, MAX_NESTING, Role, Symbol, first_too_deep, inside, outer_indices, role_at, split_outer, step_over,
};
use super::preprocess::Unit;
use super::preprocess::branches::BranchId;

/// Why a declaration gives nothing.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Unreadable(Lexeme),
    /// It is nothing but the use of a macro whose definition was not seen.
    UnseenMacro(Lexeme),
    /// It has a C++ reference.
    Reference(Lexeme),
    TooDeep(Lexeme),
}

type Parse<T> = Result<T, Fault>;

/// What a declaration says of all that it declares.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub is_typedef: bool,
    /// `extern` is written out, and does not come from a macro.
    pub is_extern: bool,
    /// It is there, written out or not.
    pub has_extern: bool,
    pub is_static: bool,
    pub is_inline: bool,
    pub has_inline_match: bool,
    pub is_noreturn: bool,
    /// A function's list is `()`.
    pub is_unprototyped: bool,
    /// The words of `:attributes`.
    pub attributes: Vec<String>,
    /// Unseen macros before the name, which were taken for no part of the type.
    pub dropped: Vec<Lexeme>,
}

impl Marks {
    /// Whether it has no storage class, which in a header is rare for a variable.
    pub fn is_bare(&self) -> bool {
        !self.has_extern && !self.is_static && self.dropped.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Lexeme,
    pub ctype: CType,
    pub is_noreturn: bool,
    /// C++'s promise not to throw.
    pub suffix: Option<String>,
    /// For a function, a lexeme of each parameter.
    pub parameter_places: Vec<Lexeme>,
}

#[derive(Debug, Default)]
pub struct Parsed {
    pub marks: Marks,
    pub declared: Vec<Declared>,
    /// The structs, unions and enums that get a body in it.
    pub tags: Vec<(Tag, TagDefinition)>,
    /// The compiler may read its types otherwise.
    pub is_guessed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Context {
    File,
    Member,
    Parameter,
}

pub struct Parser<'a> {
    unit: &'a Unit,
    catalog: &'a Catalog,
    grammar: Grammar,
    /// The variables that the header has declared so far.
    pub variables: FxHashSet<Symbol>,
    unnamed_tags: usize,

    /// The branch of the declaration at hand, and those that its variant takes.
    home: Vec<BranchId>,
    parameters: FxHashSet<Symbol>,
    tags: Vec<(Tag, TagDefinition)>,
    is_guessed: bool,
}

/// What the levels of one declarator share.
#[derive(Default)]
struct Declarator {
    convention: Option<String>,
    is_noreturn: bool,
    suffix: Option<String>,
    attributes: Vec<String>,
    steps: usize,
}

impl<'a> Parser<'a> {
    pub fn new(unit: &'a Unit, catalog: &'a Catalog) -> Self {
        Self {
            unit,
            catalog,
            grammar: Grammar::default(),
            variables: FxHashSet::default(),
            unnamed_tags: 0,
            home: Vec::new(),
            parameters: FxHashSet::default(),
            tags: Vec::new(),
            is_guessed: false,
        }
    }

    pub fn new_tag(&mut self) -> Tag {
        self.unnamed_tags += 1;
        Tag::Unnamed(self.unnamed_tags)
    }

    /// Parses a declaration without its `;` or body, as the compiler sees it within all of `home`.
    pub fn parse(&mut self, lexemes: &[Lexeme], home: &[BranchId]) -> Parse<Parsed> {
        let lexemes = self.prepare(lexemes, home)?;
        let (marks, declared) = self.declaration(&lexemes, Context::File)?;
        let declared = declared.into_iter().filter_map(|(it, _)| it).collect();
        Ok(Parsed { marks, declared, tags: std::mem::take(&mut self.tags), is_guessed: self.is_guessed })
    }

    /// Parses the body of a macro that stands for a type.
    pub fn parse_type(&mut self, lexemes: &[Lexeme]) -> Option<CType> {
        let lexemes = self.prepare(lexemes, &[]).ok()?;
        let mut clean = Clean::default();
        self.parameter(&lexemes, &mut clean).ok()?;
        let built = self.grammar.build(clean)?.pop()?;
        (built.name.is_none() && !self.is_guessed).then_some(built.ctype)
    }

    fn prepare(&mut self, lexemes: &[Lexeme], home: &[BranchId]) -> Parse<Vec<Lexeme>> {
        if let Some(place) = first_too_deep(lexemes) {
            return Err(Fault::TooDeep(*place));
        }
        let is_open =
            lexemes.iter().filter(|it| it.opens()).count() > lexemes.iter().filter(|it| it.closes()).count();
        if let Some(open) = lexemes.iter().find(|it| is_open && it.opens()) {
            return Err(Fault::Unreadable(*open));
        }
        home.clone_into(&mut self.home);
        self.parameters = FxHashSet::default();
        self.tags.clear();
        self.is_guessed = false;
        Ok(annotations::strip(&respell::restore_macros(lexemes, self.unit), self.unit))
    }

    fn text(&self, lexeme: &Lexeme) -> &'a str {
        self.unit.text(lexeme)
    }

    /// What each declarator declares, and whether it is a bit-field. One without a name declares `None`.
    fn declaration(
        &mut self,
        lexemes: &[Lexeme],
        context: Context,
    ) -> Parse<(Marks, Vec<(Option<Declared>, bool)>)> {
        let Some(&first) = lexemes.first() else { return Ok(Default::default()) };
        let Some(Specifiers { base, mut marks, convention, end }) = self.specifiers(lexemes, context)? else {
            return Ok(Default::default());
        };
        if end == lexemes.len() {
            // `struct { ... };` among members is an anonymous one.
            let is_anonymous =
                context == Context::Member && matches!(base.kind, Kind::Tagged(_, Tag::Unnamed(_)));
            self.is_guessed |= context == Context::Member && !is_anonymous;
            let name = first.mark(Role::Doubt);
            let member = Declared {
                name,
                ctype: base,
                is_noreturn: false,
                suffix: None,
                parameter_places: Vec::new(),
            };
            return Ok((marks, if is_anonymous { vec![(Some(member), false)] } else { Vec::new() }));
        }
        let mut clean = Clean::default();
        clean.add("int ", Piece::Base(base, first));
        let mut extras = Vec::new();
        for (index, part) in split_outer(&lexemes[end..], Role::Comma).enumerate() {
            clean.punctuate(if index == 0 { "" } else { "," });
            let mut declarator = Declarator { convention: convention.clone(), ..Declarator::default() };
            let end = self.declarator(part, context, &mut declarator, &mut clean)?;
            let is_bit_field = context == Context::Member && role_at(part, end) == Some(Role::Colon);
            if end < part.len() && !is_bit_field && part[end].role != Role::Equals {
                return Err(Fault::Unreadable(part[end]));
            }
            marks.attributes.append(&mut declarator.attributes);
            extras.push((declarator, is_bit_field));
        }
        let built = self.grammar.build(clean).ok_or(Fault::Unreadable(first))?;
        if context == Context::File
            && built.iter().any(|it| it.name.is_none() && matches!(it.ctype.kind, Kind::Function(_)))
        {
            return Err(Fault::Unreadable(first));
        }
        let declared = built.into_iter().zip(extras).map(|(built, (declarator, is_bit_field))| {
            let declared = built.name.map(|name| Declared {
                name,
                ctype: built.ctype,
                is_noreturn: declarator.is_noreturn || marks.is_noreturn,
                suffix: declarator.suffix,
                parameter_places: built.parameter_places,
            });
            (declared, is_bit_field)
        });
        let declared = declared.collect();
        Ok((marks, declared))
    }

    /// declarator: (`*` qualifiers)* (name | `(` declarator `)`)? (bound | parameters)* trailer
    ///
    /// Gives the index after it.
    fn declarator(
        &mut self,
        lexemes: &[Lexeme],
        context: Context,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        // In `(CALL *name)(int)`, the convention is that of the list outside the brackets.
        let mut outer_convention = None;
        let mut at = 0;
        let mut is_after_star = false;
        let name = loop {
            let (items, end) = self.items(lexemes, at)?;
            let name = self.choose_name(&items, lexemes, end, true, context);
            let before = &items[..name.unwrap_or(items.len())];
            let is_before_star = name.is_none() && role_at(lexemes, end) == Some(Role::Star);
            let (qualifiers, convention) =
                self.pointer_words(before, context, is_before_star && !is_after_star, shared)?;
            if is_after_star {
                clean.add("*", Piece::Pointer(qualifiers));
            }
            let slot =
                if is_before_star && !is_after_star { &mut outer_convention } else { &mut shared.convention };
            *slot = convention.or(slot.take());
            at = end;
            if !is_before_star {
                break name.and_then(|index| items[index].word().cloned());
            }
            Self::count_step(shared, lexemes[at])?;
            (at, is_after_star) = (at + 1, true);
        };
        at = self.direct_declarator(lexemes, at, name, context, shared, clean)?;
        at = self.suffixes(lexemes, at, shared, clean)?;
        shared.convention = outer_convention.or(shared.convention.take());
        Ok(self.trailer(lexemes, at, shared))
    }

    fn count_step(shared: &mut Declarator, place: Lexeme) -> Parse<()> {
        shared.steps += 1;
        if shared.steps > MAX_NESTING { Err(Fault::TooDeep(place)) } else { Ok(()) }
    }

    /// The name, or the brackets around it. `at` is where the words that were looked at end.
    fn direct_declarator(
        &mut self,
        lexemes: &[Lexeme],
        at: usize,
        name: Option<Word>,
        context: Context,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        if let Some(name) = name {
            if name.is_qualified() {
                return Err(Fault::Unreadable(name.lexeme));
            }
            self.is_guessed |= name.lexeme.is_doubtful;
            if context == Context::Parameter {
                self.parameters.insert(name.lexeme.symbol);
            }
            let is_usable = context != Context::Parameter || !self.is_hidden_by_macro(&name.lexeme);
            clean.add("n", Piece::Name(is_usable.then(|| (name.lexeme, self.text(&name.lexeme).into()))));
            return Ok(name.span.end);
        }
        if let Some(sign) = lexemes.get(at).filter(|it| matches!(self.text(it), "&" | "&&")) {
            return Err(Fault::Reference(*sign));
        }
        if role_at(lexemes, at) != Some(Role::OpenParen) || !self.encloses_declarator(lexemes, at, context) {
            clean.add("n", Piece::Name(None));
            return Ok(at);
        }
        let inner = inside(lexemes, at);
        clean.punctuate("(");
        let end = self.declarator(inner, context, shared, clean)?;
        clean.punctuate(")");
        inner.get(end).map_or(Ok(step_over(lexemes, at)), |rest| Err(Fault::Unreadable(*rest)))
    }

    /// Whether a name cannot be written after the header, because a macro has taken it since.
    fn is_hidden_by_macro(&self, name: &Lexeme) -> bool {
        let found = self.unit.look_up(name);
        found.definition().is_some_and(|it| it.parameters.is_none() && it.renames_to().is_none())
    }

    fn suffixes(
        &mut self,
        lexemes: &[Lexeme],
        mut at: usize,
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<usize> {
        let start = at;
        loop {
            match role_at(lexemes, at) {
                Some(Role::OpenBracket) => clean.add("[]", Piece::Bound(self.bound(inside(lexemes, at)))),
                Some(Role::OpenParen) => self.parameter_list(inside(lexemes, at), shared, clean)?,
                Some(Role::Name) if at == start && self.wraps_parameters(lexemes, at + 1) => {
                    at += 1;
                    self.parameter_list(inside(lexemes, at + 1), shared, clean)?;
                }
                _ => return Ok(at),
            }
            Self::count_step(shared, lexemes[at])?;
            at = step_over(lexemes, at);
        }
    }

    fn bound(&self, lexemes: &[Lexeme]) -> Bound {
        let written: Vec<_> = lexemes.iter().filter(|it| !it.is_mark()).collect();
        let is_variable =
            |it: &&Lexeme| self.parameters.contains(&it.symbol) || self.variables.contains(&it.symbol);
        Bound {
            words: written.iter().map(|it| self.text(it).into()).collect(),
            is_variable: written.last().is_some_and(|it| it.role == Role::Star)
                || written.iter().any(is_variable),
        }
    }

    fn parameter_list(
        &mut self,
        lexemes: &[Lexeme],
        shared: &mut Declarator,
        clean: &mut Clean,
    ) -> Parse<()> {
        let is_empty = lexemes.iter().all(Lexeme::is_mark);
        let is_variadic = lexemes.last().is_some_and(|last| last.role == Role::Ellipsis);
        clean.add("(", Piece::List { convention: shared.convention.take(), is_variadic });
        let fixed = &lexemes[..lexemes.len() - usize::from(is_variadic)];
        let parts =
            split_outer(fixed, Role::Comma).filter(|part| !is_empty && !(is_variadic && part.is_empty()));
        for (index, part) in parts.enumerate() {
            clean.punctuate(if index == 0 { "" } else { "," });
            if part.is_empty() {
                return Err(Fault::Unreadable(lexemes[0]));
            }
            self.parameter(part, clean)?;
        }
        clean.punctuate(")");
        Ok(())
    }

    fn parameter(&mut self, lexemes: &[Lexeme], clean: &mut Clean) -> Parse<()> {
        let first = lexemes.first().copied().ok_or(Fault::Unreadable(Lexeme::NOWHERE))?;
        let mut specifiers = self.specifiers(lexemes, Context::Parameter)?.ok_or(Fault::Unreadable(first))?;
        // To GCC, a pointer to a function that does not return is of another type.
        if outer_indices(lexemes)
            .any(|at| lexemes[at].role == Role::Noreturn && lexemes[at].symbol == Symbol::default())
        {
            specifiers.base.qualifiers.others.push("__attribute__((__noreturn__))".into());
        }
        clean.add("int ", Piece::Base(specifiers.base, first));
        let rest = &lexemes[specifiers.end..];
        let mut declarator = Declarator { convention: specifiers.convention, ..Declarator::default() };
        let end = self.declarator(rest, Context::Parameter, &mut declarator, clean)?;
        // What follows `=` is a default argument of C++.
        rest.get(end).filter(|it| it.role != Role::Equals).map_or(Ok(()), |it| Err(Fault::Unreadable(*it)))
    }

    /// Passes over the macros and vendors' words after a declarator, such as `interrupt 1` or `@ "section"`.
    fn trailer(&mut self, lexemes: &[Lexeme], mut at: usize, shared: &mut Declarator) -> usize {
        while let Some(lexeme) = lexemes.get(at) {
            let text = self.text(lexeme);
            let has_arguments = lexeme.is_word() && role_at(lexemes, at + 1) == Some(Role::OpenParen);
            let end = step_over(lexemes, at + usize::from(has_arguments));
            match lexeme.role {
                Role::Name if matches!(text, "noexcept" | "throw") => {
                    shared.suffix = Some(self.unit.symbols.spell(&lexemes[at..end]));
                }
                Role::Name if has_arguments && self.is_surely_function(lexemes, at) => break,
                Role::Name | Role::Doubt => {
                    self.is_guessed = true;
                    shared.is_noreturn |= names_noreturn(lexeme.symbol, self.unit);
                }
                Role::Noreturn | Role::Attribute => shared.is_noreturn |= self.is_noreturn(lexeme),
                Role::Convention | Role::Number | Role::Literal | Role::Const => {}
                Role::Operator if text == "@" => {}
                _ => break,
            }
            at = end;
        }
        at
    }

    fn is_noreturn(&self, word: &Lexeme) -> bool {
        word.role == Role::Noreturn || names_noreturn(word.symbol, self.unit)
    }

    /// The qualifiers and the calling convention among the words after a `*`, or with `is_first` before any.
    fn pointer_words(
        &mut self,
        items: &[Item],
        context: Context,
        is_first: bool,
        shared: &mut Declarator,
    ) -> Parse<(Qualifiers, Option<String>)> {
        let mut qualifiers = Qualifiers::default();
        let mut convention = None;
        for item in items {
            match item {
                Item::Type(_, place) => return Err(Fault::Unreadable(*place)),
                Item::Keyword(word) if word.is_type_keyword() => return Err(Fault::Unreadable(*word)),
                Item::Keyword(word) if word.role == Role::Convention => {
                    convention = Some(self.text(word).into())
                }
                Item::Keyword(word) if word.is_qualifier() => self.qualify(&mut qualifiers, word),
                Item::Keyword(word) => {
                    shared.is_noreturn |= self.is_noreturn(word);
                    shared.attributes.extend((word.role == Role::Attribute).then(|| self.text(word).into()));
                }
                Item::Word(word) => {
                    self.is_guessed = true;
                    let text = self.text(&word.lexeme);
                    shared.is_noreturn |= self.is_noreturn(&word.lexeme);
                    if word.arguments.is_none() && (is_first || words::suggests_convention(text)) {
                        convention = Some(text.into());
                    } else if word.is_kept_as_qualifier(text, context) {
                        qualifiers.others.push(text.into());
                    }
                }
            }
        }
        Ok((qualifiers, convention))
    }

    fn qualify(&self, qualifiers: &mut Qualifiers, word: &Lexeme) {
        let text = self.text(word);
        match word.role {
            Role::Const => qualifiers.is_const = true,
            Role::Volatile => qualifiers.is_volatile = true,
            // A macro that may mean `const` can be repeated only while it exists.
            _ if word.is_painted && self.unit.look_up(word).definition().is_none() => {}
            _ if qualifiers.others.iter().take(MAX_NESTING).any(|it| it == text) => {}
            _ => qualifiers.others.push(text.into()),
        }
    }
}
