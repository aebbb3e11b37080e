//! Which files are read, bad ones, and how fixes are saved.

use std::fs;

use anyhz_lint::Linter;

use crate::{Game, archive, process};

type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;

const FAULTY: &str = "extends Node2D\n# Größe\nfunc _process(delta):\n\tskew *= 0.9\n";

#[test]
fn a_fix_keeps_the_encoding_and_the_line_ends() {
    let utf_16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let encodings: [Encode; 8] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.chars().map(|latin_1| latin_1 as u8).collect(),
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        &|text| utf_16(&format!("\u{feff}{text}").replace('\n', "\r\n"), u16::to_be_bytes),
        &|text| [text.as_bytes(), b"# \x95\x5c\xe2\x82 \xef\xbf\xbd \xff"].concat(),
    ];
    for encode in encodings {
        let game = Game::new().with("a.gd", encode(FAULTY));
        assert_eq!(game.findings(), ["a.gd:4 per-frame-decay"]);
        game.fix();
        let fixed = FAULTY.replace("0.9", "pow(0.9, 60.0 * delta)");
        assert_eq!(fs::read(game.path("a.gd")).unwrap(), encode(&fixed));
    }
}

#[test]
fn a_file_with_syntax_errors_is_linted_as_far_as_it_parses() {
    let game = Game::new().with("a.gd", format!("{FAULTY}\nfunc broken(:\n\tif if\n")).with(
        "b.js",
        "function f( {{ ]\n}}\nfunction loop() {\n x *= 0.9;\n requestAnimationFrame(loop);\n}",
    );
    assert_eq!(game.findings(), ["a.gd:4 per-frame-decay", "b.js:4 per-frame-decay"]);
    let game = game.with("c.gd", FAULTY);
    let report = game.lint();
    assert_eq!(report.files_parsed_in_part(), 2);
    assert_eq!(report.syntax_errors().next(), Some((&*game.path("a.gd"), 6)));
}

#[test]
fn an_annotation_may_share_a_line_with_the_head_of_a_script() {
    for head in
        ["@tool", "@tool class_name A", "@icon(\"a.svg\") class_name A", "@tool @static_unload"]
    {
        let game = Game::new().with("a.gd", format!("{head} {FAULTY}"));
        assert_eq!(game.findings(), ["a.gd:4 per-frame-decay"]);
        assert_eq!(game.lint().files_parsed_in_part(), 0, "{head}");
    }
}

#[test]
fn a_function_in_a_large_table_is_still_read() {
    let rows = "{1, 2, 3},\n".repeat(9000);
    let level = format!("level = {{ update = function(dt) x = x + 0.5 end,\n{rows}}}");
    assert_eq!(Game::new().with("a.lua", level).findings(), ["a.lua:1 missing-delta"]);
}

#[test]
fn samples_and_libraries_are_named_as_they_are_skipped() {
    let skipped = ["Assets/Samples", "Assets/Text/Examples & Extras", "addons/sky/demo", "vendor"];
    let folders = skipped.iter().chain(&["addons/sky", "demo"]);
    let game = folders.fold(Game::new(), |game, name| game.with(&format!("{name}/a.gd"), FAULTY));
    let report = game.lint();
    assert!(
        report.skipped().iter().map(|skip| skip.path()).eq(skipped.map(|name| game.path(name)))
    );
    assert_eq!(report.findings().len(), 2);
}

#[test]
fn a_game_cut_off_or_garbled_anywhere_is_linted_and_its_fixes_parse() {
    for entry in fs::read_dir(archive::GAMES).unwrap() {
        let archive = fs::read_to_string(entry.unwrap().path()).unwrap();
        let (mut game, mut count) = (Game::new(), 0);
        for (path, text) in archive::files(&archive).filter(|(_, text)| !text.is_empty()) {
            for cut in (0..text.len()).step_by(97) {
                let rest = text.get(cut + 11..).unwrap_or("");
                game = game
                    .with(&format!("cut{cut}/{path}"), &text[..cut])
                    .with(&format!("gap{cut}/{path}"), format!("{}é{rest}", &text[..cut]));
                count += 2;
            }
        }
        let report = game.lint();
        assert_eq!((report.files(), report.errors().len()), (count, 0));
        for rewrite in report.rewrites() {
            if let Err(error) = rewrite.save() {
                assert!(error.to_string().contains("would not parse"), "{error}");
                assert_eq!(fs::read_to_string(rewrite.path()).unwrap(), rewrite.before());
            }
        }
    }
}

