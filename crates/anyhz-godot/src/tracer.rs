use anyhz_kit::Tracer;
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::{IMeshInstance3D, ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use crate::convert::{Meters, Units, narrow, wide};

/// Draws streaks that face the camera, taper and fade. One node draws any number of them.
#[derive(GodotClass)]
#[class(init, base = MeshInstance3D)]
pub struct AnyhzTracer3D {
    /// The colour of a fresh streak.
    #[export]
    #[init(val = Color::from_rgb(1.0, 0.85, 0.4))]
    color: Color,
    /// The width of a fresh streak at its far end.
    #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.12)]
    width: f64,
    /// How long a streak takes to fade.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 0.3)]
    lifetime: f64,
    /// Each with its age, in seconds.
    streaks: Vec<(Tracer, f64)>,
    #[init(val = ImmediateMesh::new_gd())]
    ribbons: Gd<ImmediateMesh>,
    base: Base<MeshInstance3D>,
}

#[godot_api]
impl IMeshInstance3D for AnyhzTracer3D {
    fn ready(&mut self) {
        let (ribbons, mut material) = (self.ribbons.clone(), StandardMaterial3D::new_gd());
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        let mut node = self.base_mut();
        node.set_mesh(&ribbons);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        if node.get_material_override().is_none() {
            node.set_material_override(&material);
        }
    }

    fn process(&mut self, delta: f64) {
        // Ageing comes after drawing, so that a streak shows at least once at any frame rate.
        self.streaks.retain(|&(_, age)| age < self.lifetime);
        self.draw();
        self.streaks.iter_mut().for_each(|(_, age)| *age += delta);
    }
}

#[godot_api]
impl AnyhzTracer3D {
    /// Adds a streak between two global positions.
    #[func]
    fn add(&mut self, from: Vector3, to: Vector3) {
        if from.is_finite() && to.is_finite() {
            self.streaks.push((Tracer::new(wide(from), wide(to)), 0.0));
        } else {
            godot_error!("AnyhzTracer3D.add: both ends must be finite, but are {from} and {to}");
        }
    }

    #[func]
    fn set_width(&mut self, width: f64) {
        self.width = non_negative("width", width).unwrap_or(self.width);
    }

    #[func]
    fn set_lifetime(&mut self, lifetime: f64) {
        self.lifetime = non_negative("lifetime", lifetime).unwrap_or(self.lifetime);
    }

    fn draw(&mut self) {
        self.ribbons.clear_surfaces();
        let camera = self.base().get_viewport().and_then(|viewport| viewport.get_camera_3d());
        let Some(camera) = camera.filter(|_| !self.streaks.is_empty()) else { return };
        let (eye, to_local) = (
            wide(camera.get_global_position()),
            Meters.placement(self.base().get_global_transform()).inverse(),
        );
        self.ribbons.surface_begin(PrimitiveType::TRIANGLES);
        for vertex in self
            .streaks
            .iter()
            .flat_map(|(streak, age)| streak.triangles(eye, self.width, age / self.lifetime))
        {
            self.ribbons
                .surface_set_color(self.color.with_alpha(self.color.a * vertex.alpha as f32));
            self.ribbons.surface_add_vertex(narrow(to_local.transform_point3(vertex.position)));
        }
        self.ribbons.surface_end();
    }
}

fn non_negative(name: &str, value: f64) -> Option<f64> {
    let checked = (value.is_finite() && value >= 0.0).then_some(value);
    crate::report(
        format_args!("AnyhzTracer3D.{name}"),
        checked.ok_or(format!("it must be finite and not negative, but is {value}")),
    )
}
