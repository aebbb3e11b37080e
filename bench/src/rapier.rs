//! The peer of the mover: rapier's character controller, with the same size, speed and steps.

use anyhz::Tuning;
use anyhz::glam::DVec3;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose, Rotation, Vector};

use crate::course::{self, Run};

pub fn world() -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for block in course::blocks() {
        let half = narrow(block.size / 2.0);
        let rotation = Rotation::from_array(block.rotation.as_quat().to_array());
        let pose = Pose::from_parts(narrow(block.centre), rotation);
        world.insert_collider(ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose), None);
    }
    world.step(); // This builds the tree that queries use.
    world
}

pub fn mesh_world(vertices: &[DVec3], triangles: Vec<[u32; 3]>) -> anyhow::Result<PhysicsWorld> {
    let mut world = PhysicsWorld::new();
    let vertices = vertices.iter().copied().map(narrow).collect();
    world.insert_collider(ColliderBuilder::trimesh(vertices, triangles)?, None);
    world.step();
    Ok(world)
}

/// Plays a run, and shows `watch` the body's lowest point after each frame.
pub fn play(world: &PhysicsWorld, run: &Run, dt: f32, mut watch: impl FnMut(DVec3)) {
    let tuning = Tuning::default();
    let step = CharacterLength::Absolute(tuning.step_height as f32);
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: step,
            min_width: CharacterLength::Absolute(0.2),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(step),
        ..Default::default()
    };
    let shape = Capsule::new_y((tuning.height / 2.0 - tuning.radius) as f32, tuning.radius as f32);
    let (queries, middle) = (world.query_pipeline(), DVec3::Y * (tuning.height / 2.0));
    let share = 1.0 - (-tuning.ground.friction.rate() as f32 * dt).exp();

    // It wants to start clear of the floor.
    let mut pose = Pose::from_translation(narrow(run.start + middle + DVec3::Y * 0.05));
    let mut velocity = Vector::ZERO;
    for walk in &run.walks {
        let target = narrow(DVec3::new(walk.x, 0.0, walk.y) * tuning.ground.speed);
        velocity = velocity.lerp(target, share).with_y(velocity.y - tuning.gravity as f32 * dt);
        let moved = controller.move_shape(dt, &queries, &shape, &pose, velocity * dt, |_| {});
        pose.translation += moved.translation;
        if moved.grounded {
            velocity.y = 0.0;
        }
        watch(DVec3::from(pose.translation.to_array().map(f64::from)) - middle);
    }
}

/// rapier has its own release of glam.
fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array().into()
}
