//! Decides how each type is compared, and gives it a place in the module's list.

use rustc_hash::FxHashMap;

use super::assertions::{Assertions, Family, Macro, Rule};
use super::members::{Access, MemberList};
use super::shape::{Resolver, Shape, innermost, is_spellable, plain};
use super::{Comparison, Type, TypeId, TypeKind};
use crate::config::WhenPtr;
use crate::header::ctype::{Arithmetic, CType, Kind, Tag, TagKind};

/// A type of the model, with what the engine's table needs besides.
pub struct Entry {
    pub model: Type,
    /// How to write it, unless it is only reached as a member.
    pub ctype: Option<CType>,
    pub access: Option<Access>,
    /// The place of its members in [`TypeList::member_lists`].
    pub members: Option<usize>,
    pub assertion: Option<Macro>,
    /// Its spelling may stand for an array or a function, which a parameter holds as a pointer.
    pub may_decay: bool,
    /// The configuration says how to compare it.
    pub has_rule: bool,
    /// The engine's own, finer name for how it compares.
    pub variant: Option<Variant>,
    /// The type that it was made from, even if that cannot be written.
    pub origin: CType,
}

#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Variant {
    /// Within Unity's tolerance for `double`.
    Precise,
    /// It points to rows, but `_Expect` counts the elements in them.
    Rows,
}

/// What a type is needed as. The same spelling may compare differently in each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Parameter(CType),
    /// What a pointer points to, under the rule of this name.
    Target(CType, Option<String>),
    Member(CType),
    Members(Tag),
}

pub struct TypeList<'a> {
    pub resolver: Resolver<'a>,
    assertions: &'a Assertions,
    pub entries: Vec<Entry>,
    pub member_lists: Vec<MemberList>,
    /// The condition of the function that is being lowered. What is made for it exists only under that.
    pub condition: Option<String>,
    known: FxHashMap<Option<String>, FxHashMap<Key, usize>>,
}

impl<'a> TypeList<'a> {
    pub fn new(resolver: Resolver<'a>, assertions: &'a Assertions) -> Self {
        let known = FxHashMap::default();
        Self { resolver, assertions, entries: Vec::new(), member_lists: Vec::new(), condition: None, known }
    }

    pub fn entry(&self, id: TypeId) -> &Entry {
        &self.entries[id as usize - 1]
    }

    /// The number that `make` gives for a key, made only once.
    pub fn once(&mut self, key: Key, make: impl FnOnce(&mut Self) -> usize) -> usize {
        let find = |condition: &Option<String>| self.known.get(condition)?.get(&key).copied();
        find(&None).or_else(|| find(&self.condition)).unwrap_or_else(|| {
            let number = make(self);
            self.known.entry(self.condition.clone()).or_default().insert(key, number);
            number
        })
    }

    pub fn add_once(&mut self, key: Key, make: impl FnOnce(&mut Self) -> Entry) -> TypeId {
        let id = self.once(key, |list| {
            let entry = make(list);
            list.add(entry) as usize
        });
        id as TypeId
    }

    pub fn add(&mut self, mut entry: Entry) -> TypeId {
        let id = self.entries.len() as TypeId + 1;
        entry.model.id = id;
        entry.model.assertion = entry.assertion.as_ref().map(|assertion| assertion.name.clone());
        self.entries.push(entry);
        id
    }

