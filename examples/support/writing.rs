//! The check that a tool's output file loses nothing, for the tests of each tool that writes one.

use std::fs;
use std::path::Path;

use anyhow::Result;

/// Tells a second copy of a test where to write.
const FOLDER_VARIABLE: &str = "INAROW_TEST_FOLDER";

/// `run` takes the path of the output, that of the tool's log, and `--force`. It must write over 1 KiB, and add nothing
/// to its log if it is run a second time.
pub fn check(has_log: bool, run: impl Fn(&Path, &Path, bool) -> Result<()>) {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        let folder = Path::new(&folder);
        return run(&folder.join("out"), &folder.join("log"), true).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    let log = folder.path().join("log");

    fs::write(&out, "mine").unwrap();
    assert!(run(&out, &log, false).unwrap_err().to_string().contains("already exists"));
    assert_eq!(fs::read(&out).unwrap(), b"mine");
    run(&out, &log, true).unwrap();
    assert!(fs::read(&out).unwrap().len() > 1024);

    if has_log {
        let logged = fs::read(&log).unwrap();
        assert!(run(&log, &log, true).unwrap_err().to_string().contains("also an input"));
        assert_eq!(fs::read(&log).unwrap(), logged);
        // Nor is another file taken for a log.
        fs::write(&out, "my notes\n").unwrap();
        assert!(run(&folder.path().join("new"), &out, false).is_err());
        assert_eq!(fs::read(&out).unwrap(), b"my notes\n");
    }

    // The system kills a program whose file outgrows its limit, which is surely in mid-write.
    #[cfg(unix)]
    {
        use std::os::unix::process::ExitStatusExt;
        fs::write(&out, "mine").unwrap();
        let mut copy = std::process::Command::new("sh");
        copy.args(["-c", "ulimit -c 0; ulimit -f 1; exec \"$@\"", "sh"]).arg(std::env::current_exe().unwrap());
        copy.args(["--exact", std::thread::current().name().unwrap()]).env(FOLDER_VARIABLE, folder.path());
        assert_eq!(copy.output().unwrap().status.signal(), Some(rustix::process::Signal::XFSZ.as_raw()));
        assert_eq!(fs::read(&out).unwrap(), b"mine");
    }
}
