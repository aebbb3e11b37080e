use std::time::Duration;

use anyhz::glam::DVec3;
use anyhz::{Advance, Clock, Cooldown, Mover, World};

use crate::error::{Error, within};
use crate::grenade::{Grenade, Outcome};
use crate::settings::Settings;
use crate::wielder::Wielder;
use crate::{blast, hitscan};

/// The longest frame, in seconds. Its events are all kept.
const MAX_FRAME: f64 = 3600.0;

/// A gun, a grenade launcher and the targets that they can hurt.
#[derive(Clone, Debug)]
pub struct Arsenal {
    settings: Settings,
    now: Duration,
    /// The time on the player's clock that `now` stands for, while it is following a frame.
    followed: Option<Duration>,
    /// Counts out frames for a wielder that has no timers.
    frames: Clock,
    aim: DVec3,
    gun: Trigger,
    launcher: Trigger,
    grenades: Vec<Grenade>,
    targets: Vec<Target>,
}

/// Something that happened, at its true time on the arsenal's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub time: Duration,
    /// Where: the end of a shot, the grenade, or the target.
    pub position: DVec3,
    /// What.
    pub kind: EventKind,
}

/// What happened in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A shot was fired.
    #[non_exhaustive]
    Shot {
        /// Where it started.
        from: DVec3,
        /// What it hit, if anything.
        solid: Option<u64>,
    },
    /// A grenade bounced off a wall.
    Bounced,
    /// A grenade went off.
    Exploded,
    /// A target was hurt, or got up again.
    #[non_exhaustive]
    Health {
        /// The target.
        solid: u64,
        /// What it has now, from 0 to 1.
        health: f64,
    },
}

#[derive(Clone, Copy, Debug, Default)]
struct Trigger {
    cooldown: Cooldown,
    held: bool,
    /// A press that has not met an advance yet. It counts even if it was released since.
    pressed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Target {
    solid: u64,
    centre: DVec3,
    health: f64,
    revives_at: Option<Duration>,
}

impl Default for Arsenal {
    fn default() -> Self {
        let (settings, mut gun, mut launcher) =
            (Settings::default(), Trigger::default(), Trigger::default());
        gun.cooldown = Cooldown::new(settings.shot_period).unwrap_or_default();
        launcher.cooldown = Cooldown::new(settings.grenade_period).unwrap_or_default();
        let (now, aim) = (Duration::ZERO, DVec3::NEG_Z);
        Self {
            settings,
            now,
            followed: None,
            frames: Clock::default(),
            aim,
            gun,
            launcher,
            grenades: Vec::new(),
            targets: Vec::new(),
        }
    }
}

impl Arsenal {
    /// The name of the player's timer that [`follow`](Self::follow) uses.
    pub const TIMER: &str = "anyhz-kit";

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings from now on.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        self.gun.cooldown.set_period(settings.shot_period)?;
        self.launcher.cooldown.set_period(settings.grenade_period)?;
        self.settings = settings;
        Ok(())
    }

    /// Points both weapons along a direction of any length.
    pub fn aim(&mut self, direction: impl Into<DVec3>) -> Result<(), Error> {
        self.aim = direction.into().try_normalize().ok_or(Error::NoAim)?;
        Ok(())
    }

    /// Holds or releases the gun's trigger.
    pub fn set_firing(&mut self, held: bool) {
        self.gun.set(held);
    }

    /// Holds or releases the launcher's trigger.
    pub fn set_throwing(&mut self, held: bool) {
        self.launcher.set(held);
    }

    /// Makes one of the world's solids a target, or moves the centre at which blasts reach it.
    pub fn set_target(&mut self, solid: u64, centre: impl Into<DVec3>) -> Result<(), Error> {
        let centre = centre.into();
        within("the distance to a target", centre.length(), 0.0, 1e9)?;
        match self.targets.iter_mut().find(|target| target.solid == solid) {
            Some(target) => target.centre = centre,
            None => self.targets.push(Target { solid, centre, health: 1.0, revives_at: None }),
        }
        Ok(())
    }

    /// The time since the arsenal was made. It must agree with the clock of any moving solids.
    pub fn time(&self) -> Duration {
        self.now
    }

    /// A copy of the launcher's cooldown, for a bar on the screen.
    pub fn grenade_cooldown(&self) -> Cooldown {
        self.launcher.cooldown
    }

    /// Where the grenades in flight are.
    pub fn grenades(&self) -> impl Iterator<Item = DVec3> {
        self.grenades.iter().map(|grenade| grenade.position(self.now))
    }

