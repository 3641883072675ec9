//! Helpers for set-up macros in the legacy style. They give the same text as their namesakes in Lua's `cmock`.

use crate::{Function, Module, Parameter, Type};

/// A pair of macros such as `f_Expect` and `f_CMockExpect`.
#[derive(Clone, Debug, Default)]
pub struct Verb<'a> {
    pub name: &'a str,
    /// What follows `f_CMock`, if not `name`.
    pub inner_name: Option<&'a str>,
    /// The names of the macro's parameters.
    pub parameters: Vec<String>,
    /// C expressions that fill the open expectation, each followed by a comma.
    pub steps: String,
    /// On a function with a result, the name ends in `AndReturn` and the result comes last.
    pub has_result: bool,
    /// In place of `cmock_open`.
    pub open: Option<&'a str>,
    /// In place of `cmock_queue`.
    pub close: Option<&'a str>,
    /// It prints nothing under `:debug_output`.
    pub is_quiet: bool,
}

/// A step that calls a function with the mock's arguments, and returns its result.
#[derive(Clone, Debug, Default)]
pub struct Relay<'a> {
    pub name: &'a str,
    /// The type of the function pointer that is the step's data.
    pub callback_type: &'a str,
    /// What to call in place of that pointer.
    pub callee: Option<&'a str>,
    /// One more argument.
    pub last_argument: Option<&'a str>,
    /// C statements around the call.
    pub before: &'a str,
    pub after: &'a str,
}

fn joined(list: &str, last: &str) -> String {
    let comma = if list.is_empty() || last.is_empty() { "" } else { ", " };
    format!("{list}{comma}{last}")
}

impl Function {
    /// An expression that under `:debug_output` also says that the verb was called.
    pub fn traced(&self, module: &Module, verb: &str, expression: String) -> String {
        if !module.config.debug_output {
            return expression;
        }
        format!("(CMOCK_NOTE(\"CMock: {}_{verb} called\"), {expression})", self.name)
    }

    /// The parameters and steps of a verb that takes every argument.
    pub fn expected_arguments(&self, module: &Module) -> (Vec<String>, String) {
        let mut steps = String::new();
        for parameter in &self.parameters {
            let put = module.type_of(parameter.type_).put.as_deref().unwrap_or_default();
            steps += &format!("{put}({}, {}), ", parameter.index, parameter.name);
        }
        (self.parameters.iter().map(|parameter| parameter.name.clone()).collect(), steps)
    }

    /// Defines a verb that queues an expectation.
    pub fn define_verb(&self, module: &Module, verb: &Verb<'_>) -> String {
        let (function, name) = (&self.name, verb.name);
        let (mut parameters, mut steps) = (verb.parameters.clone(), verb.steps.clone());
        let put_result = self.result.put.as_ref().filter(|_| verb.has_result && self.returns_value);
        let suffix = if put_result.is_some() { "AndReturn" } else { "" };
        if let Some(put) = put_result {
            parameters.push("cmock_retval".into());
            steps += &format!("{put}(CMOCK_RESULT, cmock_retval), ");
        }

        let list = parameters.join(", ");
        let inner = format!("{function}_CMock{}{suffix}", verb.inner_name.unwrap_or(name));
        let quoted: String = parameters.iter().map(|parameter| format!(", ({parameter})")).collect();
        let call = format!("{inner}(__LINE__{quoted})");
        let call = if verb.is_quiet { call } else { self.traced(module, &format!("{name}{suffix}"), call) };
        let (open, close) = (verb.open.unwrap_or("cmock_open"), verb.close.unwrap_or("cmock_queue"));
        format!(
            "#define {function}_{name}{suffix}({list}) {call}\n\
             #define {inner}({}) ({open}(&{}, cmock_line), {steps}{close}()){}",
            joined("cmock_line", &list),
            self.descriptor,
            self.error_stub(module, verb),
        )
    }

    /// The verb's other spelling, which fails the test and names the right one.
    fn error_stub(&self, module: &Module, verb: &Verb<'_>) -> String {
        if !(verb.has_result && module.config.create_error_stubs) {
            return String::new();
        }
        let (function, name, list) = (&self.name, verb.name, verb.parameters.join(", "));
        let (wrong, right) = if self.returns_value {
            (format!("({list})"), "AndReturn")
        } else {
            (format!("AndReturn({})", joined(&list, "cmock_retval")), " (not AndReturn)")
        };
        format!("\n#define {function}_{name}{wrong} CMOCK_FAIL(\"{function} requires _{name}{right}\")")
    }

    /// Defines a verb without arguments, which hands the function's descriptor to the C function `action`.
    pub fn define_plain_verb(&self, module: &Module, verb: &str, action: &str) -> String {
        let inner = format!("{}_CMock{verb}()", self.name);
        let call = self.traced(module, verb, inner.clone());
        format!("#define {}_{verb}() {call}\n#define {inner} {action}(&{})", self.name, self.descriptor)
    }

    /// A typedef for a pointer to a function like this one, with `last` as one more parameter.
    pub fn define_callback_type(&self, name: &str, last: Option<&str>) -> String {
        let list = joined(&self.parameter_list, last.unwrap_or_default());
        let list = if list.is_empty() { "void" } else { &list };
        format!("typedef {}(*{name})({list}){};", self.result.before, self.result.after)
    }

    pub fn define_relay(&self, module: &Module, relay: &Relay<'_>) -> String {
        let alias = |id| module.type_of(id).alias.as_deref().unwrap_or_default();
        let argument =
            |own: &Parameter| format!("CMOCK_ARGUMENT(cmock_call, {}, {})", own.index, alias(own.type_));
        let arguments = self.parameters.iter().map(argument).collect::<Vec<_>>().join(", ");
        let callee =
            relay.callee.map_or_else(|| format!("(*({} *)cmock_data)", relay.callback_type), String::from);
        let mut call = format!("{callee}({})", joined(&arguments, relay.last_argument.unwrap_or_default()));
        if self.returns_value {
            let result = alias(self.result.type_);
            call = format!("{result} cmock_result = {call}; cmock_return(cmock_call, &cmock_result)");
        }
        format!("CMOCK_STEP({}) {{ {}{call};{} }}", relay.name, relay.before, relay.after)
    }
}

impl Module {
    /// What `describe` gives for each distinct type of a parameter, under that type's condition.
    pub fn for_parameter_types(&self, mut describe: impl FnMut(&Type) -> String) -> String {
        let mut is_described = vec![false; self.types.len() + 1];
        let mut texts = Vec::new();
        for parameter in self.functions.iter().flat_map(|function| &function.parameters) {
            if !std::mem::replace(&mut is_described[parameter.type_ as usize], true) {
                let own = self.type_of(parameter.type_);
                texts.push(match &own.condition {
                    Some(condition) => format!("#if {condition}\n{}\n#endif", describe(own)),
                    None => describe(own),
                });
            }
        }
        texts.join("\n")
    }
}
