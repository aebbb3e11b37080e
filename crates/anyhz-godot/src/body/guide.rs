//! The members of both bodies for root motion, destinations and animation.

macro_rules! guide {
    ($class:ident, $vector:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Plays an animation's root track in place of the walk, as it is in
            /// `AnyhzMotion.from_animation`. Seek the animation to `get_motion_time`.
            #[func(gd_self)]
            fn play_root_motion(
                this: Gd<Self>,
                animation: Option<Gd<Animation>>,
                root_track: NodePath,
            ) {
                if let Some(motion) = AnyhzMotion::from_animation(animation, root_track) {
                    Self::play_motion(this, Some(motion));
                }
            }

            /// Plays a motion from now, along the way that the node faces, in place of any that is
            /// playing. It emits `move_started`, `marked` and `move_ended`.
            #[func(gd_self)]
            fn play_motion(this: Gd<Self>, motion: Option<Gd<AnyhzMotion>>) {
                with(&this, |driver, host| driver.play_motion(host, motion));
            }

            /// Cuts the motion short, if one is playing.
            #[func(gd_self)]
            fn stop_motion(this: Gd<Self>) {
                with(&this, |driver, host| driver.apply(host, "stop_motion", Input::StopMotion));
            }

            /// Changes the speed of the motion that is playing. Zero pauses it.
            #[func(gd_self)]
            fn set_motion_speed(this: Gd<Self>, speed: f64) {
                with(&this, |driver, host| {
                    driver.apply(host, "set_motion_speed", Input::MotionSpeed(speed))
                });
            }

            /// Bends the rest of the motion so that the body ends at a global position.
            #[func(gd_self)]
            fn warp_motion(this: Gd<Self>, target: $vector) {
                with(&this, |driver, host| {
                    let target = host.units().meters(target);
                    driver.warp_motion(host, target);
                });
            }

            /// The name of the motion that is playing. It is empty if there is none.
            #[func(gd_self)]
            fn get_motion_name(this: Gd<Self>) -> StringName {
                with(&this, |driver, _| {
                    driver.body.mover.motion().map(|it| it.0.as_str().into()).unwrap_or_default()
                })
            }

            /// How many seconds of its animation the motion has played.
            #[func(gd_self)]
            fn get_motion_time(this: Gd<Self>) -> f64 {
                with(&this, |driver, _| driver.body.mover.motion().map_or(0.0, |(_, time)| time))
            }

            /// Walks straight to a global position, stops exactly under or over it, and emits
            /// `arrived`. Setting the walk calls that off.
            #[func(gd_self)]
            fn walk_to(this: Gd<Self>, position: $vector) {
                with(&this, |driver, host| {
                    let origin = host.units().meters(position);
                    driver.walk_to(host, origin);
                });
            }

            /// Holds the walk that settles at this velocity, or as near as its speed allows. Connect
            /// a navigation agent's `velocity_computed` to it.
            #[func(gd_self)]
            fn set_walk_velocity(this: Gd<Self>, velocity: $vector) {
                with(&this, |driver, host| {
                    let velocity = host.units().meters(velocity);
                    driver.walk_at(host, velocity);
                });
            }

            /// With an `animation_tuning`: `idle`, `walk`, `run`, `jump`, `fall`, `land`, `crouch`, or
            /// the name of the motion or move that is going on.
            #[func(gd_self)]
            fn get_animation_state(this: Gd<Self>) -> StringName {
                with(&this, |driver, _| {
                    let animator = driver.body.followers.animator.as_ref();
                    animator.map(|it| it.state().into()).unwrap_or_default()
                })
            }

            /// With an `animation_tuning`, how far it has walked in all. What carries it does not count.
            #[func(gd_self)]
            fn get_distance_walked(this: Gd<Self>) -> f64 {
                with(&this, |driver, host| {
                    let animator = driver.body.followers.animator.as_ref();
                    animator.map_or(0.0, |it| it.distance() * host.units().scale())
                })
            }

            /// Its velocity over the ground along the node's own axes, for a blend tree.
            #[func(gd_self)]
            fn get_local_velocity(this: Gd<Self>) -> $vector {
                with(&this, |driver, host| {
                    let mover = &driver.body.mover;
                    let (axes, own) = (host.basis(), mover.velocity() - mover.carry());
                    let along = [0, 1, 2].map(|axis| axes.col(axis).normalize_or_zero().dot(own));
                    host.units().vector(along.into())
                })
            }
        }
    };
}

pub(super) use guide;
