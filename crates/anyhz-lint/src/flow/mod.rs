//! Runs one frame of a game symbolically, from each place where a frame begins and through the
//! functions that it calls, and records what the frame does to the state.

mod calls;
mod engine;
mod expressions;
mod feedback;
mod guards;
mod lasting;
mod maths;
mod memory;
mod scope;
mod statements;
mod terms;
mod value;
mod variables;
mod visits;

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::memory::{About, Memory, Place};
pub use self::scope::{Cadence, Scope, ScopeId, Scopes};
pub use self::terms::{Factor, Term, all_of_order, expand, expand_until, per_second};
pub use self::value::{Node, Order, Origin, Summary, Value, Values};
use self::variables::Locals;
use crate::Clock;
use crate::form::{Expr, ExprKind, Name, Span, Statement, visit_statements};
use crate::project::{self, Entry, File, FunctionId, Project};

/// From 250 Hz down to 24.
const TICK_SECONDS: Range<f64> = 0.004..0.042;

/// One thing that one statement does in a frame.
pub struct Observation {
    pub site: SiteId,
    /// Where the result is stored, which may be under conditions that the statement is not.
    pub stored_in: ScopeId,
    /// The state that it acts on, where that is a variable.
    pub place: Option<Place>,
    pub effect: Effect,
}

pub enum Effect {
    /// The state grows by an amount.
    Step { amount: Vec<Term>, written: Written },
    /// The state is multiplied by `kept`, which is `1 - lost`. If it is driven, something is added.
    Scale { kept: Vec<Term>, lost: Vec<Term>, is_driven: bool, written: Written },
    /// The state is blended with a target. The weight is the target's, unless it `keeps`.
    Blend { weight: Vec<Term>, keeps: bool, written: Written },
    /// A lerp, whose result may come back to its start by a way that is not seen.
    OpenBlend { from: Value, weight: Vec<Term> },
    /// The state is replaced by a value that owes nothing to the old one.
    Overwrite(Value),
    /// The engine is given something that it multiplies by `dt` itself.
    Integrate { amount: Value, is_force: bool },
    /// How far the mouse moved is multiplied by `dt`.
    TimedMouse,
    /// A branch is taken by chance.
    Roll { test: Value },
}

impl Effect {
    /// What a step adds. Any other effect adds nothing.
    pub fn added(&self) -> &[Term] {
        match self {
            Self::Step { amount, .. } => amount,
            _ => &[],
        }
    }
}

/// Where in its statement the amount of an effect is.
#[derive(Clone, Copy)]
pub enum Written {
    /// In the arithmetic on this operand.
    Around(Value),
    At(Span),
    /// An argument that is a share of the gap between this operand and a target.
    Gap(Value, Span),
    /// The longest step that a `move_toward` may take.
    Limit(Span),
    Nowhere,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Default)]
pub struct SiteId(u32);

/// A statement, as reached by one path.
pub struct Site<'a> {
    pub function: FunctionId,
    pub statement: &'a Statement,
    pub scope: ScopeId,
    /// The scope that its function was called in.
    pub function_scope: ScopeId,
    pub clock: Clock,
    /// How often it runs on its author's machine, if that is known.
    pub hz: Option<f64>,
    pub delta: Option<DeltaVariable<'a>>,
    id: SiteId,
    /// The statement that called its function.
    caller: Option<SiteId>,
    /// Its part of [`Flow::evaluated`], with those of the functions that it calls.
    evaluated: Range<usize>,
}

impl Site<'_> {
    /// Its file and span, which are the same by every path.
    pub fn position(&self) -> (usize, Span) {
        (self.function.file, self.statement.span)
    }
}

/// A variable in scope that holds the length of the frame.
#[derive(Clone, Copy)]
pub struct DeltaVariable<'a> {
    pub name: &'a str,
    pub type_name: &'a str,
    pub value: Value,
}

pub struct Flow<'a> {
    pub project: &'a Project<'a>,
    pub values: Values,
    pub memory: Memory,
    pub scopes: Scopes,
    pub observations: Vec<Observation>,
    /// Each direction that is turned round, with the branch that does it.
    pub reversals: Vec<(Place, ScopeId)>,
    /// The files that hold a `dt` which is not traced to be the engine's.
    pub own_clocks: FxHashSet<usize>,
    sites: Vec<Site<'a>>,
    evaluated: Vec<(SiteId, &'a Expr, Value)>,
    /// Where each variable is given a new value.
    resets: FxHashMap<Place, Vec<SiteId>>,
    /// Sums of forces that some object sets to zero in every frame.
    cleared_forces: FxHashSet<Name>,
    paths: Paths<'a>,
}

