//! What a rule is shown, and what it answers.

use crate::Severity;
use crate::fix::{Fix, Rewriter, Withheld};
use crate::flow::{
    About, Cadence, Effect, Flow, Node, Origin, Place, Scope, Site, SiteId, Summary, Term, Value,
    Values,
};
use crate::form::StatementKind;
use crate::language::Language;
use crate::names::{Meaning, has_word};
use crate::project::{Uses, is_draw};

/// One effect of one statement.
pub struct Case<'f, 'a> {
    pub flow: &'f Flow<'a>,
    pub site: &'f Site<'a>,
    pub place: Option<Place>,
    pub effect: &'f Effect,
    pub cadence: Cadence,
}

pub struct Fault {
    pub reason: String,
    /// What it does at other rates, where the constants are known.
    pub consequence: Option<String>,
    pub severity: Severity,
    pub fix: Fix,
    /// The statement to blame, if it is an earlier one.
    pub cause: Option<SiteId>,
}

impl Fault {
    pub fn new(reason: String, consequence: Option<String>, fix: Fix) -> Self {
        Self { reason, consequence, severity: Severity::High, fix, cause: None }
    }
}

impl<'f, 'a> Case<'f, 'a> {
    pub fn values(&self) -> &'f Values {
        &self.flow.values
    }

    pub fn state(&self) -> Option<&'f About> {
        Some(&self.flow.memory[self.place?])
    }

    /// What the name of the state suggests.
    pub fn meaning(&self) -> Meaning {
        self.state().map_or(Meaning::empty(), |state| state.meaning)
    }

    pub fn guards(&self) -> impl Iterator<Item = &'f Scope> {
        self.flow.scopes.guards(self.site.scope)
    }

    /// Those in its own function.
    pub fn own_guards(&self) -> impl Iterator<Item = &'f Scope> {
        let (scopes, called_in) = (&self.flow.scopes, self.site.function_scope);
        let own = scopes.outward(self.site.scope).take_while(move |&id| id != called_in);
        own.map(|id| scopes.get(id))
    }

    /// The conditions around it that read the state it changes, as `speed < max` does.
    pub fn limits(&self) -> impl Iterator<Item = &'f Scope> {
        let (memory, place) = (&self.flow.memory, self.place);
        let is_state =
            move |&tested: &Place| place.is_some_and(|place| memory.overlap(tested, place));
        self.guards().filter(move |scope| scope.tested.iter().any(is_state))
    }

    pub fn is_limited(&self) -> bool {
        self.limits().next().is_some()
    }

    pub fn is_while_held(&self) -> bool {
        self.conditions().any(|condition| {
            condition.origin.contains(Origin::HELD) || condition.meaning.contains(Meaning::INPUT)
        })
    }

    /// Nothing but a held key, or the lack of something, stands between the frame and it.
    pub fn is_unconditional(&self) -> bool {
        let values = self.values();
        let is_usual = |scope: &Scope, test: Value| {
            let is_denial = matches!(values.bare(test), Node::Not(_)) == scope.holds;
            let is_flag = !matches!(values.bare(test), Node::Test(..));
            is_flag && (is_denial || values[test].origin.contains(Origin::HELD))
        };
        self.is_in_update()
            && self.guards().all(|scope| scope.condition.is_none_or(|test| is_usual(scope, test)))
    }

    pub fn is_in_contact(&self) -> bool {
        self.conditions().any(|condition| condition.origin.contains(Origin::CONTACT))
    }

    pub fn awaits_timer(&self) -> bool {
        self.conditions()
            .any(|condition| condition.meaning.intersects(Meaning::TIME | Meaning::TIMER))
    }

    /// It waits for a timer, which it then winds up again.
    pub fn is_throttled(&self) -> bool {
        let is_timer = |&place: &Place| {
            let about = &self.flow.memory[place];
            about.facts.uses.contains(Uses::CLOCKED) && !about.meaning.intersects(Meaning::MOTION)
        };
        self.guards().any(|scope| scope.ends_itself && scope.tested.iter().any(is_timer))
    }

    fn conditions(&self) -> impl Iterator<Item = &'f Summary> {
        let values = self.values();
        self.guards().filter_map(move |scope| Some(&values[scope.condition?]))
    }

    /// Some other line steps its state by `dt`.
    pub fn is_clocked(&self) -> bool {
        self.state().is_some_and(|state| state.facts.uses.contains(Uses::CLOCKED))
    }

    /// Its function is one that moves the game on, and not a helper that may serve anything.
    pub fn is_in_update(&self) -> bool {
        let name = &self.flow.project.function(self.site.function).name;
        self.flow.scopes.get(self.site.function_scope).parent.is_none()
            || Meaning::of(name).contains(Meaning::UPDATE)
            || is_draw(name)
    }

    /// It is done to one variable for each of many things, as in a sum.
    pub fn is_summation(&self) -> bool {
        // A method that is called in a loop has an object of its own each time. A function has not.
        let function = self.flow.project.function(self.site.function);
        let is_free = function.owner.is_empty() && self.flow.project.language == Language::Cpp;
        self.state().is_some_and(|state| !state.is_element && state.parent.is_some())
            && (self.own_guards().any(|scope| scope.repeats)
                || is_free && self.guards().any(|scope| scope.repeats))
    }

    /// It is the same from frame to frame, unlike the progress of a tween.
    pub fn is_setting(&self, term: &Term) -> bool {
        let mut varies = Origin::UNKNOWN | Origin::CLOCK | Origin::MOUSE_MOTION | Origin::TEXT;
        // Friction that the game adjusts as it goes is still applied once a frame.
        varies.set(Origin::STEPPED, !term.meaning.contains(Meaning::DAMPING));
        let is_progress =
            term.meaning.intersects(Meaning::PROGRESS | Meaning::TIME | Meaning::TIMER);
        term.order == Some(0)
            && !term.origin.intersects(varies)
            && !(is_progress && term.origin.contains(Origin::STATE))
    }

    /// What is blended from `start` may come back to it through the engine, as when a physics tick
    /// applies it to a body. A blend from zero, or from no rotation, is instead a scaled step.
    pub fn is_live(&self, start: Value) -> bool {
        let (values, memory) = (self.values(), &self.flow.memory);
        let ends = ["start", "from", "initial", "original", "begin", "identity"];
        let is_fixed_end = |place| has_word(&memory[memory.whole(place)].name, &ends);
        values[start].origin.intersects(Origin::STATE | Origin::UNKNOWN)
            && self.cadence <= Cadence::Unsure
            && !self.flow.is_also_timed(self.site)
            && !matches!(*values.bare(start), Node::State(place) if is_fixed_end(place))
    }

    /// Its function serves one-off events too, and they do not tell it the length of a frame.
    pub fn is_shared(&self) -> bool {
        let function = self.flow.project.function(self.site.function);
        let delta = self.site.delta.map(|delta| delta.name);
        let is_told = function.parameters.iter().any(|parameter| delta == Some(&parameter.name));
        !is_told
            && !function.name.is_empty()
            && !Meaning::of(&function.name).contains(Meaning::UPDATE)
            && (self.flow.has_other_callers(self.site.function)
                || [true, false].iter().all(|&way| self.flow.is_reached(self.site, way)))
    }

    /// The state, as the statement calls it.
    pub fn subject(&self) -> String {
        let written = match &self.site.statement.kind {
            StatementKind::Assign { target, .. } => {
                self.flow.file(self.site).text.get(target.span.range())
            }
            _ => None,
        };
        let written = written.filter(|text| text.len() <= 48 && !text.contains(['\n', '\r']));
        let whole =
            self.place.map(|place| self.flow.memory[self.flow.memory.whole(place)].name.as_str());
        format!("`{}`", written.or(whole).unwrap_or("the value"))
    }

    /// "frame" or "tick".
    pub fn step(&self) -> &'static str {
        match self.site.clock {
            crate::Clock::Frame => "frame",
            crate::Clock::Fixed => "tick",
        }
    }

    pub fn rewriter(&self) -> Result<Rewriter<'f, 'a>, Withheld> {
        Rewriter::new(self.flow, self.site, self.place)
    }
}
