//! Prints the pinned replay as a script, for C, C# and Lua to play through their own interfaces.
//!
//! A line is a verb, a name or `-`, a count, and so many numbers. Each is the 16 hex digits of its
//! bits, since not every language reads decimals exactly.
//!
//! | Verb | Does |
//! |---|---|
//! | `vertex`, `index` | Adds to the next solid's lists |
//! | `solid` | Adds a solid to the description of the level. `solid` below lists its numbers. |
//! | `set` | Adds to the next mover's settings |
//! | `start` | Makes a level and a mover. Its number says whether that has the game's own move. |
//! | `until` | Advances to a time, and hashes the time of each event in nanoseconds |
//! | `frame` | Hashes the position and the velocity |
//! | `reload` | Saves the mover and restores it |
//! | `expect` | The hash must be its name |
//! | Any other | Gives that input |

use std::error::Error;
use std::time::Duration;

use anyhz::describe::{Described, Kind, Value as Held};
use anyhz::{Input, Tuning};
use anyhz_moves::Moves;
use serde_json::Value;

const FRAME: Duration = Duration::from_millis(100);

/// Saves are most of the work in a debug build, so only some frames have one.
const FRAMES_PER_RELOAD: u32 = 16;

type Tour = (Tuning, bool, Option<Moves>, Vec<(Duration, Input)>);

fn main() -> Result<(), Box<dyn Error>> {
    for given in anyhz_replay::level() {
        solid(&serde_json::to_value(given)?);
    }
    let described = serde_json::to_value(anyhz_replay::describe()?)?;
    let (pinned, _, tours): (String, String, Vec<Tour>) = serde_json::from_value(described)?;
    for (tuning, has_own_move, moves, inputs) in tours {
        settings("", tuning, |_| true);
        let moves = moves.unwrap_or_default();
        settings("moves.", moves, |table| moves.names().any(|name| name == table));
        line("start", "-", &[has_own_move.into()]);
        play(&inputs)?;
    }
    line("expect", &pinned, &[]);
    Ok(())
}

fn line(verb: &str, name: &str, numbers: &[f64]) {
    let digits: String = numbers.iter().map(|it| format!(" {:016x}", it.to_bits())).collect();
    println!("{verb} {name} {}{digits}", numbers.len());
}

/// Those of a value, however deep. A flag is 0 or 1, and nothing is 0.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(list) => list.iter().flat_map(numbers).collect(),
        Value::Bool(flag) => vec![(*flag).into()],
        _ => vec![value.as_f64().unwrap_or_default()],
    }
}

fn solid(solid: &Value) {
    let (kind, shape) =
        solid["shape"].as_object().into_iter().flatten().next().expect("it has one");
    let list = |key: &str| shape[key].as_array().into_iter().flatten().map(numbers);
    list("points").chain(list("vertices")).for_each(|vertex| line("vertex", "-", &vertex));
    list("triangles").flatten().for_each(|index| line("index", "-", &[index]));
    let shapes = ["Cuboid", "Sphere", "Capsule", "Cylinder", "Hull", "Mesh"];
    let mut all = vec![shapes.iter().position(|it| it == kind).expect("it is known") as f64];
    all.extend(shape.get("size").map_or(vec![0.0; 3], numbers));
    all.extend(["radius", "height", "one_sided"].iter().flat_map(|key| numbers(&shape[key])));
    let rest = [
        "position",
        "rotation",
        "velocity",
        "spin",
        "belt",
        "friction_scale",
        "zone",
        "is_one_way",
    ];
    all.extend(rest.iter().flat_map(|key| numbers(&solid[key])));
    line("solid", "-", &all);
}

fn settings<T: Described>(prefix: &str, mut table: T, has: impl Fn(&str) -> bool) {
    for (path, setting) in anyhz_host::paths(T::KIND) {
        if matches!(setting.kind, Kind::Table { .. }) || !path.split('.').next().is_some_and(&has) {
            continue;
        }
        match table.at(&path).map(|field| field.value()) {
            Some(Held::Number(number)) => line("set", &format!("{prefix}{path}"), &[number]),
            Some(Held::Vector(parts)) => {
                ["x", "y", "z"].iter().zip(parts).for_each(|(axis, part)| {
                    line("set", &format!("{prefix}{path}.{axis}"), &[part]);
                })
            }
            _ => {}
        }
    }
}

fn play(mut inputs: &[(Duration, Input)]) -> Result<(), String> {
    for frame in 1.. {
        let (until, due) = (FRAME * frame, inputs.partition_point(|it| it.0 <= FRAME * frame));
        for (time, given) in inputs.split_off(..due).unwrap_or_default() {
            line("until", "-", &[time.as_secs_f64()]);
            input(given)?;
        }
        line("until", "-", &[until.as_secs_f64()]);
        line("frame", "-", &[]);
        if inputs.is_empty() {
            break;
        } else if frame % FRAMES_PER_RELOAD == 0 {
            line("reload", "-", &[]);
        }
    }
    Ok(())
}

fn input(input: &Input) -> Result<(), String> {
    match *input {
        Input::Walk(walk) => line("walk", "-", walk.as_ref()),
        Input::Steer { stick, yaw, dt } => line("steer", "-", &[stick.x, stick.y, yaw, dt]),
        Input::Jump(held) => line("jump", "-", &[held.into()]),
        Input::Crouch(held) => line("crouch", "-", &[held.into()]),
        Input::Dash(way) => line("dash", "-", way.as_ref()),
        Input::Climb(climb) => line("climb", "-", &[climb]),
        Input::Aim(aim) => line("aim", "-", aim.as_ref()),
        Input::Impulse(impulse) => line("impulse", "-", impulse.as_ref()),
        Input::Button(name, held) => line("button", name.as_str(), &[held.into()]),
        Input::DropThrough => line("drop", "-", &[]),
        Input::Teleport { position, velocity } => {
            line("teleport", "-", [position.to_array(), velocity.to_array()].as_flattened());
        }
        Input::Tether(Some(rope)) => {
            let [x, y, z] = rope.anchor.to_array();
            line("tether", "-", &[x, y, z, rope.length, rope.steering]);
        }
        _ => return Err(format!("the script and its three players need a verb for {input:?}")),
    }
    Ok(())
}
