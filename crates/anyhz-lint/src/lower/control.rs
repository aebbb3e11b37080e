//! Branches and loops, in the shapes that several grammars share.

use tree_sitter::Node;

use super::builder::{Builder, unknown};
use super::{field, span};
use crate::form::{Expr, ExprKind, Name, Operator, Repeat, Span, Statement, StatementKind};

/// What one side of a branch does, and its value.
pub type Arm = (Vec<Statement>, Option<Expr>);

impl<'t> Builder<'t> {
    pub fn branch(&mut self, at: Span, test: Expr, then: Vec<Statement>, other: Vec<Statement>) {
        self.emit(at, StatementKind::If { condition: test, then, otherwise: other });
    }

    /// An `if` or a `?:`, with the fields `condition`, `consequence` and `alternative`.
    pub fn conditional(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let condition = self.value(field(node, "condition"));
        let (then, yes) = self.arm(field(node, "consequence"));
        let (otherwise, no) = self.arm(field(node, "alternative"));
        self.choose(span(node), condition, (then, yes), (otherwise, no))
    }

    pub fn arm(&mut self, node: Option<Node<'t>>) -> Arm {
        let mut value = None;
        (self.nested(|builder| value = builder.lower(node)), value)
    }

    pub fn choose(&mut self, at: Span, condition: Expr, yes: Arm, no: Arm) -> Option<ExprKind> {
        let ((then, yes), (otherwise, no)) = (yes, no);
        if yes.is_none() && no.is_none() {
            self.branch(at, condition, then, otherwise);
            return None;
        }
        if !then.is_empty() || !otherwise.is_empty() {
            self.branch(at, condition.clone(), then, otherwise);
        }
        let [yes, no] = [yes, no].map(|value| value.unwrap_or_else(|| unknown(at)));
        Some(ExprKind::Choice([condition, yes, no].into()))
    }

    /// An `if` whose `elif` and `else` clauses follow it as fields named `alternative`.
    pub fn if_chain(&mut self, node: Node<'t>, body_field: &'static str) -> Option<ExprKind> {
        let mut clauses = self.fields(node, "alternative");
        clauses.insert(0, node);
        let lower_clause = |builder: &mut Self, clause| {
            let condition = field(clause, "condition").map(|test| builder.value(test));
            let body = field(clause, body_field).or_else(|| field(clause, "body"));
            (span(clause), condition, builder.body(body))
        };
        let chain = self.descend(clauses.len(), |builder| {
            clauses.iter().map(|&clause| lower_clause(builder, clause)).collect::<Vec<_>>()
        })?;
        let nest = |otherwise, (span, condition, then)| match condition {
            Some(condition) => {
                vec![Statement { kind: StatementKind::If { condition, then, otherwise }, span }]
            }
            None => then,
        };
        self.block.extend(chain.into_iter().rev().fold(Vec::new(), nest));
        None
    }

    /// A `switch` or `match`, as a choice between halves so that many cases do not nest deeply.
    pub fn switch(&mut self, subject: &Expr, mut cases: Vec<(Expr, Arm)>) -> Option<ExprKind> {
        let rest = cases.split_off(cases.len().div_ceil(2));
        let (label, first) = match cases.len() {
            0 | 1 => cases.pop()?,
            _ => {
                let any_of_them =
                    Expr { kind: ExprKind::Text(Name::default()), span: subject.span };
                (any_of_them, self.switch_arm(subject, cases))
            }
        };
        if rest.is_empty() && is_default(&label) {
            self.block.extend(first.0);
            return Some(first.1?.kind);
        }
        let (at, other) = (label.span, self.switch_arm(subject, rest));
        let kind = ExprKind::Binary(Operator::Equal, subject.clone().into(), label.into());
        self.choose(at, Expr { kind, span: at }, first, other)
    }

    fn switch_arm(&mut self, subject: &Expr, cases: Vec<(Expr, Arm)>) -> Arm {
        let mut kind = None;
        let effects = self.nested(|builder| kind = builder.switch(subject, cases));
        (effects, kind.map(|kind| Expr { kind, span: subject.span }))
    }

    /// A C-like `switch`, where `label` finds which child of a case is not one of its statements.
    pub fn c_switch(
        &mut self,
        subject: Option<Node<'t>>,
        body: Option<Node<'t>>,
        label: fn(Node<'t>) -> Option<Node<'t>>,
    ) -> Option<ExprKind> {
        let subject = self.value(subject);
        let mut cases = Vec::new();
        for case in self.children(body) {
            let (label, mut parts) = (label(case), self.children(case));
            parts.retain(|&part| Some(part) != label);
            let mut body = self.nested(|builder| parts.iter().for_each(|&part| builder.run(part)));
            body.pop_if(|last| matches!(last.kind, StatementKind::Leave));
            cases.push((self.value(label), (body, None)));
        }
        self.switch(&subject, cases)
    }

    pub fn while_loop(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let always = Expr { kind: ExprKind::Bool(true), span: span(node) };
        let condition = self.lower(field(node, "condition")).unwrap_or(always);
        self.repeat(node, Repeat::While(condition))
    }

    /// A C-like `for`. What it declares are its counters, and its step is left out.
    pub fn counted_loop(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let counter = |statement: Statement| match statement.kind {
            StatementKind::Let(variable, _) => Some(variable.name),
            StatementKind::Assign { target, .. } => target.last_name().cloned(),
            _ => None,
        };
        let start = self.body(field(node, "initializer"));
        let counters: Vec<_> = start.into_iter().filter_map(counter).collect();
        if counters.is_empty() {
            return self.while_loop(node);
        }
        let condition = self.value(field(node, "condition"));
        self.repeat(node, Repeat::Each(counters, condition))
    }

    pub fn each_loop(
        &mut self,
        node: Node<'t>,
        [names, items]: [&'static str; 2],
    ) -> Option<ExprKind> {
        let (names, items) = (self.bound_names(field(node, names)), self.value(field(node, items)));
        self.repeat(node, Repeat::Each(names, items))
    }

    pub fn repeat(&mut self, node: Node<'t>, repeat: Repeat) -> Option<ExprKind> {
        let body = self.body(field(node, "body"));
        self.emit(span(node), StatementKind::Loop(repeat, body))
    }

    /// The variables that a pattern binds.
    pub fn bound_names(&mut self, pattern: Option<Node<'t>>) -> Vec<Name> {
        let (mut names, mut pending) = (Vec::new(), Vec::from_iter(pattern));
        while let Some(node) = pending.pop() {
            match node.kind() {
                "identifier"
                | "shorthand_field_identifier"
                | "shorthand_property_identifier_pattern" => names.push(self.text(node).into()),
                _ => {
                    let children = self.children(node).into_iter().rev();
                    pending.extend(children.filter(|&child| Some(child) != field(node, "type")));
                }
            }
        }
        names
    }
}

fn is_default(label: &Expr) -> bool {
    matches!(label.kind, ExprKind::Other(_)) || label.is_named("_")
}
