//! Writes one function's part of a mock.

use serde::Serialize;
use serde_json::{Value, json};

use super::slots::{Slots, indent};
use crate::base::diagnostic::Result;
use crate::config::Options;
use crate::mock::model::{Body, Function, Module, Parameter, TypeKind};
use crate::mock::plugin::contract::Slot;
use crate::templates::Templates;

/// As `CMOCK_MAX_SHORT_CALL` in `cmock.h`.
const MAX_SHORT_CALL: usize = 12;

/// It is empty by default. If a template of the user's includes it, that says where it stands.
const BANNER: &str = "function_banner";

/// Slots that need the call to be made in steps.
const BETWEEN_STEPS: [Slot; 5] = [Slot::BeforeMatch, Slot::Unexpected, Slot::Check, Slot::Fill, Slot::Act];
const AROUND_CALL: [Slot; 3] = [Slot::Locals, Slot::OnCall, Slot::OnReturn];

/// The text of all functions so far.
#[derive(Default)]
pub struct FunctionText {
    pub declarations: String,
    pub definitions: String,
    pub slots: String,
    slot_count: usize,
}

pub struct FunctionWriter<'a> {
    pub templates: &'a Templates,
    pub module: &'a Module,
    pub options: &'a Options,
}

#[derive(Serialize)]
struct Heading<'a> {
    name: &'a str,
    descriptor: &'a str,
    note: &'a str,
}

#[derive(Serialize)]
struct SlotRows<'a> {
    name: &'a str,
    slots: Vec<String>,
}

#[derive(Serialize)]
struct Definition<'a> {
    mock_name: &'a str,
    descriptor: &'a str,
    names: String,
    first_slot: usize,
    count: usize,
    prototype: String,
    result: Option<&'a str>,
    /// Those whose addresses the engine gets.
    variables: Vec<String>,
}

#[derive(Serialize)]
struct Long<'a> {
    #[serde(flatten)]
    definition: Definition<'a>,
    symbol: &'a str,
    #[serde(flatten)]
    more: Value,
}