    /// A type compared by what it is, with no regard to the configuration. A pointer is an address.
    pub fn resolved(&mut self, ctype: &CType, access: &Access) -> Entry {
        let shape = self.resolver.shape(ctype);
        let (kind, comparison) = match shape {
            Shape::Void => (TypeKind::Void, Comparison::Nothing),
            Shape::VaList => (TypeKind::VaList, Comparison::Bytes),
            Shape::Arithmetic(Arithmetic::Char, _) => (TypeKind::Character, Comparison::Signed),
            Shape::Arithmetic(Arithmetic::Bool, _) => (TypeKind::Boolean, Comparison::Unsigned),
            Shape::Arithmetic(Arithmetic::Signed | Arithmetic::Integer, _) => {
                (TypeKind::Signed, Comparison::Signed)
            }
            Shape::Arithmetic(Arithmetic::Unsigned, _) => (TypeKind::Unsigned, Comparison::Unsigned),
            Shape::Arithmetic(Arithmetic::Floating, _) => (TypeKind::Floating, Comparison::Floating),
            Shape::Enum(_) => (TypeKind::Enum, Comparison::Enum),
            Shape::Record(TagKind::Union, ..) => (TypeKind::Union, Comparison::Bytes),
            Shape::Record(..) => (TypeKind::Struct, Comparison::Bytes),
            Shape::Array(_) => (TypeKind::Array, Comparison::Bytes),
            Shape::Pointer(target) if matches!(self.resolver.shape(target), Shape::Function) => {
                (TypeKind::FunctionPointer, Comparison::Address)
            }
            Shape::Pointer(_) => (TypeKind::Pointer, Comparison::Address),
            _ => (TypeKind::Unknown, Comparison::Bytes),
        };
        let model = Type {
            id: 0,
            spelling: ctype.spelling(),
            kind,
            comparison,
            assertion: None,
            target: None,
            is_output: false,
            is_handle: false,
            is_void_pointer: false,
            has_sized_target: false,
            array_size: None,
            innermost_size: None,
            is_volatile: false,
            is_open_ended: false,
            has_bit_fields: self.resolver.may_have_bit_fields(ctype),
            signature: None,
            members: Vec::new(),
            declared_members: Vec::new(),
            has_unread_members: false,
            enumerators: if let Shape::Enum(names) = shape { names.to_vec() } else { Vec::new() },
            alias: None,
            expected: None,
            put: None,
            condition: self.condition.clone(),
        };
        let mut entry = Entry {
            model,
            ctype: None,
            access: Some(access.clone()),
            members: None,
            assertion: None,
            may_decay: false,
            has_rule: false,
            variant: None,
            origin: ctype.clone(),
        };
        self.look_inside(&mut entry, ctype, access);
        entry
    }

    /// A type that can be written, under the rule that the configuration has for it.
    fn value(&mut self, ctype: &CType, rule: Option<&Rule>, is_target: bool) -> Entry {
        let mut entry = self.resolved(ctype, &Access::of(ctype));
        entry.ctype = Some(ctype.clone());
        let Some(rule) = rule else { return entry };
        let is_unseen = matches!(self.resolver.shape(ctype), Shape::Unseen);
        let own = entry.model.comparison;
        let points_to_record = matches!(self.resolver.shape(ctype), Shape::Pointer(target)
            if matches!(self.resolver.shape(target), Shape::Record(..) | Shape::Incomplete));
        let comparison = match (rule.family, own) {
            _ if rule.is_starred => None,
            (Family::Hex, Comparison::Unsigned) => Some(Comparison::Hex),
            (Family::Signed | Family::Unsigned | Family::Hex, Comparison::Signed | Comparison::Unsigned) => {
                Some(own)
            }
            (Family::Signed | Family::Unsigned | Family::Hex | Family::Address, Comparison::Address) => {
                Some(own)
            }
            (Family::Float | Family::Double, Comparison::Floating) => Some(Comparison::Approximate),
            (Family::Memory, Comparison::Floating | Comparison::Struct | Comparison::Array) => Some(own),
            (Family::Memory, _) => Some(Comparison::Bytes),
            (Family::Signed, _) if is_unseen || own == Comparison::Enum => Some(Comparison::Signed),
            (Family::Unsigned, _) if is_unseen || own == Comparison::Enum => Some(Comparison::Unsigned),
            (Family::Hex, _) if is_unseen || own == Comparison::Enum => Some(Comparison::Hex),
            (Family::Float | Family::Double, _) if is_unseen => Some(Comparison::Approximate),
            (Family::Address, _) if is_unseen => Some(Comparison::Address),
            (Family::Text, _) if rule.is_built_in && points_to_record => None,
            (Family::Text, _) if is_unseen || own == Comparison::Address => Some(Comparison::Text),
            _ => None,
        };
        match comparison {
            Some(comparison) => entry.model.comparison = comparison,
            // CMock's guess from the name is wrong, or this is a pointer to a pointer.
            None if rule.is_starred || rule.is_built_in => return entry,
            None => entry.assertion = Some(self.assertions.macro_for(rule, is_target)),
        }
        entry.has_rule = true;
        entry.variant = (rule.family == Family::Double && comparison.is_some()).then_some(Variant::Precise);
        entry
    }

