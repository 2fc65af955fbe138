//! A process group that holds a program and what it starts.

use std::io;
use std::process::Command;

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

/// The group's first member is a shell that waits on a pipe from us. However we end, even by SIGKILL,
/// the pipe closes and the shell kills the group.
#[cfg(unix)]
pub(super) struct Group {
    /// While it is not reaped, the group's number cannot pass to anyone else.
    guard: Option<std::process::Child>,
}

#[cfg(unix)]
impl Group {
    /// Makes a group that `command` will start in.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let guard = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(guard.id().cast_signed());
        Ok(Self { guard: Some(guard) })
    }

    pub fn kill(&mut self) {
        if let Some(guard) = &self.guard {
            kill_process_group(Pid::from_child(guard), Signal::KILL).ok();
        }
    }

    /// Waits for the killed members that are our children: the guard, and any orphans that we have adopted.
    pub fn reap(&mut self) {
        if let Some(guard) = self.guard.take() {
            while waitpgid(Pid::from_child(&guard), WaitOptions::empty()).is_ok() {}
        }
    }
}

/// On Windows, only the program itself is ended.
#[cfg(windows)]
pub(super) struct Group;

#[cfg(windows)]
impl Group {
    /// A group of its own keeps the console's Ctrl-C from reaching the program.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
        Ok(Self)
    }

    pub fn kill(&mut self) {}

    pub fn reap(&mut self) {}
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        self.reap();
    }
}
