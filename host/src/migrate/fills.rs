//! The clauses that write just what the legacy outputs of an expectation do.

use std::collections::BTreeMap;

use super::calls::{Argument, Call, Group};
use super::clauses::{Clauses, Given, Item, Reason, WRONG_COUNT, refuse};
use super::values::{Expression, Values, Width, are_alike, object_of};
use super::verbs::{Counting, Mocked, Verb};
use crate::mock::model::{Parameter, TypeKind};

/// A later output for a parameter replaces an earlier one, and they are written from the left.
pub fn fills<'t>(
    group: &'t Group<'t>,
    mocked: &'t Mocked<'t>,
    values: &Values<'_>,
    given: &[Given<'t>],
) -> Result<Clauses<'t>, Reason> {
    let mut outputs = BTreeMap::new();
    for call in &group.followers {
        if let Verb::Output(counting, name) = call.verb {
            let parameter =
                mocked.parameter(name).ok_or(format!("its function has no parameter `{name}`"))?;
            outputs.insert(parameter.index, Output::read(call, counting, parameter)?);
        }
    }
    let mut clauses = Clauses::default();
    for output in outputs.values() {
        let name = &output.parameter.name;
        let size = given.get(output.parameter.index as usize + 1).filter(|size| !size.is_waived);
        if !output.surely_fits(mocked, values, size.map(|size| size.value.tokens)) {
            return refuse(format!(
                "a fill fails if `{name}` has less room than it writes, and that is not known here"
            ));
        }
        let clause = output
            .clause(mocked, values)
            .ok_or(format!("a fill would count the elements of `{name}` otherwise"))?;
        let count = output.count.map(Item::of).or((clause == "MOCK_FILL_ARRAY").then_some(Item::Text("1")));
        clauses.add(clause, [Item::Text(name), Item::of(output.source)].into_iter().chain(count));
        clauses.read_late |= !values.is_literal_text(output.source.tokens);
    }
    Ok(clauses)
}

struct Output<'t> {
    parameter: &'t Parameter,
    counting: Counting,
    source: &'t Argument<'t>,
    count: Option<&'t Argument<'t>>,
}

impl<'t> Output<'t> {
    fn read(call: &'t Call<'t>, counting: Counting, parameter: &'t Parameter) -> Result<Self, Reason> {
        match (counting, &call.arguments[..]) {
            (Counting::One, [source]) => Ok(Self { parameter, counting, source, count: None }),
            (Counting::Elements | Counting::Bytes, [source, count]) => {
                Ok(Self { parameter, counting, source, count: Some(count) })
            }
            _ => refuse(WRONG_COUNT),
        }
    }

    fn clause(&self, mocked: &Mocked<'_>, values: &Values<'_>) -> Option<&'static str> {
        let own = mocked.type_of(self.parameter);
        let target = mocked.target_of(own).filter(|_| own.has_sized_target);
        let width = target.and_then(|target| values.width_of(&target.spelling));
        // `&text[i]` and `&bytes[i]` may stand for more than one.
        let is_one_object =
            object_of(self.source.tokens).is_some_and(|object| !object[object.len() - 1].is("]"));
        match self.counting {
            Counting::Bytes => Some("MOCK_FILL_MEM"),
            _ if target.is_none() && !own.is_void_pointer => None,
            Counting::One if is_one_object && own.array_size.is_none() => Some("MOCK_FILL_ARG"),
            // A legacy count is of the source's elements.
            Counting::Elements
                if target.is_some() && values.has_other_elements(self.source.tokens, width) =>
            {
                None
            }
            _ => Some("MOCK_FILL_ARRAY"),
        }
    }

    /// `size` is what the expectation wants of the next parameter.
    fn surely_fits(&self, mocked: &Mocked<'_>, values: &Values<'_>, size: Option<Expression<'_>>) -> bool {
        let own = mocked.type_of(self.parameter);
        let target = mocked.target_of(own);
        let may_be_bytes = target.is_none_or(|target| match target.kind {
            TypeKind::Signed | TypeKind::Unsigned | TypeKind::Unknown | TypeKind::Character => {
                values.width_of(&target.spelling).is_none_or(|width| width == Width::Bits(8))
            }
            _ => false,
        });
        let count = self.count.map(|count| count.tokens);
        let number = count.map_or(Some(1), |count| values.number(count));
        if !(self.parameter.has_count_after || (self.parameter.has_size_after && may_be_bytes)) {
            let Some(bound) = &own.array_size else { return true };
            let length = bound.rsplit_once('[').and_then(|(_, length)| length.strip_suffix("])"));
            let is_bound = matches!(count, Some([only]) if Some(&*only.text) == length);
            let length = length.and_then(|length| length.parse().ok()).or(Some(1));
            return own.innermost_size.is_none() && (is_bound || (number.is_some() && number <= length));
        }
        let Some(size) = size else { return false };
        let source = self.source.tokens;
        // The call's size counts bytes there, and the output the elements of its source.
        if own.is_void_pointer && self.counting != Counting::Bytes && !values.has_byte_elements(source) {
            let measures = |object| matches!(size, [word, _, operand @ .., _] if word.is("sizeof") && are_alike(operand, object));
            return self.counting == Counting::One && object_of(source).is_some_and(measures);
        }
        count.is_some_and(|count| are_alike(count, size) && !values.has_effects(size))
            || (number.is_some() && number <= values.number(size))
            || (number == Some(1) && values.is_positive(size))
    }
}