    fn target(&mut self, target: &CType, rule: Option<&Rule>) -> TypeId {
        let target = plain(target);
        let key = Key::Target(target.clone(), rule.map(|rule| rule.name.clone()));
        self.add_once(key, |list| {
            let mut entry = list.value(&target, rule, true);
            if !list.resolver.has_size(&target) {
                entry.access = None;
            }
            entry
        })
    }

    /// The type of a parameter or a result, as declared.
    pub fn parameter(&mut self, declared: &CType) -> TypeId {
        let declared =
            if self.resolver.element(declared).is_some() { declared.clone() } else { plain(declared) };
        self.add_once(Key::Parameter(declared.clone()), |list| list.new_parameter(&declared))
    }

    fn new_parameter(&mut self, declared: &CType) -> Entry {
        let passed = self.resolver.passed(declared);
        let by_name = matches!(declared.kind, Kind::Named(_)).then(|| self.assertions.rule(declared));
        // CMock takes `char name[n][m]` for a `char *`.
        let flat =
            matches!(declared.kind, Kind::Array(..)).then(|| CType::pointer_to(innermost(declared).clone()));
        let rule = by_name.flatten().or_else(|| self.assertions.rule(flat.as_ref().unwrap_or(&passed)));
        let mut entry = self.value(&spellable(&passed), rule.as_ref(), false);
        let shape = self.resolver.shape(&passed);
        entry.may_decay = matches!(shape, Shape::Unseen);
        match (shape, rule) {
            (Shape::VaList, _) => entry.model.comparison = Comparison::Nothing,
            (Shape::Pointer(_) | Shape::Unseen, Some(rule)) if rule.is_starred => {
                self.follow_as_told(&mut entry, shape, &rule);
            }
            // The memory of an array typedef is the array, and not the pointer that is passed for it.
            (Shape::Pointer(element), Some(rule))
                if rule.family == Family::Memory
                    && matches!(
                        (&declared.kind, self.resolver.shape(declared)),
                        (Kind::Named(_), Shape::Array(_))
                    ) =>
            {
                entry.model.comparison = Comparison::Pointer;
                entry.model.is_output = !self.resolver.is_const(element);
                entry.model.target = Some(self.target(declared, None));
            }
            (Shape::Pointer(target), _) if entry.model.kind == TypeKind::Pointer => {
                let is_written_as_pointer = matches!(passed.kind, Kind::Pointer(_));
                self.follow(&mut entry, declared, target, is_written_as_pointer);
            }
            _ => {}
        }
        if let (Shape::Pointer(target), TypeKind::Pointer) = (shape, entry.model.kind) {
            entry.model.array_size = self.resolver.array_size(declared);
            entry.model.innermost_size = self.resolver.innermost_size(target);
            entry.model.is_volatile = self.resolver.has_volatile_part(target);
            entry.model.is_open_ended = self.resolver.is_open_ended(target);
        }
        entry
    }

    /// A pointer with a starred `:treat_as`.
    fn follow_as_told(&mut self, entry: &mut Entry, shape: Shape<'_>, rule: &Rule) {
        let rule = Rule { is_starred: false, ..rule.clone() };
        let own = if let Shape::Pointer(target) = shape { Some(target) } else { None };
        let fits = |target: &&CType| {
            is_spellable(target)
                && match (rule.family, self.resolver.shape(target)) {
                    (Family::Other, _) => true,
                    (Family::Memory, _) => self.resolver.has_size(target),
                    // Behind a pointer to bytes, a wider assertion means that many of them.
                    (_, Shape::Arithmetic(_, words)) => {
                        rule.implied_element() == "char"
                            || !(words.contains("char") || words.contains("int8"))
                    }
                    _ => false,
                }
        };
        let fitting = own.filter(fits);
        let element = match (fitting, rule.implied_element()) {
            (Some(target), _) => target.clone(),
            // Only the user's assertion knows what is there.
            (None, "") => Kind::Void.into(),
            (None, implied) => Kind::Named(implied.to_owned()).into(),
        };
        entry.model.kind = TypeKind::Pointer;
        entry.model.comparison = Comparison::Pointer;
        entry.model.target = Some(if rule.family == Family::Memory && own.is_none() {
            let mut unseen = self.resolved(&element, &Access::behind(&entry.model.spelling));
            unseen.has_rule = true;
            self.add(unseen)
        } else {
            self.target(&element, Some(&rule))
        });
        entry.model.is_output = !own.is_some_and(|target| self.resolver.is_const(target));
        entry.model.has_sized_target = fitting.is_some_and(|target| self.resolver.has_size(target));
        entry.has_rule = true;
    }

