//! The clauses that compare arguments just as a legacy expectation does.

use rustc_hash::FxHashSet;

use super::calls::Argument;
use super::clauses::{Clauses, Given, Item, Reason, refuse};
use super::values::{Values, Width};
use super::verbs::Mocked;
use crate::mock::model::{Comparison, Type, TypeKind};

/// How one argument has to be compared.
enum Check<'t> {
    /// The fluent syntax does the same by itself.
    Plain,
    /// The same once an array is a pointer to its first element.
    Decayed,
    Address,
    /// These two have their count. `None` stands for one.
    Elements(Option<Item<'t>>),
    Bytes(Option<Item<'t>>),
}

pub struct Checks<'c, 't> {
    pub mocked: &'t Mocked<'t>,
    pub values: &'c Values<'c>,
    /// For every parameter, or for none.
    pub given: &'c [Given<'t>],
}

impl<'t> Checks<'_, 't> {
    /// With a waived argument the others are checked by name, and otherwise by position.
    fn are_named(&self) -> bool {
        self.given.iter().any(|given| given.is_waived)
    }

    pub fn add_to(&self, clauses: &mut Clauses<'t>) -> Result<(), Reason> {
        self.refuse_effects()?;
        let (mut positional, mut others) = (Vec::new(), Clauses::default());
        for given in self.given.iter().filter(|given| !given.is_waived) {
            let (own, value) = (self.mocked.type_of(given.parameter), given.value);
            let check = self.check(given).map_err(|reason| format!("`{}` {reason}", given.parameter.name))?;
            let reads = own.assertion.is_some() && own.kind == TypeKind::Pointer
                || follows(own) && !matches!(check, Check::Address);
            clauses.read_late |=
                reads && !self.values.is_null(value.tokens) && !self.values.is_literal_text(value.tokens);
            let item = match check {
                Check::Decayed => Item::Moved(value, "&".into(), "[0]"),
                // By position, these are converted as ever.
                _ if matches!(own.kind, TypeKind::Boolean | TypeKind::Enum) && !self.are_named() => {
                    Item::of(value)
                }
                _ => Item::converted(value, own, self.values),
            };
            let mut items = vec![Item::Text(&given.parameter.name)];
            if self.are_named() { &mut items } else { &mut positional }.push(item);
            let one = || Item::Text("1");
            let (name, count) = match (check, self.are_named()) {
                (_, true) if own.kind == TypeKind::VaList => continue,
                (Check::Plain | Check::Decayed, false) => continue,
                (Check::Plain | Check::Decayed, true) => ("MOCK_CHECK_ARG", None),
                (Check::Address, false) if self.is_address_by_position(given) => continue,
                (Check::Address, _) => ("MOCK_CHECK_PTR", None),
                (Check::Elements(None), false) => ("MOCK_CHECK_DEREF", None),
                (Check::Elements(count), _) => ("MOCK_CHECK_ARRAY", Some(count.unwrap_or_else(one))),
                (Check::Bytes(count), _) => ("MOCK_CHECK_MEM", Some(count.unwrap_or_else(one))),
            };
            others.add(name, items.into_iter().chain(count));
        }
        if !positional.is_empty() {
            clauses.add("MOCK_CHECK_ARGS", positional);
        }
        clauses.list.extend(others.list);
        Ok(())
    }

    /// A legacy call evaluates every argument once, from the left.
    fn refuse_effects(&self) -> Result<(), Reason> {
        let all = || self.given.iter().flat_map(|given| [Some(given.value), given.depth]).flatten();
        let has_effects = |argument: &&Argument<'_>| self.values.has_effects(argument.tokens);
        if !all().any(|argument| has_effects(&argument)) {
            return Ok(());
        }
        let is_used_once = |given: &&Given<'_>| {
            let is_size =
                self.given.iter().any(|other| other.parameter.sized_by == Some(given.parameter.index));
            let is_repeated = is_size && self.mocked.habits.has_depths;
            !given.is_waived && !is_repeated
        };
        let is_alone = all().filter(|argument| !self.values.is_fixed(argument.tokens)).count() == 1;
        if is_alone && self.given.iter().filter(is_used_once).any(|given| has_effects(&given.value)) {
            return Ok(());
        }
        refuse("an argument may have a side effect, which would be dropped or come in another order")
    }

    fn is_address_by_position(&self, given: &Given<'_>) -> bool {
        let own = self.mocked.type_of(given.parameter);
        !follows(own)
            || self.values.is_null(given.value.tokens)
            || (own.is_output && !is_counted(given) && !own.is_volatile && own.array_size.is_none())
    }

    fn check(&self, given: &Given<'t>) -> Result<Check<'t>, &'static str> {
        let (own, habits) = (self.mocked.type_of(given.parameter), self.mocked.habits);
        if own.assertion.is_some() {
            return Ok(Check::Plain);
        }
        if !follows(own) {
            self.refuse_floats(own)?;
            let is_pointer =
                matches!(own.kind, TypeKind::Pointer | TypeKind::FunctionPointer | TypeKind::Unknown);
            return Ok(if is_pointer && own.comparison == Comparison::Address {
                Check::Address
            } else {
                Check::Plain
            });
        }
        let is_void = own.comparison == Comparison::Buffer;
        if self.values.is_null(given.value.tokens)
            || (is_void && !habits.has_depths && !habits.compares_void_byte)
        {
            return Ok(Check::Address);
        }
        let size = given.parameter.sized_by.filter(|_| habits.has_depths && given.depth.is_none());
        let size = size.map(|index| self.given[index as usize].value);
        if matches!(own.comparison, Comparison::Text | Comparison::ConstText) {
            return self.text(given, size);
        }
        let target = self
            .mocked
            .target_of(own)
            .filter(|target| own.has_sized_target || target.kind == TypeKind::Struct);
        if !is_void && (target.is_none() || own.is_open_ended || own.innermost_size.is_some()) {
            return Err("points to rows, a flexible array or a type from `:treat_as`, which count otherwise");
        }
        target.map(|target| self.refuse_floats(target)).transpose()?;
        let counting = |count| if is_void { Check::Bytes(count) } else { Check::Elements(count) };
        // These are never read without a count, or not if the address is the same.
        let is_usual = !own.is_volatile
            && target.is_none_or(|target| target.assertion.is_none() && target.kind != TypeKind::Character);
        let is_pointer = self.values.is_pointer(given.value.tokens);

        if let Some(size) = size {
            let is_its_size =
                !is_counted(given) || given.parameter.sized_by == Some(given.parameter.index + 1);
            let is_followed = is_usual && is_its_size && own.array_size.is_none() && !self.are_named();
            return match self.values.number(size.tokens) {
                Some(..0) => Err("has a negative size"),
                _ if is_followed && is_pointer => Ok(Check::Plain),
                _ if self.values.is_positive(size.tokens) => Ok(counting(Some(Item::Repeated(size)))),
                _ if is_followed && self.values.is_array(given.value.tokens) => Ok(Check::Decayed),
                _ => Err("has a size that may be 0, which as a count would fail"),
            };
        }
        Ok(match (given.depth, &own.array_size) {
            (Some(depth), _) => counting(Some(Item::of(depth))),
            (None, Some(_)) if !own.is_output && is_usual => Check::Plain,
            (None, Some(_)) if !own.is_output => {
                return Err("has a bound, and elements that compare otherwise");
            }
            (None, None) if is_usual && is_pointer && !is_void && !is_counted(given) && !self.are_named() => {
                Check::Plain
            }
            _ => counting(None),
        })
    }

    /// `size` is that of its size parameter, if that counts.
    fn text(&self, given: &Given<'t>, size: Option<&'t Argument<'t>>) -> Result<Check<'t>, &'static str> {
        let own = self.mocked.type_of(given.parameter);
        let has_length = is_counted(given)
            || own.array_size.is_some()
            || (self.mocked.habits.has_depths && given.parameter.sized_by.is_some());
        match given.depth.or(size) {
            Some(count) if self.values.is_positive(count.tokens) && own.has_sized_target => {
                Ok(Check::Elements(Some(given.depth.map_or(Item::Repeated(count), Item::of))))
            }
            Some(count) if self.values.number(count.tokens) != Some(0) => {
                Err("is compared as a string if its depth is 0, and otherwise as bytes")
            }
            _ if own.is_volatile || own.innermost_size.is_some() || has_length => {
                Err("is compared as a string, where a fluent check would go by its size or bound")
            }
            _ => Ok(Check::Plain),
        }
    }

    /// Only a `float` by position has the same tolerance in both syntaxes. Members have none, but differ over -0.0.
    fn refuse_floats(&self, compared: &Type) -> Result<(), &'static str> {
        let is_float = compared.comparison == Comparison::Approximate
            && self.values.width_of(&compared.spelling) == Some(Width::Float);
        if compared.assertion.is_some() || (is_float && !self.are_named()) {
            return Ok(());
        }
        let (mut pending, mut seen) = (vec![compared], FxHashSet::default());
        while let Some(part) = pending.pop() {
            if matches!(part.comparison, Comparison::Floating | Comparison::Approximate) {
                return Err("holds floating-point numbers, which the fluent syntax compares otherwise");
            }
            let element = part.target.filter(|_| part.kind == TypeKind::Array);
            let inner = part.members.iter().filter_map(|member| member.type_id).chain(element);
            pending.extend(inner.filter(|id| seen.insert(*id)).map(|id| self.mocked.module.type_of(id)));
        }
        Ok(())
    }
}

/// Whether a legacy expectation may read what it points to.
fn follows(own: &Type) -> bool {
    matches!(
        own.comparison,
        Comparison::Pointer | Comparison::Buffer | Comparison::Text | Comparison::ConstText
    )
}

/// Whether the fluent syntax may take the next parameter for its size.
fn is_counted(given: &Given<'_>) -> bool {
    given.parameter.has_size_after || given.parameter.has_count_after
}
