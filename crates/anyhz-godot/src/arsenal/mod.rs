mod frame;

use anyhz::glam::{DVec2, DVec3};
use anyhz_kit::{Arsenal, Error};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use crate::convert::{narrow, wide};
use crate::physics::Ticks;
use crate::{property, report};

type Change = Box<dyn Fn(&mut Arsenal) -> Result<(), Error>>;

/// Declares the class, with a getter and a checked setter for each of the kit's settings.
macro_rules! arsenal {
    ($($(#$attribute:tt)* $name:ident($get:ident, $set:ident): $type:ident = $path:literal;)*) => {
        /// A hitscan gun and a grenade launcher that play the same at any frame rate.
        ///
        /// Call its `advance` in place of the player's. It advances the player itself, or the group
        /// that the player is under, so that each blast throws the player at its true time.
        #[derive(GodotClass)]
        #[class(init, tool, base = Node)]
        pub struct AnyhzArsenal3D {
            /// An `AnyhzBody3D`, or any body with `velocity`, `advance` and `add_impulse`. Its origin
            /// must be at its feet. The weapons hit what it collides with.
            #[export]
            #[var(get, set)]
            player: PhantomVar<Option<Gd<PhysicsBody3D>>>,
            $($(#$attribute)* #[var(get = $get, set = $set)] $name: PhantomVar<$type>,)*
            /// An ID, because the player may be freed first.
            player_id: Option<InstanceId>,
            arsenal: Arsenal,
            /// While a copy of the arsenal is out leading a player, the changes that it has yet to get.
            meanwhile: Option<Vec<Change>>,
            ticks: Ticks,
            base: Base<Node>,
        }

        #[godot_api]
        impl AnyhzArsenal3D {
            /// A shot went from the player's eye to `to`.
            #[signal]
            fn shot(from: Vector3, to: Vector3);
            /// A grenade bounced off a wall.
            #[signal]
            fn bounced(position: Vector3);
            /// A grenade went off.
            #[signal]
            fn exploded(position: Vector3);
            /// A target was hurt, or got up again. Its health is from 0 to 1.
            #[signal]
            fn health_changed(target: Option<Gd<Object>>, health: f64);

            #[func]
            fn get_player(&self) -> Option<Gd<PhysicsBody3D>> {
                Gd::try_from_instance_id(self.player_id?).ok()
            }

            #[func]
            fn set_player(&mut self, player: Option<Gd<PhysicsBody3D>>) {
                self.player_id = player.map(|player| player.instance_id());
            }

            $(
                #[func]
                fn $get(&self) -> $type {
                    property::get(*self.arsenal.settings(), $path)
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    let settings = property::with(*self.arsenal.settings(), $path, value);
                    self.change("", move |arsenal| arsenal.set_settings(settings?));
                }
            )*
        }
    };
}

crate::generated::weapon_properties!(arsenal);

#[godot_api(secondary)]
impl AnyhzArsenal3D {
    /// Moves the weapons and the player on by `delta` seconds.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, delta: f64) {
        frame::advance(this, delta);
    }

    /// Points both weapons along a global direction.
    #[func]
    fn aim(&mut self, direction: Vector3) {
        self.change(".aim", move |arsenal| arsenal.aim(wide(direction)));
    }

    /// Holds or releases the gun's trigger. A tap between two advances still fires.
    #[func]
    fn set_firing(&mut self, held: bool) {
        self.hold(Arsenal::set_firing, held);
    }

    /// Holds or releases the launcher's trigger. A tap between two advances still throws.
    #[func]
    fn set_throwing(&mut self, held: bool) {
        self.hold(Arsenal::set_throwing, held);
    }

    /// Makes a body a target, which blasts reach at a global position. Call it again if that moves.
    #[func]
    fn set_target(&mut self, target: Gd<PhysicsBody3D>, center: Vector3) {
        let solid = target.instance_id().to_i64() as u64;
        self.change(".set_target", move |arsenal| arsenal.set_target(solid, wide(center)));
    }

    /// Where the grenades in flight are.
    #[func]
    fn get_grenades(&self) -> PackedVector3Array {
        self.arsenal.grenades().map(narrow).collect()
    }

    /// How full the launcher's bar is: 0 just after a throw, and 1 when it is ready.
    #[func]
    fn get_grenade_progress(&self) -> f64 {
        self.arsenal.grenade_cooldown().progress()
    }

    /// The walk for a stick from `Input.get_vector`, seen from a camera that faces `aim`.
    #[func]
    fn walk_from_view(stick: Vector2, aim: Vector3) -> Vector3 {
        let walk = anyhz_kit::walk_from_view(DVec2::new(stick.x.into(), stick.y.into()), wide(aim));
        narrow(DVec3::new(walk.x, 0.0, walk.y))
    }

    fn change(
        &mut self,
        method: &str,
        change: impl Fn(&mut Arsenal) -> Result<(), Error> + 'static,
    ) {
        report(format_args!("AnyhzArsenal3D{method}"), change(&mut self.arsenal));
        if let Some(changes) = &mut self.meanwhile {
            changes.push(Box::new(change));
        }
    }

    fn hold(&mut self, trigger: fn(&mut Arsenal, bool), held: bool) {
        self.change("", move |arsenal| {
            trigger(arsenal, held);
            Ok(())
        });
    }
}