    fn follow(&mut self, entry: &mut Entry, declared: &CType, direct: &CType, is_written_as_pointer: bool) {
        let is_const = self.resolver.is_const(direct);
        let target = self.compared_target(declared, direct);
        let rule = self.assertions.rule(&target);
        let has_size = is_spellable(&target) && self.resolver.has_size(&target);
        let has_own_assertion = rule.as_ref().is_some_and(|rule| {
            rule.family == Family::Other && self.assertions.macro_for(rule, true).takes_count
        });
        let is_address_by_rule = entry.has_rule && entry.model.comparison == Comparison::Address;
        let is_unsure = matches!(self.resolver.shape(&target), Shape::Unseen | Shape::Record(_, _, None));

        entry.model.is_output = !is_const;
        entry.model.is_void_pointer = matches!(self.resolver.shape(&target), Shape::Void);
        entry.model.has_sized_target = has_size
            && !self.resolver.is_hidden(&target)
            && target == *direct
            && !matches!(self.resolver.shape(direct), Shape::Array(_));
        // `T*: PTR` is how users say that `T` has no size.
        if (has_size || has_own_assertion) && !(is_address_by_rule && is_unsure) {
            entry.model.target = Some(self.target(&target, rule.as_ref()));
        }
        entry.model.is_handle = entry.model.comparison == Comparison::Address
            && (entry.has_rule || !is_written_as_pointer || !has_size);
        entry.model.comparison = match (entry.model.comparison, &target.kind) {
            (Comparison::Text, _) if is_const => Comparison::ConstText,
            (comparison, _) if entry.has_rule || !is_written_as_pointer => comparison,
            (_, Kind::Array(..)) if has_size => Comparison::Pointer,
            _ if self.resolver.options.when_ptr == WhenPtr::ComparePtr => Comparison::Address,
            _ if entry.model.is_void_pointer => Comparison::Buffer,
            // CMock goes by address for `T **`, but follows `T *const *`.
            (_, Kind::Pointer(_)) if !is_const => Comparison::Address,
            _ if entry.model.target.is_some() => Comparison::Pointer,
            _ => Comparison::Address,
        };
        if let (Kind::Array(..), Kind::Array(..), Some(element)) =
            (&declared.kind, &direct.kind, entry.model.target)
            && is_spellable(direct)
        {
            let mut row = self.resolved(direct, &Access::of(direct));
            row.model.target = Some(element);
            entry.model.target = Some(self.add(row));
            entry.variant = (entry.model.comparison == Comparison::Pointer).then_some(Variant::Rows);
        }
    }

    /// Of `T name[n][m]` that is one `T`, and of an array typedef what `:treat_as_array` says.
    fn compared_target(&self, declared: &CType, direct: &CType) -> CType {
        match &declared.kind {
            Kind::Named(name) if let Some(element) = self.resolver.options.treat_as_array.get(name) => {
                let told = CType::from(Kind::Named(element.clone()));
                if plain(direct).spelling() == *element { direct.clone() } else { told }
            }
            Kind::Array(..) => innermost(direct).clone(),
            _ => direct.clone(),
        }
    }
}

/// A pointer that cannot be written at file scope is held as `void *`, which converts both ways.
fn spellable(passed: &CType) -> CType {
    match &passed.kind {
        Kind::Pointer(target) if !is_spellable(target) => {
            CType::pointer_to(CType { kind: Kind::Void, qualifiers: innermost(target).qualifiers.clone() })
        }
        _ => {
            let mut ctype = passed.clone();
            open_bounds(&mut ctype);
            ctype
        }
    }
}

/// Makes `[*]` of the bounds in a callback's parameters, which may name parameters that are out of sight.
fn open_bounds(ctype: &mut CType) {
    match &mut ctype.kind {
        Kind::Pointer(target) => open_bounds(target),
        Kind::Function(signature) => {
            signature.parameters.iter_mut().for_each(|parameter| open_bounds(&mut parameter.ctype))
        }
        Kind::Array(element, bound) => {
            if bound.is_variable {
                bound.words = vec!["*".into()];
            }
            open_bounds(element);
        }
        _ => {}
    }
}
