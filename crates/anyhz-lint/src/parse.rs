//! Reads and parses one file, within limits.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use encoding_rs::UTF_8;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::discover::Candidate;
use crate::finding::line_starts;
use crate::language::Language;
use crate::lower::{lower, with_annotations_apart, without_unreal_macros};
use crate::project::File;
use crate::suppress::Suppressions;
use crate::{Error, SkipReason, html};

pub const MAX_MIB: u64 = 2;

/// Recovery from syntax errors can take quadratic time. Sound code of the largest size takes a
/// second.
pub const MAX_PARSE_SECONDS: u64 = 20;

/// Code whose lines are longer than this on average, in bytes, was written by a tool.
const MINIFIED_LINE: usize = 300;

/// A syntax tree is some hundred times the size of its text. Files of more bytes than this are
/// parsed one at a time, so that more cores do not need more memory.
const LARGE: usize = 256 << 10;
static LARGE_TREE: Mutex<()> = Mutex::new(());

pub struct Parsed {
    pub file: File,
    pub suppressions: Suppressions,
    /// The first line that did not parse.
    pub first_error: Option<usize>,
}

pub enum Unread {
    Skipped(SkipReason),
    Failed(Error),
}

pub fn read(candidate: &Candidate) -> Result<Parsed, Unread> {
    let Candidate { path, language, .. } = candidate;
    let bytes = contents(path).map_err(|cause| Unread::Failed(Error::io(path, cause)))?;
    let bytes = bytes.ok_or(Unread::Skipped(SkipReason::TooLarge))?;
    let text = UTF_8.decode(&bytes).0.into_owned();
    if text.trim_end_matches('\0').contains('\0') {
        return Err(Unread::Skipped(SkipReason::Binary));
    }
    let _turn = (text.len() > LARGE).then(|| LARGE_TREE.lock());
    let code = code_of(*language, &text).ok_or(Unread::Skipped(SkipReason::TooSlow))?;
    // The Tiled editor's tile sets end in `.tsx` too.
    if code.starts_with("<?xml") {
        return Err(Unread::Skipped(SkipReason::NotSource));
    } else if !candidate.is_named && is_minified(&code) {
        return Err(Unread::Skipped(SkipReason::Minified));
    }
    let tree = parse(*language, &code).ok_or(Unread::Skipped(SkipReason::TooSlow))?;
    let module = lower(*language, &tree, &text).ok_or(Unread::Skipped(SkipReason::TooDeep))?;
    let suppressions = Suppressions::of(&tree, &text);
    // An error may take in all the sound code around it, so the one that ends first says most.
    let first_error = errors(&tree).into_iter().min_by_key(Node::end_byte).map(|e| e.start_byte());
    let first_error =
        first_error.map(|at| line_starts(&text).partition_point(|&start| start <= at));
    let file = File::new(path.clone(), *language, text, module);
    Ok(Parsed { file, suppressions, first_error })
}

fn is_minified(text: &str) -> bool {
    let length: usize = text.split(['\n', '\r']).map(|line| line.trim_start().len()).sum();
    length > 4 * MINIFIED_LINE && length / text.split(['\n', '\r']).count() > MINIFIED_LINE
}

/// `None` if the file is over the limit.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let (file, limit) = (fs::File::open(path)?, MAX_MIB << 20);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
    Ok((file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit).then_some(bytes))
}

/// The text as its grammar can read it, with every offset kept. `None` if that takes too long.
fn code_of(language: Language, text: &str) -> Option<Cow<'_, str>> {
    let has_only_returns = !text.contains('\n');
    let code = match language {
        Language::C | Language::Cpp => without_unreal_macros(text),
        Language::GdScript => with_annotations_apart(text),
        Language::Html => {
            html::scripts_alone(&parse_as_is(tree_sitter_html::LANGUAGE.into(), text)?, text).into()
        }
        _ => text.into(),
    };
    Some(if has_only_returns { code.replace('\r', "\n").into() } else { code })
}

/// `None` if it takes too long.
fn parse(language: Language, text: &str) -> Option<Tree> {
    // The C# grammar skips every branch of an `#if` but the first. Most make sense one after
    // another.
    if language == Language::CSharp && text.contains("#el") {
        let all_branches = text.replace("#else", "     ").replace("#elif", "//   ");
        let tree = parse_as_is(language.grammar(), &all_branches)?;
        if !tree.root_node().has_error() {
            return Some(tree);
        }
    }
    parse_as_is(language.grammar(), text)
}

fn parse_as_is(grammar: tree_sitter::Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar).ok()?;
    let deadline = Instant::now() + Duration::from_secs(MAX_PARSE_SECONDS);
    let mut check = |_: &ParseState| {
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut rest = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    let options = ParseOptions::new().progress_callback(&mut check);
    parser.parse_with_options(&mut rest, None, Some(options))
}

/// How many stretches of a text do not parse.
pub fn count_errors(language: Language, text: &str) -> Option<usize> {
    Some(errors(&parse(language, &code_of(language, text)?)?).len())
}

fn errors(tree: &Tree) -> Vec<Node<'_>> {
    let (mut pending, mut found, mut cursor) = (vec![tree.root_node()], Vec::new(), tree.walk());
    while let Some(node) = pending.pop() {
        found.extend((node.is_error() || node.is_missing()).then_some(node));
        pending.extend(node.children(&mut cursor).filter(|child| child.has_error()));
    }
    found
}
