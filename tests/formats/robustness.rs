//! Every form as Windows and spreadsheets save it, damaged, and too large.

use std::io::{self, BufReader, Read};

use inarow_core::error::Result;
use inarow_core::formats::{self, Salvaged, Transcript, read_stream, salvage};
use inarow_core::language::Language;
use inarow_platform::files::decode;

use crate::{ANY, Dice, number, read, sample, told};

const SAMPLES: [&str; 14] = [
    "data/games/renju.psq",
    "data/games/uci.data",
    "data/games/picture.txt",
    "data/board.txt",
    "data/games/yixin.sav",
    "data/games/from-zero.txt",
    "data/games/variations.sgf",
    "data/games/database.rif",
    "data/games/replay.json",
    "arena/match-format-1.jsonl",
    "data/records/playok-swap2.txt",
    "data/records/playok-link.txt",
    "data/records/gomocalc-link.txt",
    "data/records/bracket-list.txt",
];

#[test]
fn every_form_is_read_as_windows_saves_it() {
    for text in SAMPLES.map(sample) {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let old_mac = text.replace('\n', "\r");
        let spaced = format!("\n \n{text}\n\n");
        for bytes in [
            marked.as_bytes(),
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
            old_mac.as_bytes(),
            spaced.as_bytes(),
        ] {
            assert_eq!(read(&decode(bytes), ANY), read(&text, ANY));
        }
    }
}

#[test]
fn every_table_is_read_as_a_spreadsheet_saves_it() {
    for text in SAMPLES[..6].iter().map(|name| sample(name)) {
        for (divider, quote, padding) in [(",", "\"", ""), (";", "", ";;"), ("\t", "", "\t\t")] {
            let row = |line: &str| {
                let cells =
                    line.split([',', ' ']).filter(|cell| !cell.is_empty()).map(|cell| format!("{quote}{cell}{quote}"));
                cells.collect::<Vec<_>>().join(divider) + padding + "\r\n"
            };
            let saved: String = text.lines().chain([""]).map(row).collect();
            assert_eq!(read(&saved.to_uppercase(), ANY).main_line(), read(&text, ANY).main_line(), "{saved}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_legal_moves() {
    let mut dice = Dice::new(1);
    let mut below = |bound: usize| dice.below(bound);
    let samples: Vec<String> = SAMPLES
        .map(sample)
        .into_iter()
        .chain(["1. d1 d2 2. e1\n4453 2".into(), " X | O |\n |X|\n1 ||".into()])
        .collect();
    let splices = [
        "",
        "\n",
        "é",
        "🔴",
        "(",
        ")",
        "[",
        "]",
        ";",
        "|",
        "-",
        "<",
        "\"",
        "0",
        "99999999999999999999",
        "\\",
        ",",
        ".",
        " ",
    ];
    let mut counts = [0; 2];
    for text in samples.iter().cycle().take(12_000) {
        let mut bytes = text.clone().into_bytes();
        for _ in 0..=below(3) {
            let start = below(bytes.len() + 1);
            let from = below(text.len());
            let copied = &text.as_bytes()[from..text.len().min(from + below(30))];
            let new = if below(3) == 0 { copied } else { splices[below(splices.len())].as_bytes() };
            bytes.splice(start..bytes.len().min(start + below(4)), new.iter().copied());
        }
        let result = formats::read(&decode(&bytes), if below(4) == 0 { number(2) } else { ANY });
        counts[usize::from(result.is_ok())] += 1;
        check_reading(result);
    }
    assert!(counts.iter().all(|&count| count > 1200), "{counts:?}");
}

/// A refusal can be worded, and whatever was read can be replayed and written.
fn check_reading(result: Result<Transcript>) {
    match salvage(result) {
        Err(error) => assert!(Language::ALL.iter().all(|&language| !error.worded(language).is_empty())),
        Ok(Salvaged { transcript, .. }) => {
            let mut positions = Vec::<inarow::Position>::new();
            for node in &transcript.nodes {
                let before = node.parent.map_or(transcript.start, |parent| positions[parent]);
                positions.push(before.after_recorded(node.played).unwrap());
            }
            let main_line = transcript.main_line();
            for sgf in [transcript.to_sgf(), Transcript { document: None, ..transcript }.to_sgf()] {
                let back = salvage(formats::read(&sgf, ANY)).unwrap_or_else(|error| panic!("{error}, in {sgf}"));
                assert_eq!(back.transcript.main_line(), main_line, "{sgf}");
            }
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn so_is_a_damaged_file_that_is_not_utf8() {
    let mut dice = Dice::new(2);
    let mut counts = [0; 2];
    for name in ["renlib-tree.lib", "renlib-pass.lib", "renlib-pos.pos", "ccgc-record.txt"] {
        let whole = crate::samples::bytes_of(name);
        for _ in 0..1500 {
            let mut bytes = whole.clone();
            for _ in 0..=dice.below(4) {
                let at = dice.below(bytes.len());
                match dice.below(8) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes.insert(at, dice.below(256) as u8),
                    2 => bytes.extend_from_within(at..),
                    _ => bytes[at] ^= 1 << dice.below(8),
                }
            }
            let result = inarow_study::explorer::read_game(name, &bytes, inarow_core::text::decode, ANY);
            counts[usize::from(result.is_ok())] += 1;
            check_reading(result);
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

/// The same text again and again.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.iter_mut().zip(&mut self.0).for_each(|(slot, byte)| *slot = byte);
        Ok(buffer.len())
    }
}

fn endless(start: &'static str, rest: &'static str) -> impl io::BufRead {
    BufReader::new(start.as_bytes().chain(Endless(rest.bytes().cycle())))
}

#[test]
fn what_is_too_large_or_too_deep_is_refused_before_its_end() {
    for (start, rest, limit) in [
        ("", "4", "64 KiB"),
        ("", "\n", "64 KiB"),
        ("", ". . .\n", "64 KiB"),
        ("Piskvorky 15x15\n", "1,1,0\n", "64 KiB"),
        ("(;C[", "a", "2048 KiB"),
        ("[GameType \"61,15\"]\n", "1. h8 i9\n", "2048 KiB"),
        ("{[C5]", "B(H,8);", "64 KiB"),
        ("(;", "(;", "1000 deep"),
        ("(;", ";", "1000 deep"),
        ("<a>", "<a>", "32 deep"),
        ("<game><move>", "h8 ", "2048 KiB"),
        ("<game>", "<move>h8</move>", "2048 KiB"),
        ("{\n", "\"a\": 1,\n", "2048 KiB"),
    ] {
        let error = read_stream(&mut endless(start, rest), ANY).unwrap_err().to_string();
        assert!(error.contains(limit), "{start}{rest}: {error}");
    }
    assert_eq!(told(&format!("{{\"board\": {}", "[".repeat(100_000)), ANY), "error: line 1: this is not valid JSON");
}

#[test]
fn a_collection_is_read_as_a_stream() {
    for (start, game) in
        [("", "(;GM[4];B[hh])\n"), ("<games>", "<game><move>h8</move></game>"), ("", "?game=renju&pos=h8\n")]
    {
        let read = read_stream(&mut endless(start, game), number(150_000)).unwrap();
        assert_eq!((read.main_line().to_string(), read.has_more), ("h8".into(), true));
    }
}
