//! What a match or a grade reads and writes, and how it is resumed.
//!
//! Its log gains a line for each result. All its other files are made from those results, whole, when play stops.

mod logbook;
mod outputs;
mod positions;
mod result_files;
mod resuming;
mod sheets;

pub use logbook::{Earlier, LogKind, Logbook};
pub use outputs::{Outputs, file_stems};
pub use positions::{PositionsReader, parse_openings};
pub use result_files::{Finished, ResultFiles, SetAside, Spool};
pub use resuming::{Edits, check_agrees};
pub use sheets::{Sheet, as_text, figure};
