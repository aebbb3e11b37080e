//! The small form that every language is lowered to. It keeps what bears on motion: arithmetic,
//! assignment, branches, loops and calls.

use std::ops::Range;

use crate::names::{Meaning, has_word};

pub type Name = smol_str::SmolStr;

/// Byte offsets in the decoded text of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One file. Its top level and its field declarations make up one function with no name.
#[derive(Default)]
pub struct Module {
    pub functions: Vec<Function>,
}

#[derive(Default)]
pub struct Function {
    /// Empty for a closure that is given no name.
    pub name: Name,
    /// The class or table that it belongs to, or empty.
    pub owner: Name,
    /// What the owner derives from, as written. Empty for a static method, which inherits nothing.
    pub bases: Name,
    pub parameters: Vec<Variable>,
    pub body: Vec<Statement>,
    /// The index of the function that it is written in.
    pub parent: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Variable {
    pub name: Name,
    /// As written, or empty.
    pub type_name: Name,
    pub binding: Binding,
}

/// What a write to a variable does to the thing that it was made from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Binding {
    /// Nothing.
    Copy,
    /// It writes to it, as with `&` in C++.
    Alias,
    /// A write to a member does, as with a pointer or any JavaScript object.
    Shared,
    /// Vectors are copied and objects are shared, as in GDScript and C#.
    #[default]
    ByType,
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub enum StatementKind {
    Let(Variable, Option<Expr>),
    /// `target = value`, or `target += value` and its kin.
    Assign {
        target: Expr,
        operator: Option<Operator>,
        value: Expr,
    },
    Evaluate(Expr),
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Loop(Repeat, Vec<Statement>),
    Return(Option<Expr>),
    /// `break` or `continue`.
    Leave,
}

pub enum Repeat {
    While(Expr),
    /// Over a collection, or with counters for as long as a condition holds.
    Each(Vec<Name>, Expr),
}

#[derive(Clone)]
pub struct Expr {
    pub kind: ExprKind,
    /// Includes any parentheses and casts around it.
    pub span: Span,
}

#[derive(Clone)]
pub enum ExprKind {
    Number(f64),
    Bool(bool),
    Text(Name),
    Name(Name),
    This,
    Member(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Dereference(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// A condition, and the values if it holds and if not.
    Choice(Box<[Expr; 3]>),
    /// A struct, table, array or tuple. A part with no name has an empty one.
    Record(Vec<(Name, Expr)>),
    /// An index in [`Module::functions`].
    Function(usize),
    /// Anything else, with the expressions in it.
    Other(Vec<Expr>),
}

#[derive(Clone)]
pub struct Call {
    pub receiver: Option<Expr>,
    pub name: Name,
    pub arguments: Vec<Expr>,
    /// It is written with `new`.
    pub constructs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// `<` or `<=`.
    Less,
    /// `>` or `>=`.
    Greater,
    Equal,
    Unequal,
    And,
    Or,
    Other,
}

impl Operator {
    pub fn from_symbol(symbol: &str) -> Self {
        match symbol {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "<" | "<=" => Self::Less,
            ">" | ">=" => Self::Greater,
            "==" | "===" | "is" => Self::Equal,
            "!=" | "!==" | "~=" => Self::Unequal,
            "&&" | "and" | "&" => Self::And,
            "||" | "or" | "|" | "??" => Self::Or,
            _ => Self::Other,
        }
    }

    /// The comparison that says the same of its operands in the other order.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            other => other,
        }
    }

    pub fn compares(self) -> bool {
        matches!(self, Self::Less | Self::Greater | Self::Equal | Self::Unequal)
    }
}

impl Call {
    /// What it is called on, unless that is nothing or the caller's own object.
    pub fn other_object(&self) -> Option<&Expr> {
        self.receiver.as_ref().filter(|object| !matches!(object.kind, ExprKind::This))
    }

    /// The name of what it is called on, or empty.
    pub fn receiver_name(&self) -> &str {
        self.receiver.as_ref().and_then(Expr::last_name).map_or("", |name| name)
    }
}

impl Function {
    /// How often its body names a variable or a member.
    pub fn count_uses(&self, name: &str) -> usize {
        let mut count = 0;
        let mut note = |part: &Expr| count += usize::from(part.is_named(name));
        visit_statements(&self.body, &mut |statement| statement.visit(&mut note));
        count
    }

    /// It does nothing, and is there to be overridden.
    pub fn is_placeholder(&self) -> bool {
        match &self.body[..] {
            [Statement { kind: StatementKind::Return(value), .. }] => value.is_none(),
            body => body.is_empty(),
        }
    }
}

impl Expr {
    /// It is just this variable.
    pub fn is(&self, name: &str) -> bool {
        matches!(&self.kind, ExprKind::Name(own) if own == name)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.last_name().is_some_and(|own| own == name)
    }

