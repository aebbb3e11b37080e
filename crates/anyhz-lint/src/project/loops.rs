//! Finds where each frame begins: engine callbacks, registered functions and main loops.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::holders::Holder;
use super::rates::plausible;
use super::{FunctionId, Project};
use crate::Clock;
use crate::flow::Cadence;
use crate::form::{
    Call, Expr, ExprKind, Function, Repeat, Statement, StatementKind, visit_calls, visit_statements,
};
use crate::language::Language;
use crate::names::{Meaning, Reading, fold, has_word};

pub const SECONDS: Option<Reading> = Some(Reading::Delta(Some(1.0)));
const MILLISECONDS: Option<Reading> = Some(Reading::Delta(Some(0.001)));
const TIMESTAMP: Option<Reading> = Some(Reading::Clock(Some(0.001)));

/// A timer slower than this, in milliseconds, is a game's own timer and not its loop.
const SLOWEST_TICK: f64 = 50.0;

/// Browsers run no repeating timer sooner than this.
const QUICKEST_TICK: f64 = 4.0;

/// Calls between a loop and the line that shows it to be one, such as the one that presents a
/// frame.
const MAX_INDIRECTION: usize = 3;

/// Godot's signals that fire in every frame or tick.
const ENGINE_SIGNALS: [(&str, Clock); 5] = [
    ("process_frame", Clock::Frame),
    ("ProcessFrame", Clock::Frame),
    ("idle_frame", Clock::Frame),
    ("physics_frame", Clock::Fixed),
    ("PhysicsFrame", Clock::Fixed),
];

pub struct Entry<'a> {
    pub function: FunctionId,
    /// The body of the function, or of a loop in it.
    pub body: &'a [Statement],
    pub clock: Clock,
    /// How often it runs on its author's machine, if that is known.
    pub hz: Option<f64>,
    /// How sure it is to run frame after frame.
    pub cadence: Cadence,
    /// What the engine passes as the first two arguments.
    pub arguments: [Option<Reading>; 2],
}

type Signature = (Clock, [Option<Reading>; 2]);

pub fn entries<'a>(project: &Project<'a>) -> Vec<Entry<'a>> {
    let in_function = |(id, function): (FunctionId, &'a Function)| {
        let mut finder = Finder { project, entries: Vec::new() };
        if let Some(signature) = finder.callback(id, function) {
            finder.add(id, signature);
        }
        visit_statements(&function.body, &mut |statement| {
            statement.for_each_call(|call| finder.registration(id, call));
            if let StatementKind::Loop(repeat, body) = &statement.kind
                && let Some(clock) = finder.main_loop(id, repeat, body)
            {
                finder.add(id, (clock, [None; 2])).body = body;
            }
        });
        finder.entries
    };
    let entries = project.all_functions().flat_map_iter(in_function).collect();
    let mut finder = Finder { project, entries };
    for (signal, clock) in ENGINE_SIGNALS {
        for listener in project.holders.every(Holder::Signal(signal)) {
            finder.add(listener, (clock, [None; 2]));
        }
    }
    finder.entries
}

struct Finder<'p, 'a> {
    project: &'p Project<'a>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Finder<'_, 'a> {
    fn add(&mut self, function: FunctionId, (clock, arguments): Signature) -> &mut Entry<'a> {
        let (body, hz) = (&self.project.function(function).body, self.project.rates.on(clock));
        let cadence = Cadence::Steady;
        self.entries.push_mut(Entry { function, body, clock, hz, cadence, arguments })
    }

    /// A function that an engine calls by its name.
    fn callback(&self, id: FunctionId, function: &Function) -> Option<Signature> {
        use {Clock::*, Language::*};
        let first_type = function.parameters.first().map_or("", |first| &first.type_name);
        let is_behaviour = function.parameters.is_empty() && !function.bases.is_empty();
        let file = self.project.files[id.file];
        let has = |name| self.project.nearest(id, name, None).is_some_and(|to| to.file == id.file);
        let (clock, first) = match (self.project.language, function.name.as_str()) {
            (GdScript | CSharp | Cpp, "_process" | "_Process") => (Frame, SECONDS),
            (_, "_physics_process" | "_PhysicsProcess" | "_fixed_process") => (Fixed, SECONDS),
            (_, "_integrate_forces" | "_IntegrateForces") => (Fixed, None),
            (CSharp, "Update" | "Draw") if first_type == "GameTime" => {
                (self.monogame_clock(), None)
            }
            (CSharp, "Update" | "LateUpdate") if is_behaviour && file.is_unity() => (Frame, None),
            (CSharp, "FixedUpdate") if is_behaviour => (Fixed, None),
            (CSharp, "OnTriggerStay" | "OnTriggerStay2D") => (Fixed, None),
            (CSharp, "OnCollisionStay" | "OnCollisionStay2D") => (Fixed, None),
            (Rust, "process") if function.bases.starts_with('I') => (Frame, SECONDS),
            (Rust, "physics_process") if function.bases.starts_with('I') => (Fixed, SECONDS),
            (Rust, "update") if function.bases.contains("EventHandler") => (Frame, None),
            (Rust, "update") if function.bases == "State" && file.mentions("tetra::") => {
                (Fixed, None)
            }
            (Rust, "about_to_wait") => (Frame, None),
            (Lua, "update") if function.owner == "love" => (Frame, SECONDS),
            (Lua, "draw") if function.owner == "love" => (Frame, None),
            (Lua, "_update" | "_update60" | "TIC") => (Fixed, None),
            (Cpp, "Tick" | "TickComponent" | "OnUserUpdate") if first_type == "float" => {
                (Frame, SECONDS)
            }
            (Cpp, "SDL_AppIterate") => (Frame, None),
            (JavaScript, "draw") if function.owner.is_empty() && has("setup") => (Frame, None),
            (JavaScript, "update" | "preUpdate")
                if function.bases.contains("Scene")
                    || (file.mentions("Phaser")
                        && (has("create") || function.name != "update")) =>
            {
                return Some((Frame, [TIMESTAMP, MILLISECONDS]));
            }
            _ => return None,
        };
        Some((clock, [first, None]))
    }

