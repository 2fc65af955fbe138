//! `inarow mark`, on exports of our own stand-in for the course.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::{CHECKOUT, Folder};

const AGENT: &str = "Comportamiento_Agente/AgenteEstudiante.cpp";
const HEADER: &str = "Comportamiento_Agente/AgenteEstudiante.hpp";
const QUICKLY: &str = "--skeleton ana --out results --against random --depth 1 --positions 4 --check-depth 2";

fn original(name: &str) -> Vec<u8> {
    fs::read(format!("{CHECKOUT}/{name}")).unwrap()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each file has the size that its header claims, which need not be true.
fn tarred(files: &[(&str, &[u8], u64)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for &(name, bytes, size) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(size);
        archive.append_data(&mut header, name, bytes).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

fn column(rows: &[HashMap<String, String>], title: &str) -> Value {
    rows.iter().map(|row| (row["name"].clone(), json!(row[title]))).collect()
}

fn renewed(summary: &Value) -> Vec<&str> {
    let students = summary["students"].as_array().unwrap().iter();
    students.filter(|student| student["renewed"] == true).map(|student| student["name"].as_str().unwrap()).collect()
}

#[test]
fn every_kind_of_export_is_read_and_a_bad_archive_fails_only_its_student() {
    let folder = Folder::with_student();
    let agent = original(AGENT);
    let header = original(HEADER);
    let whole = zipped(&[(&format!("p3/{AGENT}"), &agent), ("p3/src/Tablero.cpp", b"#error my own rules")]);
    let packed = tarred(&[("AgenteEstudiante.cpp", &agent, agent.len() as u64)]);
    for (name, bytes) in [
        ("Ana Núñez_11_assignsubmission_file_/p3.zip", &whole[..]),
        ("Ana Núñez_12_assignsubmission_file_/AgenteEstudiante (1).cpp", &agent),
        ("P3_bo_attempt_2030-01-31-10-00-00_p3.tar.gz", &packed),
        ("cy_LATE_1_2_AgenteEstudiante.cpp", &agent),
        ("cy_LATE_1_3_AgenteEstudiante.hpp", &header),
        ("=di.zip", &zipped(&[("__MACOSX/._p3.zip", b"junk"), ("mine\\p3.zip", &whole)])),
        ("damaged.zip", &whole[..whole.len() / 2]),
        ("huge.tgz", &tarred(&[("video.mp4", b"", 1 << 40)])),
        ("leaves.zip", &zipped(&[("../AgenteEstudiante.cpp", &agent)])),
        ("rare.rar", b"Rar!"),
        ("wordy/essay.pdf", b""),
        ("index.html", b""),
    ] {
        folder.write(&format!("class/{name}"), bytes);
    }
    let before = folder.contents();
    let summary = folder.json(&format!("mark class {QUICKLY} --language en"));
    assert_eq!(summary["submissions"], 10);
    let mut after = folder.contents();
    after.retain(|path, _| !path.starts_with(folder.path("results")));
    assert!(after == before);

    let rows = folder.rows("results/marks.csv");
    let expected = json!({
        "Ana Núñez (11)": "", "Ana Núñez (12)": "", "bo": "", "cy": "", "'=di": "",
        "damaged": "archive", "huge": "archive", "leaves": "archive", "rare": "archive", "wordy": "missing",
    });
    assert_eq!(column(&rows, "check"), expected);
    for row in &rows {
        let is_sound = row["check"].is_empty();
        assert_eq!([&row["games"], &row["forfeits"]], ["2", if is_sound { "0" } else { "2" }], "{row:?}");
        assert_eq!(row["same_as"].split("; ").filter(|name| !name.is_empty()).count(), if is_sound { 4 } else { 0 });
    }
    for (student, told) in [
        ("damaged", "1. The archive damaged.zip is damaged"),
        ("huge", "1. huge.tgz is too large when unpacked"),
        ("leaves", "a path that leaves its folder: ../AgenteEstudiante.cpp"),
        ("rare", "Hand in a .zip or a .tar.gz"),
        ("wordy", "There is no AgenteEstudiante.cpp"),
        ("bo", "No fault was found."),
        ("bo", "is right in 30 of 30 positions"),
        ("Ana-Núñez-11", "taken from the skeleton: p3.zip/p3/src/Tablero.cpp"),
    ] {
        let report = folder.read(&format!("results/reports/{student}.txt"));
        assert!(report.contains(told), "{student}: {report}");
    }
}

#[test]
fn a_slip_is_told_in_spanish_and_only_a_late_or_repaired_submission_is_marked_again() {
    let folder = Folder::with_student();
    let sound = String::from_utf8(original(AGENT)).unwrap();
    folder.write("class/slip/AgenteEstudiante.cpp", sound.replace("HAS(\"scores-for-mover\")", "true"));
    folder.write("class/typo/AgenteEstudiante.cpp", "int broken = ;\n");
    folder.write("class/copy/AgenteEstudiante.cpp", "// Mine.\r\nint  broken=;");
    let line = format!("mark class {QUICKLY} --language es");
    assert_eq!(renewed(&folder.json(&line)), ["copy", "slip", "typo"]);
    let rows = folder.rows("results/marks.csv");
    assert_eq!(column(&rows, "check"), json!({ "copy": "compile", "slip": "value", "typo": "compile" }));
    assert_eq!(column(&rows, "same_as"), json!({ "copy": "typo", "slip": "", "typo": "copy" }));
    assert_eq!(rows[1]["alphabeta_slip"], "perspective");
    assert!(folder.read("results/reports/typo.txt").contains("AgenteEstudiante.cpp:1:14: error"));

    // The report's own command shows the slip, in the student's checkout.
    let report = folder.read("results/reports/slip.txt");
    assert!(report.lines().take(8).any(|line| line.starts_with("1. Poda alfa-beta")), "{report}");
    let commands = report.lines().filter_map(|line| line.trim().strip_prefix("inarow analyze "));
    let value = |command: &str| {
        folder.json(&format!("analyze {}", command.replace("course:.", "course:results/agents/slip")))["value"].clone()
    };
    let values: Vec<Value> = commands.take(2).map(value).collect();
    assert_ne!(values[0], values[1]);

    let log = folder.read("results/marks.jsonl");
    assert_eq!(renewed(&folder.json(&line)), [""; 0]);
    assert_eq!(folder.read("results/marks.jsonl"), log);
    folder.write("class/typo/AgenteEstudiante.cpp", &sound);
    assert_eq!(renewed(&folder.json(&line)), ["typo"]);
    let rows_now = folder.rows("results/marks.csv");
    assert_eq!((&rows_now[1], rows_now[2]["check"].as_str(), rows_now[0]["same_as"].as_str()), (&rows[1], "", ""));

    // A kill leaves the last game unplayed.
    let log = folder.read("results/marks.jsonl");
    folder.keep_lines("results/marks.jsonl", log.lines().count() - 1);
    assert_eq!(renewed(&folder.json(&line)), ["typo"]);
    assert_eq!(folder.read("results/marks.jsonl").lines().count(), log.lines().count());
}

#[test]
fn the_teachers_own_edits_and_other_settings_are_not_replaced_unasked() {
    let folder = Folder::with_student();
    folder.write("class.csv", "\u{feff}Name;Player\r\nCrash;course:ana,eval=90\r\nGone;nowhere.zip\r\n");
    let line = format!("mark --roster class.csv {QUICKLY} --language en");
    folder.run(&line);
    assert!(folder.read("results/reports/Crash.txt").contains("1. The agent forfeited 2 of its games"));
    assert!(folder.read("results/reports/Gone.txt").contains("nowhere.zip cannot be read"));

    // Results of format 1 count for the code that has their digest.
    let log = folder.read("results/marks.jsonl");
    let last: Value = log.lines().last().unwrap().parse().unwrap();
    let sample = include_str!("marking-format-1.jsonl").replace("DIGEST", last["source"].as_str().unwrap());
    folder.write("results/marks.jsonl", sample);
    let summary = folder.json(&format!("{line} --force"));
    assert_eq!((renewed(&summary).len(), &summary["students"][0]["alphabeta_slip"]), (0, &json!("skipped-move")));

    folder.refuses(&format!("{line} --seed 5"), "use --force to mark everybody anew");
    folder.append("results/marks.csv", "my remark\n");
    folder.refuses(&line, "--force");
    assert!(folder.read("results/marks.csv").ends_with("my remark\n"));
}

#[test]
fn a_fault_that_is_no_students_stops_the_marking() {
    let folder = Folder::with_student();
    folder.write("class/bo/AgenteEstudiante.cpp", original(AGENT));
    folder.write("class.zip", "");
    folder.write("bots.csv", "name,player\nBot,ugi:sh bot.sh\n");
    folder.write("taken/agents/notes.txt", "");
    for (line, message) in [
        ("class --skeleton class --out r", "the skeleton: class: it has no AgenteEstudiante.cpp"),
        ("class.zip --skeleton ana --out r", "unpack the platform's archive"),
        ("ana --skeleton class --out r", "this is one student's work"),
        ("--roster bots.csv --skeleton ana --out r", "use 'inarow match --roster'"),
        ("class --skeleton ana --out r --against nobody", "nobody"),
        ("class --skeleton ana --out taken", "choose another folder"),
    ] {
        folder.refuses(&format!("mark {line}"), message);
    }
    let mut command = folder.command(crate::INAROW, &format!("mark class {QUICKLY}"));
    let output = command.env("CXX", "/nonexistent/c++").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("/nonexistent/c++"));
    assert_eq!(folder.read("results/marks.jsonl").lines().count(), 1);
}
