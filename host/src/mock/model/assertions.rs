//! Which assertion the configuration names for a type: `:unity_helper_path`, then `:treat_as`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::c::CFile;
use crate::config::Options;
use crate::header::ctype::{CType, Kind};

const MACRO_PREFIX: &str = "UNITY_TEST_ASSERT_EQUAL_";
const ARRAY_SUFFIX: &str = "_ARRAY";

/// CMock's own `:treat_as`.
fn built_in(key: &str) -> Option<&'static str> {
    Some(match key {
        "int" | "long" | "int32" | "int32_t" | "INT32_T" | "bool" | "bool_t" | "BOOL" | "BOOL_T" => "INT",
        "char" | "int8" | "int8_t" | "INT8_T" => "INT8",
        "short" | "int16" | "int16_t" | "INT16_T" => "INT16",
        "uint8" | "uint8_t" | "UINT8" | "UINT8_T" | "unsigned char" => "HEX8",
        "uint16" | "uint16_t" | "UINT16" | "UINT16_T" | "unsigned short" => "HEX16",
        "uint32" | "uint32_t" | "UINT32" | "UINT32_T" | "unsigned int" | "unsigned long" => "HEX32",
        "float" | "double" => "FLOAT",
        "char*" | "pCHAR" | "cstring" | "CSTRING" => "STRING",
        _ => return None,
    })
}

/// The families of Unity's assertions that the engine does itself, at the type's true width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Signed,
    Unsigned,
    Hex,
    Float,
    Double,
    Text,
    Address,
    Memory,
    /// The macro has to be called.
    Other,
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// What follows `UNITY_TEST_ASSERT_EQUAL_`, without `_ARRAY`.
    pub name: String,
    pub family: Family,
    /// The type is a pointer, and the assertion is for what it points to.
    pub is_starred: bool,
    pub is_built_in: bool,
}

/// One use of an assertion macro.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Macro {
    pub name: String,
    pub takes_count: bool,
}

pub struct Assertions {
    /// The names in the helper headers, without prefix and suffix.
    single: FxHashSet<String>,
    array: FxHashSet<String>,
    treat_as: FxHashMap<String, Option<String>>,
}

impl Assertions {
    pub fn read(options: &Options) -> Result<Self> {
        let (mut single, mut array) = (FxHashSet::default(), FxHashSet::default());
        for path in &options.unity_helper_path {
            for found in CFile::new(&Source::read(path)?).macros() {
                let name = found.name.text.strip_prefix(MACRO_PREFIX).unwrap_or_default();
                match (found.parameter_count(), name.strip_suffix(ARRAY_SUFFIX)) {
                    (Some(4), _) => single.insert(name.to_owned()),
                    (Some(5), Some(name)) => array.insert(name.to_owned()),
                    _ => false,
                };
            }
        }
        let treat_as = options.treat_as.iter().map(|(key, value)| (lookup_key(key), value.clone())).collect();
        Ok(Self { single, array, treat_as })
    }

    /// The rule for a type, by its spelling.
    pub fn rule(&self, ctype: &CType) -> Option<Rule> {
        // A word such as `FAR` or `IN` counts only where the user's own entry has it.
        let as_written = lookup_key(&ctype.spelling());
        let key = if self.treat_as.contains_key(&as_written) {
            as_written
        } else {
            lookup_key(&bare(ctype).spelling())
        };
        let own = key.replace(' ', "_");
        if self.is_custom(&own) {
            return Some(Rule { name: own, family: Family::Other, is_starred: false, is_built_in: false });
        }
        let given = self.treat_as.get(&key);
        let value = given.map_or_else(|| built_in(&key), Option::as_deref)?.trim();
        let element = value.strip_suffix('*').or_else(|| value.strip_suffix(ARRAY_SUFFIX));
        let name = element.unwrap_or(value).trim_end();
        let family = match name.trim_end_matches(|digit: char| digit.is_ascii_digit()) {
            _ if self.is_custom(name) => Family::Other,
            "INT" => Family::Signed,
            "UINT" => Family::Unsigned,
            "HEX" => Family::Hex,
            _ => match name {
                "FLOAT" => Family::Float,
                "DOUBLE" => Family::Double,
                "STRING" => Family::Text,
                "PTR" => Family::Address,
                "MEMORY" => Family::Memory,
                _ => Family::Other,
            },
        };
        Some(Rule {
            name: name.to_owned(),
            family,
            is_starred: element.is_some(),
            is_built_in: given.is_none(),
        })
    }

    fn is_custom(&self, name: &str) -> bool {
        self.single.contains(name) || self.array.contains(name)
    }

    /// The macro for one value, or for what a pointer points to. Either form stands in for the other.
    pub fn macro_for(&self, rule: &Rule, is_target: bool) -> Macro {
        let (has_single, has_array) = (self.single.contains(&rule.name), self.array.contains(&rule.name));
        let takes_count = if has_single == has_array { is_target } else { has_array };
        Macro {
            name: [MACRO_PREFIX, &rule.name, if takes_count { ARRAY_SUFFIX } else { "" }].concat(),
            takes_count,
        }
    }
}

impl Rule {
    /// The element type that a starred rule implies, for a pointer whose own target is not known.
    pub fn implied_element(&self) -> &str {
        match (self.family, self.name.trim_start_matches(char::is_alphabetic)) {
            (Family::Signed | Family::Unsigned | Family::Hex, "8") | (Family::Memory, _) => "char",
            (Family::Signed | Family::Unsigned | Family::Hex, "16") => "unsigned short",
            (Family::Signed | Family::Unsigned | Family::Hex, "64") => "cmock_unsigned_t",
            (Family::Signed | Family::Unsigned, "") => "int",
            (Family::Signed | Family::Unsigned | Family::Hex, _) => "cmock_uint32_t",
            (Family::Float, _) => "float",
            (Family::Double, _) => "double",
            (Family::Text | Family::Address, _) => "cmock_address_t",
            (Family::Other, _) => "",
        }
    }
}

fn bare(ctype: &CType) -> CType {
    match &ctype.kind {
        Kind::Pointer(target) => CType::pointer_to(bare(target)),
        _ => ctype.unqualified(),
    }
}

/// A spelling without qualifiers, and with blanks only between words: `unsigned char*`.
pub fn lookup_key(spelling: &str) -> String {
    let mut key = String::new();
    for piece in spelling.split_inclusive('*') {
        let words = piece.trim_end_matches('*').split_whitespace();
        for word in words.filter(|word| !matches!(word.trim_matches('_'), "const" | "volatile" | "restrict"))
        {
            if key.ends_with(|last| last != '*') {
                key.push(' ');
            }
            key.push_str(word);
        }
        if piece.ends_with('*') {
            key.push('*');
        }
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_that_differ_only_in_qualifiers_and_blanks_share_a_key() {
        assert_eq!(lookup_key("const unsigned  char * const"), "unsigned char*");
        assert_eq!(lookup_key("struct a volatile * *__restrict"), "struct a**");
        assert_eq!(lookup_key("restricted_t"), "restricted_t");
    }
}