    /// Keeps up with a frame of the player's, on the player's own timers. Call it before taking
    /// each event, and once more at the end. In between, the arsenal can be changed freely, and
    /// the change takes effect at that instant.
    ///
    /// ```
    /// use anyhz::{EventKind, Floor, Mover, Tuning};
    /// use anyhz_kit::Arsenal;
    ///
    /// let (world, mut arsenal) = (Floor::default(), Arsenal::default());
    /// let mut player = Mover::new(Tuning::default(), [0.0, 10.0, 0.0], &world)?;
    /// let mut advance = player.begin(1.25)?;
    /// let mut shots = arsenal.follow(&mut player, &advance, &world)?;
    /// while let Some(event) = advance.next(&mut player, &world)? {
    ///     if let EventKind::Landed { .. } = event.kind {
    ///         arsenal.set_firing(true);
    ///     }
    ///     shots.extend(arsenal.follow(&mut player, &advance, &world)?);
    /// }
    /// arsenal.follow(&mut player, &advance, &world)?;
    /// assert_eq!(shots.len(), 3);
    /// # Ok::<(), anyhz_kit::Error>(())
    /// ```
    pub fn follow(
        &mut self,
        player: &mut Mover,
        advance: &Advance,
        world: &dyn World,
    ) -> Result<Vec<Event>, Error> {
        let (now, mut events) = (player.time(), Vec::new());
        let passed = self.followed.take().map_or(Duration::ZERO, |then| now.saturating_sub(then));
        self.pass(self.wait(passed));
        player.stop_timer(Self::TIMER)?;
        let Some(left) = advance.end().checked_sub(now).filter(|left| !left.is_zero()) else {
            return Ok(events);
        };
        self.followed = Some(now);
        // At the end of a frame the game's timers come first, so they must do so in the middle too.
        if player.timers().all(|(_, left)| !left.is_zero()) {
            self.act(player, world, &mut events)?;
        }
        if self.wait(left) < left {
            player.start_timer(Self::TIMER, self.wait(left).as_secs_f64())?;
        }
        Ok(events)
    }

    /// Moves the weapons and any wielder on by one frame of `dt` seconds, up to an hour.
    /// What falls on the very end of a frame belongs to the next.
    pub fn advance(
        &mut self,
        dt: f64,
        player: &mut dyn Wielder,
        world: &dyn World,
    ) -> Result<Vec<Event>, Error> {
        let frames = self.frames.after(within("dt", dt, 0.0, MAX_FRAME)?)?;
        let (end, mut events) = (self.now + (frames.time() - self.frames.time()), Vec::new());
        (self.frames, self.followed) = (frames, None);
        while self.now < end {
            self.act(player, world, &mut events)?;
            let span = self.wait(end - self.now);
            player.pass(span, world)?;
            self.pass(span);
        }
        Ok(events)
    }

    fn pass(&mut self, time: Duration) {
        self.gun.cooldown.pass(time);
        self.launcher.cooldown.pass(time);
        self.now += time;
    }

    /// The time until something is due, or `longest`.
    fn wait(&self, longest: Duration) -> Duration {
        self.next_due().map_or(longest, |due| longest.min(due - self.now))
    }

    fn next_due(&self) -> Option<Duration> {
        let held = [self.gun, self.launcher].into_iter().filter(|trigger| trigger.held);
        held.map(|trigger| self.now + trigger.cooldown.remaining())
            .chain(self.grenades.iter().map(|grenade| grenade.due))
            .chain(self.targets.iter().filter_map(|target| target.revives_at))
            .min()
    }

    /// Does all that is due now.
    fn act(
        &mut self,
        player: &mut dyn Wielder,
        world: &dyn World,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let (time, settings) = (self.now, self.settings);
        let ((feet, velocity), (up, open_up)) = (player.motion(), player.ups());
        let eye = feet + up * (settings.eye_height - player.stoop()).max(0.0);
        for target in self.targets.iter_mut().filter(|target| target.revives_at == Some(time)) {
            (target.health, target.revives_at) = (1.0, None);
            events.push(target.event(time));
        }
        if self.gun.fires() {
            let hit = hitscan::trace(eye, self.aim, settings.shot_range, time, world);
            let (position, solid) = (
                hit.map_or(eye + self.aim * settings.shot_range, |hit| hit.point),
                hit.map(|hit| hit.solid),
            );
            events.push(Event { time, position, kind: EventKind::Shot { from: eye, solid } });
            self.hurt(
                events,
                |target| if solid == Some(target.solid) { settings.shot_damage } else { 0.0 },
            );
        }
        if self.launcher.fires() {
            let velocity = velocity + self.aim * settings.grenade_speed;
            self.grenades.push(Grenade::new(time, eye, velocity, open_up));
        }
        while let Some(index) = self.grenades.iter().position(|grenade| grenade.due == time) {
            let position = self.grenades[index].position(time);
            match self.grenades[index].step(&settings, world) {
                Outcome::Flies => {}
                Outcome::Bounced => events.push(Event { time, position, kind: EventKind::Bounced }),
                Outcome::Detonated => {
                    self.grenades.remove(index);
                    events.push(Event { time, position, kind: EventKind::Exploded });
                    self.hurt(events, |target| {
                        settings.blast_damage * blast::strength(position, target.centre, &settings)
                    });
                    player.push(blast::impulse(position, feet.midpoint(eye), up, &settings))?;
                }
            }
        }
        Ok(())
    }

    fn hurt(&mut self, events: &mut Vec<Event>, damage: impl Fn(&Target) -> f64) {
        // At least a nanosecond, so that time passes before the target is up again.
        let down_for = Duration::from_secs_f64(self.settings.revive_time.max(1e-9));
        for target in
            self.targets.iter_mut().filter(|target| target.health > 0.0 && damage(target) > 0.0)
        {
            target.health = (target.health - damage(target)).max(0.0);
            target.revives_at = (target.health == 0.0).then_some(self.now + down_for);
            events.push(target.event(self.now));
        }
    }
}

impl Trigger {
    fn set(&mut self, held: bool) {
        (self.held, self.pressed) = (held, self.pressed || held);
    }

    fn fires(&mut self) -> bool {
        (std::mem::take(&mut self.pressed) || self.held) && self.cooldown.try_use()
    }
}

impl Target {
    fn event(&self, time: Duration) -> Event {
        Event {
            time,
            position: self.centre,
            kind: EventKind::Health { solid: self.solid, health: self.health },
        }
    }
}
