//! A player's keys, mouse, gamepad and fingers, each played on a character at its own time.
//!
//! | Module | Job |
//! |---|---|
//! | `binding` | Which input does what |
//! | `devices`, `stamps` | What Bevy has heard in a frame, and when that really happened |
//! | `grip`, `touch` | What one player holds |
//! | `cursor` | Capturing the mouse |

mod binding;
mod cursor;
mod devices;
mod grip;
mod stamps;
mod touch;

use std::time::Duration;

use anyhz::{Error, Name};
use anyhz_host::{Action, FrameTime, Pilot, Piloting, Scheme, View};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::touch::Touches;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time, Virtual};

pub use self::binding::{Binding, Device};
use self::cursor::Cursor;
use self::devices::{Devices, Reports};
use self::grip::{Grip, Situation};
use self::stamps::Stamps;
use crate::{Character, CharacterCamera};

/// Lets a player drive a [`Character`], with no system of your own.
///
/// It steers by the character's [`CharacterCamera`], or else by its own `eyes`. With neither, forward
/// is -z. A press is played at the instant that it was made, where the system can tell that.
#[derive(Component, Clone, Debug)]
#[require(Character)]
#[doc(alias = "first_person", alias = "player")]
pub struct CharacterControls {
    /// Turn this off for a menu or a cutscene, and all that is held is let go.
    pub is_enabled: bool,
    /// What each input does. One may be listed for several actions.
    pub bindings: Vec<(Binding, Action)>,
    /// Whose input it takes.
    pub device: Device,
    /// A first-person camera, whose `Transform` is set.
    pub eyes: Option<Entity>,
    /// Radians for each pixel that the mouse or a finger moves. A negative part inverts that axis.
    pub sensitivity: Vec2,
    /// Whether a click captures the mouse and Escape frees it. It then turns the view only while it
    /// is captured.
    pub captures_mouse: bool,
    /// While one of these is bad, the last good ones are in force.
    pub settings: Piloting,
    /// It is kept here between frames, to outlast a rollback.
    pilot: Pilot,
    grip: Grip,
    /// The view's yaw and pitch after the last frame, and those that the game has asked for since.
    angles: Option<Vec2>,
    wanted_angles: Option<Vec2>,
    /// Where the view is in the world, less the character's offset.
    view: Option<View>,
}

impl Default for CharacterControls {
    fn default() -> Self {
        Self {
            is_enabled: true,
            bindings: binding::usual(),
            device: Device::All,
            eyes: None,
            sensitivity: Vec2::splat(0.002),
            captures_mouse: true,
            settings: Piloting::default(),
            pilot: Pilot::default(),
            grip: Grip::default(),
            angles: None,
            wanted_angles: None,
            view: None,
        }
    }
}

impl CharacterControls {
    /// With a `camera` at the character's eye.
    pub fn first_person(camera: Entity) -> Self {
        Self { eyes: Some(camera), ..Self::default() }
    }

    /// Has an input do an action, in place of what it did.
    #[must_use]
    pub fn with(mut self, input: impl Into<Binding>, action: Action) -> Self {
        let input = input.into();
        self.bindings.retain(|&(bound, _)| bound != input);
        self.bindings.push((input, action));
        self
    }

    /// The same for a button that moves hear of, such as `Grapple::BUTTON` or one of your own.
    pub fn with_button(self, input: impl Into<Binding>, name: &str) -> Result<Self, Error> {
        Ok(self.with(input, Action::Button(Name::new(name)?)))
    }

