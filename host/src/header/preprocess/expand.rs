//! Macro expansion (C11 6.10.3), by each macro's most likely definition.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Unit;
use super::macros::{Definition, Lookup};
use super::rivals::{self, Rivalry};
use crate::base::source::Source;
use crate::c::token::{TokenKind, Tokenizer};
use crate::header::lexeme::{
    Lexeme, MAX_NESTING, Role, Symbol, inside, looks_like_macro, role_at, step_over,
};

/// How many tokens macros may produce in all, and how many more for each token that is read.
const BUDGET: usize = 4_000_000;
const BUDGET_PER_TOKEN: usize = 32;

/// A limit that the macro at some place ran into.
#[derive(Clone, Copy, Debug)]
pub enum Excess {
    Budget(Lexeme),
    Nesting(Lexeme),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Code,
    /// The expression of an `#if`, in which `defined` is an operator.
    Test,
}

/// The work that is still allowed, in tokens.
#[derive(Debug)]
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(BUDGET)
    }
}

impl Budget {
    pub fn earn(&mut self, tokens: usize) {
        self.0 = self.0.saturating_add(tokens * BUDGET_PER_TOKEN);
    }

    pub fn spend(&mut self, tokens: usize, place: Lexeme) -> Result<(), Excess> {
        self.0 = self.0.checked_sub(tokens).ok_or(Excess::Budget(place))?;
        Ok(())
    }
}

/// A use of a macro.
struct Call {
    name: Lexeme,
    definition: Rc<Definition>,
    arguments: Vec<Vec<Lexeme>>,
    /// The arguments after their own expansion, once they are needed.
    expanded: Vec<Option<Vec<Lexeme>>>,
}

pub struct Expander<'u> {
    unit: &'u mut Unit,
    budget: &'u mut Budget,
    source: &'u Source,
    mode: Mode,
    /// The macros whose expansions are being read.
    active: FxHashSet<Symbol>,
    depth: usize,
    /// The first macro met that another of its definitions would expand to another function.
    pub rivalry: Option<Rivalry>,
}

impl<'u> Expander<'u> {
    pub fn new(unit: &'u mut Unit, budget: &'u mut Budget, source: &'u Source, mode: Mode) -> Self {
        Self { unit, budget, source, mode, active: FxHashSet::default(), depth: 0, rivalry: None }
    }

    pub fn expand(&mut self, input: &[Lexeme]) -> Result<Vec<Lexeme>, Excess> {
        let mut output = Vec::with_capacity(input.len());
        // The next lexeme is the last.
        let mut stack: Vec<Lexeme> = input.iter().rev().copied().collect();
        while let Some(mut lexeme) = self.next(&mut stack) {
            lexeme.is_painted |= lexeme.is_word() && self.active.contains(&lexeme.symbol);
            if self.mode == Mode::Test && self.unit.symbols.text(lexeme.symbol) == "defined" {
                output.push(self.defined(lexeme, &mut stack));
            } else if !lexeme.is_word()
                || lexeme.is_painted
                || !self.replace(&mut lexeme, &mut stack, &output)?
            {
                output.push(lexeme);
            }
        }
        Ok(output)
    }

    fn next(&mut self, stack: &mut Vec<Lexeme>) -> Option<Lexeme> {
        loop {
            let lexeme = stack.pop()?;
            if lexeme.role != Role::EndOfMacro {
                return Some(lexeme);
            }
            self.active.remove(&lexeme.symbol);
        }
    }

    fn defined(&mut self, operator: Lexeme, stack: &mut Vec<Lexeme>) -> Lexeme {
        let mut name = self.next(stack).unwrap_or(operator);
        if name.role == Role::OpenParen {
            name = self.next(stack).unwrap_or(operator);
            self.next(stack);
        }
        let found = self.unit.look_up(&name);
        let is_sure = found.is_existence_sure() && !self.unit.macros.may_be_overruled(&found);
        let place = Lexeme { is_doubtful: operator.is_doubtful || !is_sure, ..operator };
        let value = if found.definition().is_some() { "1" } else { "0" };
        self.unit.symbols.respell(place, value, TokenKind::Number)
    }

