//! Lua, as in LÖVE.

use tree_sitter::Node;

use super::builder::{Builder, owner_of, unknown};
use super::{field, span};
use crate::form::{Binding, Expr, ExprKind, Name, Repeat, StatementKind, Variable};

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier" | "true" | "false" | "nil" => b.identifier(node),
        "number" => b.number(node),
        "string" => b.string(node),
        "dot_index_expression" => b.member(field(node, "table"), field(node, "field")),
        "method_index_expression" => b.member(field(node, "table"), field(node, "method")),
        "bracket_index_expression" => b.index(field(node, "table"), field(node, "field")),
        "function_call" => b.call(field(node, "name"), field(node, "arguments")),
        "parenthesized_expression" => b.last_child(node),
        "expression_list" if node.named_child_count() == 1 => b.last_child(node),
        "expression_list" => b.list(node),
        "table_constructor" => b.record(node, ["name", "value"]),
        "unary_expression" => b.unary(node),
        "binary_expression" => b.binary(node),
        "assignment_statement" => {
            for (target, value) in pairs(b, node) {
                let target = b.value(target);
                b.assign(span(node), target, "", value.unwrap_or_else(|| unknown(span(node))));
            }
            None
        }
        "variable_declaration" => {
            for (name, value) in pairs(b, node.named_child(0)?) {
                b.declare(span(node), variable(b.text(name)), value);
            }
            None
        }
        "if_statement" => b.if_chain(node, "consequence"),
        "for_statement" => for_loop(b, node),
        "while_statement" | "repeat_statement" => b.while_loop(node),
        "return_statement" => b.return_statement(node),
        "break_statement" | "goto_statement" => b.emit(span(node), StatementKind::Leave),
        "function_declaration" | "function_definition" => function(b, node),
        _ => b.run_children(node),
    }
}

fn variable(name: &str) -> Variable {
    Variable { name: name.into(), binding: Binding::Shared, ..Variable::default() }
}

/// The targets of `a, b = c, d`, each with its value. Those of `a, b = f()` share one.
fn pairs<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Vec<(Node<'t>, Option<Expr>)> {
    let targets = b.child_of_kind(node, "variable_list").unwrap_or(node);
    let values = b.child_of_kind(node, "expression_list");
    let (targets, mut values) = (b.fields(targets, "name"), b.values(values));
    if let Some(last) = values.last().filter(|last| matches!(last.kind, ExprKind::Call(_))) {
        values.resize(targets.len(), last.clone());
    }
    let mut values = values.into_iter();
    targets.into_iter().map(|target| (target, values.next())).collect()
}

fn for_loop<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let clause = field(node, "clause")?;
    let names = b.bound_names(clause.named_child(0));
    let items = b.child_of_kind(clause, "expression_list");
    let items = b.value(items);
    b.repeat(node, Repeat::Each(names, items))
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let names = b.bound_names(field(node, "parameters"));
    let parameters = names.iter().filter(|name| *name != "self").map(|name| variable(name));
    let kind = b.function(Name::default(), parameters.collect(), field(node, "body")?);
    let function = Expr { kind, span: span(node) };
    if let Some(path) = b.lower(field(node, "name")) {
        b.name_function(&function, path.last_name()?, owner_of(&path));
    }
    Some(function.kind)
}
