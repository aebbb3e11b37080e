//! The members of both bodies for root motion, destinations and animation.

macro_rules! guide {
    ($class:ident, $vector:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Plays an animation's root track in place of the walk, as it is in
            /// `AnyhzMotion.from_animation`. Seek the animation to `get_motion_time`.
            #[func]
            fn play_root_motion(&mut self, animation: Option<Gd<Animation>>, root_track: NodePath) {
                if let Some(motion) = AnyhzMotion::from_animation(animation, root_track) {
                    self.play_motion(Some(motion));
                }
            }

            /// Plays a motion from now, along the way that the node faces, in place of any that is
            /// playing. It emits `move_started`, `marked` and `move_ended`.
            #[func]
            fn play_motion(&mut self, motion: Option<Gd<AnyhzMotion>>) {
                self.drive(|driver, host| driver.play_motion(host, motion));
            }

            /// Cuts the motion short, if one is playing.
            #[func]
            fn stop_motion(&mut self) {
                self.apply("stop_motion", Input::StopMotion);
            }

            /// Changes the speed of the motion that is playing. Zero pauses it.
            #[func]
            fn set_motion_speed(&mut self, speed: f64) {
                self.apply("set_motion_speed", Input::MotionSpeed(speed));
            }

            /// Bends the rest of the motion so that the body ends at a global position.
            #[func]
            fn warp_motion(&mut self, target: $vector) {
                let target = self.units().meters(target);
                self.drive(|driver, host| driver.warp_motion(host, target));
            }

            /// The name of the motion that is playing. It is empty if there is none.
            #[func]
            fn get_motion_name(&self) -> StringName {
                self.driver.body.mover.motion().map(|it| it.0.as_str().into()).unwrap_or_default()
            }

            /// How many seconds of its animation the motion has played.
            #[func]
            fn get_motion_time(&self) -> f64 {
                self.driver.body.mover.motion().map_or(0.0, |(_, time)| time)
            }

            /// Walks straight to a global position, stops exactly under or over it, and emits
            /// `arrived`. Setting the walk calls that off.
            #[func]
            fn walk_to(&mut self, position: $vector) {
                let origin = self.units().meters(position);
                self.drive(|driver, host| driver.walk_to(host, origin));
            }

            /// Holds the walk that settles at this velocity, or as near as its speed allows. Connect
            /// a navigation agent's `velocity_computed` to it.
            #[func]
            fn set_walk_velocity(&mut self, velocity: $vector) {
                let velocity = self.units().meters(velocity);
                self.drive(|driver, host| driver.walk_at(host, velocity));
            }

            /// With an `animation_tuning`: `idle`, `walk`, `run`, `jump`, `fall`, `land`, `crouch`, or
            /// the name of the motion or move that is going on.
            #[func]
            fn get_animation_state(&self) -> StringName {
                let animator = self.driver.body.followers.animator.as_ref();
                animator.map(|it| it.state().into()).unwrap_or_default()
            }

            /// With an `animation_tuning`, how far it has walked in all. What carries it does not count.
            #[func]
            fn get_distance_walked(&self) -> f64 {
                let animator = self.driver.body.followers.animator.as_ref();
                animator.map_or(0.0, |it| it.distance() * self.units().scale())
            }

            /// Its velocity over the ground along the node's own axes, for a blend tree.
            #[func]
            fn get_local_velocity(&self) -> $vector {
                let (mover, host) = (&self.driver.body.mover, self.host());
                let (axes, own) = (host.basis(), mover.velocity() - mover.carry());
                let along = [0, 1, 2].map(|axis| axes.col(axis).normalize_or_zero().dot(own));
                self.units().vector(along.into())
            }
        }
    };
}

pub(super) use guide;
