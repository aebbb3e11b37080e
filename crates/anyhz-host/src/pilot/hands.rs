//! Tells a mover what is held. It says only what has changed, so a game can still give input of its own.

use anyhz::glam::{DVec2, DVec3, Vec3Swizzles};
use anyhz::{Error, Face, Input, Mode, Mover, Name, Tuning};
use anyhz_moves::Moves;

use super::action::{Action, Held, Piloting, Scheme};
use super::gaze::Gaze;

#[derive(Clone, Debug, Default)]
pub struct Hands {
    held: Held,
    /// What the mover was last told. `None` if it may hold anything.
    told: Option<Course>,
    /// The latest walk that was not zero, in the character's frame.
    last_walk: Option<DVec2>,
}

/// Where the stick and the view send a character.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Course {
    stick: DVec2,
    /// Of the view, if the stick is seen from one.
    yaw: Option<f64>,
    climb: f64,
    aim: DVec3,
}

impl Hands {
    pub fn held(&self) -> &Held {
        &self.held
    }

    pub fn forget(&mut self) {
        self.told = None;
    }

    /// Gives the action, if that has pressed or released it.
    pub fn hold(&mut self, source: u64, action: Action, strength: f64) -> Option<Action> {
        let was_pressed = self.held.is_pressed(action);
        self.held.set(source, action, strength);
        (self.held.is_pressed(action) != was_pressed).then_some(action)
    }

    pub fn let_go(&mut self, settings: &Piloting, mover: &mut Mover) -> Result<(), Error> {
        let was_walking = self.held.walk(settings.dead_zone) != DVec2::ZERO;
        while let Some((source, action)) = self.held.first() {
            self.hold(source, action, 0.0).map_or(Ok(()), |action| self.press(action, mover))?;
        }
        let Some(told) = self.told.as_mut().filter(|_| was_walking) else { return Ok(()) };
        (told.stick, told.climb) = (DVec2::ZERO, 0.0);
        // A cutscene may have just sent it to a point.
        let stopped = if mover.destination().is_some() { Ok(()) } else { mover.apply(told.walk()) };
        stopped.and(mover.set_climb(0.0))
    }

    /// Steers and aims first, so that a press that has just `changed` acts along the latest view.
    pub fn tell(
        &mut self,
        changed: Option<Action>,
        settings: &Piloting,
        gaze: &Gaze,
        mover: &mut Mover,
        moves: Option<&Moves>,
    ) -> Result<(), Error> {
        let course = self.course(settings, gaze, mover);
        let told = self.told.replace(course);
        // A character that is walking to a point is left to it until the player walks.
        let is_guided = course.stick == DVec2::ZERO && mover.destination().is_some();
        if told.map(|it| it.walk()) != Some(course.walk()) && !is_guided {
            mover.apply(course.walk())?;
        }
        if told.map(|it| it.climb) != Some(course.climb) {
            mover.set_climb(course.climb)?;
        }
        if told.map(|it| it.aim) != Some(course.aim) && settings.aims {
            mover.set_aim(course.aim)?;
        }
        if told.is_none() {
            let buttons = settings.buttons.iter().map(|&name| Action::Button(name));
            let mut all = [Action::Jump, Action::Crouch, Action::Dash].into_iter().chain(buttons);
            all.try_for_each(|action| self.press(action, mover))?;
        }
        let Some(action) = changed else { return Ok(()) };
        match action {
            _ if !self.held.is_pressed(action) => {}
            Action::Drop => mover.drop_through(),
            Action::Dash if moves.is_none_or(|moves| moves.dash.is_none()) => {
                mover.dash(self.heading(course, mover))?;
            }
            _ => {}
        }
        self.press(action, mover)
    }

    fn press(&self, action: Action, mover: &mut Mover) -> Result<(), Error> {
        let is_pressed = self.held.is_pressed(action);
        let dash = Name::new("dash")?;
        mover.apply(match action {
            Action::Jump => Input::Jump(is_pressed),
            Action::Crouch => Input::Crouch(is_pressed),
            _ if action == Action::Dash || action == Action::Button(dash) => {
                let both = [Action::Dash, Action::Button(dash)];
                Input::Button(dash, both.into_iter().any(|it| self.held.is_pressed(it)))
            }
            Action::Button(name) => Input::Button(name, is_pressed),
            _ => return Ok(()),
        })
    }

    fn course(&mut self, settings: &Piloting, gaze: &Gaze, mover: &Mover) -> Course {
        let stick = self.held.walk(settings.dead_zone);
        let is_side_view = mover.tuning().mode == Mode::SideView;
        if settings.scheme == Scheme::View && !is_side_view {
            let aim = mover.to_world(gaze.rotation(mover) * DVec3::NEG_Z);
            return Course { stick, yaw: Some(gaze.angles(mover).0), climb: 0.0, aim };
        }
        let way = match is_side_view {
            true => DVec3::new(stick.x, -stick.y, 0.0),
            false => DVec3::new(stick.x, 0.0, stick.y),
        };
        let own = if settings.scheme == Scheme::Ground { way } else { mover.to_frame(way) };
        self.last_walk = own.xz().try_normalize().or(self.last_walk);
        let ahead = self.last_walk.unwrap_or(DVec2::X);
        let aim = own.try_normalize().unwrap_or(DVec3::new(ahead.x, 0.0, ahead.y));
        let climb = if is_side_view { own.y } else { 0.0 };
        Course { stick: own.xz(), yaw: None, climb, aim: mover.to_world(aim) }
    }

    /// Along the walk. With none, the way that the character faces if it turns, or else straight ahead.
    fn heading(&self, course: Course, mover: &Mover) -> DVec2 {
        let Tuning { face, mode, .. } = *mover.tuning();
        if course.stick == DVec2::ZERO && face != Face::Held && mode != Mode::SideView {
            return mover.to_frame(mover.forward()).xz();
        }
        match course.yaw {
            Some(yaw) => {
                let (sin, cos) = libm::sincos(-yaw);
                DVec2::new(cos, sin).rotate(course.stick.normalize_or(DVec2::NEG_Y))
            }
            None => self.last_walk.unwrap_or(DVec2::X),
        }
    }
}

impl Course {
    fn walk(&self) -> Input {
        let stick = self.stick;
        self.yaw.map_or(Input::Walk(stick), |yaw| Input::Steer { stick, yaw, dt: 0.0 })
    }
}
