//! Between the host's types and those of the WIT world. A field or a case that only one side has does not compile.

use serde_json::Value as Json;

use super::wit::{contract as theirs, fields, model as wit};
use crate::base::diagnostic::{Diagnostic, Result, Severity};
use crate::config::{Syntax, WhenPtr};
use crate::mock::model;
use crate::mock::plugin::contract::{self as ours, PluginOptions};
use crate::mock::plugin::limits::Allowance;

/// The same value in the other side's type.
pub trait Mirror<Image> {
    fn mirror(&self) -> Image;
}

impl<T: Mirror<Image>, Image> Mirror<Option<Image>> for Option<T> {
    fn mirror(&self) -> Option<Image> {
        self.as_ref().map(T::mirror)
    }
}

impl<T: Mirror<Image>, Image> Mirror<Vec<Image>> for Vec<T> {
    fn mirror(&self) -> Vec<Image> {
        self.iter().map(T::mirror).collect()
    }
}

macro_rules! plain {
    ($($name:ty),*) => {$(
        impl Mirror<Self> for $name {
            fn mirror(&self) -> Self {
                self.to_owned()
            }
        }
    )*};
}

/// After a semicolon comes a field whose name differs, and in brackets come those of the `fields` interface.
macro_rules! record {
    ($from:ty => $to:ty { $($field:ident),* $(; $old:ident => $new:ident)? } $([$($later:ident),*])?) => {
        impl Mirror<$to> for $from {
            fn mirror(&self) -> $to {
                type Image = $to;
                let Self { $($field,)* $($($later: _,)*)? $($old)? } = self;
                Image { $($field: $field.mirror(),)* $($new: $old.mirror())? }
            }
        }
    };
}

macro_rules! cases {
    ($one:ty, $other:ty { $($case:ident),* }) => {
        cases!($one => $other { $($case),* });
        cases!($other => $one { $($case),* });
    };
    ($from:ty => $to:ty { $($case:ident),* }) => {
        impl Mirror<$to> for $from {
            fn mirror(&self) -> $to {
                match self {
                    $(Self::$case => <$to>::$case,)*
                }
            }
        }
    };
}

plain!(bool, u32, String);

record!(model::Module => wit::Module { model_version, name, header, mock_file, mock_name, config, functions, types } [
    typedefs, structs, variables
]);
record!(model::Config => wit::Config {
    syntax, plugins, when_ptr, callback_include_count, callback_after_arg_check, create_error_stubs, debug_output,
    enforce_strict_ordering, fail_on_unexpected_calls, auto_end_test_on_noreturn, exclude_setjmp_h
});
record!(model::Function => wit::Function {
    name, symbol, descriptor, parameters, parameter_list, result, returns_value, is_variadic, is_noreturn,
    calling_convention, condition, line
} [is_added, doc, attributes, markers]);
record!(model::Parameter => wit::Parameter { name, index, variable, has_depth, sized_by; type_id => type_ } [
    has_size_after, has_count_after, doc, attributes, markers
]);
record!(model::Returned => wit::Returned { before, after, put; type_id => type_ } [variable]);
record!(model::Type => wit::Type {
    id, spelling, kind, comparison, assertion, target, is_output, is_handle, is_void_pointer, has_sized_target,
    members, enumerators, alias, expected, put, condition
} [
    array_size, innermost_size, is_volatile, is_open_ended, has_bit_fields, signature, declared_members,
    has_unread_members
]);
record!(model::Member => wit::Member { name; type_id => type_ });
record!(model::Declaration => fields::Declaration { name, condition, doc, line; type_id => type_ });
record!(model::Struct => fields::Struct { name, tag, typedefs, condition, doc, line; type_id => type_ });
record!(model::DeclaredMember => fields::DeclaredMember {
    name, is_bit_field, is_flexible, condition, doc; type_id => type_
});
record!(model::Signature => fields::Signature { result, parameters, is_variadic });
record!(model::SignatureParameter => fields::SignatureParameter { name; type_id => type_ });
record!(theirs::ClauseParameter => ours::ClauseParameter { name; type_ => ctype });
record!(theirs::ExtraFile => ours::ExtraFile { path, content });
record!(theirs::Notice => ours::Notice { severity, message, help, parameter });

