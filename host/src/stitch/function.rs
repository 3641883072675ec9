//! Writes one function's part of a mock.

use serde::Serialize;
use serde_json::json;

use super::Templates;
use super::slots::Slots;
use crate::config::Options;
use crate::diagnostic::Result;
use crate::model::{Body, Function, Module, TypeKind};
use crate::plugin::contract::Slot;

/// As `CMOCK_MAX_SHORT_CALL` in `cmock.h`.
const MAX_SHORT_CALL: usize = 12;

/// Slots that need the call to be made in steps.
const BETWEEN_STEPS: [Slot; 4] = [Slot::BeforeMatch, Slot::Check, Slot::Fill, Slot::Act];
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
struct Definition<'a> {
    mock_name: &'a str,
    descriptor: &'a str,
    symbol: &'a str,
    names: String,
    first_slot: usize,
    count: usize,
    weak: &'a str,
    prototype: String,
    result: Option<&'a str>,
    result_needs_initialiser: bool,
    is_noreturn: bool,
    variables: Vec<&'a str>,
    steps: Option<String>,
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
        self.templates.write_if(
            &mut text.declarations,
            condition,
            &self.declarations(function, slots)?,
            "",
        )?;

        let mut code = slots.get(Slot::Definitions).to_owned();
        self.templates.write(
            &mut code,
            "function",
            &self.definition(function, body, slots, text.slot_count)?,
        )?;
        self.templates.write_if(&mut text.definitions, condition, &code, "")?;

        let row = |parameter: &crate::model::Parameter| {
            (parameter.type_id, parameter.sized_by.map_or(0, |index| index + 1))
        };
        let parameters: Vec<_> = function.parameters.iter().map(row).collect();
        text.slot_count += 1 + parameters.len();
        let values =
            json!({ "name": function.name, "result": function.result.type_id, "parameters": parameters });
        self.templates.write(&mut text.slots, "slots", &values)
    }

    fn declarations(&self, function: &Function, slots: &Slots) -> Result<String> {
        let ends_test = function.is_noreturn && self.options.auto_end_test_on_noreturn;
        let values =
            json!({ "name": function.name, "descriptor": function.descriptor, "ends_test": ends_test });
        let mut code = self.templates.render("function_header", &values)?;
        if slots.has(Slot::ExpectationState) {
            let values = json!({ "descriptor": function.descriptor, "members": slots.indented(Slot::ExpectationState, 1) });
            self.templates.write(&mut code, "expectation_state", &values)?;
        }
        Ok(code + slots.get(Slot::Declarations))
    }

    fn definition<'a>(
        &'a self,
        function: &'a Function,
        body: &Body<'_>,
        slots: &'a Slots,
        first_slot: usize,
    ) -> Result<Definition<'a>> {
        let symbol =
            if slots.has(Slot::Symbol) { slots.get(Slot::Symbol).trim_end() } else { &function.symbol };
        // In parentheses, the name is safe from a function-like macro of the same name.
        let mut words = body.prototype.attributes.clone();
        words.push(body.signature.declare(&format!("({symbol})")));
        words.extend(body.prototype.suffix.clone());
        let names = function.parameters.iter().map(|parameter| parameter.name.as_str());
        let result =
            self.module.type_of(function.result.type_id).alias.as_deref().filter(|_| function.returns_value);
        Ok(Definition {
            mock_name: &self.module.mock_name,
            descriptor: &function.descriptor,
            symbol,
            names: std::iter::once(function.name.as_str()).chain(names).collect::<Vec<_>>().join("\\0"),
            first_slot,
            count: function.parameters.len(),
            weak: &self.options.weak,
            prototype: words.join(" "),
            result,
            result_needs_initialiser: body.result_needs_initialiser,
            is_noreturn: function.is_noreturn,
            variables: function.parameters.iter().map(|parameter| parameter.variable.as_str()).collect(),
            steps: self.steps(function, slots)?,
        })
    }

    /// The longer body, for a function that needs one.
    fn steps(&self, function: &Function, slots: &Slots) -> Result<Option<String>> {
        let is_list = |parameter: &&crate::model::Parameter| {
            self.module.type_of(parameter.type_id).kind == TypeKind::VaList
        };
        let lists: Vec<_> =
            function.parameters.iter().filter(is_list).map(|parameter| &parameter.variable).collect();
        let is_stepwise =
            function.parameters.len() > MAX_SHORT_CALL || BETWEEN_STEPS.iter().any(|slot| slots.has(*slot));
        if !is_stepwise && lists.is_empty() && !AROUND_CALL.iter().any(|slot| slots.has(*slot)) {
            return Ok(None);
        }
        // A `va_list` parameter may really be a pointer. Only a copy is sure to be a `va_list`.
        let passed = |parameter| {
            let parameter: &crate::model::Parameter = parameter;
            format!("{}{}", parameter.variable, if is_list(&parameter) { "_copy" } else { "" })
        };
        let phases = [("match", Slot::Check), ("fill", Slot::Fill), ("act", Slot::Act)];
        let values = json!({
            "descriptor": function.descriptor,
            "count": function.parameters.len(),
            "result": function.returns_value,
            "variables": function.parameters.iter().map(passed).collect::<Vec<_>>(),
            "lists": lists,
            "is_stepwise": is_stepwise,
            "has_state": slots.has(Slot::ExpectationState) && phases.iter().any(|(_, slot)| slots.has(*slot)),
            "locals": slots.indented(Slot::Locals, 1),
            "on_call": slots.indented(Slot::OnCall, 1),
            "before_match": slots.indented(Slot::BeforeMatch, 1),
            "phases": phases.map(|(verb, slot)| json!({ "verb": verb, "code": slots.indented(slot, 2) })),
            "on_return": slots.indented(Slot::OnReturn, 1),
        });
        self.templates.render("steps", &values).map(Some)
    }
}