    /// If `name` is a macro, puts its expansion on the stack and says so.
    fn replace(
        &mut self,
        name: &mut Lexeme,
        stack: &mut Vec<Lexeme>,
        before: &[Lexeme],
    ) -> Result<bool, Excess> {
        let found = self.unit.look_up(name);
        if found.candidates.is_empty() && found.likely.is_none() {
            return Ok(false);
        }
        if self.mode == Mode::Code && matches!(self.unit.text(name), "__LINE__" | "__COUNTER__") {
            *name = self.number(*name);
            return Ok(false);
        }
        let (definition, is_sure) = match self.mode {
            Mode::Test => (found.definition().cloned(), found.is_sure()),
            Mode::Code => {
                self.rivalry = self.rivalry.or_else(|| rivals::find(name, before, &found, self.unit));
                let definition = self.choose(name, &found, stack, before);
                (definition, found.is_meaning_sure(&self.unit.branches))
            }
        };
        let is_sure = is_sure && !self.unit.macros.may_be_overruled(&found);
        let Some(definition) = definition else {
            if self.mode == Mode::Test && is_sure {
                *name = self.unit.symbols.respell(*name, "0", TokenKind::Number);
            }
            return Ok(false);
        };
        let mut call = Call { name: *name, definition, arguments: Vec::new(), expanded: Vec::new() };
        call.name.is_doubtful |= !is_sure;
        if call.definition.parameters.is_some() {
            if !self.take_arguments(&mut call, stack)? {
                return Ok(false);
            }
        } else if name.origin == 0 && self.mode == Mode::Code {
            call.name.origin = self.unit.macros.note_use(name.symbol);
        }
        let mut result = Vec::new();
        self.substitute(&Rc::clone(&call.definition).body, &mut call, &mut result)?;
        self.budget.spend(1, call.name)?;
        if let Some(first) = result.first_mut() {
            first.after_space = name.after_space;
        } else if !is_sure {
            result.push(call.name.mark(Role::Doubt));
        }
        self.active.insert(name.symbol);
        stack.push(Lexeme { role: Role::EndOfMacro, ..*name });
        stack.extend(result.into_iter().rev());
        Ok(true)
    }

    /// What `__LINE__` or `__COUNTER__` stands for.
    fn number(&mut self, name: Lexeme) -> Lexeme {
        let is_line = self.unit.text(&name) == "__LINE__";
        let Unit { symbols, macros, branches } = &mut *self.unit;
        let number = if is_line { self.source.line_of(name.start as usize) } else { macros.counter };
        macros.counter += usize::from(!is_line && branches.is_likely(name.branch));
        macros.forget_origin(&name);
        symbols.respell(name, &number.to_string(), TokenKind::Number)
    }

    /// The definition to expand a word of a declaration by, if it is to be expanded.
    fn choose(
        &self,
        name: &mut Lexeme,
        found: &Lookup<'_>,
        stack: &[Lexeme],
        before: &[Lexeme],
    ) -> Option<Rc<Definition>> {
        let branches = &self.unit.branches;
        let text = self.unit.symbols.text(name.symbol);
        if matches!(name.role, Role::Attribute | Role::Convention) {
            return None;
        }
        let mut definitions = found.definitions();
        let Some(likely) = found.likely else {
            // If the header compiles, some branch did define it.
            let is_telling = |definition: &&Rc<Definition>| {
                definition.parameters.is_some()
                    || definition
                        .body
                        .iter()
                        .all(|word| word.is_word() && word.role != Role::Name && !word.is_type_keyword())
            };
            let is_needed = looks_like_macro(text) && name.role == Role::Name;
            return definitions
                .find(is_telling)
                .filter(|_| is_needed && !is_declared(text, stack, before))
                .cloned();
        };
        let definition = likely.definition.as_ref()?;
        let may_be_rival = branches[name.branch].is_dead
            || (!branches.is_likely(name.branch) && !branches.encloses(likely.branch, name.branch));
        if may_be_rival && is_declared(text, stack, before) {
            return None;
        }
        let is_at_most_const = |definition: &Rc<Definition>| {
            definition.parameters.is_none() && definition.body.iter().all(|word| word.role == Role::Const)
        };
        if name.role == Role::Name
            && definition.body.is_empty()
            && definitions.clone().all(is_at_most_const)
            && definitions.any(|definition| !definition.body.is_empty())
        {
            // Only the compiler knows if it means `const`, so the mock has to repeat it.
            name.role = Role::Qualifier;
            name.is_painted = true;
            return None;
        }
        Some(Rc::clone(definition))
    }

