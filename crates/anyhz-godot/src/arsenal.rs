use std::time::Duration;

use anyhz::World;
use anyhz::glam::{DVec2, DVec3};
use anyhz_kit::{Arsenal, EventKind, Settings, Wielder};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use crate::body::Ticks;
use crate::convert::{narrow, object, wide};
use crate::physics::{Scene, Space3D};
use crate::report;

/// A hitscan gun and a grenade launcher that play the same at any frame rate.
///
/// Call its `advance` in place of the player's. It advances the player itself, so that each blast
/// throws the player at its true time.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct AnyhzArsenal3D {
    /// An `AnyhzBody3D`, or any body with `velocity`, `advance` and `add_impulse`. Its origin must
    /// be at its feet. The weapons hit what it collides with.
    #[export]
    #[var(get, set)]
    player: PhantomVar<Option<Gd<PhysicsBody3D>>>,
    /// The distance at which a blast has faded to nothing.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m"))]
    #[var(get, set)]
    blast_radius: PhantomVar<f64>,
    /// The speed that a blast gives the player at its centre.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s"))]
    #[var(get, set)]
    blast_speed: PhantomVar<f64>,
    /// Multiplies the horizontal part of that throw.
    #[export(range = (0.0, 5.0, 0.01, or_greater))]
    #[var(get, set)]
    blast_horizontal_bias: PhantomVar<f64>,
    /// An ID, because the player may be freed first.
    player_id: Option<InstanceId>,
    arsenal: Arsenal,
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

    /// Moves the weapons and the player on by `delta` seconds.
    #[func]
    fn advance(&mut self, delta: f64) {
        let is_fit = |player: &Gd<PhysicsBody3D>| {
            player.has_method("advance") && player.has_method("add_impulse")
        };
        let placed = self
            .get_player()
            .filter(is_fit)
            .and_then(|player| Some((Space3D::of(player.clone())?, player)));
        let unfit = "its player must be in the tree, and have advance and add_impulse";
        let Some((space, player)) = report("AnyhzArsenal3D.advance", placed.ok_or(unfit)) else {
            return;
        };
        if delta.is_finite() {
            self.ticks.observe(self.arsenal.time().as_secs_f64() + delta, &player.clone().upcast());
        }

        // The player's signals run meanwhile, and may read this node.
        let (mut arsenal, scene) = (self.arsenal.clone(), Scene::new(space, self.ticks.known_at));
        let open = self.base_mut();
        let events = arsenal.advance(delta, &mut Player(player), &scene);
        drop(open);
        let Some(events) = report("AnyhzArsenal3D.advance", events) else { return };
        self.arsenal = arsenal;
        for event in events {
            let position = narrow(event.position).to_variant();
            let (name, arguments) = match event.kind {
                EventKind::Shot { from, .. } => ("shot", vec![narrow(from).to_variant(), position]),
                EventKind::Bounced => ("bounced", vec![position]),
                EventKind::Exploded => ("exploded", vec![position]),
                EventKind::Health { solid, health, .. } => {
                    ("health_changed", vec![object(solid).to_variant(), health.to_variant()])
                }
                _ => continue,
            };
            self.base_mut().emit_signal(name, &arguments);
        }
    }

    /// Points both weapons along a global direction.
    #[func]
    fn aim(&mut self, direction: Vector3) {
        report("AnyhzArsenal3D.aim", self.arsenal.aim(wide(direction)));
    }

    /// Holds or releases the gun's trigger. A tap between two advances still fires.
    #[func]
    fn set_firing(&mut self, held: bool) {
        self.arsenal.set_firing(held);
    }

    /// Holds or releases the launcher's trigger. A tap between two advances still throws.
    #[func]
    fn set_throwing(&mut self, held: bool) {
        self.arsenal.set_throwing(held);
    }

    /// Makes a body a target, which blasts reach at a global position. Call it again if that moves.
    #[func]
    fn set_target(&mut self, target: Gd<PhysicsBody3D>, center: Vector3) {
        report(
            "AnyhzArsenal3D.set_target",
            self.arsenal.set_target(target.instance_id().to_i64() as u64, wide(center)),
        );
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

    #[func]
    fn get_player(&self) -> Option<Gd<PhysicsBody3D>> {
        Gd::try_from_instance_id(self.player_id?).ok()
    }

    #[func]
    fn set_player(&mut self, player: Option<Gd<PhysicsBody3D>>) {
        self.player_id = player.map(|player| player.instance_id());
    }

    #[func]
    fn get_blast_radius(&self) -> f64 {
        self.arsenal.settings().blast_radius
    }

    #[func]
    fn set_blast_radius(&mut self, radius: f64) {
        self.change(|settings| settings.blast_radius = radius);
    }

    #[func]
    fn get_blast_speed(&self) -> f64 {
        self.arsenal.settings().blast_speed
    }

    #[func]
    fn set_blast_speed(&mut self, speed: f64) {
        self.change(|settings| settings.blast_speed = speed);
    }

    #[func]
    fn get_blast_horizontal_bias(&self) -> f64 {
        self.arsenal.settings().blast_horizontal_bias
    }

    #[func]
    fn set_blast_horizontal_bias(&mut self, bias: f64) {
        self.change(|settings| settings.blast_horizontal_bias = bias);
    }

    fn change(&mut self, edit: impl FnOnce(&mut Settings)) {
        let mut settings = *self.arsenal.settings();
        edit(&mut settings);
        report("AnyhzArsenal3D", self.arsenal.set_settings(settings));
    }
}

/// A script can free the player from one of its signals, so each call checks.
struct Player(Gd<PhysicsBody3D>);

impl Player {
    fn call(&mut self, method: &str, argument: Variant) -> Result<(), anyhz_kit::Error> {
        if self.0.is_instance_valid() {
            report("AnyhzArsenal3D.advance", self.0.try_call(method, &[argument]));
        }
        Ok(())
    }
}

impl Wielder for Player {
    fn pass(&mut self, time: Duration, _: &dyn World) -> Result<(), anyhz_kit::Error> {
        self.call("advance", time.as_secs_f64().to_variant())
    }

    fn motion(&self) -> (DVec3, DVec3) {
        if !(self.0.is_instance_valid() && self.0.is_inside_tree()) {
            return Default::default();
        }
        (
            wide(self.0.get_global_position()),
            wide(self.0.get("velocity").try_to().unwrap_or_default()),
        )
    }

    fn push(&mut self, impulse: DVec3) -> Result<(), anyhz_kit::Error> {
        self.call("add_impulse", narrow(impulse).to_variant())
    }
}
