//! Quick lists of what one file defines, as it is written: no macro is expanded and no include is followed.

use super::token::{Token, TokenKind, closing_bracket, lines, tokenize};

/// A `#define`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinedMacro {
    pub name: String,
    /// `None` for an object-like macro. `...` counts as one.
    pub parameter_count: Option<usize>,
}

/// Every `#define` outside comments, whatever its condition.
pub fn defined_macros(bytes: &[u8]) -> Vec<DefinedMacro> {
    let definition = |line: &[Token<'_>]| {
        let [hash, directive, name, rest @ ..] = line else { return None };
        let has_parameters = rest.first().is_some_and(|open| open.is("(") && !open.after_space);
        let list = rest.iter().skip(1).take_while(|token| !token.is(")"));
        let count = list.clone().filter(|token| token.is(",")).count() + list.take(1).count();
        (hash.starts_directive() && directive.is("define") && name.is_word()).then(|| DefinedMacro {
            name: name.text.to_string(),
            parameter_count: has_parameters.then_some(count),
        })
    };
    lines(&tokenize(bytes)).filter_map(definition).collect()
}

/// The names of the functions that have a body, whatever their condition, without any C++ scope.
pub fn defined_functions(bytes: &[u8]) -> Vec<String> {
    let mut names = Vec::new();
    let mut head: Vec<Token<'_>> = Vec::new();
    let mut depth = 0_usize;
    // Each branch of a conditional may open the same body.
    let mut depths_at_if = Vec::new();
    for line in lines(&tokenize(bytes)) {
        if line[0].in_directive {
            match line.get(1).map_or("", |name| &*name.text) {
                "if" | "ifdef" | "ifndef" => depths_at_if.push(depth),
                "else" | "elif" | "elifdef" | "elifndef" => {
                    depth = depths_at_if.last().copied().unwrap_or(depth)
                }
                "endif" => drop(depths_at_if.pop()),
                _ => {}
            }
            continue;
        }
        for token in line {
            match &*token.text {
                "{" if depth == 0 => {
                    let is_scope = head.last().is_some_and(|last| last.kind == TokenKind::String)
                        || head.iter().any(|word| word.is("namespace"));
                    depth += usize::from(!is_scope);
                    names.extend(function_name(&head));
                    head.clear();
                }
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ if depth > 0 => {}
                ";" => head.clear(),
                _ => head.push(token.clone()),
            }
        }
    }
    names
}

/// The name that stands before the last parameter list of what precedes a body.
fn function_name(head: &[Token<'_>]) -> Option<String> {
    let mut name = None;
    let mut at = 0;
    while at < head.len() {
        match &head[at..] {
            [equals, ..] if equals.is("=") => return None,
            [open, word, close, list, ..]
                if open.is("(") && word.is_word() && close.is(")") && list.is("(") =>
            {
                name = Some(word);
                at = closing_bracket(head, at + 3)?;
            }
            [word, open, first, rest @ ..] if word.is_word() && open.is("(") && !first.is("*") => {
                let is_parenthesised_name =
                    matches!(rest, [close, list, ..] if close.is(")") && list.is("("));
                if !is_parenthesised_name {
                    name = if word.text.starts_with("__") || word.is("noexcept") { name } else { Some(word) };
                    at = closing_bracket(head, at + 1)?;
                }
            }
            _ => {}
        }
        at += 1;
    }
    name.map(|word| word.text.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_only_functions_with_a_body() {
        let text = b"int a(void); int t[] = { 1 }; struct s { int x; };\n/* int b(void) {} */
            FUNC(void, CODE) c (int x) { if (x) { d(); } }
            void (*e(int n))(int) { return 0; }  int (g)(void) { return '}'; }
            #if A\nint h(int a) {\n#else\nint h(void) {\n#endif\n}\nextern \"C\" { void K::i() {} }";
        assert_eq!(defined_functions(text), ["c", "e", "g", "h", "h", "i"]);
    }

    #[test]
    fn counts_the_parameters_of_macros() {
        let found = defined_macros(b"#define A (1)\n# define B(x, \\\n y) x\n// #define C\n#define D()");
        let found: Vec<_> = found.iter().map(|it| (it.name.as_str(), it.parameter_count)).collect();
        assert_eq!(found, [("A", None), ("B", Some(2)), ("D", Some(0))]);
    }
}
