//! How far a job has come.

use std::fmt;

/// Before this part of a step is done, an estimate would mean nothing.
const LEAST_DONE: f64 = 1e-7;

#[derive(Clone, Debug)]
pub struct Status {
    /// The question that is being worked on, or none once the job is finished.
    pub step: Option<String>,
    /// A guess at the part of it that is done, from 0 to 1.
    pub done: f64,
    /// Those of all runs: for this step, and in all.
    pub step_nodes: u64,
    pub nodes: u64,
    /// In this run.
    pub nodes_a_second: f64,
}

impl Status {
    /// A guess for this step, if there is anything to go by.
    pub fn nodes_left(&self) -> Option<f64> {
        (self.done >= LEAST_DONE).then(|| self.step_nodes as f64 * (1.0 - self.done) / self.done)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} nodes; ", in_units(self.nodes as f64, &COUNTS))?;
        let Some(step) = &self.step else { return f.write_str("finished") };
        write!(f, "{step}")?;
        let Some(left) = self.nodes_left() else { return Ok(()) };
        write!(f, " About {:.1}% done, {} nodes left", 100.0 * self.done, in_units(left, &COUNTS))?;
        if self.nodes_a_second > 0.0 {
            write!(f, ", or {}", in_units(left / self.nodes_a_second, &TIMES))?;
        }
        Ok(())
    }
}

const COUNTS: [(f64, &str); 5] = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, "")];
const TIMES: [(f64, &str); 4] = [(86_400.0, " days"), (3600.0, " h"), (60.0, " min"), (1.0, " s")];

/// An amount in the largest unit that it fills, or else the last.
fn in_units(amount: f64, units: &[(f64, &str)]) -> String {
    let (size, name) = *units.iter().find(|&&(size, _)| amount >= size).unwrap_or(&units[units.len() - 1]);
    let decimals = usize::from(size > 1.0 && amount < 100.0 * size);
    format!("{:.decimals$}{name}", amount / size)
}