/// The ways by which calls and statements are reached. Each is known by its file and span.
#[derive(Default)]
struct Paths<'a> {
    /// The sites from here on were reached from functions that only look as if they run each frame.
    first_guessed: SiteId,
    /// The calls of the game's own functions that are made frame after frame.
    steady_calls: FxHashSet<(usize, Span)>,
    /// Each statement, with whether it is run frame after frame. It may be there both ways.
    statements: FxHashSet<((usize, Span), bool)>,
    /// Those that add a multiple of `dt`.
    timed_steps: FxHashSet<(usize, Span)>,
    /// The names that are called at any other time, each with its file if it is called bare.
    other_calls: OnceLock<FxHashSet<(Option<usize>, &'a str)>>,
}

impl<'a> Flow<'a> {
    pub fn of(project: &'a Project<'a>) -> Self {
        let mut walker = Walker::new(project);
        let entries = project::entries(project);
        walker.own_frames.extend(entries.iter().map(|entry| entry.body.as_ptr()));
        entries.iter().for_each(|entry| walker.enter(entry));
        let is_tick = |entry: &Entry| entry.clock == Clock::Fixed;
        let has_ticks =
            walker.has_own_ticks || (!entries.is_empty() && entries.iter().all(is_tick));
        walker.flow.paths.first_guessed = SiteId(walker.flow.sites.len() as u32);
        for entry in project::guessed_entries(project, has_ticks) {
            if !walker.reached.contains(&entry.function) {
                walker.enter(&entry);
            }
        }
        let mut flow = walker.flow;
        flow.scopes.settle();
        flow.keep_lasting();
        flow.index_paths();
        flow
    }

    /// Notes what each statement does on any of the paths that reach it.
    fn index_paths(&mut self) {
        let is_timed = |observation: &&Observation| {
            let amount = observation.effect.added();
            let covers_a_frame =
                |term: &Term| term.origin.intersects(Origin::DELTA | Origin::MOUSE_MOTION);
            !amount.is_empty() && amount.iter().all(covers_a_frame)
        };
        let statements = self.sites.iter().map(|site| (site.position(), self.is_steady(site)));
        self.paths.statements = statements.collect();
        let timed = self.observations.iter().filter(is_timed);
        self.paths.timed_steps = timed.map(|step| self.site(step.site).position()).collect();
    }

    pub fn site(&self, id: SiteId) -> &Site<'a> {
        &self.sites[id.0 as usize]
    }

    pub fn file(&self, site: &Site) -> &'a File {
        self.project.files[site.function.file]
    }

    pub fn cadence(&self, observation: &Observation) -> Cadence {
        let made_in = self.site(observation.site).scope;
        self.scopes.cadence(made_in).max(self.scopes.cadence(observation.stored_in))
    }

    /// Each part of a statement, with the value that it had.
    pub fn parts(&self, site: &Site) -> impl Iterator<Item = (&'a Expr, Value)> {
        let own = self.evaluated[site.evaluated.clone()].iter().filter(|part| part.0 == site.id);
        own.map(|&(_, expr, value)| (expr, value))
    }

    /// The value that a part of a statement had.
    pub fn value_at(&self, site: &Site, expr: &Expr) -> Option<Value> {
        self.parts(site).find(|&(other, _)| std::ptr::eq(other, expr)).map(|(_, value)| value)
    }

    /// Each statement that is run frame after frame, on each path to it.
    pub fn steady_sites(&self) -> impl Iterator<Item = &Site<'a>> {
        self.sites.iter().filter(|site| self.is_steady(site))
    }

    fn is_steady(&self, site: &Site) -> bool {
        self.scopes.cadence(site.scope) <= Cadence::Unsure
    }

    /// The statement, then each call that led to it.
    pub fn path_to(&self, site: &Site) -> impl Iterator<Item = &Site<'a>> {
        std::iter::successors(Some(self.site(site.id)), |site| Some(self.site(site.caller?)))
    }

    pub fn is_guessed(&self, site: &Site) -> bool {
        site.id >= self.paths.first_guessed
    }

    /// Whether a function is also called other than frame after frame. With no types to go by, a
    /// call from another file counts only if nothing else has its name.
    pub fn has_other_callers(&self, function: FunctionId) -> bool {
        let calls = self.paths.other_calls.get_or_init(|| self.find_other_calls());
        let name = self.project.function(function).name.as_str();
        calls.contains(&(Some(function.file), name))
            || self.project.named(name).len() == 1 && calls.contains(&(None, name))
    }

    fn find_other_calls(&self) -> FxHashSet<(Option<usize>, &'a str)> {
        let mut names = FxHashSet::default();
        for (index, file) in self.project.files.iter().enumerate() {
            let mut note = |part: &'a Expr| match &part.kind {
                ExprKind::Call(call)
                    if !self.project.named(&call.name).is_empty()
                        && !self.paths.steady_calls.contains(&(index, part.span)) =>
                {
                    let own_file = call.other_object().is_none().then_some(index);
                    names.extend([own_file, None].map(|file| (file, call.name.as_str())));
                }
                _ => {}
            };
            for caller in &file.module.functions {
                visit_statements(&caller.body, &mut |statement| statement.visit(&mut note));
            }
        }
        names
    }

    /// Whether some path brings a statement a step that has `dt` or mouse motion in it.
    pub fn is_also_timed(&self, site: &Site) -> bool {
        self.paths.timed_steps.contains(&site.position())
    }

    /// Whether some path reaches a statement frame after frame or, if not `steadily`, only once.
    pub fn is_reached(&self, site: &Site, steadily: bool) -> bool {
        self.paths.statements.contains(&(site.position(), steadily))
    }
}

