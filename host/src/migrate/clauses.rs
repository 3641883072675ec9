//! The fluent statement that means what a group of legacy calls does.

use super::calls::{Argument, Group};
use super::checks::Checks;
use super::fills::fills;
use super::names::Names;
use super::values::{Values, Width, is_unary};
use super::verbs::{Arguments, Ending, Mocked, Verb};
use crate::config::Syntax;
use crate::mock::model::{Parameter, Type, TypeKind};

const MAX_CLAUSES: usize = 32;

/// Why something stays as it is.
pub type Reason = String;

pub struct Statement<'t> {
    pub keyword: &'static str,
    pub function: &'t str,
    pub clauses: Vec<Clause<'t>>,
}

pub struct Clause<'t> {
    pub name: &'static str,
    pub items: Vec<Item<'t>>,
}

#[derive(Clone)]
pub enum Item<'t> {
    Text(&'t str),
    /// An argument with its comments, between two texts.
    Moved(&'t Argument<'t>, String, &'static str),
    /// A second use of an argument.
    Repeated(&'t Argument<'t>),
}

impl<'t> Item<'t> {
    pub fn of(argument: &'t Argument<'t>) -> Self {
        Self::Moved(argument, String::new(), "")
    }

    /// A legacy call converts any number in silence, and a fluent one only if it fits.
    pub fn converted(argument: &'t Argument<'t>, to: &Type, values: &Values<'_>) -> Self {
        let value = argument.tokens;
        let fits = match (to.kind, values.width_of(&to.spelling)) {
            (TypeKind::Boolean, _) => values.is_truth(value),
            (TypeKind::Character, _) => values.fits(value, 8),
            (TypeKind::Signed | TypeKind::Unsigned | TypeKind::Unknown, Some(Width::Bits(bits))) => {
                values.fits(value, bits)
            }
            (TypeKind::Signed | TypeKind::Unsigned | TypeKind::Enum, _) => values.fits(value, 32),
            _ => true,
        };
        match (fits, is_unary(value) && !values.is_macro(value)) {
            (true, _) => Self::of(argument),
            (false, true) => Self::Moved(argument, format!("({})", to.spelling), ""),
            (false, false) => Self::Moved(argument, format!("({})(", to.spelling), ")"),
        }
    }
}

/// What an expectation was given for one parameter.
#[derive(Clone, Copy)]
pub struct Given<'t> {
    pub parameter: &'t Parameter,
    pub value: &'t Argument<'t>,
    pub depth: Option<&'t Argument<'t>>,
    pub is_waived: bool,
}

/// The clauses of an expectation as they are gathered.
#[derive(Default)]
pub struct Clauses<'t> {
    pub list: Vec<Clause<'t>>,
    /// Some read data that may change after set-up.
    pub read_late: bool,
}

impl<'t> Clauses<'t> {
    pub fn add(&mut self, name: &'static str, items: impl IntoIterator<Item = Item<'t>>) {
        self.list.push(Clause { name, items: items.into_iter().collect() });
    }
}

pub fn refuse<T>(reason: impl Into<Reason>) -> Result<T, Reason> {
    Err(reason.into())
}

pub fn statement<'t>(
    group: &'t Group<'t>,
    mocked: &'t Mocked<'t>,
    names: &Names,
) -> Result<Statement<'t>, Reason> {
    let (function, config, head) = (mocked.function, &mocked.module.config, &group.head);
    let (values, mut clauses) = (head.values(names), Clauses::default());
    let is_macro = |name: &str| names.macros(name).any(|known| !known.has_parameters);
    let has_result =
        matches!(head.verb, Verb::Ignore { has_result: true } | Verb::Expect { ending: Ending::Result, .. });
    let needs_result = matches!(
        head.verb,
        Verb::Ignore { .. } | Verb::Expect { ending: Ending::Nothing | Ending::Result, .. }
    );
    if config.syntax == Syntax::Legacy {
        return refuse("`:headers` gives its mock only the legacy syntax");
    } else if config.debug_output {
        return refuse("under `:debug_output` it prints a message, and a fluent one does not");
    } else if mocked.has_variants {
        return refuse("its function has several prototypes");
    } else if function.is_noreturn {
        return refuse("its function does not return, so choose between `MOCK_LEAVE` and `MOCK_END_TEST`");
    } else if function.symbol == function.name && is_macro(&function.name) {
        return refuse("a macro renames its function");
    } else if needs_result && has_result != function.returns_value {
        return refuse("it is the wrong form for its function's result, and fails the test");
    }
    let keyword = match (head.verb, &head.arguments[..]) {
        (Verb::Expect { arguments, ending }, _) => {
            expectation(group, mocked, &values, (arguments, ending), &mut clauses)?;
            "MOCK_EXPECT"
        }
        (Verb::Ignore { has_result: false }, []) => "MOCK_DEFAULT",
        (Verb::Ignore { has_result: true }, _) => {
            ignored_results(group, mocked, &values, &mut clauses)?;
            "MOCK_DEFAULT"
        }
        (Verb::StopIgnore, []) if mocked.habits.accepts_unexpected => {
            return refuse("a plugin may accept the calls that `MOCK_NEVER` would forbid");
        }
        (Verb::StopIgnore, []) => "MOCK_NEVER",
        (Verb::Stub, [_]) if config.callback_include_count.is_none() => {
            return refuse(
                "its callback takes a count, so `MOCK_CALLBACK` needs `:callback_include_count: true`",
            );
        }
        (Verb::Stub, [callback]) => {
            clauses.add("MOCK_CALLBACK", [Item::of(callback)]);
            "MOCK_DEFAULT"
        }
        _ => return refuse(WRONG_COUNT),
    };
    let mut named = clauses.list.iter().filter_map(|clause| match clause.items.first() {
        Some(Item::Text(name)) => Some(name),
        _ => None,
    });
    if let Some(name) = named.find(|name| is_macro(name)) {
        return refuse(format!("a macro has the name of its parameter `{name}`"));
    } else if clauses.list.len() > MAX_CLAUSES {
        return refuse(format!("it would need more than {MAX_CLAUSES} clauses"));
    }
    Ok(Statement { keyword, function: &function.name, clauses: clauses.list })
}