    /// MonoGame ticks at a fixed rate unless a game turns that off.
    fn monogame_clock(&self) -> Clock {
        let is_off = self.project.facts.get("IsFixedTimeStep").and_then(|facts| facts.constant());
        if is_off == Some(0.0) { Clock::Frame } else { Clock::Fixed }
    }

    /// A call that hands a function to the engine.
    fn registration(&mut self, caller: FunctionId, call: &'a Call) {
        let Some(first) = call.arguments.first() else { return };
        let receiver = call.receiver_name();
        let frame = |first, second| (Clock::Frame, [first, second]);
        let signature = match (receiver, call.name.as_str()) {
            (_, "add_systems") if call.arguments.len() == 2 => {
                let clock = match first.last_name().map_or("", |name| name) {
                    "First" | "PreUpdate" | "Update" | "PostUpdate" | "Last" => Clock::Frame,
                    schedule if schedule.starts_with("Fixed") => Clock::Fixed,
                    _ => return,
                };
                return self.systems(caller, &call.arguments[1], clock);
            }
            (_, "on" | "addEventListener") => return self.listener(caller, call),
            (_, "add_system" | "with_system") => return self.systems(caller, first, Clock::Frame),
            (_, "setTimeout" | "setInterval") => return self.timer(caller, call),
            (_, name) if name.contains("equestAnim") => {
                if !self.asks_again(caller, first) {
                    return;
                }
                frame(TIMESTAMP, None)
            }
            (_, "setAnimationLoop") => frame(TIMESTAMP, None),
            (_, "useFrame") => frame(None, SECONDS),
            ("RenderStepped" | "Heartbeat", "Connect") => frame(SECONDS, None),
            ("ticker" | "Ticker" | "shared" | "onBeforeRenderObservable", "add")
            | ("" | "k", "onUpdate")
            | (_, "runRenderLoop" | "registerBeforeRender" | "useTick" | "glutIdleFunc")
            | (_, "emscripten_set_main_loop" | "emscripten_set_main_loop_arg") => frame(None, None),
            _ => return,
        };
        if let Some(callback) = self.project.function_in(caller, first) {
            self.add(callback, signature);
        }
    }

    /// `events.on("tick", callback)`.
    fn listener(&mut self, caller: FunctionId, call: &Call) {
        let [.., Expr { kind: ExprKind::Text(event), .. }, callback] = &call.arguments[..] else {
            return;
        };
        let clock = match fold(event).as_str() {
            "tick" | "frame" | "enterframe" | "preupdate" | "postupdate" | "prerender" => {
                Clock::Frame
            }
            "prestep" | "poststep" | "beforeupdate" | "afterupdate" => Clock::Fixed,
            _ => return,
        };
        if let Some(callback) = self.project.function_in(caller, callback) {
            self.add(callback, (clock, [None; 2]));
        }
    }

    /// A timer that is quick enough to be the game's loop. It keeps its own rate on any screen.
    fn timer(&mut self, caller: FunctionId, timer: &Call) {
        let [callback, period, ..] = &timer.arguments[..] else { return };
        let ms = self.project.constant(caller.file, period);
        let names_a_rate = |part: &Expr| part.has_word(&["fps", "frame"]);
        let is_loop = || {
            let name = callback.last_name().map(|name| fold(name)).unwrap_or_default();
            name.ends_with("loop")
                || matches!(name.as_str(), "update" | "draw" | "render" | "frame")
        };
        let is_quick =
            ms.map_or_else(|| period.contains(names_a_rate) || is_loop(), |ms| ms <= SLOWEST_TICK);
        // A timeout waits for the frame's work too, so it slows down as a capped loop does.
        let clock = if timer.name == "setInterval" { Clock::Fixed } else { Clock::Frame };
        if is_quick
            && (clock == Clock::Fixed || self.asks_again(caller, callback))
            && let Some(callback) = self.project.function_in(caller, callback)
        {
            let hz = ms.and_then(|ms| plausible(1000.0 / ms.max(QUICKEST_TICK)));
            self.add(callback, (clock, [None; 2])).hz = hz;
        }
    }

