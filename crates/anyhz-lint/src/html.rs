//! The scripts in a page.

use std::ops::Range;

use tree_sitter::{Node, Tree};

/// The page with spaces in place of all but its JavaScript, so that every offset holds.
pub fn scripts_alone(page: &Tree, text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    for script in scripts(page, text) {
        code += &" ".repeat(script.start.saturating_sub(code.len()));
        code += &text[script];
        // In place of the closing tag. The line end closes a comment.
        code += "\n;";
    }
    code
}

fn scripts(page: &Tree, text: &str) -> Vec<Range<usize>> {
    let (mut found, mut pending, mut cursor) = (Vec::new(), vec![page.root_node()], page.walk());
    while let Some(node) = pending.pop() {
        if node.kind() == "raw_text"
            && node.prev_sibling().is_some_and(|tag| opens_script(tag, text))
        {
            found.push(node.byte_range());
        }
        pending.extend(node.named_children(&mut cursor));
    }
    found.sort_by_key(|script| script.start);
    found
}

/// A `script` element may also hold a shader, a template or data.
fn opens_script(tag: Node, text: &str) -> bool {
    let lowered =
        |node: Option<Node>| node.map(|node| text[node.byte_range()].to_ascii_lowercase());
    let mut cursor = tag.walk();
    let is_type = |attribute: &Node| lowered(attribute.named_child(0)).is_some_and(|n| n == "type");
    let kind =
        tag.named_children(&mut cursor).find(is_type).and_then(|kind| lowered(kind.named_child(1)));
    lowered(tag.named_child(0)).is_some_and(|name| name == "script")
        && kind.is_none_or(|kind| {
            let kind = kind.trim_matches(['"', '\'', ' ']);
            matches!(kind, "" | "module" | "text/babel") || kind.contains("javascript")
        })
}
