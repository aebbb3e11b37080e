//! The game that `cargo xtask bench-input` presses real keys in. At each press of M, it prints the
//! character's time and place.
//!
//! | Variable | Sets |
//! |---|---|
//! | `ANYHZ_FPS` | The frame rate |
//! | `ANYHZ_BUSY` | The share of each frame that is spent working, from 0 to 1 |
//! | `ANYHZ_POLL` | At 1, keys are polled once a frame, with no `CharacterControls` |

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, RawHandleWrapper};
use bevy::winit::WinitSettings;
use bevy_anyhz::anyhz::Floor;
use bevy_anyhz::{
    AnyhzPlugin, AnyhzSystems, Character, CharacterControls, CharacterEvent, CharacterInput,
    EventKind, Solids,
};
use raw_window_handle::RawWindowHandle;

/// Frames that are played before any key is, so that the renderer has started.
const WARM_UP: u32 = 30;

fn main() -> Result {
    let setting = |name, usual: f64| std::env::var(name).map_or(Ok(usual), |it| it.parse());
    let period = Duration::try_from_secs_f64(1.0 / setting("ANYHZ_FPS", 30.0)?)?;
    let work = Duration::try_from_secs_f64(period.as_secs_f64() * setting("ANYHZ_BUSY", 0.0)?)?;
    let (resolution, present_mode) = ((160, 120).into(), PresentMode::AutoNoVsync);
    let primary_window = Some(Window { resolution, present_mode, ..default() });

    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window, ..default() }))
        .add_plugins(AnyhzPlugin::default())
        .insert_resource(WinitSettings::continuous())
        .insert_resource(Solids::new(Floor::default()))
        .add_systems(Update, say_ready)
        .add_systems(Last, pace(period, work))
        .add_observer(say_mark);
    if setting("ANYHZ_POLL", 0.0)? == 1.0 {
        app.add_systems(Update, poll.before(AnyhzSystems)).world_mut().spawn(Character::default());
    } else {
        app.world_mut().spawn(CharacterControls::default().with_button(KeyCode::KeyM, "mark")?);
    }
    app.run();
    Ok(())
}

fn pace(period: Duration, work: Duration) -> impl FnMut() {
    let mut start = Instant::now();
    move || {
        while start.elapsed() < work {
            std::hint::spin_loop();
        }
        std::thread::sleep(period.saturating_sub(start.elapsed()));
        start = Instant::now();
    }
}

fn poll(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) {
    let held = |key| keys.pressed(key) || keys.just_pressed(key);
    let axis = |more, less| f32::from(held(more)) - f32::from(held(less));
    let x = axis(KeyCode::ArrowRight, KeyCode::ArrowLeft);
    input.set_walk(vec3(x, 0.0, axis(KeyCode::ArrowDown, KeyCode::ArrowUp)));
    input.set_jump(held(KeyCode::Space));
    input.set_button("mark", held(KeyCode::KeyM));
}

fn say_ready(window: Single<&RawHandleWrapper, With<PrimaryWindow>>, mut frames: Local<u32>) {
    *frames += 1;
    if let (WARM_UP, RawWindowHandle::Xlib(handle)) = (*frames, window.get_window_handle()) {
        println!("ready {}", handle.window);
    }
}

fn say_mark(event: On<CharacterEvent>) {
    if matches!(event.kind, EventKind::Pressed(name) if name == "mark") {
        let Vec3 { x, y, z } = event.position;
        println!("mark {} {x} {y} {z}", event.time.as_secs_f64());
    }
}