    /// Bevy systems, in tuples and under `.chain()`, `.run_if()` and the like.
    fn systems(&mut self, caller: FunctionId, systems: &Expr, clock: Clock) {
        let words = ["just", "timer", "event", "message", "once", "changed", "added"];
        let is_occasional = |part: &Expr| part.has_word(&words);
        match &systems.kind {
            ExprKind::Record(parts) => {
                parts.iter().for_each(|(_, part)| self.systems(caller, part, clock));
            }
            ExprKind::Call(call) => {
                let is_gated = call.name.ends_with("run_if")
                    && call.arguments.iter().any(|condition| condition.contains(is_occasional));
                if let Some(inner) = call.receiver.as_ref().filter(|_| !is_gated) {
                    self.systems(caller, inner, clock);
                }
            }
            _ => {
                if let Some(system) = self.project.function_in(caller, systems) {
                    self.add(system, (clock, [None; 2]));
                }
            }
        }
    }

    fn main_loop(&self, id: FunctionId, repeat: &Repeat, body: &'a [Statement]) -> Option<Clock> {
        if let Some(clock) = body.iter().find_map(awaited_clock) {
            return Some(clock);
        }
        let Repeat::While(condition) = repeat else { return None };
        if condition.contains(|part| part.meaning().contains(Meaning::BACKLOG)) {
            return None;
        }
        let is_marker = |part: &Expr| part.as_call().is_some_and(ends_a_frame);
        let is_compiled =
            matches!(self.project.language, Language::Cpp | Language::Rust | Language::CSharp);
        // A loop in it that shows frames of its own may be a menu, or may be the whole game.
        let (inner, own): (Vec<_>, Vec<_>) = body.iter().partition(|statement| {
            matches!(&statement.kind, StatementKind::Loop(repeat, body)
                if self.main_loop(id, repeat, body).is_some())
        });
        let is_loop = is_compiled
            && (inner.is_empty() && condition.contains(is_marker)
                || self.calls(id, own, ends_a_frame));
        is_loop.then_some(Clock::Frame)
    }

    /// A callback that asks for the next frame again is a loop. Any other runs once.
    fn asks_again(&self, requester: FunctionId, callback: &Expr) -> bool {
        let Some(callback) = self.project.function_in(requester, callback) else { return false };
        let (body, name) =
            (&self.project.function(callback).body, &self.project.function(requester).name);
        callback == requester
            || self.calls(callback, body, |call| {
                call.name == *name || call.name.contains("equestAnim")
            })
    }

    /// Whether a block makes such a call, itself or through a few others.
    fn calls(
        &self,
        caller: FunctionId,
        block: impl IntoIterator<Item = &'a Statement>,
        is_wanted: impl Fn(&Call) -> bool,
    ) -> bool {
        let own = block.into_iter().map(|statement| (caller, std::slice::from_ref(statement)));
        let (mut level, mut seen, mut found) = (Vec::from_iter(own), FxHashSet::default(), false);
        for _ in 0..=MAX_INDIRECTION {
            for (caller, block) in std::mem::take(&mut level) {
                visit_calls(block, &mut |call| {
                    found = found || is_wanted(call);
                    if !found && seen.len() < 64 && !self.project.named(&call.name).is_empty() {
                        let callee =
                            self.project.likeliest(caller, call).filter(|&id| seen.insert(id));
                        level.extend(callee.map(|id| (id, &self.project.function(id).body[..])));
                    }
                });
            }
        }
        found
    }
}

#[rustfmt::skip]
fn ends_a_frame(call: &Call) -> bool {
    let receiver = call.receiver_name();
    match call.name.as_str() {
        "next_frame" | "WindowShouldClose" | "window_should_close" | "EndDrawing" | "ShouldClose"
        | "SDL_RenderPresent" | "SDL_GL_SwapWindow" | "SDL_Flip" | "SDL_UpdateWindowSurface"
        | "glfwSwapBuffers" | "glfwWindowShouldClose" | "al_flip_display" | "swap_buffers"
        | "gl_swap_window" | "update_with_buffer" => true,
        "isOpen" => !has_word(receiver, &["file", "stream", "port"]),
        "display" | "present" => has_word(receiver, &["window", "canvas", "renderer"]),
        _ => false,
    }
}

/// The clock of a coroutine's `yield return null` or `await get_tree().process_frame`.
fn awaited_clock(statement: &Statement) -> Option<Clock> {
    let StatementKind::Evaluate(Expr { kind: ExprKind::Call(call), .. }) = &statement.kind else {
        return None;
    };
    let awaited = call.arguments.last().filter(|_| call.name == "yield")?;
    let name = match &awaited.kind {
        ExprKind::Bool(false) => return Some(Clock::Frame),
        ExprKind::Text(signal) => signal,
        _ => awaited.last_name()?,
    };
    match fold(name).as_str() {
        "processframe" | "idleframe" | "waitforendofframe" => Some(Clock::Frame),
        "physicsframe" | "waitforfixedupdate" => Some(Clock::Fixed),
        _ => None,
    }
}
