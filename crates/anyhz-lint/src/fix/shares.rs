//! Writes a share as it was at the old rate, and raises it to the number of old frames in this one.

use super::delta::is_delta;
use super::formula::{Operand, bare_span, cast_span, factors};
use super::{Edit, Rewriter, Withheld, apply};
use crate::form::{Call, Expr, ExprKind, Operator, Span};
use crate::language::Language;
use crate::names::{fold, has_word};
use crate::project::literal;

/// The least and the most that a number can be.
type Bounds = [f64; 2];

const VECTORS: [&str; 3] = ["vec", "vector", "color"];

const UNBOUNDED: Bounds = [f64::NEG_INFINITY, f64::INFINITY];

/// A number as it was at the old rate.
pub struct Tuned {
    code: String,
    bounds: Bounds,
    /// It is made of plain numbers, so its bounds are its value and no name is lost by folding it.
    is_plain: bool,
    /// It had `dt` in it.
    is_timed: bool,
}

impl Rewriter<'_, '_> {
    pub(super) fn kept_now(&self, kept: &Tuned) -> Result<String, Withheld> {
        let [least, most] = kept.bounds;
        if most <= 0.0 {
            Err(Withheld::Overshoots)
        } else if kept.is_plain && kept.is_timed {
            Ok(self.dialect.exponential(self.hz * self.delta.unit * least.ln(), &self.delta.code))
        } else if least < 0.0 && kept.code.contains('-') {
            // A power of a negative number is NaN, and a setting may be tuned to give one.
            Ok(self.dialect.power(&self.dialect.at_least_zero(&kept.code), &self.frames()))
        } else {
            Ok(self.dialect.power(&kept.code, &self.frames()))
        }
    }

    pub(super) fn lost_now(&self, lost: &Tuned) -> Result<String, Withheld> {
        let (one, bounds) =
            (self.dialect.number(1.0), [1.0 - lost.bounds[1], 1.0 - lost.bounds[0]]);
        let is_loose = lost.code.contains(['+', '-', '?', '|'])
            || [" if ", " or "].iter().any(|word| lost.code.contains(word));
        let code = match () {
            _ if lost.is_plain => self.dialect.number(bounds[0]),
            _ if is_loose => format!("{one} - ({})", lost.code),
            _ => format!("{one} - {}", lost.code),
        };
        Ok(format!("{one} - {}", self.kept_now(&Tuned { code, bounds, ..*lost })?))
    }

    /// A product with the old frame's length in place of `dt`.
    pub(super) fn tuned(&self, parts: &[Operand]) -> Result<Tuned, Withheld> {
        if parts.iter().any(|part| self.is_vector(part.expr)) {
            return Err(Withheld::Shape);
        }
        let product = |with_names| {
            parts.iter().try_fold(1.0, |product, part| {
                let factor = self.tuned_value(part.expr, with_names)?;
                Some(if part.is_inverse { product / factor } else { product * factor })
                    .filter(|product: &f64| product.is_finite())
            })
        };
        let (code, limits) = match parts {
            [Operand { expr, is_inverse: false }] => {
                (self.tuned_code(expr, cast_span(expr, &self.file.text))?, limits(expr))
            }
            _ => (self.tuned_product(parts)?, UNBOUNDED),
        };
        Ok(Tuned {
            code,
            bounds: product(true).map_or(limits, |value| [value; 2]),
            is_plain: product(false).is_some(),
            is_timed: parts.iter().any(|part| self.order(part.expr) != Some(0)),
        })
    }

    /// No language here raises a vector to a power.
    fn is_vector(&self, expr: &Expr) -> bool {
        let name = expr.last_name().map_or("", |name| name);
        let class = self.flow.project.facts(self.site.function.file, name).type_name;
        has_word(&class, &VECTORS) || expr.as_call().is_some() && expr.has_word(&VECTORS)
    }