    /// The member that it names as an index, as in `ship["speed"]`.
    pub fn as_key(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Text(key) if !key.is_empty() => Some(key),
            _ => None,
        }
    }

    pub fn as_call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, ExprKind::Function(_))
    }

    /// The name that it ends in: `c` for `a.b.c`, `a.c[i]` and `a.c()`.
    pub fn last_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) | ExprKind::Member(_, name) => Some(name),
            ExprKind::Index(inner, _) | ExprKind::Dereference(inner) => inner.last_name(),
            ExprKind::Call(call) => Some(&call.name),
            _ => None,
        }
    }

    /// The name that it ends in has one of these words.
    pub fn has_word(&self, words: &[&str]) -> bool {
        self.last_name().is_some_and(|name| has_word(name, words))
    }

    /// What that name suggests.
    pub fn meaning(&self) -> Meaning {
        self.last_name().map_or(Meaning::empty(), |name| Meaning::of(name))
    }

    /// Calls `visit` on this and on everything in it, but not in the bodies of closures.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_child(|child| child.visit(visit));
    }

    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match &self.kind {
            ExprKind::Member(inner, _) | ExprKind::Dereference(inner) => visit(inner),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => visit(inner),
            ExprKind::Index(left, right) | ExprKind::Binary(_, left, right) => {
                visit(left);
                visit(right);
            }
            ExprKind::Call(call) => call.receiver.iter().chain(&call.arguments).for_each(visit),
            ExprKind::Choice(parts) => parts.iter().for_each(visit),
            ExprKind::Record(fields) => fields.iter().for_each(|(_, value)| visit(value)),
            ExprKind::Other(parts) => parts.iter().for_each(visit),
            _ => {}
        }
    }

    pub fn contains(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |part| found = found || test(part));
        found
    }
}

impl Statement {
    /// Its own expressions, without those of the statements under it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let pair = match &self.kind {
            StatementKind::Let(_, value) | StatementKind::Return(value) => [value.as_ref(), None],
            StatementKind::Assign { target, value, .. } => [Some(target), Some(value)],
            StatementKind::Evaluate(value)
            | StatementKind::If { condition: value, .. }
            | StatementKind::Loop(Repeat::While(value) | Repeat::Each(_, value), _) => {
                [Some(value), None]
            }
            StatementKind::Leave => [None, None],
        };
        pair.into_iter().flatten()
    }

    /// It only stores plain values or hands over a table of them.
    pub fn is_data(&self) -> bool {
        let is_table = |argument: &Expr| matches!(argument.kind, ExprKind::Record(_));
        let is_code = |part: &Expr| {
            part.is_function() || matches!(part.kind, ExprKind::Name(_) | ExprKind::Member(..))
        };
        match &self.kind {
            StatementKind::Let(_, value) | StatementKind::Return(value) => {
                value.as_ref().is_none_or(|value| !value.contains(is_code))
            }
            StatementKind::Assign { value, .. } => !value.contains(is_code),
            StatementKind::Evaluate(Expr { kind: ExprKind::Call(call), .. }) => {
                call.arguments.iter().any(is_table)
                    && !call.arguments.iter().any(|argument| argument.contains(is_code))
            }
            _ => false,
        }
    }

    /// Calls `visit` on each part of its own expressions, from the outside in.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.expressions().for_each(|expression| expression.visit(visit));
    }

    /// The first answer for any part of it.
    pub fn find<'a, T>(&'a self, test: impl Fn(&'a Expr) -> Option<T>) -> Option<T> {
        let mut found = None;
        self.visit(&mut |part| found = found.take().or_else(|| test(part)));
        found
    }

    pub fn contains(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.expressions().any(|expression| expression.contains(&test))
    }

    pub fn for_each_call<'a>(&'a self, mut visit: impl FnMut(&'a Call)) {
        self.visit(&mut |part| part.as_call().into_iter().for_each(&mut visit));
    }
}

/// Calls `visit` on each statement, at any depth, in the order written.
pub fn visit_statements<'a>(block: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in block {
        visit(statement);
        match &statement.kind {
            StatementKind::If { then, otherwise, .. } => {
                visit_statements(then, visit);
                visit_statements(otherwise, visit);
            }
            StatementKind::Loop(_, body) => visit_statements(body, visit),
            _ => {}
        }
    }
}

pub fn visit_calls<'a>(block: &'a [Statement], visit: &mut impl FnMut(&'a Call)) {
    visit_statements(block, &mut |statement| statement.for_each_call(&mut *visit));
}
