//! The `[tuning]` table.

use anyhow::Result;
use anyhz::{Blend, BodyShape, Decay, Handling, Heading, Law, Mode, Tuning};

use super::field::Field;

/// Changes the tuning of a feel.
pub fn read(table: &Field, mut tuning: Tuning) -> Result<Tuning> {
    let numbers = [
        ("gravity", &mut tuning.gravity),
        ("terminal_velocity", &mut tuning.terminal_velocity),
        ("glide_terminal_velocity", &mut tuning.glide_terminal_velocity),
        ("jump_height", &mut tuning.jump_height),
        ("jump_cut", &mut tuning.jump_cut),
        ("jump_buffer", &mut tuning.jump_buffer),
        ("coyote_time", &mut tuning.coyote_time),
        ("dash_speed", &mut tuning.dash_speed),
        ("dash_cooldown", &mut tuning.dash_cooldown),
        ("radius", &mut tuning.radius),
        ("height", &mut tuning.height),
        ("crouch_height", &mut tuning.crouch_height),
        ("crouch_speed_scale", &mut tuning.crouch_speed_scale),
        ("step_height", &mut tuning.step_height),
        ("max_slope_degrees", &mut tuning.max_slope_degrees),
        ("look_period", &mut tuning.look_period),
        ("min_step_depth", &mut tuning.min_step_depth),
        ("corner_nudge", &mut tuning.corner_nudge),
        ("eye_depth", &mut tuning.eye_depth),
        ("hang_speed", &mut tuning.hang_speed),
        ("hang_gravity_scale", &mut tuning.hang_gravity_scale),
        ("slope_gravity", &mut tuning.slope_gravity),
    ];
    let keys = numbers.iter().map(|(key, _)| *key).chain([
        "fall_brake",
        "eye_glide",
        "speed_along_slope",
        "drop_ground_velocity",
        "slide_on_ceiling",
        "shape",
        "fall_gravity",
        "force",
        "ramp_lift",
        "flying",
        "mode",
        "ground",
        "air",
    ]);
    table.allow(&keys.collect::<Vec<_>>())?;
    for (key, value) in numbers {
        set(value, table.read(key, Field::number)?);
    }
    let modes = [("free", Mode::Free), ("side_view", Mode::SideView), ("top_down", Mode::TopDown)];
    set(&mut tuning.mode, table.read("mode", |mode| mode.choice(&modes))?);
    let shapes = [
        ("capsule", BodyShape::Capsule),
        ("cylinder", BodyShape::Cylinder),
        ("box", BodyShape::Box),
    ];
    set(&mut tuning.shape, table.read("shape", |shape| shape.choice(&shapes))?);
    set(&mut tuning.slide_on_ceiling, table.read("slide_on_ceiling", Field::flag)?);
    set(&mut tuning.fall_brake, table.read("fall_brake", rate)?);
    set(&mut tuning.eye_glide, table.read("eye_glide", rate)?);
    set(&mut tuning.drop_ground_velocity, table.read("drop_ground_velocity", Field::flag)?);
    set(&mut tuning.speed_along_slope, table.read("speed_along_slope", Field::flag)?);
    set(&mut tuning.fall_gravity, table.read("fall_gravity", Field::number)?.map(Some));
    set(&mut tuning.force, table.read("force", Field::xyz)?.map(Into::into));
    set(&mut tuning.ramp_lift, table.read("ramp_lift", Field::flag)?);
    set(&mut tuning.flying, table.read("flying", Field::flag)?);
    table.read("ground", |ground| read_handling(ground, &mut tuning.ground))?;
    table.read("air", |air| read_handling(air, &mut tuning.air))?;

    tuning.validate().map_err(|error| {
        let named = error.name().split('.').try_fold(table.clone(), |table, key| table.get(key));
        // A default is at fault only when it is the height, and the radius has outgrown it.
        named.or_else(|| table.get("radius")).unwrap_or_else(|| table.clone()).error(error)
    })?;
    Ok(tuning)
}

fn read_handling(table: &Field, handling: &mut Handling) -> Result<()> {
    let laws = [("decay", Law::Decay), ("approach", Law::Approach), ("strafe", Law::Strafe)];
    set(&mut handling.law, table.read("law", |law| law.choice(&laws))?);
    // A setting of another law would do nothing, which is a mistake worth hearing of.
    let own: &[&str] = match handling.law {
        Law::Approach => &["acceleration", "braking"],
        Law::Strafe => &["acceleration", "friction", "stop_speed"],
        _ => &["friction", "pushback", "idle", "blend", "heading"],
    };
    let all = [
        "acceleration",
        "braking",
        "stop_speed",
        "friction",
        "pushback",
        "idle",
        "blend",
        "heading",
    ];
    table.allow(&[&["law", "speed"], &all[..]].concat())?;
    for unread in all.into_iter().filter(|key| !own.contains(key)).filter_map(|key| table.get(key))
    {
        crate::tell("warning", unread.error("this table's `law` does not read it"));
    }
    let blends = [("clamped", Blend::Clamped), ("linear", Blend::Linear)];
    let headings = [("horizontal", Heading::Horizontal), ("full", Heading::Full)];
    set(&mut handling.speed, table.read("speed", Field::number)?);
    set(&mut handling.acceleration, table.read("acceleration", Field::number)?);
    set(&mut handling.braking, table.read("braking", Field::number)?);
    set(&mut handling.stop_speed, table.read("stop_speed", Field::number)?);
    set(&mut handling.friction, table.read("friction", rate)?);
    set(&mut handling.pushback, table.read("pushback", rate)?);
    set(&mut handling.blend, table.read("blend", |blend| blend.choice(&blends))?);
    set(&mut handling.heading, table.read("heading", |heading| heading.choice(&headings))?);
    set(&mut handling.idle, table.read("idle", rate)?.map(Some));
    Ok(())
}

fn rate(field: &Field) -> Result<Decay> {
    if !field.is_table() {
        return field.check(Decay::from_rate(field.number()?));
    }
    field.allow(&["half_life", "per_second", "per_frame", "hz"])?;
    let (form, value) = field.one_of(&["half_life", "per_second", "per_frame"])?;
    let decay = match (form, field.get("hz")) {
        ("per_frame", _) => Decay::from_per_frame(value.number()?, field.require("hz")?.number()?),
        (_, Some(hz)) => return Err(hz.error("it goes only with per_frame")),
        ("half_life", _) => Decay::from_half_life(value.number()?),
        _ => Decay::from_per_second(value.number()?),
    };
    match decay {
        Ok(Decay::INSTANT) => {
            Err(value.error("this makes the rate infinite, and the limit is 10000"))
        }
        Ok(decay) => Ok(decay),
        Err(error) => Err(field.get(error.name()).unwrap_or(value).error(error)),
    }
}

fn set<T>(setting: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *setting = given;
    }
}