    /// Takes the bracket after the name of a function-like macro off the stack, if it is there and fits.
    fn take_arguments(&mut self, call: &mut Call, stack: &mut Vec<Lexeme>) -> Result<bool, Excess> {
        let wanted = call.definition.parameters.as_ref().map_or(0, |names| names.len());
        let splits = |given: usize| !call.definition.is_variadic || given < wanted;
        let is_skipped = |lexeme: &Lexeme| matches!(lexeme.role, Role::EndOfMacro | Role::Doubt);
        let open = stack.iter().rposition(|lexeme| !is_skipped(lexeme));
        self.budget.spend(stack.len() - open.unwrap_or(0), call.name)?;
        let Some(open) = open.filter(|&at| stack[at].role == Role::OpenParen) else { return Ok(false) };
        let (mut depth, mut given) = (0_usize, 1);
        let close = stack[..=open].iter().rposition(|lexeme| {
            depth = lexeme.role.depth_within(Role::OpenParen, depth);
            given += usize::from(depth == 1 && lexeme.role == Role::Comma && splits(given));
            depth == 0
        });
        self.budget.spend(open - close.unwrap_or(0), call.name)?;
        let fits = given == wanted.max(1) || (call.definition.is_variadic && given + 1 == wanted);
        let Some(close) = close.filter(|_| fits) else { return Ok(false) };
        call.name.end = call.name.end.max(stack[close].end);
        if stack[close].origin != call.name.origin {
            call.name.origin = 0;
        }
        let mut arguments = vec![Vec::new()];
        while stack.len() > close {
            let Some(mut lexeme) = self.next(stack) else { break };
            lexeme.is_painted |= lexeme.is_word() && self.active.contains(&lexeme.symbol);
            depth -= usize::from(lexeme.role == Role::CloseParen);
            if depth == 1 && lexeme.role == Role::Comma && splits(arguments.len()) {
                arguments.push(Vec::new());
            } else if let (1.., Some(argument)) = (depth, arguments.last_mut()) {
                argument.push(lexeme);
            }
            depth += usize::from(lexeme.role == Role::OpenParen);
        }
        arguments.resize(wanted, Vec::new());
        call.expanded = vec![None; wanted];
        call.arguments = arguments;
        Ok(true)
    }

    fn substitute(
        &mut self,
        body: &[Lexeme],
        call: &mut Call,
        result: &mut Vec<Lexeme>,
    ) -> Result<(), Excess> {
        let mut at = 0;
        // Where in the result the left side of a `##` would start.
        let mut operand_start = result.len();
        while at < body.len() {
            let is_pasted = body[at].role == Role::Paste && at > 0 && at + 1 < body.len();
            at += usize::from(is_pasted);
            let start = result.len();
            let is_rest =
                call.definition.is_variadic && call.position(&body[at]) == Some(call.arguments.len() - 1);
            at = self.operand(body, at, is_pasted, call, result)?;
            self.budget.spend(1 + result.len() - start, call.name)?;
            if !is_pasted {
                operand_start = start;
            } else if start > operand_start && is_rest && result[start - 1].role == Role::Comma {
                // GNU's `, ## rest` drops the comma if nothing follows.
                result.truncate(result.len() - usize::from(result.len() == start));
            } else if start > operand_start && start < result.len() {
                self.paste(result, start, call.name)?;
            }
        }
        Ok(())
    }

