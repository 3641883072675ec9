//! Names the typedefs of a mock's header, and the functions that store a value of each type.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Layout;
use crate::base::c_text::words_of_text;
use crate::header::ctype::{CType, Kind};
use crate::mock::model::shape::Shape;
use crate::mock::model::types::{Entry, TypeList};
use crate::mock::model::{Type, TypeId, TypeKind};

/// Is in the name of each typedef and function that is written only if a plugin's fragment names it.
pub const SPARE_MARK: &str = "_spare_";

/// A typedef in the mock's header.
#[derive(Debug, Serialize)]
pub struct Alias {
    pub(super) name: String,
    declaration: String,
    /// Set if the type may be an array or a function.
    undecayed: Option<String>,
    pub condition: Option<String>,
}

/// A function that copies one value into the open expectation.
#[derive(Debug, Serialize)]
pub struct Putter {
    pub(super) name: String,
    /// The declaration of its parameter `cmock_value`.
    pub(super) parameter: String,
    /// What follows `CMOCK_PUT_`.
    kind: &'static str,
    /// A struct or a union, which not every compiler can pass.
    is_record: bool,
    pub condition: Option<String>,
}

/// Gives out the names of typedefs and of the functions that store values.
pub struct Namer<'a> {
    mock_name: &'a str,
    pub layout: Layout,
    taken: FxHashSet<String>,
    last_number: usize,
    /// All that the mocked functions need has been named.
    pub(super) names_spares: bool,
    putters: FxHashMap<(String, Option<String>), String>,
}

impl<'a> Namer<'a> {
    pub(super) fn new(mock_name: &'a str) -> Self {
        let (layout, taken, putters) = Default::default();
        Self { mock_name, layout, taken, last_number: 0, names_spares: false, putters }
    }

    /// A name that shows the type, since compilers quote it when a test passes a wrong value.
    fn name(&mut self, purpose: &str, spelling: &str) -> String {
        const LONGEST: usize = 6;
        let start = [self.mock_name, if self.names_spares { SPARE_MARK } else { "_" }, purpose].concat();
        let spaced = spelling.replace('*', " ptr ");
        let words = words_of_text(&spaced).filter(|word| !word.is_empty());
        let wanted = [&*start].into_iter().chain(words.take(LONGEST)).collect::<Vec<_>>().join("_");
        let mut name = wanted.clone();
        while !self.taken.insert(name.clone()) {
            self.last_number += 1;
            name = format!("{wanted}_{}", self.last_number);
        }
        if self.names_spares {
            self.layout.spare.insert(name.clone());
        }
        name
    }

    fn alias(&mut self, purpose: &str, ctype: &CType, may_decay: bool, condition: Option<&String>) -> String {
        let spelling = ctype.spelling();
        let name = self.name(purpose, &spelling);
        self.layout.aliases.push(Alias {
            declaration: ctype.declare(&name),
            name: name.clone(),
            undecayed: may_decay.then_some(spelling),
            condition: condition.cloned(),
        });
        name
    }

    /// `ctype` is how the value is declared, and `shown` what the name says.
    fn putter(&mut self, ctype: &CType, shown: &CType, model: &Type) -> String {
        let parameter = ctype.declare("cmock_value");
        let find = |condition: &Option<String>| self.putters.get(&(parameter.clone(), condition.clone()));
        if let Some(name) = find(&None).or_else(|| find(&model.condition)) {
            return name.clone();
        }
        let name = self.name("put", &shown.spelling());
        self.putters.insert((parameter.clone(), model.condition.clone()), name.clone());
        let kind = if model.kind == TypeKind::VaList { "NOTHING" } else { "VALUE" };
        self.layout.putters.push(Putter {
            name: name.clone(),
            parameter,
            kind,
            is_record: matches!(model.kind, TypeKind::Struct | TypeKind::Union),
            condition: model.condition.clone(),
        });
        name
    }

    fn give_alias(&mut self, entry: &mut Entry, may_decay: bool) {
        if let (None, Some(ctype)) = (&entry.model.alias, &entry.ctype) {
            entry.model.alias = Some(self.alias("type", ctype, may_decay, entry.model.condition.as_ref()));
        }
    }

    /// The function that stores exactly this type.
    pub(super) fn exact_putter(&mut self, entry: &mut Entry, may_decay: bool) -> Option<String> {
        self.give_alias(entry, may_decay);
        let own = entry.ctype.as_ref()?;
        let alias = CType::from(Kind::Named(entry.model.alias.clone()?));
        Some(self.putter(if may_decay { &alias } else { own }, own, &entry.model))
    }

    /// Gives a type its signature, if it has one, and names the types in that.
    pub fn give_signature(&mut self, types: &mut TypeList<'_>, id: TypeId) {
        for id in types.add_signature(id) {
            self.give_putter(types, id);
        }
    }

    pub(super) fn give_putter(&mut self, types: &mut TypeList<'_>, id: TypeId) {
        let entry = &mut types.entries[id as usize - 1];
        let (None, Some(own)) = (&entry.model.put, entry.ctype.clone()) else { return };
        let may_decay = matches!(types.resolver.shape(&own), Shape::Unseen);
        let expected = types.resolver.expected(&own);
        if expected == own {
            entry.model.put = self.exact_putter(entry, may_decay);
            entry.model.expected.clone_from(&entry.model.alias);
        } else {
            self.give_alias(entry, may_decay);
            entry.model.put = Some(self.putter(&expected, &expected, &entry.model));
            entry.model.expected =
                Some(self.alias("expected", &expected, false, entry.model.condition.as_ref()));
        }
    }
}
