//! Reads and parses one file, within limits.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use crate::discover::Candidate;
use crate::encoding::Encoding;
use crate::language::Language;
use crate::lower::{lower, without_unreal_macros};
use crate::project::File;
use crate::suppress::Suppressions;
use crate::{Error, SkipReason};

pub const MAX_MIB: u64 = 2;

/// Recovery from syntax errors can take quadratic time. Sound code of the largest size takes a
/// second.
pub const MAX_PARSE_SECONDS: u64 = 20;

/// Code whose lines are longer than this on average, in bytes, was written by a tool.
const MINIFIED_LINE: usize = 300;

pub struct Parsed {
    pub file: File,
    pub encoding: Encoding,
    pub suppressions: Suppressions,
    pub has_syntax_errors: bool,
}

pub enum Unread {
    Skipped(SkipReason),
    Failed(Error),
}

pub fn read(candidate: &Candidate) -> Result<Parsed, Unread> {
    let Candidate { path, language, .. } = candidate;
    let bytes = contents(path).map_err(|cause| Unread::Failed(Error::io(path, cause)))?;
    let bytes = bytes.ok_or(Unread::Skipped(SkipReason::TooLarge))?;
    let (encoding, text) = Encoding::decode(&bytes).ok_or(Unread::Skipped(SkipReason::Binary))?;
    let lines = 1 + text.bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    if !candidate.is_named && text.len() > 4 * MINIFIED_LINE && text.len() / lines > MINIFIED_LINE {
        return Err(Unread::Skipped(SkipReason::Minified));
    }
    let tree = parse(*language, &text).ok_or(Unread::Skipped(SkipReason::TooSlow))?;
    let module = lower(*language, &tree, &text).ok_or(Unread::Skipped(SkipReason::TooDeep))?;
    let suppressions = Suppressions::of(&tree, &text);
    let file = File::new(path.clone(), *language, text, module);
    Ok(Parsed { file, encoding, suppressions, has_syntax_errors: tree.root_node().has_error() })
}

/// `None` if the file is over the limit.
fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let (file, limit) = (fs::File::open(path)?, MAX_MIB << 20);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize + 1);
    Ok((file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit).then_some(bytes))
}

/// `None` if it takes too long.
pub fn parse(language: Language, text: &str) -> Option<Tree> {
    // Each change keeps every offset.
    let mut text = match language.family() {
        Language::Cpp => without_unreal_macros(text),
        _ => Cow::Borrowed(text),
    };
    if !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    // The C# grammar skips every branch of an `#if` but the first. Most make sense one after
    // another.
    if language == Language::CSharp && text.contains("#el") {
        let all_branches = text.replace("#else", "     ").replace("#elif", "//   ");
        let tree = parse_as_is(language, &all_branches)?;
        if !tree.root_node().has_error() {
            return Some(tree);
        }
    }
    parse_as_is(language, &text)
}

fn parse_as_is(language: Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).ok()?;
    let deadline = Instant::now() + Duration::from_secs(MAX_PARSE_SECONDS);
    let mut check = |_: &ParseState| {
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut rest = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    parser.parse_with_options(
        &mut rest,
        None,
        Some(ParseOptions::new().progress_callback(&mut check)),
    )
}

/// How many stretches of a text do not parse.
pub fn count_errors(language: Language, text: &str) -> Option<usize> {
    let tree = parse(language, text)?;
    let (mut pending, mut count, mut cursor) = (vec![tree.root_node()], 0, tree.walk());
    while let Some(node) = pending.pop() {
        count += usize::from(node.is_error() || node.is_missing());
        pending.extend(node.children(&mut cursor).filter(|child| child.has_error()));
    }
    Some(count)
}
