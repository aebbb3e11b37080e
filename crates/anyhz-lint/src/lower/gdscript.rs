//! GDScript, for Godot 3 and 4.

use std::borrow::Cow;
use std::iter::Peekable;
use std::vec::IntoIter;

use tree_sitter::Node;

use super::builder::{Builder, call, unknown};
use super::{field, span};
use crate::form::{Expr, ExprKind, Name, Operator, Span, StatementKind, Variable};

pub fn lower<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    match node.kind() {
        "identifier" | "true" | "false" | "null" => b.identifier(node),
        "get_node" => Some(ExprKind::Name(b.text(node).into())),
        "integer" | "float" => b.number(node),
        "string" | "string_name" => b.string(node),
        "binary_operator" | "unary_operator" | "attribute" | "subscript" => operation(b, node),
        "call" => b.call(node.named_child(0), field(node, "arguments")),
        "parenthesized_expression" => b.last_child(node),
        "array" => b.list(node),
        "dictionary" => b.record(node, ["left", "value"]),
        "conditional_expression" => {
            let parts = ["condition", "left", "right"].map(|part| b.value(field(node, part)));
            Some(ExprKind::Choice(parts.into()))
        }
        "await_expression" => {
            let callee = Expr { kind: ExprKind::Name("yield".into()), span: span(node) };
            Some(call(callee, b.values(node)))
        }
        "assignment" | "augmented_assignment" => b.assignment(node),
        "variable_statement"
        | "const_statement"
        | "export_variable_statement"
        | "onready_variable_statement" => declaration(b, node),
        "if_statement" => b.if_chain(node, "body"),
        "match_statement" => match_statement(b, node),
        "for_statement" => b.each_loop(node, ["left", "right"]),
        "while_statement" => b.while_loop(node),
        "return_statement" => b.return_statement(node),
        "break_statement" | "continue_statement" => b.emit(span(node), StatementKind::Leave),
        "function_definition" | "constructor_definition" | "lambda" => function(b, node),
        "class_definition" => {
            b.in_class((b.name(node, "name"), b.name(node, "extends")), field(node, "body"))
        }
        "class_name_statement" => {
            b.class.0 = b.name(node, "name");
            b.run_children(node)
        }
        "extends_statement" => {
            b.class.1 = b.text(node).into();
            None
        }
        _ => b.run_children(node),
    }
}

fn declaration<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let value = field(node, "value");
    let type_name = match (field(node, "type"), value.map(|value| value.kind())) {
        (Some(written), _) if written.kind() == "type" => b.text(written),
        (Some(_), Some("integer")) => "int",
        (Some(_), Some("call")) => b.text(value.and_then(|call| call.named_child(0))),
        _ => "",
    };
    let variable =
        Variable { name: b.name(node, "name"), type_name: type_name.into(), ..Variable::default() };
    let value = b.lower(value);
    b.declare(span(node), variable, value);
    None
}

fn function<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let parameter = |b: &Builder<'t>, node: Node<'t>| Variable {
        name: b.text(node.named_child(0).unwrap_or(node)).into(),
        type_name: b.name(node, "type"),
        ..Variable::default()
    };
    let parameters = b.children(field(node, "parameters"));
    let parameters = parameters.into_iter().map(|node| parameter(b, node)).collect();
    b.method(node, parameters)
}

fn match_statement<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let subject = b.value(field(node, "value"));
    let sections = b.children(field(node, "body"));
    let case = |section: Node<'t>| (b.value(section.named_child(0)), b.arm(field(section, "body")));
    let cases = sections.into_iter().map(case).collect();
    b.switch(&subject, cases)
}

/// The grammar wants `@tool extends Node` on two lines. This puts a line end in place of the space.
pub fn with_annotations_apart(text: &str) -> Cow<'_, str> {
    let mut apart = Cow::Borrowed(text);
    for (at, _) in text.match_indices(" extends ").chain(text.match_indices(" class_name ")) {
        let before = &text[text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)..at];
        let is_annotation =
            before.starts_with('@') && !before.contains(['#', '=']) && !before.contains(" class");
        if is_annotation {
            apart.to_mut().replace_range(at..=at, "\n");
        }
    }
    apart
}

