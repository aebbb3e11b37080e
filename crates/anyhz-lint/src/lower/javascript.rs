//! JavaScript and TypeScript.

use tree_sitter::Node;

use super::builder::Builder;
use super::{field, span};
use crate::form::{Binding, Expr, ExprKind, Name, StatementKind, Variable};

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier"
        | "shorthand_property_identifier"
        | "this"
        | "super"
        | "true"
        | "false"
        | "null" => b.identifier(node),
        "number" => b.number(node),
        "string" | "template_string" => b.string(node),
        "member_expression" => b.member(field(node, "object"), field(node, "property")),
        "subscript_expression" => b.index(field(node, "object"), field(node, "index")),
        "call_expression" => b.call(field(node, "function"), field(node, "arguments")),
        "new_expression" => {
            b.construct(b.text(field(node, "constructor")), field(node, "arguments"))
        }
        "parenthesized_expression" | "sequence_expression" | "await_expression" => {
            b.last_child(node)
        }
        "as_expression" | "non_null_expression" | "satisfies_expression" => {
            Some(b.lower(node.named_child(0))?.kind)
        }
        "array" => b.list(node),
        "object" => b.record(node, ["key", "value"]),
        "unary_expression" | "update_expression" => b.unary(node),
        "binary_expression" => b.binary(node),
        "assignment_expression" | "augmented_assignment_expression" => b.assignment(node),
        "variable_declarator" | "field_definition" | "public_field_definition" => {
            declaration(b, node)
        }
        "if_statement" | "ternary_expression" => b.conditional(node),
        "switch_statement" => {
            b.c_switch(field(node, "value"), field(node, "body"), |case| field(case, "value"))
        }
        "for_statement" => b.counted_loop(node),
        "for_in_statement" => b.each_loop(node, ["left", "right"]),
        "while_statement" | "do_statement" => b.while_loop(node),
        "return_statement" | "throw_statement" => b.return_statement(node),
        "break_statement" | "continue_statement" => b.emit(span(node), StatementKind::Leave),
        "function_declaration"
        | "function_expression"
        | "generator_function_declaration"
        | "arrow_function"
        | "method_definition" => function(b, node),
        "class_declaration" | "abstract_class_declaration" | "class" => {
            let bases = b.child_of_kind(node, "class_heritage");
            b.in_class((b.name(node, "name"), b.text(bases).into()), field(node, "body"))
        }
        "import_statement"
        | "interface_declaration"
        | "type_alias_declaration"
        | "catch_clause" => None,
        _ => b.run_children(node),
    }
}

fn variable(name: Name) -> Variable {
    Variable { name, binding: Binding::Shared, ..Variable::default() }
}

fn declaration<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let pattern = field(node, "name").or_else(|| field(node, "property"))?;
    let value = b.lower(field(node, "value"));
    if !pattern.kind().ends_with("pattern") {
        b.declare(span(node), variable(b.text(pattern).into()), value);
        return None;
    }
    let whole = value?;
    for name in b.bound_names(Some(pattern)) {
        let part = Expr { kind: ExprKind::Member(whole.clone().into(), name.clone()), ..whole };
        b.declare(span(node), variable(name), Some(part));
    }
    None
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let mut list = b.children(field(node, "parameters"));
    list.extend(field(node, "parameter"));
    let mut parameter = |node| {
        let name = field(node, "pattern").or_else(|| field(node, "left")).unwrap_or(node);
        let name = if name.kind() == "identifier" { b.text(name) } else { "" };
        let type_name = b.text(field(node, "type")).trim_start_matches([':', ' ']).into();
        Variable { type_name, ..variable(name.into()) }
    };
    let parameters = list.into_iter().map(&mut parameter).collect();
    Some(b.function(b.name(node, "name"), parameters, field(node, "body")?))
}
