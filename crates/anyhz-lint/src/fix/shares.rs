//! Writes a share as it was at the old rate, and raises it to the number of old frames in this one.

use super::formula::{Operand, bare_span, factors};
use super::{Edit, Rewriter, Withheld, apply};
use crate::flow::{Node, expand, per_second};
use crate::form::{Expr, ExprKind, Operator, Span};
use crate::names::Meaning;
use crate::project::literal;

/// A number as it was at the old rate.
pub struct Tuned {
    code: String,
    /// Its value, if it is made of plain numbers that no setting can change.
    value: Option<f64>,
    /// It is one literal.
    is_literal: bool,
}

impl Rewriter<'_, '_> {
    pub(super) fn kept_now(&self, kept: &Tuned) -> Result<String, Withheld> {
        match kept.value {
            Some(value) if value <= 0.0 => Err(Withheld::Overshoots),
            // A power of a negative number is NaN, and a setting may be tuned to give one.
            None if kept.code.contains('-') => {
                Ok(self.dialect.power(&self.dialect.at_least_zero(&kept.code), &self.frames))
            }
            _ => Ok(self.dialect.power(&kept.code, &self.frames)),
        }
    }

    pub(super) fn lost_now(&self, lost: &Tuned) -> Result<String, Withheld> {
        let (one, value) = (self.dialect.number(1.0), lost.value.map(|lost| 1.0 - lost));
        let code = match value {
            Some(kept) if lost.is_literal => self.dialect.number(kept),
            _ if lost.code.contains(['+', '-', '?', '|'])
                || lost.code.contains(" if ")
                || lost.code.contains(" or ") =>
            {
                format!("{one} - ({})", lost.code)
            }
            _ => format!("{one} - {}", lost.code),
        };
        Ok(format!("{one} - {}", self.kept_now(&Tuned { code, value, is_literal: false })?))
    }

    /// A product with the old frame's length in place of `dt`.
    pub(super) fn tuned(&self, parts: &[Operand]) -> Result<Tuned, Withheld> {
        let value = parts.iter().try_fold(1.0, |product, part| {
            let factor = self.tuned_value(part.expr)?;
            Some(if part.is_inverse { product / factor } else { product * factor })
        });
        let is_number =
            |only: &Operand| !only.is_inverse && matches!(only.expr.kind, ExprKind::Number(_));
        let is_literal = matches!(parts, [only] if is_number(only));
        let code = match parts {
            [Operand { expr, is_inverse: false }] => self.tuned_code(expr, bare_span(expr))?,
            _ => self.tuned_product(parts)?,
        };
        Ok(Tuned { code, value, is_literal })
    }

    fn tuned_value(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.tuned_value(left)?, self.tuned_value(right)?);
                match operator {
                    Operator::Add => Some(left + right),
                    Operator::Subtract => Some(left - right),
                    Operator::Multiply => Some(left * right),
                    Operator::Divide => Some(left / right),
                    _ => None,
                }
            }
            _ => literal(expr).or_else(|| Some(self.units_per_second(expr)? / self.hz)),
        }
    }

    /// The part of `expr` that is in `span`.
    fn tuned_code(&self, expr: &Expr, span: Span) -> Result<String, Withheld> {
        let source = &self.file.text[span.range()];
        if self.order(expr) == Some(0) || self.value(expr).is_none() {
            return Ok(source.into());
        }
        let mut edits = Vec::new();
        let mut replace = |part: Span, text| {
            edits.push(Edit {
                span: Span { start: part.start - span.start, end: part.end - span.start },
                text,
            });
        };
        match &expr.kind {
            _ if self.units_per_second(expr).is_some() => {
                return self.tuned_product(&[Operand::plain(expr)]);
            }
            ExprKind::Binary(Operator::Multiply | Operator::Divide, ..) => {
                replace(bare_span(expr), self.tuned_product(&factors(expr))?);
            }
            ExprKind::Binary(..) | ExprKind::Negate(_) | ExprKind::Call(_) => {
                let mut parts = Vec::new();
                expr.for_each_child(|part| parts.push(part));
                for part in parts
                    .into_iter()
                    .filter(|part| self.value(part).is_some() && self.order(part) != Some(0))
                {
                    replace(part.span, self.tuned_code(part, part.span)?);
                }
            }
            _ => {}
        }
        if edits.is_empty() { Err(Withheld::Shape) } else { Ok(apply(source, &edits)) }
    }

    /// The factors stay in order and the first is never divided by a whole number, so that a
    /// division that kept its fraction still does.
    fn tuned_product(&self, parts: &[Operand]) -> Result<String, Withheld> {
        let mut pieces = Vec::new();
        for part in parts {
            let piece = match self.units_per_second(part.expr) {
                Some(units) => (!part.is_inverse, self.dialect.number(self.hz / units)),
                None => (part.is_inverse, self.tuned_code(part.expr, part.expr.span)?),
            };
            pieces.push(piece);
        }
        let starts_with_delta =
            parts.first().is_some_and(|first| self.units_per_second(first.expr).is_some());
        if starts_with_delta && matches!(pieces[..], [(true, _), (false, _), ..]) {
            pieces.swap(0, 1);
        } else if !starts_with_delta
            && !matches!(pieces[..], [(false, _)] | [(false, _), (false, _)])
            && self.order(parts.get(1).or(parts.first()).ok_or(Withheld::Shape)?.expr) != Some(1)
            || pieces[0].0
        {
            pieces.insert(0, (false, self.dialect.number(1.0)));
        }
        let mut pieces = pieces.into_iter();
        let first = pieces.next().map(|(_, code)| code).unwrap_or_default();
        Ok(pieces.fold(first, |code, (divides, next)| {
            format!("{code} {} {next}", if divides { '/' } else { '*' })
        }))
    }

    /// If this is `dt` itself, its value in a frame of one second.
    fn units_per_second(&self, expr: &Expr) -> Option<f64> {
        let (values, value) = (&self.flow.values, self.value(expr)?);
        let is_delta = matches!(values.bare(value), Node::Delta(_))
            || values[value].meaning == Meaning::DELTA && expr.last_name().is_some();
        let is_name = !matches!(&expr.kind, ExprKind::Call(call) if !call.arguments.is_empty());
        (is_delta && is_name && values[value].order == Some(1))
            .then(|| per_second(&expand(values, value), values))?
    }
}
