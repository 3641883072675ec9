//! Finds the declarations of a preprocessed translation unit, and resolves names inside functions.
//!
//! It reads only as much as rewriting needs, and passes over what it does not know: a module that is only mocked
//! may be written for another compiler. Everything is given as indices of tokens.

mod declarations;
mod statements;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::c::MAX_NESTING;
use crate::c::token::Token;

/// Types that the compiler may know without a declaration.
const BUILT_IN_TYPES: &str = "bool __builtin_va_list __builtin_ms_va_list __int128_t __uint128_t __auto_type \
    _Float16 _Float32 _Float64 _Float128 _Float32x _Float64x __float80 __float128 __fp16 __bf16";

#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// With the `;` or the body.
    pub tokens: Range<usize>,
    /// Empty for what declares nothing, such as `_Static_assert`.
    pub specifiers: Range<usize>,
    /// `static`, `extern` and the spellings of `inline`.
    pub decorators: Vec<usize>,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_inline: bool,
    /// A `typedef`, or a `constexpr`, which is likewise repeated in each file that needs it.
    pub is_type: bool,
    pub thread_keyword: Option<usize>,
    /// The braces of a struct, union or enum that the specifiers define.
    pub type_body: Option<Range<usize>>,
    pub declarators: Vec<Declarator>,
    pub body: Option<Body>,
}

#[derive(Clone, Debug)]
pub struct Declarator {
    pub name: usize,
    /// With any attributes, but not the initialiser.
    pub tokens: Range<usize>,
    /// With its `=`. Empty if there is none.
    pub initializer: Range<usize>,
    pub facts: Facts,
    /// A function's own list, with its parentheses.
    pub parameters: Option<Range<usize>>,
}

/// What matters here about a type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    pub derivation: Derivation,
    pub is_const: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Derivation {
    Function,
    /// An array without a bound.
    OpenArray,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// With the braces, and any declarations of old-style parameters.
    pub tokens: Range<usize>,
    pub old_style_parameters: Option<Vec<Declaration>>,
    /// Its `static` variables, each with the depth of its block. The rest is filled in only if there are any.
    pub statics: Vec<(Declaration, usize)>,
    /// Each mention of a local name or label, in order, and the token that declares it.
    pub mentions: Vec<(usize, usize)>,
    /// The tokens that declare a local tag or enumerator.
    pub type_names: Vec<usize>,
}

impl Declarator {
    pub fn is_function(&self) -> bool {
        self.facts.derivation == Derivation::Function
    }
}

impl Declaration {
    pub fn functions(&self) -> impl Iterator<Item = &Declarator> {
        self.declarators.iter().filter(|declarator| !self.is_type && declarator.is_function())
    }

    pub fn variables(&self) -> impl Iterator<Item = &Declarator> {
        self.declarators.iter().filter(|declarator| !self.is_type && !declarator.is_function())
    }

    pub fn defines_variable(&self) -> bool {
        self.variables().any(|variable| !self.is_extern || !variable.initializer.is_empty())
    }

    pub fn is_private(&self) -> bool {
        self.is_static || self.is_inline
    }
}

/// Why the tokens are not C.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Unmatched(usize),
    TooDeep(usize),
}