#[test]
fn files_past_a_limit_are_skipped_with_a_note_and_the_rest_are_linted() {
    let deep = format!("x = {}1{};", "(\n".repeat(5000), ")\n".repeat(5000));
    let game = Game::new()
        .with("binary.gd", b"\x7fELF\0\0\x01\x02")
        .with("deep.js", deep)
        .with("empty.gd", "")
        .with("good.gd", FAULTY)
        .with("huge.lua", "x = 1\n".repeat(400_000))
        .with("packed.js", "a=1;".repeat(2000));
    let report = game.lint();
    let notes: Vec<_> = report.skipped().iter().map(ToString::to_string).collect();
    for ending in [
        "binary.gd: it is binary, or UTF-16 with no byte order mark",
        "deep.js: it is nested past the limit of 500 levels",
        "huge.lua: it is over the limit of 2 MiB",
        "packed.js: it is minified",
    ] {
        assert!(notes.iter().any(|note| note.ends_with(ending)), "{ending} in {notes:?}");
    }
    assert_eq!((report.files(), report.findings().len()), (2, 1));
}

#[test]
fn code_that_doubles_at_every_step_does_not_hang() {
    let doubling = "a = a + a * (a if a > 1 else -a)\n".repeat(400);
    let calls: String = (0..40)
        .map(|n| format!("func f{n}(d):\n\tf{m}(d)\n\tf{m}(d * d)\n\tf0(d)\n", m = n + 1))
        .collect();
    let script = process(&format!("skew *= 0.9\nvar a = b\n{doubling}b = a\nf0(delta)")) + &calls;
    assert_eq!(Game::new().with("a.gd", script).findings()[0], "a.gd:3 per-frame-decay");
}

#[test]
fn ignored_and_vendored_code_is_passed_over_unless_it_is_named() {
    let names = ["made/a.gd", "node_modules/a.gd", "3rd Party/a.gd", ".godot/a.gd", "target/a.gd"];
    let game = Game::new().with(".gitignore", "made/\n");
    let game = names.iter().fold(game, |game, name| game.with(name, FAULTY));
    assert_eq!(game.findings(), ["target/a.gd:4 per-frame-decay"]);
    let named = Linter::new().lint([game.path("made/a.gd"), game.path("node_modules")]).unwrap();
    assert_eq!(named.findings().len(), 2);
}

#[test]
fn a_file_that_is_reached_twice_is_reported_once() {
    let game = Game::new().with("a.gd", FAULTY);
    let report = Linter::new().lint([game.path(""), game.path("a.gd")]).unwrap();
    assert_eq!(report.findings().len(), 1);
}

#[test]
fn a_missing_path_is_an_error_that_names_it() {
    let error = Linter::new().lint([Game::new().path("absent")]).unwrap_err();
    assert!(error.to_string().contains("absent"), "{error}");
}

#[test]
fn a_file_that_is_read_only_or_was_edited_meanwhile_is_left_as_it_is() {
    let game = Game::new().with("edited.gd", FAULTY).with("locked.gd", FAULTY);
    let report = game.lint();
    let game = game.with("edited.gd", "# Newer work.");
    let mut permissions = fs::metadata(game.path("locked.gd")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(game.path("locked.gd"), permissions).unwrap();
    let errors: Vec<_> =
        report.rewrites().iter().map(|fix| fix.save().unwrap_err().to_string()).collect();
    assert!(errors[0].contains("has changed") && errors[1].contains("read-only"), "{errors:?}");
    assert_eq!([game.read("edited.gd"), game.read("locked.gd")], ["# Newer work.", FAULTY]);
    assert_eq!(fs::read_dir(game.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn links_do_not_loop_and_a_fix_keeps_them_and_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let game = Game::new().with("src/a.gd", FAULTY);
    symlink(game.path(""), game.path("src/loop")).unwrap();
    symlink(game.path("src/a.gd"), game.path("link.gd")).unwrap();
    fs::set_permissions(game.path("src/a.gd"), PermissionsExt::from_mode(0o754)).unwrap();
    assert_eq!(game.findings(), ["src/a.gd:4 per-frame-decay"]);
    Linter::new().lint([game.path("link.gd")]).unwrap().rewrites()[0].save().unwrap();
    assert!(game.path("link.gd").is_symlink() && game.read("src/a.gd").contains("pow("));
    assert_eq!(fs::metadata(game.path("src/a.gd")).unwrap().permissions().mode() & 0o777, 0o754);
}
