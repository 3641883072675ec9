//! Turns what the parser found into the model.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::added::refuse_namesakes;
use super::assertions::Assertions;
use super::layout::{Layout, Namer, ShownResults, lay_out};
use super::pairing::{SizeNames, pair_sizes};
use super::select::{PatternUse, select};
use super::shape::{Resolver, Shape, plain};
use super::types::TypeList;
use super::{Comparison, Config, Function, MODEL_VERSION, Module, Parameter, Returned, TypeId, TypeKind};
use crate::base::c_text::mock_identifier;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::config::{Options, Syntax};
use crate::header::Interface;
use crate::header::ctype::{self, CType, Kind, Signature};
use crate::header::interface::{Milestone, Prototype, Remarks, Variable};
use crate::mock::plugin::roles::is_tracing;

/// The engine counts parameters in a byte, and types in two.
const MAX_PARAMETERS: usize = 254;
const MAX_TYPES: usize = 65535;

/// Stands for a declarator while a type is printed around it.
const HOLE: &str = "\0";

/// The model, and what only the templates need.
pub struct Lowered<'a> {
    pub module: Module,
    pub layout: Layout,
    /// One for each of the module's functions.
    pub bodies: Vec<Body<'a>>,
    /// Tags that the header first names inside a prototype, where they would be out of the mock's sight.
    pub tags_to_declare: &'a [String],
    pub milestones: &'a [Milestone],
    /// Those that the mock defines.
    pub variables: Vec<&'a Variable>,
    pub patterns: Vec<PatternUse>,
    /// Of each type that has one, for the prototypes that plugins add.
    pub signatures: FxHashMap<TypeId, Signature>,
}

/// What it takes to define a function.
pub struct Body<'a> {
    pub prototype: &'a Prototype,
    /// The prototype's, with every parameter renamed to its variable.
    pub signature: Signature,
    pub result_needs_initialiser: bool,
}

impl Body<'_> {
    /// What stands before the braces of a definition with this signature and name.
    pub fn heading(&self, signature: &Signature, name: &str) -> String {
        let mut words = self.prototype.attributes.clone();
        words.push(signature.declare(name));
        words.extend(self.prototype.suffix.clone());
        words.join(" ")
    }
}

/// `plugins` are the names of those that are on.
pub fn lower<'a>(
    interface: &'a Interface,
    header: &Path,
    options: &Options,
    syntax: Syntax,
    plugins: Vec<String>,
) -> Result<Lowered<'a>> {
    let text = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let (name, header) = (text(header.file_stem()), text(header.file_name()));
    let mock_file = options.mock_stem(&name);
    let mock_name = options.fitting.identifier.clone().unwrap_or_else(|| mock_identifier(&mock_file));

    let names: Vec<_> =
        interface.functions.iter().map(|prototype| scoped_name(prototype, &prototype.name, "_")).collect();
    let (is_chosen, patterns) = select(&names, &header, options)?;
    let mut chosen: Vec<_> =
        interface.functions.iter().zip(names).enumerate().filter(|(at, _)| is_chosen[*at]).collect();
    if interface.functions.last().is_some_and(|last| last.is_added) {
        refuse_namesakes(chosen.iter().map(|(_, (prototype, name))| (*prototype, name)))?;
    }
    // Types that exist regardless are made first, so that functions under a condition can share them.
    chosen.sort_by_key(|(_, (prototype, _))| prototype.condition.is_some());

    let assertions = Assertions::read(options)?;
    let mut types = TypeList::new(Resolver { definitions: &interface.definitions, options }, &assertions);
    let size_names = SizeNames::new(options)?;
    let mut lowered = Vec::with_capacity(chosen.len());
    for (at, (prototype, name)) in chosen {
        lowered.push((at, lower_function(prototype, name, &mut types, &size_names, options)?));
    }
    lowered.sort_by_key(|(at, _)| *at);
    let (mut functions, bodies): (Vec<_>, Vec<_>) = lowered.into_iter().map(|(_, pair)| pair).unzip();

    let shown = match options.fitting.shows_results {
        _ if options.plugins.iter().any(is_tracing) => ShownResults::StructsToo,
        true => ShownResults::Scalars,
        false => ShownResults::None,
    };
    let mut namer = lay_out(&mut types, &mut functions, &mock_name, syntax != Syntax::Legacy, shown);
    for parameter in functions.iter().flat_map(|function| &function.parameters) {
        namer.give_signature(&mut types, parameter.type_id);
    }
    let (mut typedefs, mut structs, mut own_variables, mut signatures) = Default::default();
    if let Some(inventory) = &interface.inventory {
        typedefs = inventory.typedefs.iter().map(|item| types.declaration(item)).collect();
        structs = inventory.structs.iter().map(|own| types.own_struct(own)).collect();
        own_variables = inventory.variables.iter().map(|item| types.declaration(item)).collect();
        signatures = describe_all(&mut types, &mut namer);
    }
    let layout = namer.layout;
    let config = Config {
        syntax,
        plugins,
        when_ptr: options.when_ptr,
        callback_include_count: options.callback_include_count,
        callback_after_arg_check: options.callback_after_arg_check,
        create_error_stubs: options.create_error_stubs,
        debug_output: options.debug_output,
        enforce_strict_ordering: options.enforce_strict_ordering,
        fail_on_unexpected_calls: options.fail_on_unexpected_calls,
        auto_end_test_on_noreturn: options.auto_end_test_on_noreturn,
        exclude_setjmp_h: options.exclude_setjmp_h,
    };
    let types = types.entries.into_iter().map(|entry| entry.model).collect();
    let module = Module {
        model_version: MODEL_VERSION,
        name,
        header,
        mock_file,
        mock_name,
        config,
        functions,
        types,
        typedefs,
        structs,
        variables: own_variables,
    };
    let is_wanted =
        |variable: &&Variable| options.define_variables || options.fitting.variables.contains(&variable.name);
    let variables = interface.variables.iter().filter(is_wanted).collect();
    Ok(Lowered {
        module,
        layout,
        bodies,
        tags_to_declare: &interface.tags_to_declare,
        milestones: &interface.milestones,
        variables,
        patterns,
        signatures,
    })
}