    /// Its value, if it is made of plain numbers or, `with_names`, of constants too.
    fn tuned_value(&self, expr: &Expr, with_names: bool) -> Option<f64> {
        if let Some(units) = self.units_per_second(expr) {
            return Some(units / self.hz);
        }
        match &expr.kind {
            ExprKind::Binary(operator, left, right) => {
                let [a, b] = [left, right].map(|side| self.tuned_value(side, with_names));
                match operator {
                    Operator::Add => Some(a? + b?),
                    Operator::Subtract => Some(a? - b?),
                    Operator::Multiply => Some(a? * b?),
                    Operator::Divide if !self.is_whole(left) || !self.is_whole(right) => {
                        Some(a? / b?)
                    }
                    _ => None,
                }
            }
            ExprKind::Call(call) => {
                let (inner, [least, most]) = limited(call)?;
                Some(self.tuned_value(inner, with_names)?.max(least).min(most))
            }
            ExprKind::Name(name) | ExprKind::Member(_, name) if with_names => {
                // An editor may give another value to anything that is not named as a constant.
                let has_editor =
                    matches!(self.file.language, Language::GdScript | Language::CSharp);
                let is_fixed = !has_editor || !name.contains(char::is_lowercase);
                self.flow.values[self.value(expr)?].constant.filter(|_| is_fixed)
            }
            _ => literal(expr),
        }
    }

    /// It is written with no fraction, so that a quotient of two such may drop its own.
    fn is_whole(&self, expr: &Expr) -> bool {
        !self.file.language.has_only_floats()
            && self.order(expr) == Some(0)
            && !self.file.text[expr.span.range()].contains(['.', 'f', 'F'])
    }

    /// The part of `expr` that is in `span`.
    fn tuned_code(&self, expr: &Expr, span: Span) -> Result<String, Withheld> {
        let source = &self.file.text[span.range()];
        if self.order(expr) == Some(0) || self.value(expr).is_none() {
            return Ok(source.into());
        }
        let mut edits = Vec::new();
        let mut replace = |part: Span, text| {
            let span = Span { start: part.start - span.start, end: part.end - span.start };
            edits.push(Edit { span, text });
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
                parts.retain(|part| self.value(part).is_some() && self.order(part) != Some(0));
                for part in parts {
                    replace(part.span, self.tuned_code(part, part.span)?);
                }
            }
            _ => {}
        }
        if edits.is_empty() { Err(Withheld::Shape) } else { Ok(apply(source, &edits)) }
    }

    /// The plain numbers are folded into one. It comes before any division, so that whole numbers
    /// drop no fraction.
    fn tuned_product(&self, parts: &[Operand]) -> Result<String, Withheld> {
        let (mut number, mut above, mut below) = (1.0, Vec::new(), Vec::new());
        for part in parts {
            match self.tuned_value(part.expr, false).filter(|value| value.is_normal()) {
                Some(value) => number *= if part.is_inverse { value.recip() } else { value },
                None if part.is_inverse => below.push(self.tuned_code(part.expr, part.expr.span)?),
                None => above.push(self.tuned_code(part.expr, part.expr.span)?),
            }
        }
        let [times, over] = [number, number.recip()].map(|number| self.dialect.number(number));
        if !above.is_empty() && over.len() < times.len() {
            below.insert(0, over);
        } else if number != 1.0 || above.is_empty() || !below.is_empty() {
            above.push(times);
        }
        below.insert(0, above.join(" * "));
        Ok(below.join(" / "))
    }

    /// If this is `dt` itself, its value in a frame of one second.
    pub(super) fn units_per_second(&self, expr: &Expr) -> Option<f64> {
        let value = self.value(expr).filter(|_| is_delta(self.flow, self.site, expr))?;
        self.flow.values.unit_of(value).map(f64::recip)
    }
}

fn limits(expr: &Expr) -> Bounds {
    expr.as_call().and_then(limited).map_or(UNBOUNDED, |(_, bounds)| bounds)
}

/// What a `min`, `max` or `clamp` keeps between plain numbers, and those numbers.
fn limited(call: &Call) -> Option<(&Expr, Bounds)> {
    let name = fold(&call.name);
    let name = name.trim_start_matches('f').trim_end_matches('f');
    let count = match name {
        "clamp01" | "saturate" => 1,
        "min" | "max" => 2,
        "clamp" => 3,
        _ => return None,
    };
    // The receiver is an operand in `a.min(b)`, and not in `Math.min(a, b)`.
    let receiver = call.receiver.iter().filter(|_| call.arguments.len() < count);
    match (name, &receiver.chain(&call.arguments).collect::<Vec<_>>()[..]) {
        ("clamp01" | "saturate", &[inner]) => Some((inner, [0.0, 1.0])),
        ("clamp", &[inner, least, most]) => Some((inner, [literal(least)?, literal(most)?])),
        ("min" | "max", &[a, b]) => {
            let (inner, limit) =
                literal(b).map(|limit| (a, limit)).or(literal(a).map(|l| (b, l)))?;
            Some((inner, if name == "min" { [UNBOUNDED[0], limit] } else { [limit, UNBOUNDED[1]] }))
        }
        _ => None,
    }
}
