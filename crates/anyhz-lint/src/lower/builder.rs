//! Builds the common form, from the pieces that every language has.

use std::mem;

use tree_sitter::{Node, Tree, TreeCursor};

use super::{MAX_DEPTH, field, number, span};
use crate::form::{
    Call, Expr, ExprKind, Function, Module, Name, Operator, Repeat, Span, Statement, StatementKind,
    Variable,
};

/// Emits a node's statements, and gives its value if it has one.
type LowerNode = for<'t> fn(&mut Builder<'t>, Node<'t>) -> Option<ExprKind>;

pub struct Builder<'t> {
    pub source: &'t str,
    cursor: TreeCursor<'t>,
    lower_node: LowerNode,
    functions: Vec<Function>,
    /// The function, and the block in it, that statements go to.
    function: usize,
    block: Vec<Statement>,
    /// The class being read, and what it derives from.
    pub class: (Name, Name),
    depth: usize,
    too_deep: bool,
}

impl<'t> Builder<'t> {
    pub fn new(source: &'t str, tree: &'t Tree, lower_node: LowerNode) -> Self {
        Self {
            source,
            cursor: tree.walk(),
            lower_node,
            functions: vec![Function::default()],
            function: 0,
            block: Vec::new(),
            class: Default::default(),
            depth: 0,
            too_deep: false,
        }
    }

    pub fn module(mut self, root: Node<'t>) -> Option<Module> {
        self.run_children(root);
        self.functions[0].body.append(&mut self.block);
        (!self.too_deep).then_some(Module { functions: self.functions })
    }