    /// Has it take input from one device, for split screen.
    #[must_use]
    pub fn on(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The view's yaw to the left of -z, and its pitch upward, in radians.
    pub fn look_angles(&self) -> Vec2 {
        self.wanted_angles.or(self.angles).unwrap_or_default()
    }

    /// Turns the view to a yaw and a pitch.
    pub fn set_look_angles(&mut self, angles: Vec2) {
        self.wanted_angles = Some(angles);
    }

    /// Whether the latest press was played at its true time, and not at its frame's.
    pub fn was_timed(&self) -> bool {
        self.pilot.was_timed()
    }

    /// Hands the pilot to the character for a frame. A new view starts as the camera is, or else at
    /// the `yaw` of the character's `Transform`.
    pub(crate) fn begin(&mut self, character: &mut Character, yaw: f64) -> Result<(), Error> {
        let body = &mut *character.body;
        let outcome =
            self.settings.validate().map(|()| self.settle(body.followers.camera.is_some()));
        body.pilot = Some(std::mem::take(&mut self.pilot));
        let first =
            body.followers.camera.map_or((yaw, 0.0), |it| (it.yaw(&body.mover), it.pitch()));
        let wanted = self.wanted_angles.take().map(|it| (it.x.into(), it.y.into()));
        let angles = wanted.or(self.angles.is_none().then_some(first));
        outcome.and(angles.map_or(Ok(()), |(yaw, pitch)| body.set_look_angles(yaw, pitch)))
    }

    pub(crate) fn end(&mut self, character: &mut Character, view: Option<View>) {
        let body = &mut *character.body;
        self.view = view;
        self.angles = body.look_angles().map(|(yaw, pitch)| Vec2::new(yaw as f32, pitch as f32));
        self.pilot = body.pilot.take().unwrap_or_default();
    }

    /// Its first-person camera, and where that is.
    pub(crate) fn sight(&self) -> Option<(Entity, View)> {
        self.eyes.zip(self.view)
    }

    /// For a character that is new or restored, and so may hold anything.
    pub(crate) fn remind(&mut self) {
        self.pilot.remind();
    }

    fn settle(&mut self, has_camera: bool) {
        let settings = &mut self.pilot.settings;
        settings.clone_from(&self.settings);
        settings.buttons.extend(self.bindings.iter().filter_map(|(_, action)| match action {
            Action::Button(name) => Some(*name),
            _ => None,
        }));
        if settings.scheme == Scheme::View && !has_camera && self.eyes.is_none() {
            settings.scheme = Scheme::Screen;
        }
    }
}

/// Controls are read after `PreUpdate`, where a UI takes its share, and before anything moves.
pub(crate) fn build(app: &mut App) {
    let has_players =
        || any_with_component::<CharacterControls>.and_then(resource_exists::<Touches>);
    let read = read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    app.init_resource::<Stamps>()
        .add_systems(First, stamps::begin_frame)
        .add_systems(RunFixedMainLoop, read.run_if(has_players()))
        .add_observer(dismiss);
}

fn read(
    mut players: Query<(&mut CharacterControls, &Character, Has<CharacterCamera>)>,
    (mut reports, devices, mut cursor): (Reports, Devices, Cursor),
    (mut stamps, time, fixed): (ResMut<Stamps>, Res<Time<Virtual>>, Res<Time<Fixed>>),
) {
    players.iter().for_each(|(controls, ..)| stamps.watch(&controls.bindings));
    let has_view = |it: &CharacterControls, has_camera| has_camera || it.eyes.is_some();
    let captures = |it: &CharacterControls, has_camera| {
        it.is_enabled && it.captures_mouse && it.device.has_mouse() && has_view(it, has_camera)
    };
    let start = time.elapsed() - time.delta();
    // One that is over a tick behind is not being moved, as when a menu gates `AnyhzSystems`.
    let behind = |character: &Character| match character.is_placed() {
        _ if time.is_paused() => None,
        true => Some(start.saturating_sub(character.time)).filter(|&it| it <= fixed.timestep()),
        false => Some(Duration::ZERO),
    };
    let is_wanted = players.iter().any(|(controls, character, has_camera)| {
        captures(controls, has_camera) && behind(character).is_some()
    });
    let was_captured = cursor.follow(is_wanted, &devices);
    let reports = reports.read(&devices, &mut stamps);

    for (controls, character, has_camera) in &mut players {
        let behind = behind(character);
        let frame = FrameTime {
            now: stamps.frame_time,
            delta: behind.map_or(0.0, |_| time.delta_secs_f64()),
            time_scale: behind.map_or(0.0, |_| time.effective_speed_f64()),
            behind: behind.unwrap_or_default(),
        };
        let situation = Situation {
            is_paused: behind.is_none(),
            has_view: has_view(&controls, has_camera),
            has_mouse: was_captured || !captures(&controls, has_camera),
        };
        let controls = controls.into_inner();
        controls.pilot.begin_frame(character.mover(), frame);
        controls.take_in(&reports, &devices, situation);
    }
}

/// A character whose controls are taken away is left holding nothing.
fn dismiss(
    removed: On<Remove, CharacterControls>,
    mut players: Query<(&mut CharacterControls, &mut Character)>,
) -> Result {
    if let Ok((mut controls, mut character)) = players.get_mut(removed.entity) {
        character.body.pilot = Some(std::mem::take(&mut controls.pilot));
        character.body.dismiss_pilot()?;
    }
    Ok(())
}
