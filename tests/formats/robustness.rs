//! Every form as Windows and spreadsheets save it, damaged, and too large.

use std::io::{self, BufReader, Read};

use inarow_core::formats::{self, read_stream};
use inarow_core::language::Language;
use inarow_platform::files::decode;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{ANY, number, read, sample, told};

const SAMPLES: [&str; 10] = [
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
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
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
    for text in samples.iter().cycle().take(20_000) {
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
        match result {
            Err(error) => assert!(Language::ALL.iter().all(|&language| !error.worded(language).is_empty())),
            Ok(transcript) => {
                let mut positions = Vec::<inarow::Position>::new();
                for node in &transcript.nodes {
                    positions.push(
                        node.parent.map_or(transcript.start, |parent| positions[parent]).after(node.played).unwrap(),
                    );
                }
                assert!(transcript.to_sgf().is_none_or(|sgf| read(&sgf, ANY).main_line() == transcript.main_line()));
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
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
        ("(;", "(;", "1000 deep"),
        ("(;", ";", "1000 deep"),
        ("(;", "(;)", "100000 nodes"),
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
