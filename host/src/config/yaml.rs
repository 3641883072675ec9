//! Reads YAML as Ruby programs do, into a tree of [`Node`]s that know their places.

use std::cell::Cell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::anchors::renamed_apart;
use super::node::{Entry, Node, Origin, Value};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::source::Source;

/// Stands in for the colon of a Ruby symbol, which serde_yaml refuses between brackets.
/// Unicode reserves this character for such internal use.
const SYMBOL_MARK: char = '\u{FDD0}';

/// Aliases multiply, so a small file can stand for a huge tree.
const MAX_VALUES: usize = 1_000_000;

/// Reads the one document of a file. Of repeated keys the last wins, and merge keys are resolved.
pub fn parse(source: &Source) -> Result<Node> {
    let text = String::from_utf8_lossy(&source.bytes);
    let source = Arc::new(Source::new(&source.path, text.as_bytes()));
    refuse_false_spaces(&text, &source)?;
    let mut marked = Marked::new(&text);
    marked.text = renamed_apart(&marked.text).ok_or_else(|| {
        Diagnostic::error(format!("{} defines one anchor too often", source.path.display()))
    })?;
    let reader = Reader { source: &source, marked: &marked, values: Cell::new(0) };
    let seed = Seed { reader: &reader, near: 0..0, keys: "".into() };
    let mut root = seed.node(Value::Null);
    for document in serde_yaml::Deserializer::from_str(&marked.text) {
        let node = seed.clone().deserialize(document).map_err(|cause| syntax_error(&source, &cause))?;
        if root.is_null() {
            root = node;
        } else if !node.is_null() {
            let message = format!("{} holds more than one YAML document", source.path.display());
            return Err(Diagnostic::error(message).with_help("remove the `---` line between them"));
        }
    }
    Ok(root)
}

/// Text from a web page often has no-break spaces, which YAML would take for part of a key.
fn refuse_false_spaces(text: &str, source: &Source) -> Result<()> {
    let is_false = |space: char| space.is_whitespace() && !space.is_ascii();
    let has_one = |line: &str| {
        let line = line.trim_ascii_start();
        let is_entry = line.contains(':') || line.trim_start().starts_with('-');
        let first_word_ends =
            line.matches(char::is_whitespace).next().is_some_and(|space| space.starts_with(is_false));
        is_entry && first_word_ends && !line.starts_with(['#', '"', '\''])
    };
    text.lines().position(has_one).map_or(Ok(()), |index| {
        Err(Diagnostic::error("this line has a no-break space, or another that YAML does not count")
            .at(source.locate_line(index + 1))
            .with_help("type its indent, and the space after its key, again"))
    })
}

fn syntax_error(source: &Source, cause: &serde_yaml::Error) -> Diagnostic {
    let cause_text = cause.to_string().replace(SYMBOL_MARK, ":");
    let error = Diagnostic::error(format!("{} is not valid YAML: {cause_text}", source.path.display()));
    let Some(place) = cause.location() else { return error };
    let line = source.locate_line(place.line()).excerpt;
    let column = line.char_indices().nth(place.column() - 1).map_or(line.len(), |(at, _)| at);
    let start = source.start_of_line(place.line()) + column;
    let error = error.at(source.locate(start..start));
    match line.trim_start_matches(' ').chars().next() {
        Some('\t') => error.with_help("indent with spaces: YAML allows no tabs there"),
        _ => error,
    }
}

/// A text with [`SYMBOL_MARK`] for each colon that starts a word.
struct Marked {
    text: String,
    marks: Vec<usize>,
}

impl Marked {
    fn new(original: &str) -> Self {
        let (mut text, mut marks) = (String::with_capacity(original.len()), Vec::new());
        let mut characters = original.chars().peekable();
        let mut starts_word = true;
        while let Some(character) = characters.next() {
            let continues =
                characters.peek().is_some_and(|&next| !next.is_whitespace() && !",]}".contains(next));
            if character == ':' && starts_word && continues {
                marks.push(text.len());
                text.push(SYMBOL_MARK);
            } else {
                text.push(character);
            }
            starts_word = character.is_whitespace() || "[{,".contains(character);
        }
        Self { text, marks }
    }