pub const WRONG_COUNT: &str = "it has the wrong number of arguments";

fn ignored_results<'t>(
    group: &'t Group<'t>,
    mocked: &Mocked<'_>,
    values: &Values<'_>,
    clauses: &mut Clauses<'t>,
) -> Result<(), Reason> {
    let only = |arguments: &'t [Argument<'t>]| if let [only] = arguments { Some(only) } else { None };
    let results: Vec<_> =
        group.calls().map(|call| only(&call.arguments)).collect::<Option<_>>().ok_or(WRONG_COUNT)?;
    let result = mocked.module.type_of(mocked.function.result.type_id);
    let is_integer =
        matches!(result.kind, TypeKind::Signed | TypeKind::Unsigned | TypeKind::Enum | TypeKind::Boolean);
    let has_effects = results.iter().any(|value| values.has_effects(value.tokens));
    match results[..] {
        [only] => clauses.add("MOCK_RETURNS", [Item::of(only)]),
        [.., last] if mocked.habits.replaces_ignored && !has_effects => {
            clauses.add("MOCK_RETURNS", [Item::of(last)])
        }
        _ if is_integer && !has_effects => {
            clauses
                .add("MOCK_RETURNS_EACH", results.iter().map(|value| Item::converted(value, result, values)));
        }
        _ => {
            return refuse(
                "its results are queued, and only plain integers are turned into `MOCK_RETURNS_EACH`",
            );
        }
    }
    Ok(())
}

fn expectation<'t>(
    group: &'t Group<'t>,
    mocked: &'t Mocked<'t>,
    values: &Values<'_>,
    (form, ending): (Arguments, Ending),
    clauses: &mut Clauses<'t>,
) -> Result<(), Reason> {
    let mut rest = group.head.arguments.iter();
    let mut given = Vec::new();
    for parameter in mocked.function.parameters.iter().filter(|_| form != Arguments::None) {
        let has_depth = parameter.has_depth
            && (form == Arguments::AllDepths
                || (form == Arguments::SomeDepths && parameter.sized_by.is_none()));
        let value = rest.next().ok_or(WRONG_COUNT)?;
        let depth = if has_depth { Some(rest.next().ok_or(WRONG_COUNT)?) } else { None };
        given.push(Given { parameter, value, depth, is_waived: false });
    }
    let last = if ending == Ending::Nothing { None } else { Some(rest.next().ok_or(WRONG_COUNT)?) };
    if rest.next().is_some() {
        return refuse(WRONG_COUNT);
    }
    for call in &group.followers {
        if let Verb::IgnoreArg(name) = call.verb {
            given.iter_mut().for_each(|one| one.is_waived |= one.parameter.name == name);
        }
    }

    Checks { mocked, values, given: &given }.add_to(clauses)?;
    let outputs = fills(group, mocked, values, &given)?;
    match (ending, last) {
        (Ending::Exception, Some(_)) if !outputs.list.is_empty() => {
            return refuse("a call that throws writes no output, but would write a fill");
        }
        (Ending::Exception, Some(exception)) => {
            let is_none = exception.tokens.iter().any(|word| word.text.contains("NONE"))
                || matches!(values.number(exception.tokens), Some(0 | 0x5A5A_5A5A));
            if is_none || !values.is_constant(exception.tokens) {
                return refuse("its exception may be `CEXCEPTION_NONE`, for which only `MOCK_THROWS` throws");
            }
            clauses.add("MOCK_THROWS", [Item::of(exception)]);
        }
        (_, Some(result)) => clauses.add("MOCK_RETURNS", [Item::of(result)]),
        _ => {}
    }
    clauses.list.extend(outputs.list);
    if clauses.read_late || outputs.read_late {
        clauses.add("MOCK_READ_LATE", []);
    }
    Ok(())
}
