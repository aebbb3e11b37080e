//! The edits to one statement.

use super::dialect::Dialect;
use super::formula::{Operand, bare_span, binds_tightly, factors, terms};
use super::precision::{number_type, roll_type};
use super::{Edit, Fix, Withheld};
use crate::flow::{
    Flow, Node, Order, Origin, Place, Site, Term, Value, Written, expand, expand_until,
};
use crate::form::{Expr, ExprKind, Operator, Span, StatementKind};
use crate::project::{File, Uses};

pub struct Rewriter<'f, 'a> {
    pub(super) flow: &'f Flow<'a>,
    pub(super) site: &'f Site<'a>,
    pub(super) file: &'a File,
    pub(super) dialect: Dialect,
    pub(super) hz: f64,
    /// How many of the old frames this one is, as code.
    pub(super) frames: String,
}

/// What a statement does with the operand that carries its state.
enum Arithmetic<'a> {
    /// Adds these to it.
    Adds(Vec<Operand<'a>>),
    /// Multiplies it by these.
    Scales(Vec<Operand<'a>>),
}

impl<'f, 'a> Rewriter<'f, 'a> {
    pub fn new(
        flow: &'f Flow<'a>,
        site: &'f Site<'a>,
        state: Option<Place>,
        hz: f64,
    ) -> Result<Self, Withheld> {
        let (file, function) = (flow.file(site), flow.project.function(site.function));
        let uses =
            state.map_or_else(|| roll_type(flow, site), |place| number_type(flow, site, place));
        if uses.contains(Uses::INTEGER) {
            return Err(Withheld::Integer);
        } else if !uses.intersects(Uses::FLOAT | Uses::DOUBLE) {
            return Err(Withheld::UnknownType);
        }
        let dialect = Dialect::of(file, function, !uses.contains(Uses::FLOAT));
        let (delta, unit) = match (own_clock(flow, site), site.delta) {
            (Some((written, unit)), _) => (dialect.delta_as_written(written), unit),
            (_, Some(variable)) => (dialect.delta_variable(variable), variable.unit),
            _ => (
                dialect
                    .delta_call(flow.project, file, function, site.clock)
                    .ok_or(Withheld::NoDelta)?,
                1.0,
            ),
        };
        let frames = format!("{} * {delta}", dialect.number(hz * unit));
        Ok(Self { flow, site, file, dialect, hz, frames })
    }

    /// Scales each part of a step that lacks `dt`.
    pub fn step(&self, written: Written) -> Fix {
        let parts = match written {
            Written::Around(subject) => match self.arithmetic(subject)? {
                Arithmetic::Adds(parts) => parts,
                Arithmetic::Scales(_) => return Err(Withheld::Shape),
            },
            Written::At(span) | Written::Limit(span) => terms(self.expr_at(span)?),
            Written::Nowhere => return Err(Withheld::Shape),
        };
        let mut edits = Vec::new();
        for Operand { expr, .. } in parts {
            let origin =
                self.value(expr).map_or(Origin::UNKNOWN, |value| self.flow.values[value].origin);
            let is_plain =
                !origin.intersects(Origin::MOUSE_MOTION | Origin::PRESS | Origin::OCCASION);
            let is_increment = matches!(self.text(expr), "++" | "--");
            match self.order(expr) {
                Some(1) => {}
                Some(0) if is_plain && !is_increment && !self.is_record(expr) => {
                    let text = format!("{} * {}", self.as_factor(expr), self.frames);
                    edits.push(Edit { span: expr.span, text });
                }
                _ => return Err(Withheld::Shape),
            }
        }
        if edits.is_empty() { Err(Withheld::Shape) } else { Ok(edits) }
    }

    /// Raises the share that is kept to the number of frames.
    pub fn scale(&self, written: Written, is_driven: bool) -> Fix {
        let Written::Around(subject) = written else { return Err(Withheld::Shape) };
        if is_driven {
            return Err(Withheld::Coupled);
        }
        match self.arithmetic(subject)? {
            Arithmetic::Scales(parts) => {
                let raise = |part: &Operand| {
                    Ok(Edit {
                        span: part.expr.span,
                        text: self.kept_now(&self.tuned(&[Operand::plain(part.expr)])?)?,
                    })
                };
                self.with_import(parts.iter().map(raise).collect::<Fix>()?)
            }
            Arithmetic::Adds(parts) => match parts[..] {
                [Operand { expr, is_inverse: true }] => {
                    self.share_of(expr, |value| value == subject)
                }
                _ => Err(Withheld::Shape),
            },
        }
    }

    /// Replaces the weight. It is the target's, unless it `keeps`.
    pub fn blend(&self, written: Written, weight: &[Term], keeps: bool) -> Fix {
        match written {
            Written::At(span) => self.replace_share(self.expr_at(span)?, !keeps),
            Written::Around(subject) => self
                .blend_of_gap(subject)
                .or_else(|withheld| self.weighted_sum(subject, weight).ok_or(withheld)?)
                .or_else(|withheld| self.blend_in_helper(weight).ok_or(withheld)?),
            _ => Err(Withheld::Shape),
        }
    }

    /// `x + (target - x) * weight`.
    fn blend_of_gap(&self, subject: Value) -> Fix {
        let Arithmetic::Adds(parts) = self.arithmetic(subject)? else {
            return Err(Withheld::Shape);
        };
        let [Operand { expr, .. }] = parts[..] else { return Err(Withheld::Shape) };
        let is_subject = |term: &Term| {
            term.coefficient.abs() == 1.0
                && matches!(term.factors[..], [factor] if factor.value == subject)
        };
        self.share_of(expr, |gap| {
            expand_until(&self.flow.values, gap, |part| part == subject).iter().any(is_subject)
        })
    }

    /// `x * (1 - weight) + target * weight`.
    fn weighted_sum(&self, subject: Value, weight: &[Term]) -> Option<Fix> {
        let split = |product: &'a Expr, is_wanted: &dyn Fn(&Expr) -> bool| {
            let ExprKind::Binary(Operator::Multiply, a, b) = &product.kind else { return None };
            [(&**b, &**a), (a, b)].into_iter().find(|(wanted, _)| is_wanted(wanted))
        };
        let (kept, lost) = self.find(|sum| {
            let ExprKind::Binary(Operator::Add, a, b) = &sum.kind else { return None };
            [(a, b), (b, a)].into_iter().find_map(|(old, new)| {
                let (_, kept) = split(old, &|part| self.value(part) == Some(subject))?;
                Some((kept, split(new, &|part| self.comes_to(part, weight))?.0))
            })
        })?;
        let rewrite = || {
            let [kept_then, lost_then] =
                [kept, lost].map(|expr| self.tuned(&[Operand::plain(expr)]));
            self.with_import(vec![
                Edit { span: kept.span, text: self.kept_now(&kept_then?)? },
                Edit { span: lost.span, text: format!("({})", self.lost_now(&lost_then?)?) },
            ])
        };
        Some(rewrite())
    }

    /// `ease(x, target, weight)`, where that is a formula of the game's own.
    fn blend_in_helper(&self, weight: &[Term]) -> Option<Fix> {
        let argument = self.find(|expr| match &expr.kind {
            ExprKind::Call(call) if call.arguments.len() == 3 => {
                let mut weights =
                    call.arguments.iter().filter(|argument| self.comes_to(argument, weight));
                weights.next().filter(|_| weights.next().is_none())
            }
            _ => None,
        });
        Some(self.replace_share(argument?, true))
    }

    fn comes_to(&self, expr: &Expr, sum: &[Term]) -> bool {
        let written = self.value(expr).map_or(Vec::new(), |value| expand(&self.flow.values, value));
        written.len() == sum.len()
            && written.iter().all(|term| sum.iter().any(|other| term.is_same_as(other)))
    }

    /// `is_below` if the roll succeeds under the bound, so that the bound is the chance.
    pub fn chance(&self, bound: Value, is_below: bool) -> Fix {
        let is_bound = |expr: &Expr| self.value(expr) == Some(bound);
        let comparison = self.find(|expr| match &expr.kind {
            ExprKind::Binary(operator, left, right) if operator.compares() => {
                let is_roll = |expr| {
                    self.value(expr)
                        .is_some_and(|value| matches!(self.flow.values.bare(value), Node::Fraction))
                };
                [(left, right), (right, left)]
                    .into_iter()
                    .find(|(roll, bound)| is_roll(roll) && is_bound(bound))
                    .map(|(_, bound)| &**bound)
            }
            ExprKind::Call(call) if call.name.ends_with("_bool") => {
                call.arguments.last().filter(|chance| is_bound(chance))
            }
            _ => None,
        });
        self.replace_share(comparison.ok_or(Withheld::Shape)?, is_below)
    }

    /// Replaces a share that is lost in each frame, or else one that is kept.
    fn replace_share(&self, expr: &Expr, is_lost: bool) -> Fix {
        let share = self.tuned(&[Operand::plain(expr)])?;
        let text = if is_lost { self.lost_now(&share)? } else { self.kept_now(&share)? };
        self.with_import(vec![Edit { span: expr.span, text }])
    }

    /// Rewrites `whole * weight`, where `is_whole` picks out the one factor that is not weight.
    fn share_of(&self, product: &Expr, is_whole: impl Fn(Value) -> bool) -> Fix {
        let mut parts = factors(product);
        let is_whole =
            |part: &Operand| !part.is_inverse && self.value(part.expr).is_some_and(&is_whole);
        let whole = parts.remove(parts.iter().position(is_whole).ok_or(Withheld::Shape)?);
        let text =
            format!("{} * ({})", self.text(whole.expr), self.lost_now(&self.tuned(&parts)?)?);
        self.with_import(vec![Edit { span: bare_span(product), text }])
    }

    fn arithmetic(&self, subject: Value) -> Result<Arithmetic<'a>, Withheld> {
        let is_subject = |expr: &Expr| self.value(expr) == Some(subject);
        let others = |mut parts: Vec<Operand<'a>>| {
            let index = parts.iter().position(|part| !part.is_inverse && is_subject(part.expr))?;
            parts.remove(index);
            (!parts.is_empty()).then_some(parts)
        };
        if let StatementKind::Assign { target, operator: Some(operator), value } =
            &self.site.statement.kind
            && is_subject(target)
        {
            let subtracts = *operator == Operator::Subtract;
            let flip =
                |part: Operand<'a>| Operand { is_inverse: part.is_inverse != subtracts, ..part };
            return Ok(match operator {
                Operator::Add | Operator::Subtract => {
                    Arithmetic::Adds(terms(value).into_iter().map(flip).collect())
                }
                _ => Arithmetic::Scales(vec![Operand::plain(value)]),
            });
        }
        let found = self.find(|expr| match &expr.kind {
            ExprKind::Binary(Operator::Add | Operator::Subtract, ..) => {
                others(terms(expr)).map(Arithmetic::Adds)
            }
            ExprKind::Binary(Operator::Multiply | Operator::Divide, ..) => {
                others(factors(expr)).map(Arithmetic::Scales)
            }
            ExprKind::Call(call) if call.receiver.as_ref().is_some_and(is_subject) => {
                let last = vec![Operand::plain(call.arguments.last()?)];
                match call.name.as_str() {
                    "multiplyScalar" | "divideScalar" | "mult" | "scale" | "scaleInPlace" => {
                        Some(Arithmetic::Scales(last))
                    }
                    "addScaledVector" => Some(Arithmetic::Adds(last)),
                    _ => None,
                }
            }
            _ => None,
        });
        found.ok_or(Withheld::Shape)
    }

    /// The first answer for any part of the statement, from the outside in.
    fn find<T>(&self, test: impl Fn(&'a Expr) -> Option<T>) -> Option<T> {
        let mut found = None;
        for expression in self.site.statement.expressions() {
            expression.visit(&mut |part| {
                if found.is_none() {
                    found = test(part);
                }
            });
        }
        found
    }

    fn expr_at(&self, span: Span) -> Result<&'a Expr, Withheld> {
        self.find(|expr| (expr.span == span).then_some(expr)).ok_or(Withheld::Shape)
    }

    fn with_import(&self, mut edits: Vec<Edit>) -> Fix {
        edits.extend(self.dialect.import(self.file));
        Ok(edits)
    }

    pub(super) fn value(&self, expr: &Expr) -> Option<Value> {
        self.flow.value_at(self.site, expr)
    }

    pub(super) fn order(&self, expr: &Expr) -> Order {
        self.flow.values[self.value(expr)?].order
    }

    fn text(&self, expr: &Expr) -> &'a str {
        &self.file.text[expr.span.range()]
    }

    fn as_factor(&self, expr: &Expr) -> String {
        let text = self.text(expr);
        if binds_tightly(expr) && !text.contains(" as ") {
            text.into()
        } else {
            format!("({text})")
        }
    }

    /// Braces cannot be multiplied.
    fn is_record(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Record(_))
    }
}

/// The engine's `dt` as the statement itself asks for it, with its unit. It may be of another
/// clock than the usual one, such as the one that runs during a pause.
fn own_clock<'a>(flow: &Flow<'a>, site: &Site<'a>) -> Option<(&'a str, f64)> {
    let mut found = None;
    let mut consider = |part: &Expr| {
        if let Some(value) = flow.value_at(site, part)
            && let Node::Delta(Some(unit)) = *flow.values.bare(value)
            && flow.values[value].order == Some(1)
            && !matches!(&part.kind, ExprKind::Call(call) if !call.arguments.is_empty())
            && part.last_name().is_some()
            && site
                .delta
                .is_none_or(|variable| part.last_name().is_none_or(|name| name != variable.name))
        {
            found = found.or(Some((&flow.file(site).text[part.span.range()], unit)));
        }
    };
    site.statement.expressions().for_each(|expr| expr.visit(&mut consider));
    found
}