cases!(Syntax, wit::Syntax { Legacy, Fluent, Both });
cases!(WhenPtr, wit::WhenPtr { CompareData, ComparePtr, Smart });
cases!(
    model::TypeKind,
    wit::TypeKind {
        Void,
        Character,
        Boolean,
        Signed,
        Unsigned,
        Floating,
        Enum,
        Struct,
        Union,
        Array,
        Pointer,
        FunctionPointer,
        VaList,
        Unknown
    }
);
cases!(
    model::Comparison,
    wit::Comparison {
        Nothing,
        Bytes,
        Signed,
        Unsigned,
        Hex,
        Enum,
        Floating,
        Approximate,
        Struct,
        Array,
        Address,
        Pointer,
        Buffer,
        Text,
        ConstText
    }
);
cases!(ours::Phase, theirs::Phase { Check, Observe, Fill, Callback, Act, Leave });
cases!(Severity, theirs::Severity { Error, Warning, Note });
cases!(
    theirs::Slot => ours::Slot {
        Includes,
        SourceIncludes,
        Declarations,
        Definitions,
        State,
        Init,
        Verify,
        Destroy,
        EndTest,
        EngineFlags,
        LinkFlags,
        ExpectationState,
        Symbol,
        Locals,
        OnCall,
        BeforeMatch,
        Check,
        Fill,
        Act,
        OnReturn
    }
);

pub fn manifest(stated: theirs::Manifest) -> Result<ours::Manifest> {
    let theirs::Manifest { name, summary, options, needs, excludes, syntax, clauses } = stated;
    let option = |theirs::OptionSpec { name, summary, default }| {
        let default = to_json(default).map_err(|cause| {
            Diagnostic::error(format!("the default of option `{name}` is no JSON: {cause}"))
        })?;
        Ok((name, ours::OptionSpec { summary, default }))
    };
    let options = options.into_iter().map(option).collect::<Result<_>>()?;
    Ok(ours::Manifest {
        name,
        summary,
        options,
        needs,
        excludes,
        syntax: syntax.mirror(),
        clauses: clauses.mirror(),
    })
}

/// Its other fields come through the `clause-rules` interface.
impl Mirror<ours::Clause> for theirs::Clause {
    fn mirror(&self) -> ours::Clause {
        let Self { name, on_parameter, parameters, phase, code, expansion } = self.clone();
        let (parameters, phase) = (parameters.mirror(), phase.mirror());
        ours::Clause { name, on_parameter, parameters, phase, code, expansion, ..ours::Clause::default() }
    }
}

fn to_json(value: theirs::Value) -> serde_json::Result<Json> {
    Ok(match value {
        theirs::Value::Boolean(truth) => truth.into(),
        theirs::Value::Integer(number) => number.into(),
        theirs::Value::Number(number) => number.into(),
        theirs::Value::Text(text) => text.into(),
        theirs::Value::Texts(texts) => texts.into(),
        theirs::Value::Json(text) => serde_json::from_str(&text)?,
    })
}

pub fn options(options: &PluginOptions) -> Vec<(String, theirs::Value)> {
    let convert = |value: &Json| {
        let texts = || -> Option<_> {
            value.as_array()?.iter().map(|item| item.as_str().map(String::from)).collect()
        };
        (value.as_bool().map(theirs::Value::Boolean))
            .or_else(|| value.as_i64().map(theirs::Value::Integer))
            .or_else(|| value.as_f64().map(theirs::Value::Number))
            .or_else(|| value.as_str().map(|text| theirs::Value::Text(text.into())))
            .or_else(|| texts().map(theirs::Value::Texts))
            .unwrap_or_else(|| theirs::Value::Json(value.to_string()))
    };
    options.iter().map(|(name, value)| (name.clone(), convert(value))).collect()
}

pub fn fragments(returned: theirs::Fragments, allowance: &mut Allowance) -> Result<ours::Fragments> {
    let theirs::Fragments { code, files, notices } = returned;
    let texts = (code.iter().map(|(_, code)| code))
        .chain(files.iter().flat_map(|file| [&file.path, &file.content]))
        .chain(
            notices.iter().flat_map(|own| [&own.message].into_iter().chain(&own.help).chain(&own.parameter)),
        );
    for text in texts {
        allowance.spend(text.len())?;
    }
    allowance.spend_on_records(files.len() + notices.len())?;
    let code = code.into_iter().map(|(slot, code)| (slot.mirror(), code)).collect();
    Ok(ours::Fragments { code, files: files.mirror(), notices: notices.mirror() })
}