/// Gives every type its declared members and its signature, and the types in those too. Returns the signatures.
fn describe_all(types: &mut TypeList<'_>, namer: &mut Namer<'_>) -> FxHashMap<TypeId, Signature> {
    let mut id = 1;
    while id as usize <= types.entries.len() {
        types.add_declared_members(id);
        namer.give_signature(types, id);
        id += 1;
    }
    let entries = types.entries.iter();
    entries.filter_map(|entry| Some((entry.model.id, types.resolver.signature(&entry.origin)?))).collect()
}

fn scoped_name(prototype: &Prototype, name: &str, separator: &str) -> String {
    let scopes = prototype.namespaces.iter().chain(&prototype.classes).map(String::as_str);
    scopes.chain([name]).collect::<Vec<_>>().join(separator)
}

fn lower_function<'a>(
    prototype: &'a Prototype,
    name: String,
    types: &mut TypeList<'_>,
    size_names: &SizeNames,
    options: &Options,
) -> Result<(Function, Body<'a>)> {
    let refuse = |message: String| Diagnostic::error(message).at(prototype.place.locate());
    if prototype.signature.parameters.len() > MAX_PARAMETERS {
        return Err(refuse(format!("`{name}` is over the limit of {MAX_PARAMETERS} parameters"))
            .with_help("leave it out with `:skip`"));
    }
    types.condition.clone_from(&prototype.condition);
    let mut parameters = lower_parameters(prototype, types, options)?;
    pair_sizes(&mut parameters, types, options)?;
    size_names.mark_neighbours(&mut parameters, types)?;

    let signature = with_variables(&prototype.signature, &parameters);
    let declarations = signature.parameters.iter().zip(&parameters);
    let declarations = declarations.map(|(declared, own)| declared.ctype.declare(&own.variable));
    let returns_value = !matches!(types.resolver.shape(&signature.result), Shape::Void);
    let around_result = signature.result.declare(HOLE);
    let (before, after) = around_result.split_once(HOLE).unwrap_or_default();
    let result_needs_initialiser =
        returns_value && types.resolver.needs_initialiser(&plain(&signature.result));
    let variable = if result_needs_initialiser { "cmock_result.value" } else { "cmock_result" };
    let result = Returned {
        type_id: types.parameter(&signature.result),
        before: before.into(),
        after: after.into(),
        put: None,
        variable: returns_value.then(|| variable.into()),
    };
    if types.entries.len() > MAX_TYPES {
        return Err(refuse(format!("the header is over the limit of {MAX_TYPES} types"))
            .with_help("mock part of it with `:only`"));
    }
    // The C library has the linker call `open` by a name such as `open64`.
    let label = prototype.label.as_ref().filter(|_| options.fitting.is_system_header);
    let Remarks { doc, attributes, markers } = prototype.remarks.first().cloned().unwrap_or_default();
    let function = Function {
        symbol: scoped_name(
            prototype,
            label.or(prototype.renamed_to.as_ref()).unwrap_or(&prototype.name),
            "::",
        ),
        descriptor: format!("{name}_CMock"),
        name,
        parameter_list: declarations.collect::<Vec<_>>().join(", "),
        parameters,
        result,
        returns_value,
        is_variadic: signature.is_variadic,
        is_noreturn: prototype.is_noreturn,
        calling_convention: signature.calling_convention.clone(),
        condition: prototype.condition.clone(),
        line: prototype.place.source.line_of(prototype.place.span.start) as u32,
        is_added: prototype.is_added,
        doc,
        attributes,
        markers,
    };
    Ok((function, Body { prototype, signature, result_needs_initialiser }))
}

