//! C#, as in Unity, Godot and MonoGame.

use tree_sitter::Node;

use super::builder::{Builder, call, unknown};
use super::{field, span};
use crate::form::{Binding, Expr, ExprKind, Name, Operator, StatementKind, Variable};

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier" | "this" | "base" | "predefined_type" | "boolean_literal" | "null_literal" => {
            b.identifier(node)
        }
        "generic_name" => b.identifier(node.named_child(0)?),
        "integer_literal" | "real_literal" => b.number(node),
        "string_literal" | "verbatim_string_literal" | "interpolated_string_expression" => {
            b.string(node)
        }
        "member_access_expression" => b.member(field(node, "expression"), plain_name(node)),
        "conditional_access_expression" => {
            let (object, rest) = (b.value(field(node, "condition")), b.children(node).pop()?);
            Some(continued(b, object, rest)?.kind)
        }
        "element_access_expression" => {
            b.index(field(node, "expression"), field(node, "subscript")?.named_child(0))
        }
        "invocation_expression" => b.call(field(node, "function"), field(node, "arguments")),
        "object_creation_expression" | "implicit_object_creation_expression" => {
            let arguments = b.child_of_kind(node, "argument_list");
            let listed =
                b.child_of_kind(node, "initializer_expression").and_then(|list| items(b, list));
            listed.or_else(|| b.construct(b.text(field(node, "type")), arguments))
        }
        "argument" if b.text(node) == "this" => Some(ExprKind::This),
        "argument"
        | "parenthesized_expression"
        | "arrow_expression_clause"
        | "ref_expression"
        | "constant_pattern" => b.last_child(node),
        "cast_expression" => cast(b, node),
        "as_expression" => b.inner(node, "left"),
        "declaration_expression" => b.inner(node, "name"),
        "is_pattern_expression" | "is_expression" => {
            let subject = b.value(node.named_child(0));
            Some(ExprKind::Binary(Operator::Equal, subject.into(), unknown(span(node)).into()))
        }
        "initializer_expression" => items(b, node),
        "array_creation_expression" | "implicit_array_creation_expression" => b.last_child(node),
        "tuple_expression" => b.list(node),
        "prefix_unary_expression" | "postfix_unary_expression" => b.unary(node),
        "binary_expression" => b.binary(node),
        "assignment_expression" => b.assignment(node),
        "variable_declaration" => declarations(b, node),
        "property_declaration" => property(b, node),
        "if_statement" | "conditional_expression" => b.conditional(node),
        "switch_statement" => b.c_switch(field(node, "value"), field(node, "body"), |case| {
            case.named_child(0).filter(|first| first.kind().ends_with("pattern"))
        }),
        "for_statement" => b.counted_loop(node),
        "foreach_statement" => b.each_loop(node, ["left", "right"]),
        "while_statement" | "do_statement" => b.while_loop(node),
        "return_statement" | "throw_statement" => b.return_statement(node),
        "break_statement" | "continue_statement" => b.emit(span(node), StatementKind::Leave),
        "yield_statement" if node.named_child_count() == 0 => b.return_statement(node),
        "yield_statement" | "await_expression" => {
            let callee = Expr { kind: ExprKind::Name("yield".into()), span: span(node) };
            Some(call(callee, b.values(node)))
        }
        "method_declaration"
        | "local_function_statement"
        | "constructor_declaration"
        | "lambda_expression" => function(b, node),
        "class_declaration" | "struct_declaration" | "record_declaration" => {
            let bases = b.child_of_kind(node, "base_list");
            b.in_class((b.name(node, "name"), b.text(bases).into()), field(node, "body"))
        }
        "using_directive"
        | "attribute_list"
        | "modifier"
        | "enum_declaration"
        | "operator_declaration"
        | "indexer_declaration"
        | "anonymous_method_expression"
        | "catch_clause" => None,
        _ => b.run_children(node),
    }
}

/// The `name` field without its type arguments.
fn plain_name(node: Node) -> Option<Node> {
    field(node, "name").map(|name| name.named_child(0).unwrap_or(name))
}

/// The grammar reads `a?.b.c()` as `a` and `.b.c()`. This puts the two together.
fn continued<'t>(b: &mut Builder<'t>, object: Expr, rest: Node<'t>) -> Option<Expr> {
    let span = object.span.to(span(rest));
    let inner = match field(rest, "function").or_else(|| field(rest, "expression")) {
        Some(inner) => b.descend(1, |b| continued(b, object, inner))??,
        None => object,
    };
    let kind = match rest.kind() {
        "invocation_expression" => call(inner, b.values(field(rest, "arguments"))),
        _ => ExprKind::Member(inner.into(), b.text(plain_name(rest)).into()),
    };
    Some(Expr { kind, span })
}

/// The items of a list, or the values of a dictionary. `None` if it sets an object's members.
fn items<'t>(b: &mut Builder<'t>, list: Node<'t>) -> Option<ExprKind> {
    let mut parts = Vec::new();
    for item in b.children(list) {
        let value = match item.kind() {
            "initializer_expression" => b.children(item).pop(),
            "assignment_expression" if b.text(item).starts_with('[') => field(item, "right"),
            "assignment_expression" => return None,
            _ => Some(item),
        };
        parts.push((Name::default(), b.value(value)));
    }
    Some(b.table(list, parts))
}

/// The grammar takes `(a) - b` for a cast of `-b`.
fn cast<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let (written, value) = (field(node, "type")?, b.value(field(node, "value")));
    match value.kind {
        ExprKind::Negate(_) if written.kind() != "predefined_type" => {
            Some(ExprKind::Other(vec![b.value(written), value]))
        }
        kind => Some(kind),
    }
}

fn variable<'t>(b: &Builder<'t>, named: Node<'t>, typed: Node<'t>) -> Variable {
    let is_reference = ["ref ", "out "].iter().any(|word| b.text(typed).starts_with(word));
    Variable {
        name: b.text(field(named, "name").unwrap_or(named)).into(),
        type_name: b.name(typed, "type"),
        binding: if is_reference { Binding::Alias } else { Binding::ByType },
    }
}

fn declarations<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    for declarator in b.children(node).into_iter().skip(1) {
        let value = b.children(declarator).into_iter().skip(1).last();
        let value = b.lower(value);
        b.declare(span(node), variable(b, declarator, node), value);
    }
    None
}

/// A property is read as a field, whose value is what its getter returns.
fn property<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let getter = field(node, "accessors").and_then(|list| field(list.named_child(0)?, "body"));
    let (mut body, value) = b.arm(field(node, "value").or(getter));
    let value = value.or_else(|| match body.pop()?.kind {
        StatementKind::Return(value) => value,
        _ => None,
    });
    b.declare(span(node), variable(b, node, node), value);
    None
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let list = field(node, "parameters")?;
    let parameters =
        if list.kind() == "implicit_parameter" { vec![list] } else { b.children(list) };
    let parameters = parameters.into_iter().map(|node| variable(b, node, node)).collect();
    b.method(node, parameters)
}
