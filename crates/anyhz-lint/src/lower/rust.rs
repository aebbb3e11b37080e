//! Rust, as in Bevy, macroquad and ggez.

use tree_sitter::Node;

use super::builder::Builder;
use super::{field, span};
use crate::form::{Binding, Expr, ExprKind, Name, Span, StatementKind, Variable};

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier" | "self" | "boolean_literal" => b.identifier(node),
        "integer_literal" | "float_literal" => b.number(node),
        "string_literal" | "raw_string_literal" => b.string(node),
        "field_expression" => b.member(field(node, "value"), field(node, "field")),
        "scoped_identifier" => b.member(field(node, "path"), field(node, "name")),
        "index_expression" => b.index(node.named_child(0), node.named_child(1)),
        "call_expression" => b.call(field(node, "function"), field(node, "arguments")),
        "generic_function" => b.inner(node, "function"),
        "tuple_struct_pattern" | "struct_pattern" => b.inner(node, "type"),
        "reference_expression" | "type_cast_expression" => b.inner(node, "value"),
        "parenthesized_expression"
        | "try_expression"
        | "await_expression"
        | "else_clause"
        | "unsafe_block"
        | "block" => b.last_child(node),
        "match_pattern" => Some(b.lower(node.named_child(0))?.kind),
        "tuple_expression" | "array_expression" => b.list(node),
        "struct_expression" => b.record(field(node, "body")?, ["field", "value"]),
        "range_expression" => Some(ExprKind::Other(b.values(node))),
        "unary_expression" => b.unary(node),
        "binary_expression" => b.binary(node),
        "assignment_expression" | "compound_assignment_expr" => b.assignment(node).and(None),
        "let_declaration" | "let_condition" => binding(b, node),
        "let_chain" => Some(ExprKind::Other(b.values(node))),
        "const_item" | "static_item" | "field_declaration" => {
            let (name, type_name) = (b.name(node, "name"), b.name(node, "type"));
            let value = b.lower(field(node, "value"));
            b.declare(span(node), Variable { name, type_name, binding: Binding::Copy }, value);
            None
        }
        "if_expression" => b.conditional(node),
        "match_expression" => match_expression(b, node),
        "for_expression" => b.each_loop(node, ["pattern", "value"]),
        "while_expression" | "loop_expression" => b.while_loop(node),
        "return_expression" => b.return_statement(node),
        "break_expression" | "continue_expression" => b.emit(span(node), StatementKind::Leave),
        "expression_statement" if is_tail(node) => b.last_child(node),
        "mod_item" | "function_item" if is_test(b, node) => None,
        "function_item" | "closure_expression" => function(b, node),
        "impl_item" => {
            let class = b.text(field(node, "type")).split('<').next()?.into();
            b.in_class((class, b.name(node, "trait")), field(node, "body"))
        }
        "use_declaration" | "attribute_item" | "macro_invocation" | "macro_definition"
        | "enum_item" => None,
        _ => b.run_children(node),
    }
}

fn is_test<'t>(b: &Builder<'t>, item: Node<'t>) -> bool {
    let before = &b.source[..item.start_byte()];
    ["#[cfg(test)]", "#[test]"].iter().any(|attribute| before.trim_end().ends_with(attribute))
}

/// An `if` or `match` that ends a block is its value, though the grammar calls it a statement.
fn is_tail(statement: Node) -> bool {
    statement.child_count() == 1
}

/// A `let`, whose value as a condition is what it matches against.
fn binding<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let (pattern, source) = (field(node, "pattern")?, field(node, "value"));
    let value = b.lower(source);
    if pattern.kind() == "identifier" {
        let borrows = value.as_ref().is_some_and(|value| value.contains(lends_mutably))
            || b.text(source).starts_with('&');
        let binding = match source.map(|source| source.kind()) {
            _ if borrows => Binding::Shared,
            // A move gives the same thing a new name.
            Some("identifier") => Binding::ByType,
            _ => Binding::Copy,
        };
        let type_name = match source.map(|source| source.kind()) {
            _ if field(node, "type").is_some() => b.name(node, "type"),
            Some("integer_literal") => "i32".into(),
            _ => Name::default(),
        };
        let name = b.text(pattern).into();
        b.declare(span(node), Variable { name, type_name, binding }, value);
        return None;
    }
    let value = value?;
    destructure(b, span(node), pattern, &value);
    (node.kind() == "let_condition").then_some(value.kind)
}

fn lends_mutably(part: &Expr) -> bool {
    let ExprKind::Call(call) = &part.kind else { return false };
    call.name.ends_with("_mut") || call.name == "into_inner"
}

/// Declares each variable of a pattern as a member of the value, under its own name.
fn destructure<'t>(b: &mut Builder<'t>, at: Span, pattern: Node<'t>, value: &Expr) {
    let names = b.bound_names(Some(pattern));
    for (index, name) in names.iter().enumerate() {
        let part = match &value.kind {
            ExprKind::Record(parts) if parts.len() == names.len() => parts[index].1.clone(),
            _ => Expr { kind: ExprKind::Member(value.clone().into(), name.clone()), ..*value },
        };
        let variable =
            Variable { name: name.clone(), binding: Binding::Shared, ..Variable::default() };
        b.declare(at, variable, Some(part));
    }
}

fn match_expression<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let subject = b.value(field(node, "value"));
    let arms = b.children(field(node, "body"));
    let case = |arm| (b.value(field(arm, "pattern")), b.arm(field(arm, "value")));
    let cases = arms.into_iter().map(case).collect();
    b.switch(&subject, cases)
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let mut parameters = Vec::new();
    for parameter in b.children(field(node, "parameters")) {
        let type_name: Name = b.name(parameter, "type");
        let is_number = ["f32", "f64", "Vec2", "Vec3"].contains(&type_name.as_str());
        let binding = if is_number { Binding::Copy } else { Binding::Shared };
        let names = b.bound_names(field(parameter, "pattern").or(Some(parameter)));
        if parameter.kind() != "self_parameter" {
            let name = names.into_iter().next().unwrap_or_default();
            parameters.push(Variable { name, type_name, binding });
        }
    }
    Some(b.function(b.name(node, "name"), parameters, field(node, "body")?))
}