enum Token<'t> {
    Operand(Expr),
    Prefix(&'t str, Span),
    Infix(&'t str),
}

/// The grammar reads `a * b.c().d` as `(a * b.c()).d`. So the operators are laid out flat, each
/// `.member` is given to the operand before it, and they are grouped again by precedence.
fn operation<'t>(b: &mut Builder<'t>, node: Node<'t>) -> Option<ExprKind> {
    let mut tokens = Vec::new();
    flatten(b, node, &mut tokens);
    b.descend(tokens.len() / 2, |_| group(&mut tokens.into_iter().peekable(), 0).kind)
}

fn flatten<'t>(b: &mut Builder<'t>, node: Node<'t>, tokens: &mut Vec<Token<'t>>) -> Option<()> {
    let deeper = |b: &mut Builder<'t>, node: Node<'t>, tokens: &mut Vec<Token<'t>>| {
        b.descend(1, |b| flatten(b, node, tokens))?
    };
    match node.kind() {
        "binary_operator" => {
            deeper(b, field(node, "left")?, tokens)?;
            tokens.push(Token::Infix(b.text(field(node, "op"))));
            deeper(b, field(node, "right")?, tokens)
        }
        "unary_operator" => {
            tokens.push(Token::Prefix(b.text(node.child(0)), span(node)));
            let operand = b.children(node).pop()?;
            deeper(b, operand, tokens)
        }
        "attribute" | "subscript" => {
            let parts = b.children(node);
            let (&first, suffixes) = parts.split_first()?;
            deeper(b, first, tokens)?;
            let Token::Operand(object) = tokens.pop()? else { return None };
            let whole = b.descend(suffixes.len(), |b| {
                suffixes.iter().fold(object, |object, &suffix| with_suffix(b, object, suffix))
            })?;
            tokens.push(Token::Operand(whole));
            Some(())
        }
        _ => {
            tokens.push(Token::Operand(b.value(node)));
            Some(())
        }
    }
}

fn with_suffix<'t>(b: &mut Builder<'t>, object: Expr, suffix: Node<'t>) -> Expr {
    let span = object.span.to(span(suffix));
    let name: Name = b.text(suffix.named_child(0).unwrap_or(suffix)).into();
    let member = |object: Expr| Expr { kind: ExprKind::Member(object.into(), name), span };
    let arguments = field(suffix, "arguments");
    let kind = match suffix.kind() {
        "attribute_call" => call(member(object), b.values(arguments)),
        "attribute_subscript" => {
            let index = b.value(arguments.and_then(|list| list.named_child(0)));
            ExprKind::Index(member(object).into(), index.into())
        }
        "subscript_arguments" => {
            ExprKind::Index(object.into(), b.value(suffix.named_child(0)).into())
        }
        _ => return member(object),
    };
    Expr { kind, span }
}

/// Reads operators that bind more tightly than `floor`.
fn group(tokens: &mut Peekable<IntoIter<Token>>, floor: u8) -> Expr {
    let mut left = match tokens.next() {
        Some(Token::Operand(operand)) => operand,
        Some(Token::Prefix(symbol, start)) => {
            let is_not = matches!(symbol, "not" | "!");
            let operand = group(tokens, precedence(if is_not { "and" } else { "*" }));
            let span = start.to(operand.span);
            match symbol {
                "-" => Expr { kind: ExprKind::Negate(operand.into()), span },
                _ if is_not => Expr { kind: ExprKind::Not(operand.into()), span },
                _ => Expr { span, ..operand },
            }
        }
        _ => unknown(Span::default()),
    };
    let binds = |token: &Token| matches!(token, Token::Infix(symbol) if precedence(symbol) > floor);
    while let Some(Token::Infix(symbol)) = tokens.next_if(binds) {
        let right = group(tokens, precedence(symbol));
        let span = left.span.to(right.span);
        let kind = match symbol {
            "as" => left.kind,
            _ => ExprKind::Binary(Operator::from_symbol(symbol), left.into(), right.into()),
        };
        left = Expr { kind, span };
    }
    left
}

fn precedence(symbol: &str) -> u8 {
    match symbol {
        "as" => 1,
        "or" | "||" => 2,
        "and" | "&&" => 3,
        "|" | "^" | "&" | "<<" | ">>" => 5,
        "+" | "-" => 6,
        "*" | "/" | "%" => 7,
        "**" | "is" => 8,
        _ => 4,
    }
}
