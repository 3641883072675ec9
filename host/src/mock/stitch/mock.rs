//! Writes a mock's header and source.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};

use super::clauses::{resume_lines, write_clauses};
use super::function::{FunctionText, FunctionWriter};
use super::slots::Gathered;
use super::tables::write_types;
use super::{in_subdir, include};
use crate::base::diagnostic::Result;
use crate::c::Include;
use crate::config::{Options, Syntax, WhenPtr};
use crate::mock::model::Lowered;
use crate::mock::plugin::contract::{Clause, Slot};
use crate::templates::Templates;

pub struct Mock<'a> {
    pub templates: &'a Templates,
    pub options: &'a Options,
    pub lowered: &'a Lowered<'a>,
    pub gathered: &'a mut Gathered,
    pub clauses: Vec<&'a Clause>,
    /// A test in C++ is to see the header's functions as C's.
    pub needs_c_linkage: bool,
}

impl Mock<'_> {
    /// The texts of the header and the source.
    pub fn write(self) -> Result<(String, String)> {
        let Self { templates, options, lowered, .. } = self;
        let types = write_types(templates, &lowered.layout, self.gathered)?;
        let mut functions = FunctionText::default();
        let declared = self.gathered.functions.iter().flat_map(|slots| slots.items(Slot::Declarations));
        // With room for what the host adds, so that the longest text is never moved.
        functions
            .declarations
            .reserve(types.names.len() + declared.map(|code| code.len() * 9 / 8).sum::<usize>());
        functions.declarations.push_str(&types.names);
        self.gathered.module.write(Slot::Declarations, &mut functions.declarations);
        write_clauses(templates, &self.clauses, &mut functions.declarations)?;
        let has_state = self.write_module(&mut functions.definitions)?;
        functions.definitions.extend(["\n", &types.putters]);
        self.write_shared(&mut functions.definitions)?;
        self.gathered.module.write(Slot::Definitions, &mut functions.definitions);

        let zeroing = self.write_variables(&mut functions.definitions)?;
        let life_cycle = json!({
            "mock_name": lowered.module.mock_name,
            "has_state": has_state,
            "init": zeroing + &self.everywhere(Slot::Init)?,
            "verify": self.everywhere(Slot::Verify)?,
            "destroy": self.everywhere(Slot::Destroy)?,
        });
        // Each function's fragments are let go as they are written, which matters for a very large header.
        let fragments = std::mem::take(&mut self.gathered.functions);
        for ((function, body), slots) in lowered.module.functions.iter().zip(&lowered.bodies).zip(fragments) {
            let templates = &templates.with("function", function);
            let writer = FunctionWriter { templates, module: &lowered.module, options };
            writer.write(&mut functions, function, body, &slots)?;
        }
        templates.write(&mut functions.definitions, "life_cycle", &life_cycle)?;

        let (mut tables, mut source) = (String::new(), String::new());
        let texts = [("parts", &*types.parts), ("rows", &types.rows), ("slots", &functions.slots)];
        templates.write_around(
            &mut tables,
            "tables",
            &json!({ "mock_name": lowered.module.mock_name }),
            &texts,
        )?;
        let values = self.values(
            false,
            json!({ "includes": self.source_includes()?, "needs_c_linkage": self.needs_c_linkage }),
        );
        templates.write_around(
            &mut source,
            "source",
            &values,
            &[("tables", &tables), ("definitions", &functions.definitions)],
        )?;
        Ok((self.header(&functions.declarations)?, source))
    }

    /// The name and text of the file that each of the user's templates `NAME.EXT` makes.
    pub fn extra_files(&self) -> Result<Vec<(String, String)>> {
        let render = |template: &String| {
            let name = format!("{}_{template}", self.lowered.module.mock_file);
            let mut values = self.values(false, json!({}));
            values["file"] = json!(name);
            Ok((name, self.templates.render(template, &values)?))
        };
        self.templates.extra_files().map(render).collect()
    }

    fn header(&self, declarations: &str) -> Result<String> {
        let Self { options, lowered, .. } = self;
        let original = in_subdir(options, &lowered.module.header);
        include(&original)?;
        let fluent = lowered.module.config.syntax.includes(Syntax::Fluent).then_some("cmock_fluent.h");
        let before = options.includes.iter().chain(&options.includes_h_pre_orig_header).map(String::as_str);
        let after = options.includes_h_post_orig_header.iter().map(String::as_str);
        // A namespace is sure to exist only where one of its functions does.
        let (mut namespaces, mut under_conditions) = (BTreeSet::new(), BTreeSet::new());
        for prototype in lowered.bodies.iter().map(|body| body.prototype) {
            for depth in 1..=prototype.namespaces.len() {
                let name = prototype.namespaces[..depth].join("::");
                match &prototype.condition {
                    Some(condition) => under_conditions.insert((name, condition)),
                    None => namespaces.insert(name),
                };
            }
        }
        let under_conditions =
            under_conditions.iter().map(|(name, condition)| json!({ "name": name, "condition": condition }));
        // They go with the include, so that a user's own template of the header has them too.
        let mut original_include = options.orig_header_include_fmt.replace("%s", &original);
        if !lowered.milestones.is_empty() {
            original_include.push('\n');
            self.templates.write(
                &mut original_include,
                "milestones",
                &json!({ "milestones": lowered.milestones }),
            )?;
        }
        let values = json!({
            "framework": if options.adapter().is_some() { "cmock_framework" } else { &options.framework },
            "adapter": options.adapter().map(|adapter| json!({ "name": adapter.name(), "macro": adapter.name().to_uppercase() })),
            "includes_before": includes(fluent.into_iter().chain(before))?,
            "needs_c_linkage": self.needs_c_linkage,
            "tags": lowered.tags_to_declare,
            "original_include": original_include,
            "includes_after": includes(after.chain(self.gathered.module.items(Slot::Includes)))?,
            "namespaces": namespaces,
            "conditional_namespaces": under_conditions.collect::<Vec<_>>(),
        });
        let mut header = String::new();
        self.templates.write_around(
            &mut header,
            "header",
            &self.values(true, values),
            &[("declarations", declarations)],
        )?;
        Ok(resume_lines(header, &super::mock_folder(options).join(lowered.module.mock_header())))
    }

    /// Writes what the engine knows the mock by, and what that refers to. Says whether plugins have state.
    fn write_module(&self, out: &mut String) -> Result<bool> {
        let Self { templates, options, lowered, .. } = self;
        let mock_name = &lowered.module.mock_name;
        let mut write_if_given = |template: &str, slot: Slot| {
            let code = self.everywhere(slot)?;
            if !code.is_empty() {
                // The header may have a `Mock` of its own, so the name is taken only if a plugin uses it.
                let has_short_name = self.gathered.mentions("Mock.");
                let values =
                    json!({ "mock_name": mock_name, "code": code, "has_short_name": has_short_name });
                templates.write(out, template, &values)?;
            }
            Ok(!code.is_empty())
        };
        let (has_state, ends_test) =
            (write_if_given("state", Slot::State)?, write_if_given("end_test", Slot::EndTest)?);
        let flags = [
            (options.enforce_strict_ordering, "CMOCK_ORDERED"),
            (!options.fail_on_unexpected_calls, "CMOCK_LENIENT"),
            (options.when_ptr == WhenPtr::Smart, "CMOCK_SMART"),
            (options.compare_void_byte, "CMOCK_VOID_BYTE"),
            (options.debug_output, "CMOCK_TRACED"),
            (options.auto_end_test_on_noreturn, "CMOCK_AUTO_END"),
        ];
        let flags = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag));
        let values = json!({
            "mock_name": mock_name,
            "floating": if lowered.layout.has_floats { "CMOCK_MODULE_FLOATING" } else { "NULL" },
            "end_test": if ends_test { format!("{mock_name}_end_test") } else { "NULL".into() },
            "flags": flags.chain(self.gathered.module.items(Slot::EngineFlags)).collect::<Vec<_>>(),
        });
        templates.write(out, "module", &values).map(|()| has_state)
    }

    /// Writes the definitions of which the linker keeps one, each once.
    fn write_shared(&self, out: &mut String) -> Result<()> {
        let conditions = self.lowered.module.functions.iter().map(|function| function.condition.as_deref());
        let owners =
            std::iter::once((None, &self.gathered.module)).chain(conditions.zip(&self.gathered.functions));
        let mut written = BTreeSet::new();
        for (condition, slots) in owners {
            for code in
                slots.items(Slot::Shared).map(str::trim).filter(|code| written.insert((condition, *code)))
            {
                let values = json!({ "key": format!("{:016X}", FxBuildHasher.hash_one(code)), "code": code });
                self.templates
                    .write_if(out, condition, "", |out| self.templates.write(out, "link/shared", &values))?;
            }
        }
        Ok(())
    }

    /// Defines the header's variables, and returns the statements that zero them.
    fn write_variables(&self, out: &mut String) -> Result<String> {
        let mut zeroing = String::new();
        for variable in &self.lowered.variables {
            let values = json!({
                "name": variable.name,
                "storage": format!("{}_variable_{}", self.lowered.module.mock_name, variable.name),
                "definition": variable.ctype.declare(&variable.name),
                "is_const": variable.is_const,
            });
            for (text, template) in [(&mut *out, "link/variable"), (&mut zeroing, "link/zero_variable")] {
                let write = |text: &mut String| self.templates.write(text, template, &values);
                self.templates.write_if(text, variable.condition.as_deref(), "", write)?;
            }
        }
        Ok(zeroing)
    }

    /// Adds what both files, and the partials in them, can use.
    fn values(&self, is_header: bool, mut own: Value) -> Value {
        let module = &self.lowered.module;
        own["name"] = json!(module.name);
        own["header"] = json!(module.header);
        own["mock_name"] = json!(module.mock_name);
        own["file"] = json!(if is_header { module.mock_header() } else { format!("{}.c", module.mock_file) });
        own["is_header"] = json!(is_header);
        own["config"] = json!(module.config);
        own["vars"] = json!(self.options.template_vars);
        own
    }

    /// A slot's fragments for the module and for every function, as the inside of a block.
    fn everywhere(&self, slot: Slot) -> Result<String> {
        let mut text = self.gathered.module.indented(slot, 1);
        for (function, slots) in self.lowered.module.functions.iter().zip(&self.gathered.functions) {
            // Statements may use the function's `definitions`, which go with its mock.
            if slot != Slot::State && self.options.fitting.defined_elsewhere.contains(&function.name) {
                continue;
            }
            self.templates.write_if(&mut text, function.condition.as_deref(), "", |out| {
                out.push_str(&slots.indented(slot, 1));
                Ok(())
            })?;
        }
        Ok(text)
    }

    fn source_includes(&self) -> Result<Vec<String>> {
        let options = self.options;
        let mut names: Vec<String> = Vec::new();
        // The rest of the test would see these too, and it has read what the header needs.
        let stands_alone = options.fitting.trimmed_to.is_none();
        if stands_alone {
            names.extend(["<string.h>".into(), "<stdlib.h>".into()]);
            if !options.exclude_setjmp_h {
                names.push("<setjmp.h>".into());
            }
        }
        names.push("cmock.h".into());
        if self.lowered.layout.has_floats {
            names.push("cmock_float.h".into());
        }
        if stands_alone {
            names.extend(options.includes_c_pre_header.iter().cloned());
        }
        names.push(in_subdir(options, &self.lowered.module.mock_header()));
        names.extend(options.includes_c_post_header.iter().cloned());
        for helper in &options.unity_helper_path {
            names.push(Include::relative(&super::mock_folder(options), helper).name);
        }
        names.extend(self.gathered.module.items(Slot::SourceIncludes).map(str::to_owned));
        includes(&names)
    }
}

fn includes(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<String>> {
    names.into_iter().map(|name| include(name.as_ref())).collect()
}
