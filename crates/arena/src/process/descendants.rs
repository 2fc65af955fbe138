//! Ends all that this process has started, however far down, and nothing else.

use std::time::Duration;
use std::{fs, thread};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, wait, waitpid};

/// The processes below this one.
///
/// One whose parent ends becomes our child, even if it has left for a session of its own. So ending our children until
/// there are none ends them all. Only a child is ever signalled, whose number cannot pass to another until we reap it.
///
/// This takes over the whole process's children, so it is for a program, and not for a library within somebody else's.
pub struct Descendants {
    /// Children that a shell left us, as in `inarow … > >(tee log)`.
    inherited: Vec<Pid>,
}

impl Descendants {
    /// Adopts every orphan from now on. Under an emulator that cannot, process groups still catch most.
    pub fn adopt() -> Self {
        set_child_subreaper(Some(getpid())).ok();
        Self { inherited: children() }
    }

    /// Ends and reaps them all.
    pub fn end(&self) {
        let mut spared = self.inherited.clone();
        loop {
            let mut doomed = children();
            doomed.retain(|child| !spared.contains(child));
            if doomed.is_empty() {
                return;
            }
            for &child in &doomed {
                // One that has become another user's is beyond us.
                if kill_process(child, Signal::KILL).is_err() {
                    spared.push(child);
                }
            }
            for &child in &doomed {
                if matches!(waitpid(Some(child), WaitOptions::NOHANG), Ok(None)) {
                    thread::sleep(Duration::from_micros(200));
                }
            }
        }
    }
}

fn children() -> Vec<Pid> {
    if !has_children() {
        return Vec::new();
    }
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let numbers = processes.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    numbers.filter(|&process| parent_of(process) == Some(getpid())).collect()
}

/// Saves a walk through all processes in the usual case. It may reap a child that has ended.
fn has_children() -> bool {
    !matches!(wait(WaitOptions::NOHANG), Err(Errno::CHILD))
}

fn parent_of(process: Pid) -> Option<Pid> {
    let stat = fs::read(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    // The line is `NUMBER (NAME) STATE PARENT …`, and a name may hold anything.
    let stat = String::from_utf8_lossy(&stat);
    let (_, after_name) = stat.rsplit_once(')')?;
    Pid::from_raw(after_name.split_whitespace().nth(1)?.parse().ok()?)
}
