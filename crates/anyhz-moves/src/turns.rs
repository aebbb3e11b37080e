//! How moves take turns at an event.

use core::time::Duration;

use anyhz::Error;

use crate::Moves;
use crate::memory::Record;
use crate::moment::Moment;
use crate::rule::{Role, Rule};

/// No move starts twice within this, so none can loop in one instant, alone or with another.
pub const REST: Duration = Duration::from_millis(20);

/// How often moves look for what no event reports, such as a ledge coming within reach.
pub const POLL: Duration = Duration::from_millis(20);

/// A move's place in the set. It has no rule if the character lacks the move.
pub struct Slot<'a> {
    pub name: &'static str,
    pub rule: Option<&'a dyn Rule>,
    pub record: &'a mut Record,
}

/// Ends the moves that are over, starts those that are due, and puts their tuning in force.
pub fn take_turns(slots: &mut [Slot], now: &mut Moment) -> Result<(), Error> {
    now.is_borne = bear(slots);
    for slot in slots.iter_mut().filter(|slot| slot.record.is_active) {
        if !slot.ask(now, |rule, now| rule.carry_on(now)).unwrap_or(Ok(false))? {
            slot.end(now)?;
        }
    }
    for place in 0..slots.len() {
        now.is_borne = bear(slots);
        try_to_start(slots, place, now)?;
    }
    adjust_tuning(slots, now)?;
    set_alarm(slots, now)
}

fn bear(slots: &[Slot]) -> bool {
    slots.iter().any(|slot| slot.active_role() == Some(Role::Support))
}

fn try_to_start(slots: &mut [Slot], place: usize, now: &mut Moment) -> Result<(), Error> {
    let (earlier, [slot, later @ ..]) = slots.split_at_mut(place) else { return Ok(()) };
    let Some(rule) = slot.rule else { return Ok(()) };
    if rule.refills(now) {
        slot.record.uses = 0;
    }
    let is_state = rule.role() != Role::Accent;
    let is_outranked = match rule.role() {
        Role::Leap => bear(earlier),
        _ => is_state && earlier.iter().any(Slot::is_active_state),
    };
    if slot.record.is_active || is_outranked || now.time() < slot.record.until {
        return Ok(());
    }
    let Some(vector) = slot.ask(now, |rule, now| rule.is_due(now)).flatten() else { return Ok(()) };

    for rival in earlier.iter_mut().chain(later).filter(|rival| is_state && rival.is_active_state())
    {
        rival.end(now)?;
    }
    if is_state {
        now.mover.set_carrier(None)?;
    }
    let (began, uses) = (now.time(), slot.record.uses.saturating_add(1));
    *slot.record = Record { is_active: true, began, until: began, uses, vector };
    slot.ask(now, |rule, now| rule.start(now)).transpose()?;
    now.mover.announce(slot.name, true)
}

/// The later a move, the sooner it adjusts, so that the earlier has the last word.
fn adjust_tuning(slots: &mut [Slot], now: &mut Moment) -> Result<(), Error> {
    let (mut adjusted, mut carrier) = (None, None);
    for slot in slots.iter_mut().rev().filter(|slot| slot.record.is_active) {
        let tuning = adjusted.get_or_insert(*now.mover.tuning());
        slot.ask(now, |rule, now| rule.adjust(now, tuning)).transpose()?;
        carrier = slot.ask(now, |rule, now| rule.carrier(now)).flatten().or(carrier);
    }
    let was_overriding = core::mem::replace(&mut now.past.is_overriding, adjusted.is_some());
    if was_overriding || adjusted.is_some() {
        now.mover.override_tuning(adjusted)?;
        now.mover.set_carrier(carrier)?;
    }
    Ok(())
}

fn set_alarm(slots: &mut [Slot], now: &mut Moment) -> Result<(), Error> {
    let time = now.time();
    let is_watching =
        |slot: &mut Slot| slot.ask(now, |rule, now| rule.is_watching(now)) == Some(true);
    let to_poll = POLL - Duration::from_nanos((time.as_nanos() % POLL.as_nanos()) as u64);
    let poll = slots.iter_mut().any(is_watching).then_some(to_poll);
    let deadlines = slots.iter().map(|slot| slot.record.until.saturating_sub(time));
    match deadlines.filter(|wait| !wait.is_zero()).chain(poll).min() {
        Some(wait) => now.mover.start_timer(Moves::TIMER, wait.as_secs_f64()),
        None => now.mover.stop_timer(Moves::TIMER),
    }
}

impl Slot<'_> {
    /// Gives the rule its turn, with its own record in hand.
    fn ask<T>(
        &mut self,
        now: &mut Moment,
        ask: impl FnOnce(&dyn Rule, &mut Moment) -> T,
    ) -> Option<T> {
        let rule = self.rule?;
        now.record = *self.record;
        let answer = ask(rule, now);
        *self.record = now.record;
        Some(answer)
    }

    fn end(&mut self, now: &mut Moment) -> Result<(), Error> {
        let cooldown = Duration::from_secs_f64(self.rule.map_or(0.0, Rule::cooldown));
        self.record.is_active = false;
        self.record.until = (now.time() + cooldown).max(self.record.began.saturating_add(REST));
        now.mover.announce(self.name, false)
    }

    fn active_role(&self) -> Option<Role> {
        self.rule.filter(|_| self.record.is_active).map(Rule::role)
    }

    fn is_active_state(&self) -> bool {
        self.active_role().is_some_and(|role| role != Role::Accent)
    }
}
