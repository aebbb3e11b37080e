//! Lowers a syntax tree to the common form. Each language says what its nodes mean, and the
//! [`Builder`] holds what they share.
//!
//! Statements and expressions are lowered alike: a node emits the statements it has, and gives the
//! value it has. So `if (--fuse < 0)` and Rust's `if` need no case of their own.

mod builder;
mod control;
mod cpp;
mod csharp;
mod gdscript;
mod javascript;
mod lua;
mod rust;

use std::cell::RefCell;
use std::num::NonZeroU16;

use rustc_hash::FxHashMap;
use tree_sitter::{Node, Tree};

use self::builder::Builder;
pub use self::cpp::without_unreal_macros;
pub use self::gdscript::with_annotations_apart;
use crate::form::{Module, Span};
use crate::language::Language;

/// Levels of syntax. It bounds the stack of everything that walks the form.
pub const MAX_DEPTH: usize = 500;

/// `None` if the code is nested more than [`MAX_DEPTH`] deep.
pub fn lower(language: Language, tree: &Tree, text: &str) -> Option<Module> {
    let lower_node = match language {
        Language::GdScript => gdscript::lower,
        Language::CSharp => csharp::lower,
        Language::Rust => rust::lower,
        Language::JavaScript | Language::TypeScript | Language::Tsx | Language::Html => {
            javascript::lower
        }
        Language::Lua => lua::lower,
        Language::C | Language::Cpp => cpp::lower,
    };
    FIELD_IDS.with_borrow_mut(FxHashMap::clear);
    Builder::new(text, tree, lower_node).module(tree.root_node())
}

fn span(node: Node) -> Span {
    Span { start: node.start_byte() as u32, end: node.end_byte() as u32 }
}

thread_local! {
    /// Of the grammar at hand. tree-sitter searches its list of names at every lookup.
    static FIELD_IDS: RefCell<FxHashMap<&'static str, Option<NonZeroU16>>> = RefCell::default();
}

fn field<'t>(node: Node<'t>, name: &'static str) -> Option<Node<'t>> {
    let look_up = || node.language().field_id_for_name(name);
    let id = FIELD_IDS.with_borrow_mut(|ids| *ids.entry(name).or_insert_with(look_up))?;
    node.child_by_field_id(id.get())
}

/// The value of a literal such as `1_000`, `.5f`, `0x10` or `2.0_f32`.
fn number(literal: &str) -> Option<f64> {
    if let Ok(plain) = literal.parse::<f64>() {
        return plain.is_finite().then_some(plain);
    }
    let digits = literal.replace(['_', '\''], "").to_ascii_lowercase();
    if let Some(hex) = digits.strip_prefix("0x") {
        return u64::from_str_radix(hex, 16).ok().map(|whole| whole as f64);
    }
    let suffix = digits.find(['f', 'd', 'm', 'u', 'l', 'i', 'n']).unwrap_or(digits.len());
    digits[..suffix].parse().ok().filter(|value: &f64| value.is_finite())
}
