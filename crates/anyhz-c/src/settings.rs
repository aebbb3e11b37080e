//! Settings by name, so that a release can add one and change no struct.

use anyhz::describe::{Described, Field, Kind, Value};
use anyhz::{Error, World};
use anyhz_host::{Animation, Character, Orbit, Setup};
use anyhz_moves::Feel;

use crate::handle::AnyhzMover;
use crate::mover::{Held, with_mover};
use crate::pointer::{AnyhzText, list, put};
use crate::status::{AnyhzStatus, Fault, Outcome};
use crate::vector::Axes;

/// The value of a setting that follows another, as "ground.idle" does "ground.friction".
pub const ANYHZ_UNSET: f64 = -1e300;

/// One setting. anyhz_names.h lists them.
#[repr(C)]
pub struct AnyhzSetting {
    /// Such as "air.speed", "moves.dash" or "moves.dash.speed". Setting any part of a move turns it on.
    pub name: AnyhzText,
    /// A flag, or a table such as a move, is 0 or 1. A choice is one of its constants.
    pub value: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) setup: Setup,
    orbit: Option<Orbit>,
    animation: Option<Animation>,
    weapons: Option<anyhz_kit::Settings>,
    layers: u32,
    pub(crate) mask: u32,
}

/// Where a name leads.
struct Found<'a> {
    field: &'a mut dyn Field,
    kind: Kind,
    /// Of a vector.
    part: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        let (setup, orbit, animation, weapons) = Default::default();
        Self { setup, orbit, animation, weapons, layers: 1, mask: u32::MAX }
    }
}

impl Settings {
    fn of(Held { actor, layers, .. }: &Held) -> Self {
        let (body, mut setup) = (&actor.body, Setup::default());
        (setup.tuning, setup.moves, setup.push) = (*body.mover.tuning(), body.moves, body.push);
        Self {
            setup,
            orbit: body.followers.camera.map(|camera| *camera.settings()),
            animation: body.followers.animator.map(|animator| animator.settings),
            weapons: actor.arsenal.as_ref().map(|arsenal| *arsenal.settings()),
            layers: **layers,
            mask: actor.mask(),
        }
    }

    /// The same with these changes, if that leaves all of them good.
    ///
    /// # Safety
    ///
    /// `changes` is null, or points at `count` of them.
    pub(crate) unsafe fn with(
        mut self,
        changes: *const AnyhzSetting,
        count: usize,
        axes: Axes,
    ) -> Outcome<Self> {
        // SAFETY: the caller's promise.
        for AnyhzSetting { name, value } in unsafe { list(changes, count, "settings") }? {
            self.set(name.read()?, *value, axes)?;
        }
        self.setup.validate()?;
        self.orbit.iter().try_for_each(Orbit::validate)?;
        self.animation.iter().try_for_each(Animation::validate)?;
        self.weapons.iter().try_for_each(anyhz_kit::Settings::validate)?;
        Ok(self)
    }

    pub(crate) fn apply(self, Held { actor, layers, scene, .. }: Held) -> Outcome {
        let (Setup { tuning, moves, push, .. }, world) = (self.setup, actor.world(scene));
        if !world.supports(tuning.shape) {
            return Err(Fault::argument("shape must be a capsule, as the engine sweeps no other"));
        }
        if tuning.up_from_ground && !world.supports_tilt() {
            return Err(Error::UnsupportedTilt.into());
        }
        if tuning != *actor.body.mover.tuning() {
            actor.body.mover.set_tuning(tuning)?;
        }
        actor.body.set_moves(moves.as_ref(), &world)?;
        drop_idle_moves(&mut actor.body);
        if push != actor.body.push {
            actor.set_push(push)?;
        }
        actor.set_mask(self.mask);
        *layers = self.layers;

        let followers = &mut actor.body.followers;
        renew(&mut followers.camera, self.orbit, |camera, it| Ok(camera.set_settings(it)?))?;
        renew(&mut actor.arsenal, self.weapons, |arsenal, it| Ok(arsenal.set_settings(it)?))?;
        renew(&mut followers.animator, self.animation, |animator, it| {
            animator.settings = it;
            Ok(())
        })
    }

