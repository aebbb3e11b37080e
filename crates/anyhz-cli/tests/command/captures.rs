//! Frame times from logs.

use crate::{Folder, Outcome, utf_16};

const PRESENTMON: &str = "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsGPUTime
dwm.exe,7,0xA,40.0,NA
game.exe,9,0xB,10.5,1.0
game.exe,9,0x0,70.0,1.0
game.exe,9,0xB,NA,1.0
game.exe,9,0xB,20.25,NA
";

fn run(log: impl AsRef<[u8]>, more: &str) -> Outcome {
    let folder = Folder::new().with("s.toml", "duration = 0.05").with("log.csv", log);
    folder.run(&format!("simulate s.toml --format csv --frame-times log.csv {more}"))
}

fn times(outcome: &Outcome) -> Vec<&str> {
    outcome.text().lines().skip(1).map(|row| row.split(',').next().unwrap()).collect()
}

#[test]
fn every_layout_and_way_of_saving_gives_the_same_frames() {
    let mangohud = "os,cpu,gpu\nLinux,\"Chip, 8 cores\",Card\nfps,frametime,cpu_load\n95.2,10.5,3\n49.4,20.25,4\n";
    let logs: [Vec<u8>; 20] = [
        PRESENTMON.into(),
        PRESENTMON.replace("MsBetween", "msBetween").into(),
        PRESENTMON.replace("MsBetweenPresents", "FrameTime").into(),
        PRESENTMON.to_uppercase().into(),
        format!("\u{feff}{}", PRESENTMON.replace('\n', "\r\n")).into(),
        PRESENTMON.replace('\n', "\n\n,,,,\n").into(),
        PRESENTMON.replace(',', ";").replace(".5", ",5").replace(".25", ",25").into(),
        PRESENTMON.replace(',', "\t").into(),
        format!("{PRESENTMON}game.exe,9,0xB,1").into(),
        format!("{PRESENTMON}gam").into(),
        utf_16(PRESENTMON),
        [b"Caf\xe9\n", PRESENTMON.as_bytes(), b"\0\0\0"].concat(),
        mangohud.into(),
        mangohud.replace("10.5", "10500").replace("20.25", "20250").into(),
        "fps;frametime\n0;NA\n95,2;10500\n49,4;20\u{a0}250\n".into(),
        "10.5\n20.25".into(),
        "10.5,\n20.25,\n".into(),
        "10,5\r\n\r\nNA\r\n20,25\r\n".into(),
        "Frame Time (ms)\n\"10,5\"\n20.25 ms\n".into(),
        "# by hand, on a Tuesday\ndelta\n 10.5 \n2.025e1\n".into(),
    ];
    for log in logs {
        let expected = ["0.0", "0.0105", "0.03075", "0.04125", "0.05"];
        assert_eq!(times(&run(&log, "")), expected, "{}", String::from_utf8_lossy(&log));
    }
}

#[test]
fn text_that_is_not_utf_8_is_named_as_the_cause() {
    run(&utf_16(PRESENTMON)[2..], "").assert_refused(&["log.csv", "no byte order mark"]);
    run(b"16\n\xa016\n", "").assert_refused(&["log.csv:2: some characters are not UTF-8"]);
}

#[test]
fn a_hitch_beside_a_smoothed_rate_is_not_taken_for_microseconds() {
    let log = "fps,frametime\n240,900\n240,4\n240,4\n";
    assert!(run(log, "").stderr.contains("3 frames over 0.908 s"));
}

#[test]
fn the_busiest_swap_chain_is_taken_unless_another_is_asked_for() {
    assert!(
        run(PRESENTMON, "")
            .stderr
            .contains("2 frames over 0.031 s from game.exe (process 9, swap chain 0xB)")
    );
    for process in ["dwm.exe", "DWM", "7", "0xa"] {
        assert_eq!(
            times(&run(PRESENTMON, &format!("--process {process}"))),
            ["0.0", "0.04", "0.05"]
        );
    }
    run(PRESENTMON, "--process quake")
        .assert_refused(&["no process `quake`; it has dwm.exe, game.exe"]);
    run("16\n", "--process quake").assert_refused(&["names no processes"]);
}

#[test]
fn a_fault_names_the_file_line_and_cause() {
    let faults = [
        (PRESENTMON.replace("10.5", "-10.5"), "log.csv:3: MsBetweenPresents: `-10.5` is negative"),
        (PRESENTMON.replace("20.25", "20,25"), "log.csv:6: MsBetweenPresents: the row has 6 cells"),
        ("16\n\n\nslow\n16\n".into(), "log.csv:4: frame time: `slow` is not a number"),
        ("about 16.7\n16\n".into(), "log.csv:1: `about 16.7` is not a number"),
        ("16\ninf\n".into(), "log.csv:2: frame time: `inf` is not finite"),
        ("16\nNaN\n".into(), "not finite"),
        ("1e300\n".into(), "over the limit"),
        ("0\n0\n".into(), "every frame time is zero"),
        ("".into(), "log.csv: there are no frame times"),
        ("fps,frametime\n".into(), "log.csv: there are no frame times"),
        (
            "frame,fps\n1,60\n".into(),
            "log.csv:1: `frame,fps` has no MsBetweenPresents or FrameTime column",
        ),
        ("FPS\n60\n".into(), "has no MsBetweenPresents"),
        (format!("0.000001\n{}", "0\n".repeat(9)), "frames, and the limit is"),
    ];
    for (log, message) in faults {
        run(log, "").assert_refused(&[message]);
    }
}
