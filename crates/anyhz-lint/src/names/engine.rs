//! The calls and properties through which engines tell of time, input and chance, and draw.

use super::{fold, has_word};
use crate::form::{Call, Expr, ExprKind};
use crate::language::Language;

const MILLISECOND: f64 = 0.001;

const PRESS_ENDINGS: [&str; 3] = ["justpressed", "justreleased", "thisframe"];

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// The length of the frame, in units of so many seconds if that is known.
    Delta(Option<f64>),
    /// The time now, likewise.
    Clock(Option<f64>),
    /// The length of a fixed tick in seconds, which is only a constant to a frame.
    Tick,
    /// How far the mouse or its wheel moved in this frame.
    MouseMotion,
    MousePosition,
    /// True for one frame.
    Press,
    /// A key or a stick, for as long as it is held.
    Held,
    /// From 0 to 1.
    RandomFraction,
    Random,
}

#[rustfmt::skip]
pub fn reading_of_call(call: &Call, folded: &str, language: Language) -> Option<Reading> {
    let is_script = language.family() == Language::JavaScript;
    let receiver = call.receiver_name();
    let has_no_arguments = call.arguments.is_empty();
    let about_mouse = |part: &Expr| match &part.kind {
        ExprKind::Text(axis) => has_word(axis, &["mouse", "scroll"]),
        _ => part.has_word(&["mouse", "scroll"]),
    };
    let is_wheel = |key: &Expr| key.has_word(&["wheel"]);
    Some(match folded {
        "getphysicsprocessdeltatime" => Reading::Tick,
        "getframetime" | "getprocessdeltatime" | "deltaseconds"
        | "deltasecs" | "deltasecondsf64" | "deltasecsf64" | "getworlddeltaseconds"
        | "getdeltaseconds" => Reading::Delta(Some(1.0)),
        "getdelta" if has_word(receiver, &["clock", "timer"]) => Reading::Delta(Some(1.0)),
        "getdeltatime" | "deltatime" | "getstep" | "getanimationratio" => Reading::Delta(None),
        "delta" | "restart" | "getdelta" if has_word(receiver, &["time", "clock"]) => {
            Reading::Delta(None)
        }
        "now" | "gettime" | "date" | "millis" if is_script => Reading::Clock(Some(MILLISECOND)),
        "sdlgetticks" | "sdlgetticks64" | "getticksmsec" => Reading::Clock(Some(MILLISECOND)),
        "glfwgettime" => Reading::Clock(Some(1.0)),
        "now" | "gettime" | "getticks" | "getticksusec" | "getelapsedtime" | "elapsed" | "clock"
        | "elapsedsecs" | "elapsedseconds" | "sdlgetperformancecounter"
        | "ticks" => Reading::Clock(None),

        "getaxis" | "getaxisraw" if call.arguments.iter().any(about_mouse) => Reading::MouseMotion,
        "readvalue" if receiver == "delta" || receiver == "scroll" => Reading::MouseMotion,
        "getmousedelta" | "mousedeltaposition" | "mousewheel" | "getmousewheelmove"
        | "getrelative" | "getinputmousedelta" => Reading::MouseMotion,
        "mouseposition" | "getmouseposition" | "getmousex" | "getmousey" => Reading::MousePosition,

        "getkeydown" | "getkeyup" | "getbuttondown" | "getbuttonup" | "getmousebuttondown"
        | "getmousebuttonup" | "getkeypressed" | "getcharpressed" | "isgesturedetected"
        | "waspressed" | "wasreleased" | "btnp" | "sdlpollevent" | "pollevent" | "polliter"
        | "justdown" | "justup" | "justfinished" | "checkdown" => Reading::Press,
        _ if PRESS_ENDINGS.iter().any(|end| folded.ends_with(end)) => Reading::Press,
        // These are a press in raylib and macroquad, but a held key in Godot, SFML and ggez.
        "iskeypressed" | "iskeyreleased" | "ismousebuttonpressed" | "ismousebuttonreleased"
        | "isgamepadbuttonpressed" if call.receiver.is_none() => Reading::Press,
        "ismousebuttonpressed" if call.arguments.iter().any(is_wheel) => Reading::Press,
        "pressed" | "released" if language == Language::Lua => Reading::Press,
        "getkey" | "getbutton" | "getmousebutton" | "getaxis" | "getaxisraw" | "getvector"
        | "getactionstrength" | "isactionpressed" | "iskeypressed" | "isphysicalkeypressed"
        | "ismousebuttonpressed" | "iskeydown" | "ismousebuttondown" | "isbuttondown" | "isdown"
        | "keyisdown" | "pressed" | "anypressed" | "btn" | "getjoyaxis" | "glfwgetkey"
        | "sdlgetkeyboardstate" | "getgamepadaxismovement" | "isgamepadbuttondown" => Reading::Held,

        "randf" | "nextdouble" | "nextsingle" | "nextfloat" | "frand" | "drand48" => {
            Reading::RandomFraction
        }
        "random" | "rand" | "gen" if has_no_arguments && language.family() != Language::Cpp => {
            Reading::RandomFraction
        }
        "rand" | "random" | "randi" | "randrange" | "randfrange" | "randirange" | "genrange"
        | "randomrange" | "getrandomvalue" | "frandrange" | "randint" | "randomint" | "rnd"
        | "between" | "floatbetween" => Reading::Random,
        "range"
        | "next" if has_word(receiver, &["random", "rand", "rng", "rnd"]) => Reading::Random,
        _ => return None,
    })
}