    pub fn text(&self, node: impl Into<Option<Node<'t>>>) -> &'t str {
        node.into().and_then(|node| self.source.get(node.byte_range())).unwrap_or("")
    }

    pub fn name(&self, node: Node<'t>, field_name: &str) -> Name {
        self.text(field(node, field_name)).into()
    }

    /// The named children, without comments.
    pub fn children(&mut self, node: impl Into<Option<Node<'t>>>) -> Vec<Node<'t>> {
        let Some(node) = node.into() else { return Vec::new() };
        let is_code = |child: &Node| !child.is_extra() || child.is_error();
        node.named_children(&mut self.cursor).filter(is_code).collect()
    }

    pub fn child_of_kind(&mut self, node: Node<'t>, kind: &str) -> Option<Node<'t>> {
        node.children(&mut self.cursor).find(|child| child.kind() == kind)
    }

    pub fn fields(&mut self, node: Node<'t>, name: &str) -> Vec<Node<'t>> {
        node.children_by_field_name(name, &mut self.cursor).collect()
    }

    /// Runs `build` so many levels down, unless that is too deep.
    pub fn descend<T>(&mut self, levels: usize, build: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.too_deep |= self.depth + levels > MAX_DEPTH;
        if self.too_deep {
            return None;
        }
        self.depth += levels;
        let built = build(self);
        self.depth -= levels;
        Some(built)
    }

    pub fn lower(&mut self, node: impl Into<Option<Node<'t>>>) -> Option<Expr> {
        let node = node.into()?;
        let kind = self.descend(1, |builder| (builder.lower_node)(builder, node))??;
        Some(Expr { kind, span: span(node) })
    }

    /// The value of a node, which stands in for one that is missing or has none.
    pub fn value(&mut self, node: impl Into<Option<Node<'t>>>) -> Expr {
        let node = node.into();
        self.lower(node).unwrap_or_else(|| unknown(node.map(span).unwrap_or_default()))
    }

    pub fn values(&mut self, parent: impl Into<Option<Node<'t>>>) -> Vec<Expr> {
        self.children(parent).into_iter().map(|child| self.value(child)).collect()
    }

    /// The value of a wrapper such as parentheses, or a list whose last item counts.
    pub fn last_child(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let mut children = self.children(node);
        let last = children.pop();
        children.into_iter().for_each(|child| self.run(child));
        Some(self.lower(last)?.kind)
    }

    pub fn inner(&mut self, node: Node<'t>, field_name: &str) -> Option<ExprKind> {
        Some(self.lower(field(node, field_name))?.kind)
    }

    /// Lowers a node for what it does.
    pub fn run(&mut self, node: impl Into<Option<Node<'t>>>) {
        if let Some(value) = self.lower(node) {
            self.discard(value);
        }
    }

    pub fn run_children(&mut self, node: Node<'t>) -> Option<ExprKind> {
        self.children(node).into_iter().for_each(|child| self.run(child));
        None
    }

    fn discard(&mut self, value: Expr) {
        let span = value.span;
        match value.kind {
            ExprKind::Binary(Operator::And, condition, action) => {
                let then = self.nested(|builder| builder.discard(*action));
                self.branch(span, *condition, then, Vec::new());
            }
            ExprKind::Choice(parts) => {
                let [condition, yes, no] = *parts;
                let [then, otherwise] =
                    [yes, no].map(|arm| self.nested(|builder| builder.discard(arm)));
                if !then.is_empty() || !otherwise.is_empty() {
                    self.branch(span, condition, then, otherwise);
                }
            }
            ExprKind::Call(_) | ExprKind::Record(_) => {
                self.emit(span, StatementKind::Evaluate(value));
            }
            _ => {}
        }
    }

    pub fn emit(&mut self, span: Span, kind: StatementKind) -> Option<ExprKind> {
        self.block.push(Statement { kind, span });
        None
    }

    /// The statements that `build` emits.
    pub fn nested(&mut self, build: impl FnOnce(&mut Self)) -> Vec<Statement> {
        let outer = mem::take(&mut self.block);
        build(self);
        self.block.shrink_to_fit();
        mem::replace(&mut self.block, outer)
    }

    pub fn body(&mut self, node: Option<Node<'t>>) -> Vec<Statement> {
        self.nested(|builder| builder.run(node))
    }

    pub fn number(&self, node: Node<'t>) -> Option<ExprKind> {
        number(self.text(node)).map(ExprKind::Number)
    }

    pub fn string(&self, node: Node<'t>) -> Option<ExprKind> {
        // Only short strings name things, such as an input axis.
        let content = self.text(node).trim_matches(['"', '\'', '`', '&']);
        Some(ExprKind::Text(if content.len() < 24 { content.into() } else { Name::default() }))
    }

    pub fn identifier(&self, node: Node<'t>) -> Option<ExprKind> {
        Some(match self.text(node) {
            "self" | "this" => ExprKind::This,
            "true" => ExprKind::Bool(true),
            "false" | "null" | "nil" | "nullptr" | "NULL" | "None" => ExprKind::Bool(false),
            name => ExprKind::Name(name.into()),
        })
    }

    pub fn member(&mut self, object: Option<Node<'t>>, name: Option<Node<'t>>) -> Option<ExprKind> {
        Some(ExprKind::Member(self.value(object).into(), self.text(name).into()))
    }

    pub fn index(&mut self, list: Option<Node<'t>>, index: Option<Node<'t>>) -> Option<ExprKind> {
        Some(ExprKind::Index(self.value(list).into(), self.value(index).into()))
    }

    pub fn call(&mut self, callee: Option<Node<'t>>, list: Option<Node<'t>>) -> Option<ExprKind> {
        let callee = self.value(callee);
        Some(call(callee, self.values(list)))
    }

    pub fn construct(&mut self, class: &str, list: Option<Node<'t>>) -> Option<ExprKind> {
        let name = class.rsplit(['.', ':']).next().unwrap_or(class).into();
        let arguments = self.values(list);
        Some(ExprKind::Call(Call { receiver: None, name, arguments, constructs: true }.into()))
    }

    /// A record whose named parts keep their name and value in these two fields.
    pub fn record(&mut self, node: Node<'t>, [key, value]: [&str; 2]) -> Option<ExprKind> {
        let part = |builder: &mut Self, child| {
            let name = builder.text(field(child, key)).trim_matches(['"', '\'', '.']).into();
            let is_pair = field(child, "body").is_none();
            let value = builder.value(field(child, value).filter(|_| is_pair).unwrap_or(child));
            builder.name_function(&value, &name, None);
            (name, value)
        };
        let children = self.children(node);
        Some(ExprKind::Record(children.into_iter().map(|child| part(self, child)).collect()))
    }

    pub fn list(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let parts = self.values(node).into_iter().map(|value| (Name::default(), value));
        Some(ExprKind::Record(parts.collect()))
    }

    /// An operator before or after its one operand.
    pub fn unary(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let (first, last) = (node.child(0)?, node.child(node.child_count().checked_sub(1)?)?);
        let (symbol, operand) = if first.is_named() { (last, first) } else { (first, last) };
        let operand = self.value(operand);
        Some(match symbol.kind() {
            "-" => ExprKind::Negate(operand.into()),
            "*" => ExprKind::Dereference(operand.into()),
            "!" | "not" if !first.is_named() => ExprKind::Not(operand.into()),
            step @ ("++" | "--") => {
                let one = Expr { kind: ExprKind::Number(1.0), span: span(symbol) };
                return self.assign(span(node), operand, &step[1..], one);
            }
            "#" | "~" | "typeof" => ExprKind::Other(vec![operand]),
            _ => operand.kind,
        })
    }

    pub fn binary(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let operator = Operator::from_symbol(self.text(field(node, "operator")));
        let left = self.value(field(node, "left"));
        let (effects, right) = self.arm(field(node, "right"));
        match operator {
            _ if effects.is_empty() => {}
            Operator::And => self.branch(span(node), left.clone(), effects, Vec::new()),
            Operator::Or => self.branch(span(node), left.clone(), Vec::new(), effects),
            _ => self.block.extend(effects),
        }
        let right = right.unwrap_or_else(|| unknown(span(node)));
        Some(ExprKind::Binary(operator, left.into(), right.into()))
    }

    /// A node with the fields `left` and `right`, and `=` or `+=` or the like between them.
    pub fn assignment(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let left = field(node, "left")?;
        let symbol = field(node, "operator").or_else(|| field(node, "op"));
        let symbol = self.text(symbol).trim_end_matches('=');
        let (target, value) = (self.value(left), self.value(field(node, "right")));
        self.assign(span(node), target, symbol, value)
    }

    /// `symbol` is what comes before the `=`.
    pub fn assign(
        &mut self,
        at: Span,
        target: Expr,
        symbol: &str,
        value: Expr,
    ) -> Option<ExprKind> {
        if let Some(name) = target.last_name() {
            self.name_function(&value, name, owner_of(&target));
        }
        let operator = (!symbol.is_empty()).then(|| Operator::from_symbol(symbol));
        let result = target.kind.clone();
        self.emit(at, StatementKind::Assign { target, operator, value });
        Some(result)
    }

    pub fn declare(&mut self, at: Span, variable: Variable, value: Option<Expr>) {
        if let Some(value) = &value {
            self.name_function(value, &variable.name, None);
        }
        self.emit(at, StatementKind::Let(variable, value));
    }

    /// Declares a variable that outlives the function it is written in.
    pub fn declare_at_top_level(&mut self, span: Span, variable: Variable, value: Option<Expr>) {
        self.functions[0].body.push(Statement { kind: StatementKind::Let(variable, value), span });
    }

    /// Gives a function the name that it is stored under.
    pub fn name_function(&mut self, value: &Expr, name: &Name, owner: Option<&Name>) {
        if let ExprKind::Function(index) = value.kind
            && !name.is_empty()
        {
            let function = &mut self.functions[index];
            function.name = name.clone();
            function.owner = owner.unwrap_or(&function.owner).clone();
        }
    }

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
    pub fn if_chain(&mut self, node: Node<'t>, body_field: &str) -> Option<ExprKind> {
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
        self.repeat(node, Repeat::Each(counters, unknown(span(node))))
    }

    pub fn each_loop(&mut self, node: Node<'t>, [names, items]: [&str; 2]) -> Option<ExprKind> {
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

    pub fn return_statement(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let first = self.children(node).first().copied();
        let value = self.lower(first);
        self.emit(span(node), StatementKind::Return(value))
    }

    /// A function, which returns the value of its body if that has one.
    pub fn function(&mut self, name: Name, parameters: Vec<Variable>, body: Node<'t>) -> ExprKind {
        let (index, (owner, bases)) = (self.functions.len(), self.class.clone());
        let parent = mem::replace(&mut self.function, index);
        let function =
            Function { name, owner, bases, parameters, body: Vec::new(), parent: Some(parent) };
        self.functions.push(function);
        self.functions[index].body = self.nested(|builder| {
            if let Some(value) = builder.lower(body) {
                let tail = builder.children(body).pop().filter(|_| body.kind() == "block");
                builder.emit(tail.map_or(value.span, span), StatementKind::Return(Some(value)));
            }
        });
        self.function = parent;
        ExprKind::Function(index)
    }

    pub fn in_class(&mut self, class: (Name, Name), body: Option<Node<'t>>) -> Option<ExprKind> {
        let outer = mem::replace(&mut self.class, class);
        self.run(body);
        self.class = outer;
        None
    }
}

/// What one side of a branch does, and its value.
pub type Arm = (Vec<Statement>, Option<Expr>);

pub fn unknown(span: Span) -> Expr {
    Expr { kind: ExprKind::Other(Vec::new()), span }
}

fn is_default(label: &Expr) -> bool {
    matches!(label.kind, ExprKind::Other(_)) || label.last_name().is_some_and(|name| name == "_")
}

pub fn call(callee: Expr, arguments: Vec<Expr>) -> ExprKind {
    let (receiver, name) = match callee.kind {
        ExprKind::Name(name) => (None, name),
        ExprKind::Member(receiver, name) => (Some(*receiver), name),
        _ => (Some(callee), Name::default()),
    };
    ExprKind::Call(Call { receiver, name, arguments, constructs: false }.into())
}

/// `Ship` for `Ship.update` and for `Ship.prototype.update`.
pub fn owner_of(target: &Expr) -> Option<&Name> {
    let ExprKind::Member(object, _) = &target.kind else { return None };
    match object.last_name() {
        Some(name) if name == "prototype" => owner_of(object),
        name => name,
    }
}
