//! Writing files loses nothing.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use inarow_platform::output::{Destination, Existing, Log, Refusal};
use tempfile::TempDir;

fn folder_with(contents: Option<&str>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    if let Some(contents) = contents {
        fs::write(&path, contents).unwrap();
    }
    (folder, path)
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn refusal(path: &Path, existing: Existing, inputs: &[&Path]) -> Refusal {
    Destination::new(path, existing, inputs).unwrap_err().cause::<Refusal>().unwrap().clone()
}

#[test]
fn a_file_is_replaced_only_when_asked_and_only_once_the_new_one_is_whole() {
    let (folder, path) = folder_with(Some("old"));
    assert_eq!(refusal(&path, Existing::Keep, &[]), Refusal::Exists);

    let destination = Destination::new(&path, Existing::Replace, &[]).unwrap();
    let mut abandoned = destination.create().unwrap();
    abandoned.write_all(b"half").unwrap();
    abandoned.flush().unwrap();
    assert_eq!(text(&path), "old");
    drop(abandoned);

    destination.write("new").unwrap();
    assert_eq!(text(&path), "new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_input_is_never_replaced_under_any_of_its_names() {
    let (folder, path) = folder_with(Some("input"));
    let linked = folder.path().join("linked");
    fs::hard_link(&path, &linked).unwrap();
    for name in [&path, &linked, &folder.path().join(".").join("file")] {
        assert_eq!(refusal(name, Existing::Replace, &[&path]), Refusal::IsInput);
    }
}

#[test]
fn a_place_that_cannot_take_a_file_is_refused_at_once() {
    let (folder, path) = folder_with(Some(""));
    assert_eq!(refusal(folder.path(), Existing::Replace, &[]), Refusal::IsFolder);
    assert_eq!(refusal(&folder.path().join("missing/file"), Existing::Keep, &[]), Refusal::NoFolder);
    assert_eq!(refusal(&path.join("file"), Existing::Keep, &[]), Refusal::NoFolder);
}

#[test]
fn a_file_that_appears_meanwhile_stays_and_so_does_ours() {
    let (_folder, path) = folder_with(None);
    let destination = Destination::new(&path, Existing::Keep, &[]).unwrap();
    fs::write(&path, "theirs").unwrap();
    let message = destination.write("ours").unwrap_err().to_string();
    assert_eq!(text(&path), "theirs");
    assert_eq!(text(Path::new(message.split_once(" is in ").unwrap().1)), "ours");
}

#[cfg(unix)]
#[test]
fn links_devices_and_permissions_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = folder_with(Some("old"));
    let link = folder.path().join("link");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    Destination::new(&link, Existing::Replace, &[]).unwrap().write("new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(text(&path), "new");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert_eq!(refusal(&path, Existing::Replace, &[]), Refusal::ReadOnly);

    Destination::new(Path::new("/dev/null"), Existing::Keep, &[]).unwrap().write("gone").unwrap();
}

#[test]
fn a_log_cut_at_any_byte_goes_on_from_its_whole_lines() {
    let lines = [r#"{"format":1}"#, r#"{"game":12}"#, r#"{"game":13}"#];
    let whole = lines.join("\n") + "\n";
    for cut in 0..=whole.len() {
        for zeros in ["", "\0\0\0"] {
            let (_folder, path) = folder_with(Some(&format!("{}{zeros}", &whole[..cut])));
            let mut log = Log::open(&path).unwrap();
            let found = std::iter::from_fn(|| log.read_json("a test", r#"{"format":"#).unwrap()).count();
            assert_eq!(found, whole[..cut].matches('}').count());
            log.start_appending().unwrap();
            lines[found..].iter().for_each(|line| log.append(line).unwrap());
            drop(log);
            assert_eq!(text(&path), whole, "cut at {cut}");
        }
    }
}

#[test]
fn plain_text_with_no_end_is_not_trusted() {
    let (_folder, path) = folder_with(Some("44 1\r\n\r\n45 1"));
    let mut log = Log::open(&path).unwrap();
    assert_eq!(log.read_text().unwrap().as_deref(), Some("44 1"));
    assert_eq!(log.read_text().unwrap(), None);
    log.append("45 12").unwrap();
    drop(log);
    assert_eq!(text(&path), "44 1\r\n45 12\n");
}

#[test]
fn another_programs_file_is_refused_and_left() {
    let (_folder, path) = folder_with(Some(r#"{"notes":"#));
    assert!(Log::open(&path).unwrap().read_json("a test", r#"{"format":"#).is_err());
    assert!(Log::open(&path).unwrap().read_text().is_err());
    assert_eq!(text(&path), r#"{"notes":"#);
}

#[test]
fn a_log_has_one_writer() {
    let (_folder, path) = folder_with(None);
    let destination = Destination::new(&path, Existing::Replace, &[]).unwrap();
    let _held = Log::create(&destination, "header").unwrap();
    assert_eq!(Log::open(&path).unwrap_err().cause(), Some(&Refusal::Locked));
    assert_eq!(Log::create(&destination, "other").unwrap_err().cause(), Some(&Refusal::Locked));
}

#[cfg(unix)]
#[test]
fn a_closed_log_is_free_at_once_though_programs_are_being_started() {
    let (_folder, path) = folder_with(None);
    let starter = std::thread::spawn(|| {
        for _ in 0..200 {
            std::process::Command::new("true").status().unwrap();
        }
    });
    while !starter.is_finished() {
        Log::open(&path).unwrap();
    }
    starter.join().unwrap();
}

#[cfg(unix)]
#[test]
fn a_guarded_log_comes_out_whole_whatever_is_done_to_it() {
    let (_folder, path) = folder_with(None);
    let mut log = Log::create(&Destination::new(&path, Existing::Keep, &[]).unwrap(), "header").unwrap();
    log.guard().unwrap();
    fs::write(&path, "a bot's notes\n").unwrap();
    log.append("one").unwrap();
    assert_eq!(text(&path), "header\none\n");
    fs::remove_file(&path).unwrap();
    log.append("two").unwrap();
    fs::File::options().write(true).open(&path).unwrap().write_all(b"HEAD").unwrap();
    log.mend().unwrap();
    assert_eq!(text(&path), "header\none\ntwo\n");
}
