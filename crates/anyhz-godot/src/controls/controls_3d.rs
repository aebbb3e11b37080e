use anyhz::glam::DMat3;
use godot::classes::Camera3D;
use godot::prelude::*;

use super::class::controls_class;
use super::pointer::Mouse;
use crate::body::{self, AnyhzBody3D};
use crate::convert::narrow;

controls_class! {
    /// Plays its parent, an `AnyhzBody3D`, from input actions and the mouse, with no script.
    ///
    /// It gives each press at the time that it really happened, advances the body, and places a camera:
    /// at the eye, or behind the body if that has an `orbit_tuning`.
    AnyhzControls3D: AnyhzBody3D, drop = "";
    fields {
        /// The node that is put at the view in each frame. With none, that is the body's first
        /// `Camera3D` child, if it has one.
        #[export_group(name = "View")]
        #[export]
        #[var(get, set)]
        camera: PhantomVar<Option<Gd<Node3D>>>,
        /// When the mouse turns the view. `Capture` takes it at the start and at a click, and frees it at
        /// `ui_cancel` and in a pause. `WhileCaptured` leaves that to the game. `Drag` needs the right button.
        #[export]
        #[init(val = Mouse::Capture)]
        mouse_look: Mouse,
        /// How far a pixel of the mouse turns the view, in radians.
        #[export(range = (0.0, 0.02, 0.0001, or_greater))]
        #[init(val = 0.002)]
        mouse_sensitivity: f64,
        /// How far a stick turns the view in a second.
        #[export(range = (0.0, 720.0, 1.0, radians_as_degrees))]
        #[init(val = Piloting::default().turn_speed)]
        turn_speed: f64,
        /// Whether pushing up looks down.
        #[export]
        invert_pitch: bool,
        /// The view's turn to the left about the body's up, with zero along -z. It starts as the body's.
        #[var(get, set)]
        yaw: PhantomVar<f64>,
        /// How far the view looks up.
        #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
        #[var(get, set)]
        pitch: PhantomVar<f64>,
        /// The furthest that the view looks down in the first person.
        #[export(range = (-89.9, 0.0, 0.1, radians_as_degrees))]
        #[init(val = Piloting::default().min_pitch)]
        min_pitch: f64,
        /// The furthest that it looks up.
        #[export(range = (0.0, 89.9, 0.1, radians_as_degrees))]
        #[init(val = Piloting::default().max_pitch)]
        max_pitch: f64,
        /// Turns the view to the left.
        #[export]
        #[init(val = "anyhz_look_left".into())]
        look_left_action: StringName,
        /// Turns the view to the right.
        #[export]
        #[init(val = "anyhz_look_right".into())]
        look_right_action: StringName,
        /// Turns the view up.
        #[export]
        #[init(val = "anyhz_look_up".into())]
        look_up_action: StringName,
        /// Turns the view down.
        #[export]
        #[init(val = "anyhz_look_down".into())]
        look_down_action: StringName,
        /// An ID, because the camera may be freed first.
        camera_id: Option<InstanceId>,
    }
    methods {
        /// A `mouse_look` that takes the mouse and frees it.
        #[constant]
        const MOUSE_LOOK_CAPTURE: i64 = Mouse::Capture as i64;
        /// A `mouse_look` that turns the view while the game has captured the mouse.
        #[constant]
        const MOUSE_LOOK_WHILE_CAPTURED: i64 = Mouse::WhileCaptured as i64;
        /// A `mouse_look` that turns the view while the right button is down.
        #[constant]
        const MOUSE_LOOK_DRAG: i64 = Mouse::Drag as i64;
        /// A `mouse_look` that leaves the mouse alone.
        #[constant]
        const MOUSE_LOOK_NEVER: i64 = Mouse::Never as i64;

        /// The global transform of the view, which looks along its -z.
        #[func(gd_self)]
        fn get_view(this: Gd<Self>) -> Transform3D {
            Self::view(&this).unwrap_or_default()
        }

        /// The global direction that the player points in at this instant, for handlers.
        #[func(gd_self)]
        fn get_aim(mut this: Gd<Self>) -> Vector3 {
            wiring::with_character(&mut this, |it| narrow(it.mover.aim())).unwrap_or(Vector3::FORWARD)
        }

        #[func]
        fn get_camera(&self) -> Option<Gd<Node3D>> {
            Gd::try_from_instance_id(self.camera_id?).ok()
        }

        #[func]
        fn set_camera(&mut self, camera: Option<Gd<Node3D>>) {
            self.camera_id = camera.map(|camera| camera.instance_id());
        }

        #[func]
        fn get_yaw(&self) -> f64 {
            self.angles().0.unwrap_or_default()
        }

        #[func]
        fn set_yaw(&mut self, yaw: f64) {
            self.turn_to(Some(yaw), self.angles().1);
        }

        #[func]
        fn get_pitch(&self) -> f64 {
            self.angles().1
        }

        #[func]
        fn set_pitch(&mut self, pitch: f64) {
            self.turn_to(self.angles().0, pitch);
        }

        fn angles(&self) -> (Option<f64>, f64) {
            let angles = self.body().and_then(|it| body::with(&it, |it, _| it.body.look_angles()));
            angles.map_or(self.wiring.angles, |(yaw, pitch)| (Some(yaw), pitch))
        }

        fn turn_to(&mut self, yaw: Option<f64>, pitch: f64) {
            let turn = |it: &mut anyhz_host::Character| it.set_look_angles(yaw.unwrap_or_default(), pitch);
            let turned = match self.body() {
                Some(body) => body::with(&body, |driver, _| turn(&mut driver.body)),
                None => turn(&mut Default::default()),
            };
            if crate::report("AnyhzControls3D", turned).is_some() {
                self.wiring.angles = (yaw, pitch);
            }
        }

        fn body(&self) -> Option<Gd<AnyhzBody3D>> {
            wiring::body_of(&self.to_gd())
        }

        fn adapt(&self, mut options: Options) -> Options {
            let [up, down] = [&self.look_up_action, &self.look_down_action];
            let [up, down] = if self.invert_pitch { [down, up] } else { [up, down] };
            let looks = [
                (&self.look_left_action, Action::LookLeft),
                (&self.look_right_action, Action::LookRight),
                (up, Action::LookUp),
                (down, Action::LookDown),
            ];
            options.actions.extend(looks.map(|(action, does)| (action.clone(), does)));
            let Self { mouse_look: mouse, invert_pitch: inverts_pitch, turn_speed, min_pitch, max_pitch, .. } = *self;
            let piloting = Piloting { turn_speed, min_pitch, max_pitch, ..options.piloting };
            Options { mouse, sensitivity: Some(self.mouse_sensitivity), inverts_pitch, piloting, ..options }
        }

        fn view(this: &Gd<Self>) -> Option<Transform3D> {
            let (position, rotation) = body::with(&wiring::body_of(this)?, |it, host| it.pilots_view(host))?;
            let [x, y, z] = [0, 1, 2].map(|axis| narrow(DMat3::from_quat(rotation).col(axis)));
            Some(Transform3D::from_cols(x, y, z, narrow(position)))
        }

        fn place_camera(this: Gd<Self>) {
            let own = || {
                let children = wiring::body_of(&this)?.get_children();
                children.iter_shared().find_map(|it| it.try_cast::<Camera3D>().ok()).map(Gd::upcast)
            };
            let camera = this.bind().get_camera().or_else(own).filter(|it| it.is_inside_tree());
            if let Some((mut camera, view)) = camera.and_then(|it| Some((it, Self::view(&this)?))) {
                camera.set_global_transform(view);
            }
        }
    }
}