impl FunctionWriter<'_> {
    pub fn write(
        &self,
        text: &mut FunctionText,
        function: &Function,
        body: &Body<'_>,
        slots: &Slots,
    ) -> Result<()> {
        let condition = function.condition.as_deref();
        let first_slot = text.slot_count;
        self.templates.write_if(&mut text.declarations, condition, "", |out| {
            self.declare(out, function, body, slots)
        })?;
        self.templates.write_if(&mut text.definitions, condition, "", |out| {
            self.define(out, function, body, slots, first_slot)
        })?;

        let parameters =
            function.parameters.iter().map(|own| (own.type_id, own.sized_by.map_or(0, |index| index + 1)));
        let rows = std::iter::once((function.result.type_id, 0)).chain(parameters);
        let rows: Vec<_> = rows.map(|(type_id, sized_by)| format!("{type_id}, {sized_by}")).collect();
        text.slot_count += rows.len();
        self.templates.write(&mut text.slots, "slots", &SlotRows { name: &function.name, slots: rows })
    }

    fn declare(&self, out: &mut String, function: &Function, body: &Body<'_>, slots: &Slots) -> Result<()> {
        if function.is_added {
            let prototype = body.signature.declare(&function.symbol);
            self.templates.write(out, "added_prototype", &json!({ "prototype": prototype }))?;
        }
        let mut note = String::new();
        if function.is_noreturn && self.options.auto_end_test_on_noreturn {
            self.templates.write(&mut note, "noreturn_note", &json!({ "name": function.name }))?;
        }
        self.templates.write(
            out,
            "function_header",
            &Heading { name: &function.name, descriptor: &function.descriptor, note: &note },
        )?;
        if slots.has(Slot::ExpectationState) {
            let values = json!({ "descriptor": function.descriptor, "members": slots.indented(Slot::ExpectationState, 1) });
            self.templates.write(out, "expectation_state", &values)?;
        }
        slots.write(Slot::Declarations, out);
        Ok(())
    }

    fn is_va_list(&self, parameter: &Parameter) -> bool {
        self.module.type_of(parameter.type_id).kind == TypeKind::VaList
    }

    fn define(
        &self,
        out: &mut String,
        function: &Function,
        body: &Body<'_>,
        slots: &Slots,
        first_slot: usize,
    ) -> Result<()> {
        let symbol = slots.items(Slot::Symbol).next().unwrap_or(&function.symbol);
        let names = function.parameters.iter().map(|parameter| parameter.name.as_str());
        // A `va_list` parameter may really be a pointer. Only a copy is sure to be a `va_list`.
        let passed = |parameter: &Parameter| {
            let ending = if self.is_va_list(parameter) { "_copy" } else { "" };
            format!("{}{ending}", parameter.variable)
        };
        let definition = Definition {
            mock_name: &self.module.mock_name,
            descriptor: &function.descriptor,
            names: std::iter::once(function.name.as_str()).chain(names).collect::<Vec<_>>().join("\\0"),
            first_slot,
            count: function.parameters.len(),
            // In parentheses, the name is safe from a function-like macro of the same name.
            prototype: body.heading(&body.signature, &format!("({symbol})")),
            result: self
                .module
                .type_of(function.result.type_id)
                .alias
                .as_deref()
                .filter(|_| function.returns_value),
            variables: function.parameters.iter().map(passed).collect(),
        };

        if self.options.fitting.defined_elsewhere.contains(&function.name) {
            return self.templates.write(out, "link/real_function", &definition);
        }
        slots.write(Slot::Definitions, out);
        if self.templates.is_users_and_not_included(BANNER) {
            self.templates.write(out, BANNER, &json!({ "name": function.name }))?;
        }
        match self.long_form(function, body, slots)? {
            None => self.templates.write(out, "function", &definition),
            Some(more) => self.templates.write(out, "long_function", &Long { definition, symbol, more }),
        }
    }

    /// What a mock needs besides, if it is not just one call to the engine.
    fn long_form(&self, function: &Function, body: &Body<'_>, slots: &Slots) -> Result<Option<Value>> {
        let lists = function.parameters.iter().filter(|parameter| self.is_va_list(parameter));
        let lists: Vec<_> = lists.map(|parameter| &parameter.variable).collect();
        let is_stepwise =
            function.parameters.len() > MAX_SHORT_CALL || BETWEEN_STEPS.iter().any(|slot| slots.has(*slot));
        let has_more_code =
            is_stepwise || !lists.is_empty() || AROUND_CALL.iter().any(|slot| slots.has(*slot));
        let is_unusual =
            function.is_noreturn || body.result_needs_initialiser || !self.options.weak.is_empty();
        let phases = [("match", Slot::Check), ("fill", Slot::Fill), ("act", Slot::Act)];
        let mut before_match = slots.indented(Slot::BeforeMatch, 1);
        for code in slots.items(Slot::Unexpected) {
            self.templates.write(
                &mut before_match,
                "unexpected_call",
                &json!({ "code": indent(code, 2) }),
            )?;
        }
        Ok((has_more_code || is_unusual).then(|| {
            json!({
                "weak": self.options.weak,
                "is_noreturn": function.is_noreturn,
                "result_needs_initialiser": body.result_needs_initialiser,
                "lists": lists,
                "is_stepwise": is_stepwise,
                "has_state": slots.has(Slot::ExpectationState) && phases.iter().any(|(_, slot)| slots.has(*slot)),
                "locals": slots.indented(Slot::Locals, 1),
                "on_call": slots.indented(Slot::OnCall, 1),
                "before_match": before_match,
                "phases": phases.map(|(verb, slot)| json!({ "verb": verb, "code": slots.indented(slot, 2) })),
                "on_return": slots.indented(Slot::OnReturn, 1),
            })
        }))
    }
}