    fn set(&mut self, name: &str, number: f64, axes: Axes) -> Outcome {
        let refuse = |rule: &str| Err(Fault::argument(format!("{name} {rule}, but is {number:?}")));
        let is_below = |end: usize| number.fract() == 0.0 && (0.0..end as f64).contains(&number);
        if name == "feel" {
            if !is_below(Feel::ALL.len()) {
                return refuse("must be one of its choices");
            }
            let feel = Feel::ALL[number as usize];
            (self.setup.tuning, self.setup.moves) = (feel.tuning(), Some(feel.moves()));
            return Ok(());
        }
        let Found { field, kind, part } = self.find(name)?;
        let value = match (kind, part, field.value()) {
            _ if number == ANYHZ_UNSET && field.is_optional() => Value::Unset,
            _ if !number.is_finite() => return refuse("must be a finite number"),
            (Kind::Flag | Kind::Table { .. }, ..) if !is_below(2) => {
                return refuse("must be 0 or 1");
            }
            (Kind::Table { .. }, ..) if number == 0.0 => Value::Unset,
            (Kind::Choice { options, .. }, ..) if !is_below(options.len()) => {
                return refuse("must be one of its choices");
            }
            (Kind::Count, ..) if number != f64::from(number as u32) => {
                return refuse("must be a whole number that fits in 32 bits");
            }
            (Kind::Rate, ..) if number < 0.0 => return refuse("must be at least 0"),
            (_, Some(part), Value::Vector(mut parts)) => {
                parts[part] = if part == 2 { axes.flip(number) } else { number };
                Value::Vector(parts)
            }
            _ => Value::Number(number),
        };
        Ok(field.assign(value)?)
    }

    fn get(mut self, name: &str, axes: Axes) -> Outcome<f64> {
        let Found { field, kind, part } = self.find(name)?;
        Ok(match (field.value(), part) {
            (Value::Unset, _) if matches!(kind, Kind::Table { .. }) => 0.0,
            (Value::Unset, _) => ANYHZ_UNSET,
            (Value::Vector([.., z]), Some(2)) => axes.flip(z),
            (Value::Vector(parts), Some(part)) => parts[part],
            (value, _) => value.number(),
        })
    }

    fn find(&mut self, name: &str) -> Outcome<Found<'_>> {
        fn top<T: Described>(field: &mut T) -> Found<'_> {
            Found { field, kind: T::KIND, part: None }
        }
        let mut steps = name.split('.').peekable();
        let is_top = |step: &&str| {
            matches!(
                *step,
                "moves" | "push" | "orbit" | "animation" | "weapons" | "layers" | "mask"
            )
        };
        let top = match steps.next_if(is_top) {
            Some("moves") => top(self.setup.moves.get_or_insert_default()),
            Some("push") => top(&mut self.setup.push),
            Some("orbit") => top(&mut self.orbit),
            Some("animation") => top(&mut self.animation),
            Some("weapons") => top(&mut self.weapons),
            Some("layers") => top(&mut self.layers),
            Some(_) => top(&mut self.mask),
            None => top(&mut self.setup.tuning),
        };
        let found = steps.try_fold(top, Found::member).filter(Found::is_one_number);
        found.ok_or_else(|| Fault::argument(format_args!("there is no setting {name:?}")))
    }
}

impl Found<'_> {
    fn member(self, name: &str) -> Option<Self> {
        if let (Kind::Vector, None) = (self.kind, self.part) {
            return Some(Self {
                part: Some(["x", "y", "z"].iter().position(|it| *it == name)?),
                ..self
            });
        }
        let kind = self.kind.members().iter().find(|it| it.name == name)?.kind;
        Some(Self { field: self.field.member(name)?, kind, part: None })
    }

    fn is_one_number(&self) -> bool {
        match self.kind {
            Kind::Vector => self.part.is_some(),
            Kind::Table { .. } => self.field.is_optional(),
            _ => true,
        }
    }
}

/// A set with no move in it would still take its turn at every event, for a tenth of a frame's cost.
pub(crate) fn drop_idle_moves(character: &mut Character) {
    character.moves.take_if(|moves| moves.names().next().is_none());
}

/// Gives a part its settings, or with none takes it away.
fn renew<P: Default, S>(
    part: &mut Option<P>,
    settings: Option<S>,
    set: impl FnOnce(&mut P, S) -> Outcome,
) -> Outcome {
    part.take_if(|_| settings.is_none());
    settings.map_or(Ok(()), |settings| set(part.get_or_insert_default(), settings))
}

/// Changes settings from now on, in their order: all of them, or none. Give those that depend on each
/// other, such as "radius" and "height", in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn anyhz_mover_configure(
    mover: AnyhzMover,
    settings: *const AnyhzSetting,
    count: usize,
) -> AnyhzStatus {
    // SAFETY: C's promise.
    with_mover(mover, |it| unsafe { Settings::of(&it).with(settings, count, it.axes) }?.apply(it))
}

/// Changes one setting from now on.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_set(mover: AnyhzMover, name: AnyhzText, value: f64) -> AnyhzStatus {
    // SAFETY: that is one setting.
    unsafe { anyhz_mover_configure(mover, &AnyhzSetting { name, value }, 1) }
}

/// Writes the value of a setting. Those of a move that is off are its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn anyhz_mover_get(
    mover: AnyhzMover,
    name: AnyhzText,
    value: Option<&mut f64>,
) -> AnyhzStatus {
    with_mover(mover, |it| put(value, Settings::of(&it).get(name.read()?, it.axes)?))
}
