//! Structs, unions and enums, with those of their members that the compiler is sure to see.

use super::{Context, Fault, Parse, Parser};
use crate::header::catalog::TagHead;
use crate::header::ctype::{CType, Kind, Tag, TagKind};
use crate::header::interface::{Member, TagDefinition};
use crate::header::lexeme::{Lexeme, Role, inside, looks_like_macro, role_at, split_outer, step_over};

/// CMSIS's names for `volatile`, which stay as they are if its headers were not found.
const REGISTER_WORDS: [&str; 6] = ["__IO", "__I", "__O", "__IOM", "__IM", "__OM"];

impl Parser<'_> {
    /// The type that starts with the keyword at `at`, and the index after it.
    pub(super) fn tagged(&mut self, lexemes: &[Lexeme], at: usize) -> Parse<(Kind, usize)> {
        let kind = match self.text(&lexemes[at]) {
            "enum" => TagKind::Enum,
            "union" => TagKind::Union,
            _ => TagKind::Struct,
        };
        let head = TagHead::read(lexemes, at, self.unit);
        let name = head.name.map(|name| self.text(&name));
        let Some(open) = head.body else {
            let name = name.ok_or(Fault::Unreadable(lexemes[at]))?;
            // An unseen macro makes the tag, as in `struct TAG_OF(x) *`.
            let is_made = looks_like_macro(name)
                && role_at(lexemes, head.end) == Some(Role::OpenParen)
                && !super::is_grouping(lexemes, head.end);
            if is_made {
                let end = step_over(lexemes, head.end);
                return Ok((Kind::Named(self.unit.symbols.spell(&lexemes[at..end])), end));
            }
            return Ok((Kind::Tagged(kind, Tag::Name(name.into())), head.end));
        };
        let tag = name.map_or_else(|| self.new_tag(), |name| Tag::Name(name.into()));
        let body = inside(lexemes, open);
        let was_guessed = std::mem::take(&mut self.is_guessed);
        let definition = match kind {
            // Those of an `enum class` have a scope.
            TagKind::Enum if matches!(self.text(&lexemes[at + 1]), "class" | "struct") => {
                TagDefinition::Enum(Vec::new())
            }
            TagKind::Enum => TagDefinition::Enum(self.enumerators(body)),
            _ => match self.members(body)? {
                (members, true) if !head.has_base => TagDefinition::Record(members),
                (members, _) => TagDefinition::Uncertain(members),
            },
        };
        self.is_guessed = was_guessed;
        self.tags.push((kind, tag.clone(), definition));
        Ok((Kind::Tagged(kind, tag), head.end))
    }

    fn is_sure(&self, lexeme: &Lexeme) -> bool {
        self.home.iter().any(|&home| self.unit.branches.holds_in(lexeme.branch, home))
    }

    /// Whether a mock can write a member's or an enumerator's name and mean just that.
    fn is_writable(&self, name: &Lexeme) -> bool {
        let found = self.unit.look_up(name);
        name.origin != 0
            || found
                .definitions()
                .all(|alias| alias.parameters.is_some() || alias.renames_to() == Some(name.symbol))
    }

    fn enumerators(&self, body: &[Lexeme]) -> Vec<String> {
        let name = |entry: &[Lexeme]| {
            let name = entry.first()?;
            let is_plain =
                name.role == Role::Name && role_at(entry, 1).is_none_or(|next| next == Role::Equals);
            let is_sure = is_plain && !name.is_doubtful && self.is_sure(name) && self.is_writable(name);
            is_sure.then(|| self.text(name).to_owned())
        };
        split_outer(body, Role::Comma).filter_map(name).collect()
    }

    fn member(&self, name: Option<String>, ctype: CType, word: Lexeme) -> Member {
        let is_conditional = !self.is_sure(&word);
        Member {
            name,
            ctype,
            is_bit_field: false,
            is_garbled: false,
            condition: None,
            doc: None,
            word,
            is_conditional,
        }
    }

    /// The members that can be read, and whether all are certain.
    fn members(&mut self, body: &[Lexeme]) -> Parse<(Vec<Member>, bool)> {
        let mut members = Vec::new();
        let mut is_certain = true;
        for part in split_outer(body, Role::Semicolon) {
            let mut depth = 0_usize;
            // A nested struct answers for its own members.
            let outer = part.iter().filter(|lexeme| {
                depth = lexeme.role.depth_within(Role::OpenBrace, depth);
                depth == 0
            });
            let unsure: Vec<_> = outer.filter(|lexeme| !self.is_sure(lexeme)).collect();
            is_certain &= unsure.is_empty();
            let (marks, declared) = match self.declaration(part, Context::Member) {
                Ok(parsed) => parsed,
                Err(fault @ Fault::TooDeep(_)) => return Err(fault),
                Err(_) => {
                    is_certain = false;
                    let unread = |word: &Lexeme| self.member(None, Kind::Void.into(), *word);
                    members
                        .extend(part.first().map(unread).map(|member| Member { is_garbled: true, ..member }));
                    continue;
                }
            };
            is_certain &= !marks.is_static && !marks.is_typedef;
            let is_register = part.iter().any(|word| REGISTER_WORDS.contains(&self.text(word)));
            for (member, is_bit_field) in declared {
                let Some(mut member) = member else {
                    is_certain &= is_bit_field;
                    continue;
                };
                let is_named = !member.name.is_mark();
                is_certain &= !matches!(member.ctype.kind, Kind::Function(_))
                    && (!is_named || self.is_writable(&member.name));
                let name = is_named.then(|| self.text(&member.name).to_owned());
                member.ctype.qualifiers.is_volatile |= is_register;
                let branches = &self.unit.branches;
                let is_garbled =
                    unsure.iter().any(|word| !branches.holds_in(word.branch, member.name.branch));
                members.push(Member {
                    is_bit_field,
                    is_garbled,
                    ..self.member(name, member.ctype, member.name)
                });
            }
        }
        Ok((members, is_certain && !self.is_guessed))
    }
}