#[rustfmt::skip]
pub fn reading_of_member(object: &Expr, name: &str, language: Language) -> Option<Reading> {
    let object = object.last_name().map_or("", |name| name);
    Some(match (object, name) {
        ("Time", "deltaTime" | "smoothDeltaTime" | "unscaledDeltaTime"
        | "DeltaTime") | (_, "DeltaTimeSeconds") => Reading::Delta(Some(1.0)),
        ("Time", "fixedDeltaTime" | "fixedUnscaledDeltaTime") => Reading::Tick,
        (_, "ElapsedGameTime") | ("state", "step") => Reading::Delta(None),
        (_, "deltaMS" | "elapsedMS") => Reading::Delta(Some(MILLISECOND)),
        ("Time", "time" | "unscaledTime" | "realtimeSinceStartup") => Reading::Clock(Some(1.0)),
        (_, "TotalGameTime") => Reading::Clock(None),
        (_, "relative" | "screen_relative" | "Relative" | "movementX" | "movementY" | "xrel"
        | "yrel" | "mouseScrollDelta" | "deltaPosition") => Reading::MouseMotion,
        (_, "delta") if fold(object).contains("mouse") || has_word(object, &["motion"]) => {
            Reading::MouseMotion
        }
        ("Input", "mousePosition") => Reading::MousePosition,
        (_, "wasPressedThisFrame" | "wasReleasedThisFrame" | "anyKeyDown" | "triggered"
        | "bPressed" | "bReleased" | "justDown" | "justPressed") => Reading::Press,
        (_, "pressed" | "released") if language == Language::Lua => Reading::Press,
        (_, "isDown" | "isPressed" | "bHeld") => Reading::Held,
        ("Random", "value") => Reading::RandomFraction,
        _ => return None,
    })
}

pub fn is_canvas(object: &Expr) -> bool {
    object.has_word(&["ctx", "context", "graphics", "gizmos"])
}

pub fn is_drawing(call: &Call) -> bool {
    let shapes = ["rect", "ellipse", "circle", "line", "point", "text", "image", "pset", "spr"];
    has_word(&call.name, &["draw", "fill", "stroke", "render", "blit"])
        || call.receiver.as_ref().map_or(shapes.contains(&call.name.as_str()), is_canvas)
}
