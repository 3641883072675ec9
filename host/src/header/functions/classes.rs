//! C++ classes, as far as it takes to find their public static methods.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::header::catalog::{TagHead, typedef_names};
use crate::header::ctype::{CType, Kind, Signature, Tag};
use crate::header::declaration::is_grouping;
use crate::header::interface::Prototype;
use crate::header::lexeme::{Lexeme, Role, has_outer, inside, outer_indices, role_at, step_over};
use crate::header::preprocess::Unit;
use crate::header::split::Declaration;

#[derive(Clone, Debug)]
pub struct Class {
    name: String,
    /// The types that it declares, which need its name before them outside it.
    types: Rc<FxHashSet<String>>,
}

pub struct Method {
    pub declaration: Declaration,
    /// Outermost first.
    pub classes: Vec<Class>,
}

/// Whether it is C++ that has nothing to mock: a template, an alias, an operator or a method defined outside its class.
pub fn is_never_mocked(lexemes: &[Lexeme], unit: &Unit) -> bool {
    let is_qualified_function = |at: usize| {
        lexemes[at].role == Role::DoubleColon
            && (role_at(lexemes, at + 2) == Some(Role::OpenParen) || unit.symbols.is_at(lexemes, at + 1, "~"))
            && !is_grouping(lexemes, at + 2)
    };
    let next_is =
        |at: usize, wanted: &[Role]| role_at(lexemes, at + 1).is_some_and(|next| wanted.contains(&next));
    outer_indices(lexemes).any(|at| match unit.text(&lexemes[at]) {
        "template" => unit.symbols.is_at(lexemes, at + 1, "<"),
        "using" | "namespace" => at == 0 && next_is(at, &[Role::Name, Role::DoubleColon]),
        "operator" => next_is(at, &[Role::Operator, Role::Equals, Role::Star, Role::Name]),
        _ => is_qualified_function(at),
    })
}

/// `None` unless the declaration defines a `class`.
pub fn static_methods(declaration: &Declaration, unit: &Unit) -> Option<Vec<Method>> {
    let mut methods = Vec::new();
    search(&declaration.lexemes, &[], declaration, unit, &mut methods).then_some(methods)
}

fn search(
    lexemes: &[Lexeme],
    outer: &[Class],
    home: &Declaration,
    unit: &Unit,
    methods: &mut Vec<Method>,
) -> bool {
    let is_keyword = |&at: &usize| {
        unit.text(&lexemes[at]) == "class" && role_at(lexemes, at.wrapping_sub(1)) != Some(Role::Tag)
    };
    let head = outer_indices(lexemes).find(is_keyword).map(|at| TagHead::read(lexemes, at, unit));
    let Some(TagHead { name: Some(name), body: Some(open), .. }) = head else { return false };
    let members = members(inside(lexemes, open), unit);
    let types = members
        .iter()
        .flat_map(|(member, _)| declared_types(member, unit))
        .map(|name| unit.text(&name).into());
    let class = Class { name: unit.text(&name).into(), types: Rc::new(types.collect()) };
    let classes = [outer, &[class]].concat();
    for (member, _) in
        members.into_iter().filter(|(member, is_public)| *is_public && !is_never_mocked(member, unit))
    {
        let has = |role| has_outer(member, role);
        let is_class = search(member, &classes, home, unit, methods);
        if !is_class
            && has(Role::Static)
            && has(Role::OpenParen)
            && !has(Role::OpenBrace)
            && !has(Role::Equals)
        {
            let declaration = Declaration {
                lexemes: member.to_vec(),
                branch: member[member.len() - 1].branch,
                namespaces: home.namespaces.clone(),
                is_only_for_c: false,
                has_body: false,
                is_closed: true,
                end: member[member.len() - 1].end,
            };
            methods.push(Method { declaration, classes: classes.clone() });
        }
    }
    true
}

/// Each member's declaration, and whether it is public.
fn members<'l>(body: &'l [Lexeme], unit: &Unit) -> Vec<(&'l [Lexeme], bool)> {
    let mut members = Vec::new();
    let (mut start, mut is_public, mut has_parameters) = (0, false, false);
    for at in outer_indices(body) {
        let label = body.get(at.wrapping_sub(1)).map_or("", |word| unit.text(word));
        match body[at].role {
            Role::Colon if matches!(label, "public" | "protected" | "private") => {
                is_public = label == "public"
            }
            Role::Semicolon => members.push((&body[start..=at], is_public)),
            Role::OpenBrace if has_parameters => {}
            role => {
                has_parameters |=
                    role == Role::OpenParen && body[at.saturating_sub(1)].role != Role::Annotation;
                continue;
            }
        }
        (start, has_parameters) = (step_over(body, at), false);
    }
    members
}

fn declared_types(member: &[Lexeme], unit: &Unit) -> Vec<Lexeme> {
    match unit.text(&member[0]) {
        "typedef" => typedef_names(member, unit),
        "using" if role_at(member, 2) == Some(Role::Equals) => vec![member[1]],
        "class" | "struct" | "union" | "enum" => {
            let head = TagHead::read(member, 0, unit);
            let is_declared = head.body.is_some() || role_at(member, head.end) == Some(Role::Semicolon);
            head.name.filter(|_| is_declared).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// Makes the prototype of a method valid at file scope.
pub fn move_out_of(classes: &[Class], prototype: &mut Prototype) {
    if !classes.is_empty() {
        prototype.classes = classes.iter().map(|class| class.name.clone()).collect();
        qualify_signature(&mut prototype.signature, classes);
    }
}

fn qualify_signature(signature: &mut Signature, classes: &[Class]) {
    for ctype in
        signature.parameters.iter_mut().map(|parameter| &mut parameter.ctype).chain([&mut signature.result])
    {
        qualify(ctype, classes);
    }
}

fn qualify(ctype: &mut CType, classes: &[Class]) {
    match &mut ctype.kind {
        Kind::Pointer(inner) | Kind::Array(inner, _) => qualify(inner, classes),
        Kind::Function(signature) => qualify_signature(signature, classes),
        Kind::Named(name) | Kind::Tagged(_, Tag::Name(name)) => {
            let first = name.split("::").next().unwrap_or_default();
            if let Some(owner) = classes.iter().rposition(|class| class.types.contains(first)) {
                let path: Vec<&str> =
                    classes[..=owner].iter().map(|class| class.name.as_str()).chain([&**name]).collect();
                ctype.kind = Kind::Named(path.join("::"));
            }
        }
        _ => {}
    }
}
