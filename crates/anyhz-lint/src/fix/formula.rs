//! Takes arithmetic apart as it is written.

use crate::form::{Expr, ExprKind, Operator, Span};

/// A term of a sum or a factor of a product.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub expr: &'a Expr,
    /// It is subtracted, or divided by.
    pub is_inverse: bool,
}

impl<'a> Operand<'a> {
    pub fn plain(expr: &'a Expr) -> Self {
        Self { expr, is_inverse: false }
    }
}

/// Where it is, without any parentheses or cast around it.
pub fn bare_span(expr: &Expr) -> Span {
    match &expr.kind {
        ExprKind::Binary(_, left, right) => left.span.to(right.span),
        _ => expr.span,
    }
}

/// Where it is, without parentheses that hold nothing else. A cast stays.
pub fn cast_span(expr: &Expr, text: &str) -> Span {
    let bare = bare_span(expr);
    let around = [Span { end: bare.start, ..expr.span }, Span { start: bare.end, ..expr.span }];
    let has_word =
        |side: Span| text.get(side.range()).is_some_and(|side| side.contains(char::is_alphabetic));
    if around.into_iter().any(has_word) { expr.span } else { bare }
}

/// It can be an operand of `*` as it stands.
pub fn binds_tightly(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary(Operator::Multiply | Operator::Divide, ..) => true,
        ExprKind::Binary(..) => bare_span(expr) != expr.span,
        ExprKind::Choice(_) | ExprKind::Not(_) | ExprKind::Other(_) => false,
        _ => true,
    }
}

pub fn terms(sum: &Expr) -> Vec<Operand<'_>> {
    operands(sum, [Operator::Add, Operator::Subtract])
}

pub fn factors(product: &Expr) -> Vec<Operand<'_>> {
    operands(product, [Operator::Multiply, Operator::Divide])
}

/// What is in parentheses of its own stays one operand.
fn operands(expr: &Expr, [direct, inverse]: [Operator; 2]) -> Vec<Operand<'_>> {
    let (mut found, mut rest) = (Vec::new(), expr);
    while let ExprKind::Binary(operator, left, right) = &rest.kind
        && [direct, inverse].contains(operator)
        && (found.is_empty() || bare_span(rest) == rest.span)
    {
        found.push(Operand { expr: right, is_inverse: *operator == inverse });
        rest = left;
    }
    found.push(Operand::plain(rest));
    found.reverse();
    found
}