/// The state of the symbolic run. Its methods are spread over this module's files by subject.
struct Walker<'a> {
    flow: Flow<'a>,
    frame: Frame<'a>,
    scope: ScopeId,
    site: SiteId,
    clock: Clock,
    hz: Option<f64>,
    /// The bodies of the loops that are frames of their own.
    own_frames: FxHashSet<*const Statement>,
    /// The object of each class, and the globals of each file and of the project.
    roots: FxHashMap<(Option<usize>, &'a str), Place>,
    stack: Vec<FunctionId>,
    reached: FxHashSet<FunctionId>,
    /// The game has a loop that catches up on fixed ticks.
    has_own_ticks: bool,
    visits: FxHashMap<visits::Visit, u32>,
    /// The lasting variables that have been given a multiple of `dt`, for other files to read.
    deltas: FxHashMap<Name, Value>,
    /// The places read by the condition that is being evaluated.
    tested: Option<Vec<Place>>,
}

/// One call of a function.
struct Frame<'a> {
    function: FunctionId,
    locals: Locals<'a>,
    returned: Option<Value>,
    /// It is a formula, so what it does is put down to the statement that calls it.
    is_transparent: bool,
    /// The scope that it was called in.
    scope: ScopeId,
    /// The statement that called it.
    caller: Option<SiteId>,
    /// How many `if`s the statement at hand is written in.
    branches: u32,
}

impl<'a> Frame<'a> {
    fn new(function: FunctionId, scope: ScopeId) -> Self {
        let (locals, returned, is_transparent, caller, branches) = Default::default();
        Self { function, locals, returned, is_transparent, scope, caller, branches }
    }
}

impl<'a> Walker<'a> {
    fn new(project: &'a Project<'a>) -> Self {
        let (values, memory, scopes, observations, reversals, own_clocks) = Default::default();
        let (sites, evaluated, resets, cleared_forces, paths) = Default::default();
        let (scope, site, roots, stack, reached, visits, deltas, tested) = Default::default();
        Self {
            flow: Flow {
                project,
                values,
                memory,
                scopes,
                observations,
                reversals,
                own_clocks,
                sites,
                evaluated,
                resets,
                cleared_forces,
                paths,
            },
            frame: Frame::new(FunctionId { file: 0, index: 0 }, scope),
            clock: Clock::Frame,
            hz: None,
            own_frames: FxHashSet::default(),
            has_own_ticks: false,
            scope,
            site,
            roots,
            stack,
            reached,
            visits,
            deltas,
            tested,
        }
    }

    fn file(&self) -> &'a File {
        self.flow.project.files[self.frame.function.file]
    }

    fn observe(&mut self, place: Option<Place>, effect: Effect) {
        let (site, stored_in) = (self.site, self.scope);
        self.flow.observations.push(Observation { site, stored_in, place, effect });
    }
}
