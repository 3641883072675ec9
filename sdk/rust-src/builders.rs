//! Short ways to fill in the contract's records. Their fields are public too.

use crate::bindings::cmock::plugin::clause_rules;
use crate::{
    Clause, ClauseParameter, ExtraFile, Fragments, Manifest, Notice, OptionSpec, Parameter, Phase, Severity,
    Slot, Syntax, Value,
};

impl Manifest {
    pub fn new(name: impl Into<String>, summary: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            options: Vec::new(),
            needs: Vec::new(),
            excludes: Vec::new(),
            syntax: None,
            clauses: Vec::new(),
        }
    }

    /// States an option, which users set under `:plugin_options`.
    #[must_use]
    pub fn option(mut self, name: &str, default: impl Into<Value>, summary: &str) -> Self {
        self.options.push(OptionSpec { name: name.into(), summary: summary.into(), default: default.into() });
        self
    }

    /// Switches another plugin on with this one.
    #[must_use]
    pub fn needs(mut self, plugin: &str) -> Self {
        self.needs.push(plugin.into());
        self
    }

    #[must_use]
    pub fn excludes(mut self, plugin: &str) -> Self {
        self.excludes.push(plugin.into());
        self
    }

    /// Runs the plugin only when this syntax is on.
    #[must_use]
    pub fn only_for(self, syntax: Syntax) -> Self {
        Self { syntax: Some(syntax), ..self }
    }

    #[must_use]
    pub fn clause(mut self, clause: Clause) -> Self {
        self.clauses.push(clause);
        self
    }
}

impl Clause {
    /// A clause whose C statements run in one phase of each call.
    pub fn new(name: impl Into<String>, phase: Phase, code: impl Into<String>) -> Self {
        Self { phase: Some(phase), code: Some(code.into()), ..Self::announced(name) }
    }

    /// A clause that stands for a C expression where the test sets it up.
    pub fn expanding_to(name: impl Into<String>, expression: impl Into<String>) -> Self {
        Self { expansion: Some(expression.into()), ..Self::announced(name) }
    }

    /// A clause whose macros the plugin's own declarations define.
    pub fn announced(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { name, on_parameter: false, parameters: Vec::new(), phase: None, code: None, expansion: None }
    }

    /// Its first argument is a parameter's name. The code has that parameter's index as `cmock_parameter`.
    #[must_use]
    pub fn on_parameter(self) -> Self {
        Self { on_parameter: true, ..self }
    }

    /// Adds a value that it takes. The code has it as a variable of this name.
    #[must_use]
    pub fn takes(mut self, c_type: &str, name: &str) -> Self {
        self.parameters.push(ClauseParameter { name: name.into(), type_: c_type.into() });
        self
    }

    /// States the kinds of parameter that it accepts, such as `text`. With any other, a test does not compile.
    #[must_use]
    pub fn accepts(self, kinds: &[&str]) -> Self {
        clause_rules::clause_accepts(&self.name, &Vec::from_iter(kinds.iter().map(ToString::to_string)));
        self
    }

    /// States its groups, such as `action`. No two clauses of an expectation may be in the same one.
    #[must_use]
    pub fn groups(self, groups: &[&str]) -> Self {
        clause_rules::clause_groups(&self.name, &Vec::from_iter(groups.iter().map(ToString::to_string)));
        self
    }

    /// Gives a C expression for the number of calls that an expectation with no count of its own wants.
    #[must_use]
    pub fn count(self, expression: &str) -> Self {
        clause_rules::clause_count(&self.name, expression);
        self
    }
}

impl Fragments {
    #[must_use]
    pub fn with(mut self, slot: Slot, code: impl Into<String>) -> Self {
        self.code.push((slot, code.into()));
        self
    }

    /// Has the host write a file, at a path from the folder of the mock.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<String>, content: impl Into<String>) -> Self {
        self.files.push(ExtraFile { path: path.into(), content: content.into() });
        self
    }

    #[must_use]
    pub fn with_notice(mut self, notice: Notice) -> Self {
        self.notices.push(notice);
        self
    }
}

impl<Code: Into<String>> FromIterator<(Slot, Code)> for Fragments {
    fn from_iter<Items: IntoIterator<Item = (Slot, Code)>>(items: Items) -> Self {
        Self { code: items.into_iter().map(|(slot, code)| (slot, code.into())).collect(), ..Self::default() }
    }
}

impl Notice {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), help: None, parameter: None }
    }

    /// Shows it at a parameter, rather than at the function.
    #[must_use]
    pub fn at(self, parameter: &Parameter) -> Self {
        Self { parameter: Some(parameter.name.clone()), ..self }
    }

    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
