//! A long solve, kept in a folder. It goes on after a stop or a kill, on any machine, with any number of workers.
//!
//! This crate knows the solver and its folder. It has no transport: a task and its report are plain data.
//!
//! | Module | Job |
//! |---|---|
//! | `job` | Hands out tasks, and takes in their reports. Begin here |
//! | `frontier` | The top of the game tree, with what is proved of it |
//! | `choice` | Which of its positions to work on next, and how much is left |
//! | `facts` | The dearest entries of the workers' tables, which all of them share |
//! | `worker` | Does a task, with a table that lasts |
//! | `folder` | The files |
#![forbid(unsafe_code)]

mod choice;
mod facts;
mod folder;
mod frontier;
mod job;
mod status;
mod worker;

pub use job::{Job, Request};
pub use status::Status;
pub use worker::{Report, Task, Worker};
