//! What the whole of a file says about each variable, whether or not that code runs every frame.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::form::{
    Expr, ExprKind, Function, Module, Name, Operator, Statement, StatementKind, Variable,
    visit_statements,
};
use crate::language::Language;
use crate::names::{
    Meaning, Reading, fold, has_word, is_component, is_frame_rate, reading_of_call,
    reading_of_member,
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct Uses: u32 {
        const DECLARED = 1;
        /// It is set to something that is scaled by `dt`.
        const TIMED = 1 << 1;
        const MOUSE = 1 << 2;
        const PRESS = 1 << 3;
        const HELD = 1 << 4;
        const TEXT = 1 << 5;
        /// It is set from itself.
        const STEPPED = 1 << 6;
        /// It is stepped by `dt`.
        const CLOCKED = 1 << 7;
        /// It is stepped by mouse motion.
        const STEERED = 1 << 8;
        /// It is compared, wrapped or scaled, as a measure of time would be.
        const MEASURED = 1 << 9;
        /// It has more than one value, or one that is not a plain number.
        const VARIES = 1 << 10;
        const INTEGER = 1 << 11;
        const FLOAT = 1 << 12;
        const DOUBLE = 1 << 13;
        /// The frame rate is worked out from it.
        const METER = 1 << 14;
        /// It is tested for being exactly some number other than zero, or is an index.
        const MATCHED = 1 << 15;
        /// It is subtracted from something and then set, as the time of the last frame is.
        const RENEWED = 1 << 16;
        /// It is added whole to a position.
        const MOVES = 1 << 17;
        /// It is multiplied by `dt` to step something.
        const INTEGRATED = 1 << 18;
        /// It is set to `true`.
        const RAISED = 1 << 19;
        /// It is set to anything else, other than as a game starts or a contact ends.
        const LOWERED = 1 << 20;

        /// What a value passes on to a variable that is set from it.
        const INHERITED = Self::TIMED.bits() | Self::MOUSE.bits() | Self::PRESS.bits()
            | Self::HELD.bits() | Self::TEXT.bits();
    }
}

