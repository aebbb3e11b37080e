//! What names say: those that games choose, and those of the engines.

mod engine;
mod meaning;

pub use self::engine::{Reading, is_canvas, is_drawing, reading_of_call, reading_of_member};
pub use self::meaning::Meaning;
use crate::form::Name;

/// In lower case and without underscores, so that `move_toward` and `MoveToward` are one name.
pub fn fold(name: &str) -> Name {
    with_folded(name, |folded| folded.into())
}

/// The same with nothing to allocate or copy. No name that means anything here is too long for it.
fn with_folded<T>(name: &str, read: impl FnOnce(&str) -> T) -> T {
    let (mut folded, mut length) = ([0; 64], 0);
    if name.len() > folded.len()
        || name.bytes().all(|byte| byte != b'_' && !byte.is_ascii_uppercase())
    {
        return read(name);
    }
    for byte in name.bytes().filter(|&byte| byte != b'_') {
        (folded[length], length) = (byte.to_ascii_lowercase(), length + 1);
    }
    read(str::from_utf8(&folded[..length]).unwrap_or(name))
}

/// The words of `snake_case` or `camelCase`, without digits.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let bytes = rest.as_bytes();
        let starts_word = |at: usize| {
            let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || ends_acronym)
        };
        let end = (1..bytes.len()).find(|&at| !bytes[at].is_ascii_alphabetic() || starts_word(at));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}

pub fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

/// `add` for `vec3_add`, `Vector2Add` and `add_vector`, if it is a function of a vector library.
pub fn vector_operation(name: &str) -> Option<Name> {
    let is_vector =
        |word: &str| matches!(fold(word).as_str(), "vec" | "vector" | "quaternion" | "quat" | "v");
    let is_noise =
        |word: &str| is_vector(word) || matches!(word, "glm" | "glms" | "d" | "f" | "D" | "new");
    words(name)
        .any(is_vector)
        .then(|| fold(&words(name).filter(|word| !is_noise(word)).collect::<String>()))
}

pub fn is_frame_rate(name: &str) -> bool {
    has_word(name, &["fps", "tps", "ups"]) || fold(name).contains("framerate")
}

/// A part of a vector, colour or transform, which says nothing without the name before it.
pub fn is_component(name: &str) -> bool {
    matches!(
        name,
        "x" | "y" | "z" | "w" | "X" | "Y" | "Z" | "W" | "r" | "g" | "b" | "a" | "A" | "0" | "1"
    ) || matches!(name, "origin" | "basis" | "Origin" | "Basis" | "Yaw" | "Pitch" | "Roll")
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn splits_every_style_of_name() {
        let split = |name| words(name).collect::<Vec<_>>().join(" ");
        assert_eq!(split("m_maxSpeed2D"), "m max Speed D");
        assert_eq!(split("MAX_FALL_SPEED"), "MAX FALL SPEED");
        assert_eq!(split("$UI/FPSLabel"), "UI FPS Label");
        assert_eq!(split("größe"), "gr e");
    }
}
