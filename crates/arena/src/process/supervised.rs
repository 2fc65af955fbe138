//! A child process that ends, with all that it has started, when we let go of it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use super::group::Group;
use super::{Caps, OwnFolder};

/// Splits a command as a shell would, but on Windows a backslash belongs to a path. `None` if a quote is left open.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&command.replace('\\', "\\\\")) } else { shlex::split(command) }
}

/// How to start a process.
#[derive(Clone)]
pub struct Launch {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    pub working_folder: PathBuf,
    /// Where it is to keep its temporary files, if not in the usual place.
    pub temporary_folder: Option<PathBuf>,
    /// What it finds in its environment, beside ours.
    pub variables: Vec<(&'static str, String)>,
    pub caps: Caps,
    /// If it has one, it runs there under a keeper, and can write nowhere else.
    pub own_folder: Option<Arc<OwnFolder>>,
}

impl Launch {
    /// A program that runs with our rights, in our working folder.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let words: Vec<OsString> = words.into_iter().map(Into::into).collect();
        debug_assert!(!words.is_empty());
        Self {
            words,
            working_folder: ".".into(),
            temporary_folder: None,
            variables: Vec::new(),
            caps: Caps::default(),
            own_folder: None,
        }
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.words[0])
    }

    /// Whether the program is left to be looked up in `PATH`.
    pub fn has_bare_name(&self) -> bool {
        self.program().components().count() == 1
    }

    /// Whether there is such a program, and it may be run. The shell that sets the caps would start all the same.
    pub fn is_runnable(&self) -> bool {
        let folder = std::path::absolute(&self.working_folder).unwrap_or_default();
        which::which_in(self.program(), std::env::var_os("PATH"), folder).is_ok()
    }

    /// Starts the process, with a pipe for each of its three streams.
    pub fn spawn(&self) -> io::Result<Supervised> {
        let mut words = self.words.clone();
        if let Some(script) = self.caps.script() {
            words.splice(..0, ["/bin/sh", "-c", &script, "sh"].map(OsString::from));
        }
        let (mut command, group) = match self.own_folder.as_deref() {
            #[cfg(target_os = "linux")]
            Some(folder) => {
                let mut command = super::keeper::command(folder.writable());
                command.args(words).current_dir(folder.working_folder());
                command.env("PWD", folder.working_folder()).env("TMPDIR", folder.temporary_folder());
                (command, None)
            }
            _ => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).current_dir(&self.working_folder);
                let group = Group::around(&mut command)?;
                (command, Some(group))
            }
        };
        if let Some(folder) = &self.temporary_folder {
            command.env("TMPDIR", folder);
        }
        command.envs(self.variables.iter().cloned());
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok(Supervised { child, group })
    }
}

pub struct Supervised {
    pub child: Child,
    /// None if the child is a keeper, which does the group's work.
    group: Option<Group>,
}

impl Supervised {
    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Ends it at once.
    pub fn end(&mut self) {
        match &mut self.group {
            Some(group) => {
                group.kill();
                self.child.kill().ok();
            }
            None => self.dismiss_keeper(),
        }
        self.child.wait().ok();
        self.group.iter_mut().for_each(Group::reap);
    }

    fn dismiss_keeper(&mut self) {
        #[cfg(unix)]
        if !self.has_exited() {
            use rustix::process::{Pid, Signal, kill_process};
            kill_process(Pid::from_child(&self.child), Signal::TERM).ok();
        }
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.end();
    }
}
