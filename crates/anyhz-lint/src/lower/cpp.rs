//! C and C++, as in raylib, SDL and Unreal.

use std::borrow::Cow;
use std::iter::successors;

use tree_sitter::Node;

use super::builder::{Builder, unknown};
use super::{field, number, span};
use crate::form::{Binding, Expr, ExprKind, Name, StatementKind, Variable};
use crate::names::Meaning;

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier"
        | "namespace_identifier"
        | "primitive_type"
        | "this"
        | "true"
        | "false"
        | "null" => b.identifier(node),
        "number_literal" => b.number(node),
        "string_literal" | "concatenated_string" | "char_literal" => b.string(node),
        "field_expression" => b.member(field(node, "argument"), plain(field(node, "field")?)),
        "qualified_identifier" => b.member(field(node, "scope"), plain(node)),
        "template_function" => b.inner(node, "name"),
        "subscript_expression" => {
            b.index(field(node, "argument"), field(node, "indices")?.named_child(0))
        }
        "call_expression" => b.call(field(node, "function"), field(node, "arguments")),
        "new_expression" => b.construct(b.text(field(node, "type")), field(node, "arguments")),
        "parenthesized_expression" | "comma_expression" | "condition_clause" => b.last_child(node),
        "cast_expression" | "compound_literal_expression" => b.inner(node, "value"),
        "initializer_list" | "argument_list" => b.record(node, ["designator", "value"]),
        "unary_expression" | "update_expression" | "pointer_expression" => b.unary(node),
        "binary_expression" => b.binary(node),
        "assignment_expression" => b.assignment(node),
        "declaration" | "field_declaration" => declarations(b, node),
        "preproc_def" => define(b, node),
        "if_statement" | "conditional_expression" => b.conditional(node),
        "switch_statement" => {
            b.c_switch(field(node, "condition"), field(node, "body"), |case| field(case, "value"))
        }
        "for_statement" => b.counted_loop(node),
        "for_range_loop" => b.each_loop(node, ["declarator", "right"]),
        "while_statement" | "do_statement" => b.while_loop(node),
        "return_statement" | "throw_statement" => b.return_statement(node),
        "break_statement" | "continue_statement" => b.emit(span(node), StatementKind::Leave),
        "function_definition" | "lambda_expression" => function(b, node),
        "class_specifier" | "struct_specifier" => {
            let bases = b.child_of_kind(node, "base_class_clause");
            b.in_class((b.name(node, "name"), b.text(bases).into()), field(node, "body"))
        }
        "preproc_include" | "enum_specifier" | "catch_clause" => None,
        _ => b.run_children(node),
    }
}

/// The last name of `A::B::c<T>`.
fn plain(node: Node) -> Option<Node> {
    successors(Some(node), |&node| field(node, "name")).last()
}

/// A declarator and those nested in it, down to the name.
fn layers(declarator: Option<Node>) -> impl Iterator<Item = Node> {
    successors(declarator, |&outer| match outer.kind() {
        "reference_declarator" | "parenthesized_declarator" => outer.named_child(0),
        _ => field(outer, "declarator"),
    })
}

fn variable<'t>(b: &Builder<'t>, typed: Node<'t>, declarator: Option<Node<'t>>) -> Variable {
    let binding = layers(declarator).find_map(|layer| match layer.kind() {
        "reference_declarator" => Some(Binding::Alias),
        "pointer_declarator" | "array_declarator" => Some(Binding::Shared),
        _ => None,
    });
    Variable {
        name: b.text(layers(declarator).last().and_then(plain)).into(),
        type_name: b.name(typed, "type"),
        binding: binding.unwrap_or(Binding::Copy),
    }
}

fn declarations<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let written = field(node, "type");
    let defines_type = written.is_some_and(|written| field(written, "body").is_some());
    b.run(written.filter(|_| defines_type));
    let is_static = node.child(0).is_some_and(|first| b.text(first) == "static");
    for declarator in b.fields(node, "declarator") {
        let is_layer = |kind| layers(Some(declarator)).any(|layer| layer.kind() == kind);
        // A prototype declares no variable, but a pointer to a function does.
        if is_layer("function_declarator") && !is_layer("parenthesized_declarator") {
            continue;
        }
        let mut variable = variable(b, node, Some(declarator));
        let value = field(declarator, "value").or_else(|| field(node, "default_value"));
        let value = b.lower(value.or_else(|| field(node, "value")));
        if defines_type {
            variable.type_name = Name::default();
        }
        if is_static {
            b.declare_at_top_level(span(node), variable, value);
        } else {
            b.declare(span(node), variable, value);
        }
    }
    None
}

/// `#define SPEED 4.0f`, as a constant.
fn define<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let written = b.text(field(node, "value"));
    let written = written.split("//").next()?.trim().trim_matches(['(', ')']);
    let mut names = written.split(|c: char| !c.is_alphanumeric() && c != '_');
    let names_delta =
        names.any(|name| Meaning::of(name.trim_start_matches("Get")) == Meaning::DELTA);
    let value = match number(written) {
        Some(value) => Expr { kind: ExprKind::Number(value), span: span(node) },
        // A macro's body is not parsed, but one that names the frame's length stands for it.
        None if names_delta => Expr { kind: ExprKind::Name("dt".into()), span: span(node) },
        None => unknown(span(node)),
    };
    let variable = Variable { name: b.name(node, "name"), ..Variable::default() };
    b.declare_at_top_level(span(node), variable, Some(value));
    None
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let declarator = field(node, "declarator");
    let list = layers(declarator).find_map(|layer| field(layer, "parameters"));
    let mut parameters = b.children(list);
    parameters.retain(|&parameter| b.text(parameter) != "void");
    let parameters =
        parameters.into_iter().map(|node| variable(b, node, field(node, "declarator"))).collect();
    let path = layers(declarator).last().filter(|_| node.kind() == "function_definition");
    let scopes = successors(path, |&path| field(path, "name")).filter_map(|p| field(p, "scope"));
    let outer = b.class.clone();
    if let Some(scope) = scopes.last() {
        b.class.0 = b.text(scope).into();
    }
    let name = b.text(path.and_then(plain)).into();
    let function = field(node, "body").map(|body| b.function(name, parameters, body));
    b.class = outer;
    function
}

/// Unreal's `class GAME_API Ship` is not C++ until it is preprocessed, and hides the whole class
/// from the grammar. This puts spaces in place of each such export macro.
pub fn without_unreal_macros(text: &str) -> Cow<'_, str> {
    let mut cleaned = Cow::Borrowed(text);
    for (end, suffix) in text.match_indices("_API ") {
        let is_in_macro = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
        let before = text[..end].trim_end_matches(is_in_macro);
        if before.ends_with("class ") || before.ends_with("struct ") {
            let range = before.len()..end + suffix.len();
            cleaned.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
        }
    }
    cleaned
}
