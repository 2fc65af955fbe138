//! A copy of a student's sources with something added, which is compiled in their place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use inarow_core::error::{Error, Result};
use inarow_core::rules::Game;
use inarow_platform::Stop;
use inarow_platform::files::decode;
use inarow_platform::output::file_error;

use super::checkout::{Checkout, Sources, write_sources};
use super::{CourseAgent, CourseSpec, build};
use crate::bots::{CannotStart, Hosting};
use crate::process::Launch;

const HEADER: &str = "inarow-additions.hpp";

/// The text of each source, by its path from the root.
pub(super) type Texts = BTreeMap<PathBuf, String>;

pub(super) struct Rewritten {
    originals: Sources,
    pub texts: Texts,
}

impl Rewritten {
    pub fn read(root: &Path) -> Result<Self> {
        let checkout = Checkout::read(root).map_err(|error| file_error(root, error))?;
        checkout.agent().map_err(|error| file_error(root, error))?;
        let originals = checkout.sources();
        let texts = originals.iter().map(|(path, bytes)| (path.clone(), decode(bytes))).collect();
        Ok(Self { originals, texts })
    }

    /// Compiles the copy, with `header` before each text that was changed. `blame` says what a failure of the copy
    /// alone means.
    pub fn compile(
        self,
        header: &str,
        blame: &str,
        spec: &CourseSpec,
        game: Game,
        hosting: &Hosting,
    ) -> Result<Launch> {
        CourseAgent::check_plays(game)?;
        let mut sources = self.originals;
        for (path, text) in self.texts {
            if text != decode(&sources[&path]) {
                sources.insert(path, format!("#include \"{HEADER}\"\n#line 1\n{text}").into());
            }
        }
        sources.insert(HEADER.into(), header.into());
        let copy =
            tempfile::tempdir().map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
        write_sources(copy.path(), &sources)?;
        let program =
            build::build(copy.path(), hosting.stop).map_err(|error| blamed(error, blame, spec, hosting.stop))?;
        hosting.admit(Launch { working_folder: spec.folder.clone(), ..Launch::new([program]) })
    }
}

/// The errors of the student's own sources come first.
fn blamed(error: Error, blame: &str, spec: &CourseSpec, stop: &Stop) -> Error {
    let Some(CannotStart(forfeit)) = error.cause() else { return error };
    match build::build(&spec.folder, stop) {
        Ok(_) => Error::new(format!("{blame}\n{}", forfeit.stderr)),
        Err(own) => own,
    }
}