    /// Where a slice of the marked text stands in the original.
    fn span_of(&self, slice: &str) -> Option<Range<usize>> {
        let start = slice.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        let original =
            |at: usize| at - self.marks.partition_point(|&mark| mark < at) * (SYMBOL_MARK.len_utf8() - 1);
        (start + slice.len() <= self.text.len()).then(|| original(start)..original(start + slice.len()))
    }
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    marked: &'a Marked,
    values: Cell<usize>,
}

/// Reads one node. serde_yaml tells no positions, so a string is placed by the slice that it borrows, and any other
/// value at its key.
#[derive(Clone)]
struct Seed<'a> {
    reader: &'a Reader<'a>,
    near: Range<usize>,
    keys: Arc<str>,
}

impl Seed<'_> {
    fn node(&self, value: Value) -> Node {
        Node { value, origin: Origin::File(self.reader.source.clone(), self.near.clone(), self.keys.clone()) }
    }

    fn beside(&self, key: &Node) -> Self {
        match &key.origin {
            Origin::File(_, span, _) => {
                let keys = format!("{} :{}:", self.keys, key.text().unwrap_or_default()).into();
                Self { reader: self.reader, near: span.clone(), keys }
            }
            Origin::Flag(_) => self.clone(),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> std::result::Result<Node, D::Error> {
        let values = &self.reader.values;
        values.set(values.get() + 1);
        if values.get() > MAX_VALUES {
            return Err(de::Error::custom(format!("it is over the limit of {MAX_VALUES} values")));
        }
        input.deserialize_any(self)
    }
}

macro_rules! visit_numbers {
    ($($method:ident: $number:ty),*) => {$(
        fn $method<E>(self, number: $number) -> std::result::Result<Node, E> {
            Ok(self.node(Value::Number(format!("{number:?}"))))
        }
    )*};
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    visit_numbers!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> std::result::Result<Node, E> {
        Ok(self.node(Value::Null))
    }

    fn visit_none<E>(self) -> std::result::Result<Node, E> {
        Ok(self.node(Value::Null))
    }

    fn visit_bool<E>(self, truth: bool) -> std::result::Result<Node, E> {
        Ok(self.node(Value::Bool(truth)))
    }

    fn visit_str<E>(mut self, text: &str) -> std::result::Result<Node, E> {
        self.near = self.reader.marked.span_of(text).unwrap_or(self.near);
        Ok(self.node(Value::Text(text.replace(SYMBOL_MARK, ":"))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> std::result::Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element_seed(self.clone())? {
            items.push(item);
        }
        Ok(self.node(Value::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> std::result::Result<Node, A::Error> {
        let (mut merged, mut own) = (Vec::new(), Vec::new());
        while let Some(key) = input.next_key_seed(self.clone())? {
            let value = input.next_value_seed(self.beside(&key))?;
            let name = key.text().map_err(|_| de::Error::custom("a key should be a single value"))?;
            if name != "<<" {
                own.push(Entry { name: name.into(), key, value });
                continue;
            }
            // Of the maps in one merge key, the first wins.
            for map in value.items().into_iter().rev() {
                let entries = map.entries().map_err(|_| de::Error::custom("`<<` takes only maps"))?;
                merged.extend_from_slice(entries);
            }
        }
        let by_name = merged.into_iter().chain(own).map(|entry| (entry.name.clone(), entry));
        let unique: indexmap::IndexMap<_, _> = by_name.collect();
        Ok(self.node(Value::Map(unique.into_values().collect())))
    }

    /// A tagged value, such as `!ruby/symbol ignore` or `!ruby/regexp /size|len/i`.
    fn visit_enum<A: EnumAccess<'de>>(self, input: A) -> std::result::Result<Node, A::Error> {
        let (tag, content) = input.variant::<String>()?;
        let mut node = content.newtype_variant_seed(self)?;
        if let ("ruby/regexp", Value::Text(text)) = (tag.as_str(), &mut node.value)
            && let Some((pattern, flags)) = text.strip_prefix('/').and_then(|rest| rest.rsplit_once('/'))
        {
            // Ruby's `m` lets a dot match a line end.
            *text = if flags.is_empty() {
                pattern.into()
            } else {
                format!("(?{}){pattern}", flags.replace('m', "s"))
            };
        }
        Ok(node)
    }
}