impl Uses {
    #[rustfmt::skip]
    pub fn of_type(type_name: &str) -> Self {
        match type_name.rsplit([':', ' ', '.']).next().unwrap_or("") {
            "int" | "uint" | "long" | "short" | "byte" | "char" | "unsigned" | "size_t" | "int32"
            | "int32_t" | "uint32_t" | "uint8_t" | "Uint8" | "Uint32" | "i8" | "i16" | "i32"
            | "i64" | "isize" | "u8" | "u16" | "u32" | "u64" | "usize" | "Vector2i" | "Vector3i"
            | "Vector2I" | "Vector2Int" | "Vector3Int" | "IVec2" | "IVec3" | "Point" | "SDL_Point"
            | "SDL_Rect" => Self::INTEGER,
            "float" | "f32" | "Vector2" | "Vector3" | "Vec2" | "Vec3" | "vec2" | "vec3" | "float2"
            | "float3" | "Vector2f" | "Vector3f" | "FVector" | "FRotator"
            | "SDL_FRect" => Self::FLOAT,
            "double" | "f64" | "DVec2" | "DVec3" => Self::DOUBLE,
            "string" | "String" | "FString" => Self::TEXT,
            _ => Self::empty(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Facts {
    pub uses: Uses,
    pub type_name: Name,
    first_value: Option<f64>,
}

impl Facts {
    /// Its value, if it is only ever given one.
    pub fn constant(&self) -> Option<f64> {
        self.first_value.filter(|_| !self.uses.intersects(Uses::VARIES | Uses::STEPPED))
    }

    /// It is a declared setting, with at most a plain number for a default.
    pub fn is_never_computed(&self) -> bool {
        self.uses & (Uses::DECLARED | Uses::VARIES | Uses::STEPPED) == Uses::DECLARED
    }

    /// It builds up with no `dt` and is added to a position, so is a velocity by any name.
    pub fn acts_as_velocity(&self) -> bool {
        let covers_a_frame = Uses::CLOCKED | Uses::TIMED | Uses::MOUSE | Uses::STEERED;
        self.uses.contains(Uses::MOVES | Uses::STEPPED) && !self.uses.intersects(covers_a_frame)
    }

    /// It is a flag that outlasts the event that it may be named after.
    pub fn stays_set(&self) -> bool {
        self.uses & (Uses::RAISED | Uses::LOWERED) == Uses::RAISED
    }

    pub fn is_assigned(&self) -> bool {
        self.first_value.is_some() || self.uses.contains(Uses::VARIES)
    }

    pub fn merge(&mut self, other: &Self) {
        self.uses |= other.uses;
        if other.first_value.is_some() {
            self.set_to(other.first_value);
        }
        if self.type_name.is_empty() {
            self.type_name = other.type_name.clone();
        }
    }

    fn set_to(&mut self, value: Option<f64>) {
        self.first_value = self.first_value.or(value);
        if value.is_none() || value != self.first_value {
            self.uses |= Uses::VARIES;
        }
    }
}

/// Words in the name of a function that runs as a game starts or a contact ends.
#[rustfmt::skip]
const TURNING_POINTS: [&str; 12] = [
    "constructor", "new", "init", "initialize", "setup", "start", "restart", "ready", "awake",
    "load", "exit", "exited",
];

pub type FactsByName = FxHashMap<Name, Facts>;

pub fn gather(module: &Module, language: Language) -> FactsByName {
    let mut is_outlived = vec![false; module.functions.len()];
    for parent in module.functions.iter().filter_map(|function| function.parent) {
        is_outlived[parent] = true;
    }
    let mut survey = Survey { language, shared: Default::default(), locals: Default::default() };
    for (function, is_outlived) in module.functions.iter().zip(is_outlived) {
        let shares_locals = is_outlived || function.parent.is_none() || may_hold_a_loop(function);
        survey.locals.clear();
        for parameter in &function.parameters {
            survey.locals.insert(parameter.name.clone(), Facts::default());
        }
        let is_rare = has_word(&function.name, &TURNING_POINTS) || function.name == function.owner;
        let is_rare = is_rare && !function.name.is_empty();
        visit_statements(&function.body, &mut |next| survey.read(next, shares_locals, is_rare));
        survey.note_renewals(&function.body);
    }
    survey.shared
}

/// The locals outside a main loop last from frame to frame, as those outside a closure do.
fn may_hold_a_loop(function: &Function) -> bool {
    use crate::form::Repeat::While;
    function.body.iter().any(|statement| matches!(statement.kind, StatementKind::Loop(While(_), _)))
}

/// The name that facts are kept under: `velocity` for `ball.velocity.x`.
pub fn subject_name(expr: &Expr) -> Option<&Name> {
    match &expr.kind {
        ExprKind::Member(object, name) if is_component(name) => {
            let says_more = |outer: &&Name| Meaning::of(outer).intersects(!Meaning::TALLY);
            subject_name(object).filter(says_more).or(Some(name))
        }
        ExprKind::Index(_, index) => index.as_key().or(expr.last_name()),
        ExprKind::Call(_) => None,
        _ => expr.last_name(),
    }
}

struct Survey {
    language: Language,
    shared: FactsByName,
    locals: FactsByName,
}

impl Survey {
    fn read(&mut self, statement: &Statement, shares_locals: bool, is_rare: bool) {
        match &statement.kind {
            StatementKind::Let(variable, value) => {
                self.declare(variable, shares_locals);
                let name =
                    Expr { kind: ExprKind::Name(variable.name.clone()), span: statement.span };
                value.iter().for_each(|value| self.assign(&name, None, value));
            }
            StatementKind::Assign { target, operator, value } => {
                self.assign(target, *operator, value);
                match value.kind {
                    ExprKind::Bool(true) => self.mark(target, Uses::RAISED),
                    ExprKind::Bool(false) if is_rare => {}
                    _ => self.mark(target, Uses::LOWERED),
                }
            }
            StatementKind::If { condition, .. } => match &condition.kind {
                ExprKind::Not(zero) => self.note_measured(zero),
                _ => self.note_measured(condition),
            },
            _ => {}
        }
        statement.visit(&mut |part| self.note_use(part));
    }

    /// Both must be in one block. The time of the last shot is set only under a test.
    fn note_renewals(&mut self, block: &[Statement]) {
        let mut subtracted = FxHashSet::default();
        for statement in block {
            match &statement.kind {
                StatementKind::If { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(|arm| self.note_renewals(arm));
                }
                StatementKind::Loop(_, body) => self.note_renewals(body),
                StatementKind::Assign { target, operator: None, .. }
                    if target.last_name().is_some_and(|name| subtracted.contains(&name)) =>
                {
                    self.mark(target, Uses::RENEWED);
                }
                _ => statement.visit(&mut |part| {
                    if let ExprKind::Binary(Operator::Subtract, _, taken) = &part.kind {
                        taken.visit(&mut |inner| subtracted.extend(inner.last_name()));
                    }
                }),
            }
        }
    }

    fn declare(&mut self, variable: &Variable, is_shared: bool) {
        let table = if is_shared { &mut self.shared } else { &mut self.locals };
        let uses = Uses::DECLARED | Uses::of_type(&variable.type_name);
        let declared = Facts { uses, type_name: variable.type_name.clone(), first_value: None };
        table.entry(variable.name.clone()).or_default().merge(&declared);
    }

    fn assign(&mut self, target: &Expr, operator: Option<Operator>, value: &Expr) {
        let (carried, name) = (self.carried_by(value), subject_name(target));
        let is_itself =
            |part: &Expr| part.last_name() == target.last_name() && subject_name(part) == name;
        let is_step = operator.is_some() || (value.contains(is_itself) && !is_plain(value));
        let scales_by_time =
            is_step && value.contains(|part| self.own_uses(part).contains(Uses::TIMED));
        if name.is_some_and(|name| is_frame_rate(name)) {
            value.visit(&mut |part| self.mark(part, Uses::METER));
        }
        if matches!(operator, Some(Operator::Add | Operator::Subtract))
            && is_plain(value)
            && name.is_some_and(|name| Meaning::of(name) == Meaning::POSE)
        {
            self.mark(value, Uses::MOVES);
        }
        if scales_by_time {
            value.visit(&mut |part| self.note_integrated(part));
        }
        let Some(facts) = self.facts_of(target) else { return };
        if is_step {
            facts.uses |= Uses::STEPPED | (carried & Uses::TEXT);
            facts.uses.set(Uses::CLOCKED, scales_by_time || facts.uses.contains(Uses::CLOCKED));
            if carried.contains(Uses::MOUSE) {
                facts.uses |= Uses::STEERED;
            }
        } else {
            facts.uses |= carried | constructed(value);
            facts.set_to(literal(value));
            if facts.type_name.is_empty() && !constructed(value).is_empty() {
                facts.type_name = value.last_name().cloned().unwrap_or_default();
            }
        }
    }

    fn note_integrated(&mut self, product: &Expr) {
        let ExprKind::Binary(Operator::Multiply, a, b) = &product.kind else { return };
        for (rate, time) in [(a, b), (b, a)] {
            if time.meaning() == Meaning::DELTA {
                self.mark(rate, Uses::INTEGRATED);
            }
        }
    }

    fn note_use(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Binary(operator, left, right) => {
                let is_scaled = matches!(operator, Operator::Multiply | Operator::Divide)
                    && literal(right).or(literal(left)).is_some();
                if matches!(operator, Operator::Equal | Operator::Unequal) {
                    self.note_matched(left, right);
                    self.note_matched(right, left);
                }
                if operator.compares() || *operator == Operator::Remainder || is_scaled {
                    self.note_measured(left);
                    self.note_measured(right);
                }
            }
            ExprKind::Index(_, index) => self.mark(index, Uses::MATCHED),
            ExprKind::Record(fields) => {
                for (name, value) in fields.iter().filter(|(name, _)| !name.is_empty()) {
                    let carried = self.carried_by(value);
                    let facts = self.shared.entry(name.clone()).or_default();
                    facts.uses |= carried;
                    facts.set_to(literal(value));
                }
            }
            _ => {}
        }
    }

    /// `x == 100` or `x % 16 == 0`. Zero alone is rest, which a clamp reaches at any rate.
    fn note_matched(&mut self, tested: &Expr, wanted: &Expr) {
        let tested = match &tested.kind {
            ExprKind::Binary(Operator::Remainder, whole, _) => whole,
            _ if matches!(wanted.kind, ExprKind::Bool(_)) || literal(wanted) == Some(0.0) => return,
            _ => tested,
        };
        self.mark(tested, Uses::MATCHED);
    }

    fn note_measured(&mut self, operand: &Expr) {
        if let ExprKind::Binary(Operator::Add | Operator::Subtract, left, right) = &operand.kind {
            self.note_measured(left);
            self.note_measured(right);
        } else {
            self.mark(operand, Uses::MEASURED);
        }
    }

    fn mark(&mut self, expr: &Expr, uses: Uses) {
        self.facts_of(expr).into_iter().for_each(|facts| facts.uses |= uses);
    }

    fn facts_of(&mut self, expr: &Expr) -> Option<&mut Facts> {
        let name = subject_name(expr)?;
        let table = if self.is_local(expr) { &mut self.locals } else { &mut self.shared };
        Some(table.entry(name.clone()).or_default())
    }

    fn is_local(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => self.locals.contains_key(name),
            ExprKind::Member(object, name) if is_component(name) => {
                subject_name(expr) != Some(name) && self.is_local(object)
            }
            _ => false,
        }
    }

    /// What a variable is known to hold, or a call to give.
    fn own_uses(&self, expr: &Expr) -> Uses {
        let reading = match &expr.kind {
            ExprKind::Call(call) => reading_of_call(call, &fold(&call.name), self.language),
            ExprKind::Member(object, name) => reading_of_member(object, name, self.language),
            _ => None,
        };
        match (reading, subject_name(expr)) {
            (Some(Reading::Delta(_) | Reading::Tick), _) => Uses::TIMED,
            (Some(Reading::MouseMotion), _) => Uses::MOUSE,
            (Some(Reading::Press), _) => Uses::PRESS,
            (Some(Reading::Held), _) => Uses::HELD,
            (None, Some(name)) if Meaning::of(name) == Meaning::DELTA => Uses::TIMED,
            (None, Some(name)) => {
                let table = if self.is_local(expr) { &self.locals } else { &self.shared };
                table.get(name).map_or(Uses::empty(), |facts| facts.uses & Uses::INHERITED)
            }
            _ => Uses::empty(),
        }
    }

    fn carried_by(&self, value: &Expr) -> Uses {
        match &value.kind {
            ExprKind::Text(_) => Uses::TEXT,
            // A position plus a timed step is a position.
            ExprKind::Binary(Operator::Add | Operator::Subtract, left, right) => {
                let (left, right) = (self.carried_by(left), self.carried_by(right));
                (left & right) | ((left | right) & (Uses::TEXT | Uses::HELD))
            }
            ExprKind::Binary(Operator::Divide, left, right) => {
                self.carried_by(left) - (self.carried_by(right) & Uses::TIMED)
            }
            ExprKind::Binary(operator, ..) if operator.compares() => Uses::empty(),
            ExprKind::Not(_) | ExprKind::Record(_) => Uses::empty(),
            _ => {
                let mut inner = Uses::empty();
                value.for_each_child(|child| inner |= self.carried_by(child));
                self.own_uses(value) | (inner - Uses::TEXT)
            }
        }
    }
}

/// The kind of number in `vec2(..)` or `Vec2::new(..)`.
pub fn constructed(value: &Expr) -> Uses {
    let ExprKind::Call(call) = &value.kind else { return Uses::empty() };
    let class = call.receiver.as_ref().and_then(Expr::last_name).filter(|_| call.name == "new");
    Uses::of_type(class.unwrap_or(&call.name)) & Uses::FLOAT
}

fn is_plain(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Name(_) | ExprKind::Member(..))
}

/// The value of arithmetic on plain numbers.
pub fn literal(expr: &Expr) -> Option<f64> {
    constant(expr, &|_| None)
}

/// The same, where `named` gives the value of a variable.
pub fn constant(expr: &Expr, named: &dyn Fn(&str) -> Option<f64>) -> Option<f64> {
    let of = |part| constant(part, named);
    let value = match &expr.kind {
        ExprKind::Number(value) => *value,
        ExprKind::Bool(value) => f64::from(*value),
        ExprKind::Negate(inner) => -of(inner)?,
        ExprKind::Binary(Operator::Multiply, left, right) => of(right)? * of(left)?,
        ExprKind::Binary(Operator::Divide, left, right) => of(left)? / of(right)?,
        _ => named(expr.last_name()?)?,
    };
    value.is_finite().then_some(value)
}
