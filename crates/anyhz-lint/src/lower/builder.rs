//! Builds the common form, from the pieces that every language has.

use std::mem;

use tree_sitter::{Node, Tree, TreeCursor};

use super::{MAX_DEPTH, field, number, span};
use crate::form::{
    Binding, Call, Expr, ExprKind, Function, Module, Name, Operator, Span, Statement,
    StatementKind, Variable,
};

/// Bytes in the largest table that is read for the constants in it.
const LARGEST_SETTINGS: usize = 32 << 10;

/// Emits a node's statements, and gives its value if it has one.
type LowerNode = for<'t> fn(&mut Builder<'t>, Node<'t>) -> Option<ExprKind>;

pub struct Builder<'t> {
    pub source: &'t str,
    cursor: TreeCursor<'t>,
    lower_node: LowerNode,
    functions: Vec<Function>,
    /// The function, and the block in it, that statements go to.
    function: usize,
    pub block: Vec<Statement>,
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

    pub fn name(&self, node: Node<'t>, field_name: &'static str) -> Name {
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

    pub fn inner(&mut self, node: Node<'t>, field_name: &'static str) -> Option<ExprKind> {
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
    pub fn record(&mut self, node: Node<'t>, [key, value]: [&'static str; 2]) -> Option<ExprKind> {
        let part = |builder: &mut Self, child| {
            let name = builder.text(field(child, key)).trim_matches(['"', '\'', '.']).into();
            let is_pair = field(child, "body").is_none();
            let value = builder.value(field(child, value).filter(|_| is_pair).unwrap_or(child));
            builder.name_function(&value, &name, None);
            (name, value)
        };
        let children = self.children(node);
        let parts = children.into_iter().map(|child| part(self, child)).collect();
        Some(self.table(node, parts))
    }

    pub fn list(&mut self, node: Node<'t>) -> Option<ExprKind> {
        let parts = self.values(node).into_iter().map(|value| (Name::default(), value));
        Some(self.table(node, parts.collect()))
    }

    /// A large table is a level or a mesh, of which only functions could bear on a frame.
    pub fn table(&self, node: Node<'t>, mut parts: Vec<(Name, Expr)>) -> ExprKind {
        if node.byte_range().len() > LARGEST_SETTINGS {
            parts.retain(|(_, part)| part.contains(Expr::is_function));
            parts.shrink_to_fit();
        }
        ExprKind::Record(parts)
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
        // A struct that is taken, changed and given back is the caller's own.
        let Function { parameters, body, .. } = &mut self.functions[index];
        if let [.., Statement { kind: StatementKind::Return(Some(result)), .. }] = &body[..]
            && let Some(taken) = parameters.iter_mut().find(|taken| result.is(&taken.name))
            && taken.binding == Binding::Copy
        {
            taken.binding = Binding::ByType;
        }
        self.function = parent;
        ExprKind::Function(index)
    }

    /// A function that is a member of a class, perhaps a static one.
    pub fn method(&mut self, node: Node<'t>, parameters: Vec<Variable>) -> Option<ExprKind> {
        let (name, body) = (field(node, "name"), field(node, "body")?);
        let heading = self.source.get(node.start_byte()..name.unwrap_or(node).start_byte())?;
        let bases = self.class.1.clone();
        if heading.split_whitespace().any(|word| word == "static") {
            self.class.1 = Name::default();
        }
        let function = self.function(self.text(name).into(), parameters, body);
        self.class.1 = bases;
        Some(function)
    }

    pub fn in_class(&mut self, class: (Name, Name), body: Option<Node<'t>>) -> Option<ExprKind> {
        let outer = mem::replace(&mut self.class, class);
        self.run(body);
        self.class = outer;
        None
    }
}

pub fn unknown(span: Span) -> Expr {
    Expr { kind: ExprKind::Other(Vec::new()), span }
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