    /// Adds what the element of the body at `at` stands for, and gives the index after it.
    fn operand(
        &mut self,
        body: &[Lexeme],
        at: usize,
        is_pasted: bool,
        call: &mut Call,
        result: &mut Vec<Lexeme>,
    ) -> Result<usize, Excess> {
        let name = call.name;
        let placed = |lexeme: Lexeme| Lexeme {
            start: name.start,
            end: name.end,
            origin: if name.origin == 0 { lexeme.origin } else { name.origin },
            is_from_macro: true,
            is_doubtful: lexeme.is_doubtful || name.is_doubtful,
            ..lexeme
        };
        let own = placed(Lexeme { branch: name.branch, ..body[at] });
        let quoted = body.get(at + 1).and_then(|next| call.position(next)).filter(|_| own.role == Role::Hash);
        if let Some(index) = quoted {
            let text =
                self.unit.symbols.spell(&call.arguments[index]).replace('\\', "\\\\").replace('"', "\\\"");
            self.budget.spend(text.len(), name)?;
            result.push(self.unit.symbols.respell(own, &format!("\"{text}\""), TokenKind::String));
            return Ok(at + 2);
        }
        if call.definition.is_variadic && self.unit.symbols.is_at(body, at, "__VA_OPT__") {
            if call.arguments.last().is_some_and(|rest| !rest.is_empty()) {
                self.nested(name, |this| this.substitute(inside(body, at + 1), call, result))?;
            }
            return Ok(step_over(body, at + 1));
        }
        let start = result.len();
        match call.position(&own) {
            None => result.push(own),
            Some(index) if is_pasted || role_at(body, at + 1) == Some(Role::Paste) => {
                let written = call.arguments[index].iter().filter(|lexeme| lexeme.role != Role::Doubt);
                result.extend(written.map(|lexeme| placed(Lexeme { origin: 0, ..*lexeme })));
            }
            Some(index) => {
                if call.expanded[index].is_none() {
                    call.expanded[index] =
                        Some(self.nested(name, |this| this.expand(&call.arguments[index]))?);
                }
                result.extend(call.expanded[index].iter().flatten().copied().map(placed));
            }
        }
        if let Some(first) = result.get_mut(start) {
            first.after_space = own.after_space;
        }
        Ok(at + 1)
    }

    fn nested<T>(
        &mut self,
        place: Lexeme,
        work: impl FnOnce(&mut Self) -> Result<T, Excess>,
    ) -> Result<T, Excess> {
        if self.depth == MAX_NESTING {
            return Err(Excess::Nesting(place));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Joins the lexeme at `right` to the one before it, if together they make one token.
    fn paste(&mut self, result: &mut Vec<Lexeme>, right: usize, place: Lexeme) -> Result<(), Excess> {
        let symbols = &mut self.unit.symbols;
        let text = [symbols.text(result[right - 1].symbol), symbols.text(result[right].symbol)].concat();
        self.budget.spend(text.len(), place)?;
        if let Some(token) =
            Tokenizer::new(text.as_bytes()).next().filter(|token| token.span == (0..text.len()))
        {
            let is_doubtful = result.remove(right).is_doubtful || result[right - 1].is_doubtful;
            result[right - 1] =
                symbols.respell(Lexeme { is_doubtful, ..result[right - 1] }, &text, token.kind);
        }
        Ok(())
    }
}

impl Call {
    fn position(&self, word: &Lexeme) -> Option<usize> {
        self.definition.parameters.as_ref()?.get_index_of(&word.symbol)
    }
}

/// Whether a word stands where the name of a declared function does. The stack holds what follows it.
fn is_declared(name: &str, stack: &[Lexeme], before: &[Lexeme]) -> bool {
    let follows_type = before
        .last()
        .is_some_and(|last| matches!(last.role, Role::Name | Role::Void | Role::Basic | Role::Star));
    let mut after =
        stack.iter().rev().filter(|lexeme| !lexeme.is_mark()).map(|lexeme| lexeme.role).take(MAX_NESTING);
    if !follows_type || after.next() != Some(Role::OpenParen) || after.clone().next() == Some(Role::OpenParen)
    {
        return false;
    }
    let follower = after.skip_while(|&role| role != Role::CloseParen).nth(1);
    matches!(follower, Some(Role::Semicolon | Role::OpenBrace))
        || (!looks_like_macro(name) && follower != Some(Role::OpenParen))
}
