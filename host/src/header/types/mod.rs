//! Finds out what type names and tags stand for. A definition is parsed when a mocked function first needs it.

mod chains;
mod closure;
mod cycles;
mod tags;

use std::borrow::Cow;
use std::rc::Rc;

pub use closure::{Found, base_of};
pub use tags::Need;

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{Catalog, Key, TypeEntry};
use super::ctype::{Arithmetic, CType, Kind, Tag, TagKind};
use super::declaration::{Declared, Parser};
use super::interface::{Meaning, TagDefinition};
use super::lexeme::Symbol;
use super::preprocess::Unit;
use super::preprocess::branches::{BranchId, REACH};
use super::split::Declaration;
use super::standard;
use super::variants::{MAX_VARIANTS, variants};
use crate::header::ReadOptions;

/// What the readings of one declaration define.
#[derive(Default)]
struct Readings {
    /// `None` stands for a type that is not certain.
    names: FxHashMap<Symbol, Vec<Option<CType>>>,
    tags: FxHashMap<Tag, Vec<TagDefinition>>,
    has_failure: bool,
}

pub struct Resolver<'a> {
    unit: &'a Unit,
    catalog: &'a Catalog,
    options: &'a ReadOptions,
    pub parser: Parser<'a>,
    readings: FxHashMap<*const Declaration, Rc<Readings>>,
    meanings: FxHashMap<String, Option<Meaning>>,
    underlying: FxHashMap<String, Kind>,
    unnamed_tags: FxHashMap<Tag, TagDefinition>,
    /// For each type, the anchors in which one of its definitions is sure to be seen.
    defined_in: FxHashMap<Key, Rc<FxHashSet<BranchId>>>,
    /// Tags whose only definitions are likely switched off for some function that points to them.
    switched_off: FxHashSet<Tag>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(unit: &'a Unit, catalog: &'a Catalog, options: &'a ReadOptions) -> Self {
        Self {
            unit,
            catalog,
            options,
            parser: Parser::new(unit, catalog),
            readings: FxHashMap::default(),
            meanings: FxHashMap::default(),
            unnamed_tags: FxHashMap::default(),
            underlying: FxHashMap::default(),
            defined_in: FxHashMap::default(),
            switched_off: FxHashSet::default(),
            depth: 0,
        }
    }

    /// What a type is once its names are followed, as far as they are known.
    pub fn underlying<'t>(&mut self, ctype: &'t CType) -> Cow<'t, Kind> {
        let mut kind = Cow::Borrowed(&ctype.kind);
        let mut passed = FxHashSet::default();
        while let Kind::Named(name) = &*kind {
            if let Some(known) = self.underlying.get(name) {
                kind = Cow::Owned(known.clone());
                break;
            }
            // While a meaning is being found, those that wait for it have none yet.
            let may_go_on = (self.depth == 0 || passed.len() < REACH) && passed.insert(name.clone());
            let Some(Meaning::Alias(next)) = may_go_on.then(|| self.meaning(name)).flatten() else { break };
            kind = Cow::Owned(next.kind);
        }
        if self.depth == 0 && !passed.is_empty() {
            self.underlying.extend(passed.into_iter().map(|name| (name, Kind::clone(&kind))));
        }
        kind
    }

    pub fn meaning(&mut self, name: &str) -> Option<Meaning> {
        if let Some(known) = self.meanings.get(name) {
            return known.clone();
        }
        if self.depth == REACH {
            return None;
        }
        // A definition that leads back here finds nothing.
        self.meanings.insert(name.into(), None);
        self.depth += 1;
        let meaning = self.find_meaning(name);
        self.depth -= 1;
        self.meanings.insert(name.into(), meaning.clone());
        meaning
    }

    fn find_meaning(&mut self, name: &str) -> Option<Meaning> {
        if self.options.treat_as_void.iter().any(|void| void == name) {
            return Some(Meaning::Alias(Kind::Void.into()));
        }
        let symbol = self.unit.symbols.find(name).filter(|_| !standard::is_va_list(name));
        let (types, is_sure) = symbol.map(|symbol| self.seen_types(symbol)).unwrap_or_default();
        let agreed =
            types.first().cloned().flatten().filter(|_| types.iter().all(|other| *other == types[0]));
        if standard::is_type(name) && !(is_sure && agreed.is_some() && self.is_defined_by_user(symbol?)) {
            return standard::meaning(name, || self.made_up_tag(TagDefinition::Incomplete));
        }
        match agreed {
            Some(ctype) if is_sure || matches!(ctype.kind, Kind::Function(_) | Kind::Void) => {
                Some(Meaning::Alias(ctype))
            }
            None if types.is_empty() && name.eq_ignore_ascii_case("void") => {
                Some(Meaning::Alias(Kind::Void.into()))
            }
            None if types.is_empty() => {
                // C++ needs no typedef.
                let is_class =
                    self.catalog.announced_tags.contains_key(&symbol?) && !self.unit.branches.has_gaps();
                let is_incomplete = is_class && self.entries(Key::Tag(symbol?)).is_empty();
                is_incomplete.then(|| Meaning::Alias(self.made_up_struct(TagDefinition::Incomplete)))
            }
            _ => self.common_ground(name, &types, is_sure).map(Meaning::Alias),
        }
    }

    /// Whether a standard name is the user's own, in a project that does without the standard header.
    fn is_defined_by_user(&self, name: Symbol) -> bool {
        let header = standard::header_of(self.unit.symbols.text(name));
        header.is_none_or(|header| !header.is_empty() && !self.catalog.standard_includes.contains_key(header))
    }

    /// What the typedefs and macros of a name make of it, and whether the compiler is sure to see one of these.
    fn seen_types(&mut self, name: Symbol) -> (Vec<Option<CType>>, bool) {
        let (unit, branches) = (self.unit, &self.unit.branches);
        let found = unit.macros.look_up(name, BranchId::ROOT, branches);
        let bodies = found
            .definitions()
            .filter(|alias| alias.parameters.is_none() && alias.renames_to() != Some(name));
        let mut types: Vec<_> = bodies.map(|alias| self.parser.parse_type(&alias.body)).collect();
        let is_macro_sure = types.is_empty() || found.is_settled || !found.may_come_from_outside(branches);
        if found.is_settled && types.len() == found.candidates.len() {
            return (types, true);
        }
        let entries = self.distinct_entries(Key::Name(name));
        for entry in entries.iter().take(REACH) {
            let readings = self.readings(entry);
            types.extend(readings.names.get(&name).into_iter().flatten().cloned());
            types.extend(readings.has_failure.then_some(None));
        }
        let is_typedef_sure = if entries.is_empty() {
            !self.unit.branches.has_gaps()
        } else {
            self.has_no_rival(Key::Name(name))
        };
        (types, is_macro_sure && is_typedef_sure && entries.len() <= REACH)
    }

    /// The branches in which a typedef makes `void` of a name that is something else in others.
    pub fn branches_of_void(&mut self, name: &str) -> Vec<BranchId> {
        let Some(name) = self.unit.symbols.find(name) else { return Vec::new() };
        let entries = self.entries(Key::Name(name));
        let mut branches = Vec::new();
        for entry in entries.iter().take(REACH).filter(|_| entries.len() > 1) {
            let readings = self.readings(entry);
            if let Some([Some(ctype)]) = readings.names.get(&name).map(Vec::as_slice)
                && *self.underlying(ctype) == Kind::Void
            {
                branches.push(entry.branch);
            }
        }
        branches
    }

    /// What can be said of a name that is one of several types, or without `is_sure` perhaps none of them.
    fn common_ground(&mut self, name: &str, types: &[Option<CType>], is_sure: bool) -> Option<CType> {
        let kinds: Vec<_> =
            types.iter().map(|seen| seen.as_ref().map(|ctype| self.underlying(ctype).into_owned())).collect();
        let lacks_size = |kind: &Kind| match kind {
            Kind::Tagged(_, tag) => self.may_be_incomplete(tag),
            kind => matches!(kind, Kind::Void | Kind::Function(_)),
        };
        if kinds.iter().flatten().any(lacks_size) {
            return Some(self.made_up_struct(TagDefinition::Incomplete));
        }
        let kinds: Vec<Kind> = kinds.into_iter().collect::<Option<_>>().filter(|_| is_sure)?;
        if kinds.iter().all(|kind| matches!(kind, Kind::Tagged(TagKind::Struct | TagKind::Union, _))) {
            return Some(self.made_up_struct(TagDefinition::Uncertain(Vec::new())));
        }
        let integer = |kind: &Kind| match kind {
            Kind::Basic(_, Arithmetic::Floating | Arithmetic::Other) => None,
            Kind::Basic(_, sign @ (Arithmetic::Signed | Arithmetic::Unsigned)) => Some(*sign),
            Kind::Basic(..) | Kind::Tagged(TagKind::Enum, _) => Some(Arithmetic::Integer),
            _ => None,
        };
        let signs: Vec<_> = kinds.iter().map(integer).collect::<Option<_>>()?;
        let sign = if signs.iter().all(|sign| *sign == signs[0]) { signs[0] } else { Arithmetic::Integer };
        Some(Kind::Basic(name.into(), sign).into())
    }

    /// Keeps a definition that has no tag, and so can be found in no other way.
    pub fn adopt(&mut self, tag: Tag, definition: TagDefinition) {
        if let Tag::Unnamed(_) = tag {
            self.unnamed_tags.insert(tag, definition);
        }
    }

    pub fn made_up_tag(&mut self, definition: TagDefinition) -> Tag {
        let tag = self.parser.new_tag();
        self.unnamed_tags.insert(tag.clone(), definition);
        tag
    }

    fn made_up_struct(&mut self, definition: TagDefinition) -> CType {
        Kind::Tagged(TagKind::Struct, self.made_up_tag(definition)).into()
    }

    /// The definitions that the compiler may see. If it can see none, those in dead branches.
    fn entries(&self, key: Key) -> Vec<&'a TypeEntry> {
        let all = self.catalog.types.get(&key).map_or(&[][..], Vec::as_slice);
        let live: Vec<_> = all.iter().filter(|entry| !self.unit.branches[entry.branch].is_dead).collect();
        if live.is_empty() { all.iter().collect() } else { live }
    }

    /// The same, less those that repeat the first word for word.
    fn distinct_entries(&self, key: Key) -> Vec<&'a TypeEntry> {
        let words = |entry: &'a TypeEntry| {
            let home = self.unit.branches[entry.declaration.branch].anchor;
            let lexemes = entry.declaration.lexemes.iter();
            lexemes.map(move |word| {
                (word.symbol, word.is_doubtful, self.unit.branches[word.branch].anchor == home)
            })
        };
        let mut entries = self.entries(key);
        if let Some(&first) = entries.first() {
            let differs = |entry: &TypeEntry| !Rc::ptr_eq(&entry.declaration, &first.declaration);
            entries.retain(|&entry| {
                std::ptr::eq(entry, first) || (differs(entry) && !words(entry).eq(words(first)))
            });
        }
        entries
    }

    fn readings(&mut self, entry: &TypeEntry) -> Rc<Readings> {
        let declaration = &entry.declaration;
        if let Some(known) = self.readings.get(&Rc::as_ptr(declaration)) {
            return Rc::clone(known);
        }
        let variants = variants(declaration, &self.unit.branches);
        let mut readings = Readings { has_failure: variants.len() == MAX_VARIANTS, ..Readings::default() };
        for variant in variants {
            let Ok(parsed) = self.parser.parse(variant.code(), &variant.places) else {
                readings.has_failure = true;
                continue;
            };
            for (_, tag, definition) in parsed.tags {
                match tag {
                    Tag::Name(_) => readings.tags.entry(tag).or_default().push(definition),
                    Tag::Unnamed(_) => self.adopt(tag, definition),
                }
            }
            for Declared { real_name, ctype, .. } in parsed.declared {
                // An unseen word may make another number of a number, but hardly something else of a pointer.
                let is_certain =
                    !parsed.is_guessed || !matches!(ctype.kind, Kind::Basic(..) | Kind::Named(_));
                readings.names.entry(real_name).or_default().push(is_certain.then_some(ctype));
            }
        }
        Rc::clone(self.readings.entry(Rc::as_ptr(declaration)).or_insert(Rc::new(readings)))
    }

    fn defined_in(&mut self, key: Key) -> Rc<FxHashSet<BranchId>> {
        if let Some(known) = self.defined_in.get(&key) {
            return Rc::clone(known);
        }
        let covered =
            Rc::new(self.unit.branches.covered_by(self.entries(key).iter().map(|entry| entry.branch)));
        self.defined_in.insert(key, Rc::clone(&covered));
        covered
    }

    /// Whether the compiler is sure to have seen a definition that we saw, when it takes `place`.
    fn is_defined_at(&mut self, key: Key, place: BranchId) -> bool {
        let (covered, branches) = (self.defined_in(key), &self.unit.branches);
        branches.outermost_in(&covered, place).is_some()
            || (covered.len() <= REACH && covered.iter().any(|&anchor| branches.holds_in(anchor, place)))
    }

    fn is_defined_wherever_named(&mut self, key: Key) -> bool {
        let (catalog, branches) = (self.catalog, &self.unit.branches);
        let mut mentions = catalog.mentions.get(&key).into_iter().flatten();
        mentions.all(|&place| branches[place].is_dead || self.is_defined_at(key, place))
    }

    /// Whether no include that was not found can have taken the place of the definitions that were seen.
    fn has_no_rival(&mut self, key: Key) -> bool {
        let is_near_gap = |entry: &&TypeEntry| self.unit.branches.has_blind_alternative(entry.branch);
        !(self.unit.branches.has_gaps() || self.entries(key).iter().any(is_near_gap))
            || self.is_defined_wherever_named(key)
    }
}
