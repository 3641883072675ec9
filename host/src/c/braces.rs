//! Tells from what stands before a `{` what it opens. `text` gives the spelling of a token.

use super::brackets::{outer_indices, role_at, step_over};
use super::role::{HasRole, Role, looks_like_macro};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brace {
    #[default]
    Members,
    Initializer,
    Body,
}

/// The namespaces that a `{` after `head` opens, if it opens a scope. `extern "C"` opens one without a name.
pub fn scope_names<'a, T: HasRole>(head: &'a [T], text: impl Fn(&'a T) -> &'a str) -> Option<Vec<String>> {
    if let [.., word, language] = head
        && (word.role(), language.role()) == (Role::Extern, Role::Literal)
    {
        return Some(Vec::new());
    }
    let mut recent = head.iter().rev().take(32).take_while(|token| token.role() != Role::Equals);
    let length = recent.position(|token| text(token) == "namespace")?;
    let (before, after) = head.split_at(head.len() - length - 1);
    if before.iter().rev().take(2).any(|token| token.role().is_type_keyword())
        || role_at(after, 1).is_some_and(|role| role != Role::Name)
    {
        return None;
    }
    let is_name = |at: &usize| *at == 1 || after[at - 1].role() == Role::DoubleColon;
    let names: Vec<String> = (1..after.len()).filter(is_name).map(|at| text(&after[at]).into()).collect();
    Some(if names.is_empty() { vec![String::new()] } else { names })
}

/// What any other `{` after `head` opens.
pub fn classify<'a, T: HasRole>(head: &'a [T], text: impl Fn(&'a T) -> &'a str) -> Brace {
    let is = |at: usize, word| head.get(at).is_some_and(|token| text(token) == word);
    let mut brace = Brace::Body;
    let mut names = 0;
    for at in outer_indices(head) {
        let follows = |role| at > 0 && head[at - 1].role() == role;
        match head[at].role() {
            Role::Equals if !is(at.wrapping_sub(1), "operator") && !is(0, "template") => {
                return Brace::Initializer;
            }
            Role::Tag => (brace, names) = (Brace::Members, 0),
            Role::Name if is(at, "class") && !is(at + 1, "(") => (brace, names) = (Brace::Members, 0),
            Role::Name => names += 1,
            Role::Colon if brace == Brace::Members => return brace,
            Role::Star => brace = Brace::Body,
            Role::OpenParen if !follows(Role::Annotation) => {
                // `struct ALIGNED(4) name {` has one name before its bracket, and `struct name f(void) {` has two.
                let is_macro = follows(Role::Name) && looks_like_macro(text(&head[at - 1]));
                let precedes_name = role_at(head, step_over(head, at)) == Some(Role::Name);
                if names > 1 && !(is_macro && precedes_name) {
                    brace = Brace::Body;
                }
            }
            _ => {}
        }
    }
    brace
}