/// The file-scope declarations, which together cover every token.
pub fn parse(tokens: &[Token<'_>]) -> Result<Vec<Declaration>, Fault> {
    let mut parser = Parser {
        tokens,
        closers: match_brackets(tokens)?,
        at: 0,
        end: tokens.len(),
        symbols: FxHashMap::default(),
        scopes: Vec::new(),
        body: Body::default(),
        statement_depth: 0,
        fault: None,
    };
    let built_in = Symbol { token: 0, depth: 0, is_type: true, facts: Facts::default() };
    parser
        .symbols
        .extend(BUILT_IN_TYPES.split_whitespace().map(|name| ((Space::Ordinary, name), vec![built_in])));
    let mut declarations = Vec::new();
    while !parser.is_done() {
        declarations.push(parser.declaration(Context::File));
    }
    parser.fault.map_or(Ok(declarations), Err)
}

/// For each opening bracket the index of its partner, and for any other token its own.
fn match_brackets(tokens: &[Token<'_>]) -> Result<Vec<usize>, Fault> {
    let mut closers: Vec<_> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let opener = match &*token.text {
            "(" | "[" | "{" if open.len() == MAX_NESTING => return Err(Fault::TooDeep(at)),
            "(" | "[" | "{" => {
                open.push(at);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        closers[open.pop().filter(|&start| tokens[start].is(opener)).ok_or(Fault::Unmatched(at))?] = at;
    }
    open.pop().map_or(Ok(closers), |start| Err(Fault::Unmatched(start)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    File,
    Block,
    Parameter,
    Member,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Ordinary,
    Tag,
}

#[derive(Clone, Copy)]
struct Symbol {
    token: usize,
    depth: usize,
    is_type: bool,
    facts: Facts,
}

struct Parser<'t> {
    tokens: &'t [Token<'t>],
    closers: Vec<usize>,
    at: usize,
    /// The bracket that closes the group being read.
    end: usize,
    /// For each name, its meanings from the outermost scope in.
    symbols: FxHashMap<(Space, &'t str), Vec<Symbol>>,
    /// What each open scope has declared. Empty at file scope.
    scopes: Vec<Vec<(Space, &'t str)>>,
    /// Of the function being read.
    body: Body,
    statement_depth: usize,
    fault: Option<Fault>,
}

impl<'t> Parser<'t> {
    fn is_done(&self) -> bool {
        self.at >= self.end
    }

    /// The spelling of a token ahead, which is empty past the end of the group.
    fn peek(&self, ahead: usize) -> &'t str {
        self.tokens[..self.end].get(self.at + ahead).map_or("", |token| &token.text)
    }

    fn is_word(&self, ahead: usize) -> bool {
        self.tokens[..self.end].get(self.at + ahead).is_some_and(Token::is_word)
    }

    /// Passes a token, or a whole group in brackets.
    fn skip(&mut self) {
        if !self.is_done() {
            self.at = self.closers[self.at] + 1;
        }
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0) == text;
        self.at += usize::from(is_next);
        is_next
    }

    /// Reads the group that starts here, and passes it whatever `read` leaves of it.
    fn inside<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (outer_end, closer) = (self.end, self.closers[self.at]);
        (self.at, self.end) = (self.at + 1, closer);
        let result = read(self);
        (self.at, self.end) = (closer + 1, outer_end);
        result
    }

    /// The same in a function. At file scope no group holds a name that we need.
    fn resolve_inside(&mut self, read: impl FnOnce(&mut Self)) {
        if self.scopes.is_empty() { self.skip() } else { self.inside(read) }
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        self.scopes.push(Vec::new());
        read(self);
        for key in self.scopes.pop().into_iter().flatten() {
            self.symbols.get_mut(&key).and_then(Vec::pop);
        }
    }

    fn declare(&mut self, space: Space, token: usize, is_type: bool, facts: Facts) {
        let key = (space, &*self.tokens[token].text);
        self.symbols.entry(key).or_default().push(Symbol { token, depth: self.scopes.len(), is_type, facts });
        if let Some(scope) = self.scopes.last_mut() {
            scope.push(key);
            self.body.mentions.push((token, token));
        }
    }

    fn symbol(&self, space: Space, name: &'t str) -> Option<Symbol> {
        self.symbols.get(&(space, name))?.last().copied()
    }

    fn is_type_name(&self, name: &'t str) -> bool {
        self.symbol(Space::Ordinary, name).is_some_and(|symbol| symbol.is_type)
    }

    /// Passes a name, and notes what it stands for if that is local.
    fn mention(&mut self, space: Space) {
        if let Some(symbol) = self.symbol(space, self.peek(0)).filter(|symbol| symbol.depth > 0) {
            self.body.mentions.push((self.at, symbol.token));
        }
        self.at += 1;
    }
}
