//! The edits to one statement.

use super::delta::Delta;
use super::dialect::Dialect;
use super::formula::{Operand, bare_span, binds_tightly, factors, terms};
use super::precision::{is_rounded, number_type, roll_type};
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
    pub(super) delta: Delta,
    is_double: bool,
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
    ) -> Result<Self, Withheld> {
        let uses =
            state.map_or_else(|| roll_type(flow, site), |place| number_type(flow, site, place));
        if uses.contains(Uses::INTEGER) {
            return Err(Withheld::Integer);
        } else if !uses.intersects(Uses::FLOAT | Uses::DOUBLE) {
            return Err(Withheld::UnknownType);
        } else if state.is_some() && is_rounded(flow, site) {
            return Err(Withheld::Rounded);
        }
        Self::in_precision(flow, site, !uses.contains(Uses::FLOAT))
    }

    fn in_precision(
        flow: &'f Flow<'a>,
        site: &'f Site<'a>,
        is_double: bool,
    ) -> Result<Self, Withheld> {
        let file = flow.file(site);
        let dialect = Dialect::of(file, flow.project.function(site.function), is_double);
        let delta = Delta::at(flow, site, &dialect)?;
        let hz = site.hz.ok_or(Withheld::UnknownRate)?;
        Ok(Self { flow, site, file, dialect, hz, delta, is_double })
    }

    /// How many of the old frames this one is, as code.
    pub(super) fn frames(&self) -> String {
        format!("{} * {}", self.dialect.number(self.hz * self.delta.unit), self.delta.code)
    }

    /// Scales each part of a step that lacks `dt`.
    pub fn step(&self, written: Written) -> Fix {
        let parts = match written {
            Written::Around(subject) => match self.arithmetic(subject)? {
                Arithmetic::Adds(parts) => parts,
                Arithmetic::Scales(_) => return Err(Withheld::Shape),
            },
            Written::At(span) | Written::Limit(span) => terms(self.expr_at(span)?),
            Written::Gap(..) | Written::Nowhere => return Err(Withheld::Shape),
        };
        let (mut edits, is_call) = (Vec::new(), |part: &Expr| part.as_call().is_some());
        for Operand { expr, .. } in parts {
            let origin =
                self.value(expr).map_or(Origin::UNKNOWN, |value| self.flow.values[value].origin);
            let is_plain =
                !origin.intersects(Origin::MOUSE_MOTION | Origin::PRESS | Origin::OCCASION);
            let is_increment = matches!(self.text(expr), "++" | "--");
            // Braces cannot be multiplied.
            let is_record = matches!(expr.kind, ExprKind::Record(_));
            let is_drawn = origin.contains(Origin::RANDOM) && expr.contains(is_call);
            match self.order(expr) {
                Some(1) => {}
                _ if is_drawn => return Err(Withheld::Noise),
                Some(0) if is_plain && !is_increment && !is_record => {
                    let text = match expr.kind {
                        ExprKind::Number(1.0) => self.frames(),
                        _ => format!("{} * {}", self.as_factor(expr), self.frames()),
                    };
                    edits.push(Edit { span: expr.span, text });
                }
                _ => return Err(Withheld::Shape),
            }
        }
        if edits.is_empty() { Err(Withheld::Shape) } else { self.checked(edits) }
    }

    /// Raises the share that is kept to the number of frames.
    pub fn scale(&self, written: Written, is_driven: bool) -> Fix {
        let Written::Around(subject) = written else { return Err(Withheld::Shape) };
        if is_driven {
            return Err(Withheld::Coupled);
        }
        match self.arithmetic(subject)? {
            Arithmetic::Scales(parts) => {
                let raise = |part: &Operand| self.replace_share(part.expr, false);
                Ok(parts.iter().map(raise).collect::<Result<Vec<_>, _>>()?.concat())
            }
            Arithmetic::Adds(parts) => match parts[..] {
                [Operand { expr, is_inverse: true }] => {
                    self.share_of(expr, &|value| value == subject)
                }
                _ => Err(Withheld::Shape),
            },
        }
    }

    /// Replaces the weight. It is the target's, unless it `keeps`.
    pub fn blend(&self, written: Written, weight: &[Term], keeps: bool) -> Fix {
        match written {
            Written::At(span) => self.replace_share(self.expr_at(span)?, !keeps),
            Written::Gap(subject, span) => self.share_of_gap(self.expr_at(span)?, subject),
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
        self.share_of_gap(expr, subject)
    }

    /// `(target - x) * weight`.
    fn share_of_gap(&self, product: &Expr, subject: Value) -> Fix {
        let is_subject = |term: &Term| {
            term.coefficient.abs() == 1.0
                && matches!(term.factors[..], [factor] if factor.value == subject)
        };
        self.share_of(product, &|gap| {
            expand_until(&self.flow.values, gap, |part| part == subject).iter().any(is_subject)
        })
    }

    /// `x * (1 - weight) + target * weight`.
    fn weighted_sum(&self, subject: Value, weight: &[Term]) -> Option<Fix> {
        let split = |product: &'a Expr, is_wanted: &dyn Fn(&Expr) -> bool| {
            let ExprKind::Binary(Operator::Multiply, a, b) = &product.kind else { return None };
            [(&**b, &**a), (a, b)].into_iter().find(|(wanted, _)| is_wanted(wanted))
        };
        let (kept, lost) = self.site.statement.find(|sum| {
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
        let argument = self.site.statement.find(|expr| match &expr.kind {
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
        let node = |expr: &Expr| self.value(expr).map(|value| self.flow.values.bare(value));
        let is_roll = |expr: &Expr| matches!(node(expr), Some(Node::Fraction));
        let comparison = self.site.statement.find(|expr| match &expr.kind {
            ExprKind::Binary(operator, a, b) if operator.compares() => {
                let mut orders = [(a, b), (b, a)].into_iter();
                orders.find(|(roll, bound)| is_roll(roll) && is_bound(bound)).map(|pair| &**pair.1)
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
        if self.order(expr) != Some(0)
            && let Some((rewriter, definition)) = self.definition(expr)
        {
            return rewriter?.replace_share(definition, is_lost);
        }
        let share = self.tuned(&[Operand::plain(expr)])?;
        let text = if is_lost { self.lost_now(&share)? } else { self.kept_now(&share)? };
        self.with_import(vec![Edit { span: expr.span, text }])
    }

    /// Rewrites `whole * weight`, where `is_whole` picks out the one factor that is not weight.
    fn share_of(&self, product: &Expr, is_whole: &dyn Fn(Value) -> bool) -> Fix {
        if let Some((rewriter, definition)) = self.definition(product) {
            return rewriter?.share_of(definition, is_whole);
        }
        let mut parts = factors(product);
        let is_whole =
            |part: &Operand| !part.is_inverse && self.value(part.expr).is_some_and(is_whole);
        let whole = parts.remove(parts.iter().position(is_whole).ok_or(Withheld::Shape)?);
        let text =
            format!("{} * ({})", self.text(whole.expr), self.lost_now(&self.tuned(&parts)?)?);
        self.with_import(vec![Edit { span: bare_span(product), text }])
    }

    /// The line that declares a local which is used only here, and the value that it is given.
    fn definition(&self, local: &Expr) -> Option<(Result<Self, Withheld>, &'a Expr)> {
        let Node::Stored(site, _) = self.flow.values[self.value(local)?].node else { return None };
        let (site, function) =
            (self.flow.site(site), self.flow.project.function(self.site.function));
        let StatementKind::Let(variable, Some(value)) = &site.statement.kind else { return None };
        let is_sole_use = site.function == self.site.function
            && local.is(&variable.name)
            && function.count_uses(&variable.name) == 1
            && Uses::of_type(&variable.type_name) != Uses::INTEGER
            && !is_rounded(self.flow, site)
            && self.units_per_second(local).is_none();
        is_sole_use.then(|| (Self::in_precision(self.flow, site, self.is_double), value))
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
        let found = self.site.statement.find(|expr| match &expr.kind {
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

    fn expr_at(&self, span: Span) -> Result<&'a Expr, Withheld> {
        self.site.statement.find(|expr| (expr.span == span).then_some(expr)).ok_or(Withheld::Shape)
    }

    fn with_import(&self, edits: Vec<Edit>) -> Fix {
        Ok(self.checked(edits)?.into_iter().chain(self.dialect.import(self.file)).collect())
    }

    fn checked(&self, edits: Vec<Edit>) -> Fix {
        let calls = |code: &str| code.matches(&self.delta.code).count();
        let asks_again =
            |edit: &Edit| calls(&edit.text) > calls(&self.file.text[edit.span.range()]);
        if self.delta.restarts && edits.iter().any(asks_again) {
            return Err(Withheld::Restarts);
        }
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
        let is_tight = binds_tightly(expr) && !text.contains(" as ");
        if is_tight { text.into() } else { format!("({text})") }
    }
}