fn lower_parameters(
    prototype: &Prototype,
    types: &mut TypeList<'_>,
    options: &Options,
) -> Result<Vec<Parameter>> {
    let declared = &prototype.signature.parameters;
    // CMock numbers unnamed function pointers before the rest.
    let mut unnamed: Vec<_> = (0..declared.len()).filter(|&at| declared[at].name.is_none()).collect();
    unnamed.sort_by_key(|&at| !is_written_as_function(&declared[at].ctype));

    let mut parameters = Vec::with_capacity(declared.len());
    for (at, parameter) in declared.iter().enumerate() {
        let number = || unnamed.iter().position(|&other| other == at).unwrap_or(at) + 1;
        let name = match &parameter.name {
            Some(name) if options.fitting.is_system_header => {
                usable_name(without_underscores(name), declared)
            }
            Some(name) => usable_name(name, declared),
            None => format!("cmock_arg{}", number()),
        };
        let type_id = types.parameter(&parameter.ctype);
        if !options.memcmp_if_unknown
            && let Some(unknown) = compared_as_bytes(types, type_id)
        {
            let place = prototype.parameter_places.get(at).unwrap_or(&prototype.place);
            return Err(Diagnostic::error(format!(
                "there is no assertion for `{unknown}`, and `:memcmp_if_unknown` is off"
            ))
            .at(place.locate())
            .with_help("add the type to `:treat_as`, or give it an assertion in `:unity_helper_path`"));
        }
        let is_pointer = matches!(types.resolver.passed(&parameter.ctype).kind, Kind::Pointer(_));
        let Remarks { doc, attributes, markers } = prototype.remarks.get(at + 1).cloned().unwrap_or_default();
        parameters.push(Parameter {
            variable: if parameter.name.is_some() { format!("cmock_arg_{name}") } else { name.clone() },
            name,
            index: at as u32,
            type_id,
            has_depth: is_pointer && types.entry(type_id).model.kind == TypeKind::Pointer,
            sized_by: None,
            has_size_after: false,
            has_count_after: false,
            doc,
            attributes,
            markers,
        });
    }
    Ok(parameters)
}

/// For `__n`, `n`.
fn without_underscores(name: &str) -> &str {
    Some(name.trim_start_matches('_')).filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(name)
}

/// Set-up macros have names of their own that start with `cmock_`. A parameter that does too gets underscores at its
/// end, more than any other parameter has.
fn usable_name(name: &str, all: &[ctype::Parameter]) -> String {
    let names = || all.iter().filter_map(|parameter| parameter.name.as_ref());
    let is_numbered = name.strip_prefix("cmock_arg").is_some_and(|number| number.parse::<u8>().is_ok());
    // `cmock_arg1` is taken only if some parameter has no name.
    if !name.starts_with("cmock_") || (is_numbered && names().count() == all.len()) {
        return name.to_owned();
    }
    let most = names().map(|other| other.len() - other.trim_end_matches('_').len()).max().unwrap_or(0);
    name.to_owned() + &"_".repeat(most + 1)
}

fn is_written_as_function(ctype: &CType) -> bool {
    match &ctype.kind {
        Kind::Pointer(target) => is_written_as_function(target),
        kind => matches!(kind, Kind::Function(_)),
    }
}

/// The spelling of a struct, union or unseen type that a parameter would be compared as, for want of a rule.
fn compared_as_bytes(types: &TypeList<'_>, id: TypeId) -> Option<String> {
    let entry = types.entry(id);
    match entry.model.comparison {
        _ if entry.has_rule => None,
        Comparison::Bytes | Comparison::Struct => Some(entry.model.spelling.clone()),
        Comparison::Pointer | Comparison::Array => compared_as_bytes(types, entry.model.target?),
        _ => None,
    }
}

/// Renames the parameters, so that none hides a type or a function that the mock uses.
fn with_variables(declared: &Signature, parameters: &[Parameter]) -> Signature {
    let mut signature = Signature { is_unprototyped: false, ..declared.clone() };
    for (at, parameter) in signature.parameters.iter_mut().enumerate() {
        parameter.name = Some(parameters[at].variable.clone());
        if matches!(parameter.ctype.kind, Kind::Pointer(_) | Kind::Basic(..) | Kind::Tagged(..)) {
            parameter.ctype = plain(&parameter.ctype);
        }
        rename_in_bounds(&mut parameter.ctype, &declared.parameters, &parameters[..at]);
    }
    signature
}

fn rename_in_bounds(ctype: &mut CType, declared: &[ctype::Parameter], earlier: &[Parameter]) {
    match &mut ctype.kind {
        Kind::Pointer(target) => rename_in_bounds(target, declared, earlier),
        Kind::Function(signature) => {
            signature
                .parameters
                .iter_mut()
                .for_each(|parameter| rename_in_bounds(&mut parameter.ctype, declared, earlier));
        }
        Kind::Array(element, bound) => {
            let mut is_member = false;
            for word in &mut bound.words {
                let parameter = earlier
                    .iter()
                    .find(|own| !is_member && declared[own.index as usize].name.as_ref() == Some(word));
                is_member = matches!(word.as_str(), "." | "->");
                if let Some(parameter) = parameter {
                    word.clone_from(&parameter.variable);
                }
            }
            // Only a prototype may leave the length open with a star.
            if let Some(last) = bound.words.last_mut().filter(|last| *last == "*") {
                *last = "1".into();
            }
            rename_in_bounds(element, declared, earlier);
        }
        _ => {}
    }
}
