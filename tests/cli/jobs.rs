//! Long solves: `solve --job`, and its workers.

use std::fs;
use std::path::Path;

use inarow::{Limits, Record, Settings, Solver};
use inarow_engine::solve::Goal;
use inarow_job::{Job, Report, Request, Worker};
use inarow_platform::Random;

use crate::{inarow, json};

const SAMPLE: &str = include_str!("../data/job-1.jsonl");
const SAMPLE_COMMAND: [&str; 4] = ["solve", "--game", "drop:6x5:4", "startpos"];

fn settings() -> Settings {
    Settings::default().hash_mib(4).book(false)
}

fn files_of(folder: &Path) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect();
    files.sort();
    files
}

fn in_folder(command: &[&str], folder: &Path) -> crate::Run {
    inarow(&[command, &["--job", folder.to_str().unwrap()]].concat(), "")
}

/// Three workers report in any order, and some die. Now and then the whole job is dropped, and opened again.
fn solve_in_chaos(request: Request, task_nodes: u64, random: &mut Random) -> (Job, tempfile::TempDir, usize) {
    let folder = tempfile::tempdir().unwrap();
    let mut tasks = 0;
    loop {
        let mut job = Job::open(folder.path(), request).unwrap();
        job.task_nodes = task_nodes;
        let mut workers = [(); 3].map(|()| (Worker::new(&settings()), None::<Report>));
        while !job.is_finished() && random.below(60) > 0 {
            let slot = random.below(workers.len());
            let (worker, report) = &mut workers[slot];
            match report.take() {
                None => *report = job.next_task(slot).map(|task| worker.work(&task, &Limits::default()).unwrap()),
                Some(_) if random.below(15) == 0 => {
                    job.abandon(slot);
                    *worker = Worker::new(&settings());
                }
                Some(report) => {
                    job.report(slot, report).unwrap();
                    tasks += 1;
                }
            }
        }
        if job.is_finished() {
            return (job, folder, tasks);
        }
    }
}

#[test]
fn a_job_finds_what_a_plain_solve_does_whatever_befalls_it() {
    let cases = [
        ("drop:5x5:4", "startpos", false, 1500),
        ("drop:6x4:4", "3", true, 1500),
        ("connect4", "444441232", false, 20_000),
        ("drop:10x4:4", "1 1 1 1 2 2 2 2 4 3 3 3 3 4 4 4", false, 500),
        ("free:5x4:4", "c2 a1", false, 100),
        ("free:5x4:3", "a1", true, 10),
        ("trinity", "e2 f2 e3", false, 3000),
    ];
    let mut random = Random::new(1);
    let mut all_tasks = 0;
    for (game, moves, every_move, task_nodes) in cases {
        let position = *Record::parse(game.parse().unwrap(), moves).unwrap().position();
        let request = Request { position, goal: Goal::Exact, every_move };
        let (job, _folder, tasks) = solve_in_chaos(request, task_nodes, &mut random);
        let found = job.solution(&mut Solver::new(&settings())).unwrap();
        let mut plain = Solver::new(&settings());
        let expected = plain.solve_for(&position, Goal::Exact, every_move, &Limits::default()).unwrap();
        assert_eq!((found.solution.verdict, &found.moves), (expected.solution.verdict, &expected.moves), "{game}");
        let after = plain.solve(&position.after(found.solution.best.unwrap()).unwrap(), &Limits::default()).unwrap();
        let verdict = expected.solution.verdict.unwrap();
        let kept = after.verdict.unwrap();
        assert_eq!((kept.outcome, kept.plies.map(|plies| plies + 1)), (verdict.outcome, verdict.plies), "{game}");
        assert!(tasks > 1, "{game} was not split");
        all_tasks += tasks;
    }
    assert!(all_tasks > 200, "only {all_tasks} tasks");
}

#[test]
fn the_same_command_goes_on_and_does_nothing_twice() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("job");
    let command = ["solve", "--game", "drop:8x4:4", "startpos", "--threads", "1", "--json"];
    let nodes = |run: &crate::Run| json(&run.out)["nodes"].as_u64().unwrap();
    let stopped = in_folder(&[&command[..], &["--nodes", "2M"]].concat(), &folder);
    assert_eq!(json(&stopped.out)["score"], serde_json::Value::Null);
    assert!(stopped.err.contains("the same command goes on"), "{}", stopped.err);
    let plain = inarow(&command, "");
    let resumed = in_folder(&command, &folder);
    assert_eq!(json(&resumed.out)["score"], json(&plain.out)["score"]);
    assert!(nodes(&resumed) < nodes(&plain) * 3 / 4, "{} after {}", nodes(&resumed), nodes(&plain));
    assert!(fs::read_to_string(folder.join("progress.log")).unwrap().ends_with("finished\n"));
    assert!(nodes(&in_folder(&command, &folder)) < 100_000);
}

#[test]
fn a_folder_of_version_1_opens_even_if_its_last_line_was_cut_short() {
    let plain = json(&inarow(&[&SAMPLE_COMMAND[..], &["--json"]].concat(), "").out);
    for text in [SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n"), format!("{SAMPLE}{{\"check\":\"12")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("job.jsonl"), text).unwrap();
        let solved =
            json(&in_folder(&[&SAMPLE_COMMAND[..], &["--json", "--threads", "1"]].concat(), folder.path()).out);
        assert_eq!(solved["score"], plain["score"]);
        // The log counts the sample's 130,000 nodes with this run's.
        let log = fs::read_to_string(folder.path().join("progress.log")).unwrap();
        let thousands = log.strip_suffix("k nodes; finished\n").and_then(|rest| rest.rsplit(' ').next()).expect(&log);
        let earlier = thousands.parse::<u64>().unwrap() - solved["nodes"].as_u64().unwrap() / 1000;
        assert!((125..=131).contains(&earlier), "{log}");
    }
}

#[test]
fn a_folder_that_is_damaged_anothers_or_in_use_is_refused_and_left_as_it_is() {
    let refuses = |folder: &Path, command: &[&str], cause: &str| {
        let before = files_of(folder);
        let run = in_folder(command, folder);
        assert!(run.status != 0 && run.out.is_empty() && run.err.contains(cause), "{cause}: {}", run.err);
        assert_eq!(files_of(folder), before, "{cause}");
    };
    let cases = [
        ("job.jsonl", SAMPLE.replacen("\"soonest\":[", "\"soonest\":[1", 1), "line 2: this line is damaged"),
        ("job.jsonl", SAMPLE.replacen("}\n", "}\nnotes\n", 1), "line 2: this is not a line of a job"),
        ("job.jsonl", SAMPLE.replacen(":1,", ":2,", 1), "version 2"),
        ("job.jsonl", SAMPLE.replacen("6x5", "5x6", 1), "another position"),
        ("notes.txt", "mine".into(), "it has other files"),
    ];
    for (name, text, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), text).unwrap();
        refuses(folder.path(), &SAMPLE_COMMAND, cause);
    }

    let folder = tempfile::tempdir().unwrap();
    let position = inarow::Position::new("drop:6x5:4".parse().unwrap());
    let held = Job::open(folder.path(), Request { position, goal: Goal::Weak, every_move: false }).unwrap();
    // Where a lock also bars readers, the files cannot be compared.
    if cfg!(unix) {
        refuses(folder.path(), &SAMPLE_COMMAND, "another process");
    }
    drop(held);
    refuses(folder.path(), &["solve", "--game", "drop:6x5:4", "3"], "another position");
}
