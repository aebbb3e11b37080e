//! Multiplies a value out into a sum of products, so that every way to write a formula reads alike.

use super::value::{Node, Order, Origin, Value, Values, order_of_product};
use crate::names::Meaning;

/// Sums and products to open in one value. Past this the rest stays closed, as single factors.
const BUDGET: u32 = 48;
const MAX_TERMS: usize = 24;

/// Coefficients that differ by less than this share are one number, written twice.
const SAME: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
pub struct Factor {
    pub value: Value,
    pub divides: bool,
}

#[derive(Clone)]
pub struct Term {
    pub coefficient: f64,
    pub factors: Vec<Factor>,
    pub order: Order,
    pub origin: Origin,
    /// Of its factors, and of the variables that it went through.
    pub meaning: Meaning,
}

impl Term {
    pub fn number(coefficient: f64) -> Self {
        let (origin, meaning) = Default::default();
        Self { coefficient, factors: Vec::new(), order: Some(0), origin, meaning }
    }

    fn factor(values: &Values, value: Value) -> Self {
        let summary = &values[value];
        Self {
            coefficient: 1.0,
            factors: vec![Factor { value, divides: false }],
            order: summary.order,
            origin: summary.origin,
            meaning: summary.meaning,
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            coefficient: self.coefficient * other.coefficient,
            factors: [&self.factors[..], &other.factors].concat(),
            order: order_of_product(self.order, other.order),
            origin: self.origin | other.origin,
            meaning: self.meaning | other.meaning,
        }
    }

    fn inverse(mut self) -> Self {
        self.coefficient = self.coefficient.recip();
        self.order = self.order.and_then(i8::checked_neg);
        self.factors.iter_mut().for_each(|factor| factor.divides ^= true);
        self
    }

    pub fn negative(mut self) -> Self {
        self.coefficient = -self.coefficient;
        self
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.has_coefficient_of(other)
            && self.factors.len() == other.factors.len()
            && self.factors.iter().all(|factor| other.factors.contains(factor))
    }

    pub fn has_coefficient_of(&self, other: &Self) -> bool {
        (self.coefficient - other.coefficient).abs() <= SAME * other.coefficient.abs()
    }

    /// The product of all but the factor at `index`.
    pub fn without(&self, values: &Values, index: usize) -> Self {
        let others = self.factors.iter().enumerate().filter(|&(other, _)| other != index);
        others.fold(Self::number(self.coefficient), |product, (_, factor)| {
            let term = Self::factor(values, factor.value);
            product.times(&if factor.divides { term.inverse() } else { term })
        })
    }

    /// Its value with a `dt` of one second, if every factor is known.
    pub fn per_second(&self, values: &Values) -> Option<f64> {
        let product = self.factors.iter().try_fold(self.coefficient, |product, factor| {
            let number = match values[factor.value].node {
                Node::Delta(unit) => unit?.recip(),
                _ => values[factor.value].constant?,
            };
            Some(if factor.divides { product / number } else { product * number })
        });
        product.filter(|product| product.is_finite())
    }
}

/// The value of a sum with a `dt` of one second, if every factor is known.
pub fn per_second(terms: &[Term], values: &Values) -> Option<f64> {
    let sum: Option<f64> = terms.iter().map(|term| term.per_second(values)).sum();
    sum.filter(|sum| sum.is_finite())
}

impl Values {
    /// How many seconds one unit of a multiple of `dt` is.
    pub fn unit_of(&self, value: Value) -> Option<f64> {
        let units =
            (self[value].order == Some(1)).then(|| per_second(&expand(self, value), self))??;
        (units > 0.0).then(|| units.recip())
    }
}

pub fn all_of_order(terms: &[Term], order: i8) -> bool {
    !terms.is_empty() && terms.iter().all(|term| term.order == Some(order))
}

pub fn expand(values: &Values, value: Value) -> Vec<Term> {
    expand_until(values, value, |_| false)
}

/// Keeps whole each value for which `is_closed` holds.
pub fn expand_until(values: &Values, value: Value, is_closed: impl Fn(Value) -> bool) -> Vec<Term> {
    Expansion { values, is_closed, budget: BUDGET }.of(value, true)
}

struct Expansion<'v, F> {
    values: &'v Values,
    is_closed: F,
    budget: u32,
}

impl<F: Fn(Value) -> bool> Expansion<'_, F> {
    fn of(&mut self, value: Value, is_outermost: bool) -> Vec<Term> {
        let opened =
            (self.budget > 0 && !(self.is_closed)(value)).then(|| self.open(value, is_outermost));
        let opened = opened.flatten().filter(|terms| terms.len() <= MAX_TERMS);
        opened.unwrap_or_else(|| vec![Term::factor(self.values, value)])
    }

    fn open(&mut self, value: Value, is_outermost: bool) -> Option<Vec<Term>> {
        let summary = &self.values[value];
        self.budget -= 1;
        Some(match summary.node {
            Node::Number(number) => vec![Term::number(number)],
            Node::Sum(a, b) => [self.of(a, is_outermost), self.of(b, is_outermost)].concat(),
            Node::Negative(a) => self.of(a, is_outermost).into_iter().map(Term::negative).collect(),
            Node::Product(a, b) => {
                let (a, b) = (self.of(a, false), self.of(b, false));
                a.iter().flat_map(|a| b.iter().map(|b| a.times(b))).collect()
            }
            Node::Inverse(a) => {
                let [divisor] = <[Term; 1]>::try_from(self.of(a, false)).ok()?;
                vec![divisor.inverse()]
            }
            Node::Stored(_, inner) => {
                let mut terms = self.of(inner, is_outermost);
                terms.iter_mut().for_each(|term| term.meaning |= summary.meaning);
                terms
            }
            // One of the ways that it can go adds nothing.
            Node::Either(zero, other) | Node::Either(other, zero)
                if is_outermost && self.values.is_zero(zero) =>
            {
                let mut terms = self.of(other, true);
                terms.iter_mut().for_each(|term| term.origin |= summary.origin & Origin::OCCASION);
                terms
            }
            // The parts of a vector are judged one by one where only some have `dt`.
            Node::Like(inner) if summary.order.is_none() => self.of(inner, is_outermost),
            Node::Vector(ref parts) if summary.order.is_none() && is_outermost => {
                parts.iter().flat_map(|&part| self.of(part, true)).collect()
            }
            _ => return None,
        })
    }
}
