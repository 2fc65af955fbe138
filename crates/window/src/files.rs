//! Opening and saving a game. The dialog is our own, as a system's needs a desktop service that may be missing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use eframe::egui::{self, Button, Key, Modal, ScrollArea, TextEdit, Ui};
use inarow_controller::{Opening, Words};
use inarow_core::formats::{MAX_GAME_BYTES, Wanted, is_binary, read_binary};
use inarow_platform::files::decode;
use inarow_platform::output::{Destination, Existing, Refusal, file_error};

use super::Scene;

const MOST_LISTED: usize = 500;

pub(super) struct FileDialog {
    /// The text to save. There is none if a file is to be opened.
    contents: Option<String>,
    path: String,
    listing: Option<Listing>,
    target: Option<Target>,
}

/// The folder that was last listed.
struct Listing {
    folder: String,
    /// Those of folders end with a separator.
    names: Vec<String>,
}

/// The path as it was when the person named it. Only a file that was there then is offered to be replaced.
struct Target {
    path: String,
    existing: Existing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Confirmed,
    Cancelled,
}

impl FileDialog {
    pub fn to_open() -> Self {
        Self { contents: None, path: String::new(), listing: None, target: None }
    }

    pub fn to_save(name: String, contents: String) -> Self {
        Self { contents: Some(contents), path: name, listing: None, target: None }
    }

    fn folder(&self) -> &str {
        &self.path[..self.path.rfind(is_separator).map_or(0, |end| end + 1)]
    }

    fn existing(&mut self) -> Existing {
        self.target.take_if(|target| target.path != self.path);
        let look =
            || Target { path: self.path.clone(), existing: Existing::replace_if(Path::new(&self.path).is_file()) };
        self.target.get_or_insert_with(look).existing
    }

    fn show(&mut self, ui: &mut Ui, words: &Words) -> Option<Answer> {
        let is_saving = self.contents.is_some();
        ui.set_width(420.0);
        ui.heading(words.get(if is_saving { "window.saveTitle" } else { "open.title" }));
        let label = ui.label(words.get("window.file"));
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY)).labelled_by(label.id);
        if self.listing.is_none() {
            field.request_focus();
        }
        self.show_listing(ui);

        let replaces = is_saving && self.existing() == Existing::Replace;
        let key = match (is_saving, replaces) {
            (false, _) => "open.submit",
            (true, false) => "position.save",
            (true, true) => "window.replace",
        };
        let has_name = self.path.len() > self.folder().len();
        // Enter alone must not overwrite a file.
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !replaces && has_name;
        let mut answer = None;
        ui.horizontal(|ui| {
            if ui.button(words.get("cancel")).clicked() {
                answer = Some(Answer::Cancelled);
            }
            if ui.add_enabled(has_name, Button::new(words.get(key))).clicked() || is_entered {
                answer = Some(Answer::Confirmed);
            }
        });
        answer
    }

    fn show_listing(&mut self, ui: &mut Ui) {
        let folder = self.folder().to_owned();
        self.listing.take_if(|listing| listing.folder != folder);
        let listing = self.listing.get_or_insert_with(|| Listing { names: list(&folder), folder });
        ScrollArea::vertical().max_height(220.0).auto_shrink(false).show(ui, |ui| {
            for name in &listing.names {
                let path = format!("{}{name}", listing.folder);
                if ui.selectable_label(path == self.path, name.as_str()).clicked() {
                    self.path = path;
                }
            }
        });
    }

    /// Returns what went wrong, if anything did.
    fn carry_out(&mut self, scene: &mut Scene<'_>) -> Option<String> {
        let existing = self.existing();
        let path = Path::new(&self.path);
        let Some(contents) = &self.contents else { return open(path, scene) };
        let error = Destination::new(path, existing, &[]).and_then(|file| file.write(contents)).err()?;
        self.target = None;
        Some(match error.cause() {
            Some(Refusal::Exists) => scene.words.get("window.exists"),
            _ => scene.words.with_english("fault.save", &error),
        })
    }
}

/// Shows the dialog if one is open, and opens any file dropped on the window.
pub(super) fn show(ui: &Ui, scene: &mut Scene<'_>, dialog: &mut Option<FileDialog>, fault: &mut Option<String>) {
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        *fault = open(&path, scene);
    }
    let Some(shown) = dialog else { return };
    let modal = Modal::new(ui.make_persistent_id("files")).frame(egui::Frame::popup(ui.style()).inner_margin(16));
    let response = modal.show(ui.ctx(), |ui| shown.show(ui, scene.words));
    let answer = if response.should_close() { Some(Answer::Cancelled) } else { response.inner };
    let Some(answer) = answer else { return };
    *fault = if answer == Answer::Confirmed { shown.carry_out(scene) } else { None };
    // A game that could not be saved waits for another name.
    if fault.is_none() || shown.contents.is_none() {
        *dialog = None;
    }
    ui.ctx().request_repaint();
}

/// Returns what went wrong, if anything did.
fn open(path: &Path, scene: &mut Scene<'_>) -> Option<String> {
    match read(path) {
        Ok(bytes) if bytes.len() > MAX_GAME_BYTES => {
            Some(scene.words.fill("fault.large", &[("mib", &(MAX_GAME_BYTES >> 20))]))
        }
        Ok(bytes) => match text_in(&path.to_string_lossy(), &bytes) {
            Ok(text) => {
                scene.ask(Opening::Open { text, number: None });
                None
            }
            Err(error) => Some(scene.words.fill("fault.open", &[("reason", &error.worded(scene.words.language()))])),
        },
        Err(error) => Some(scene.words.with_english("fault.file", &file_error(path, error))),
    }
}

/// The controller takes text, so a record that is not becomes SGF.
fn text_in(name: &str, bytes: &[u8]) -> inarow_core::error::Result<String> {
    if !is_binary(name, bytes) {
        return Ok(decode(bytes));
    }
    Ok(read_binary(name, bytes, inarow_core::text::decode, Wanted::default())?.to_sgf())
}

/// One byte more than can be opened, to tell a larger file.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Reading a pipe or a device could hold up drawing for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_GAME_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn list(folder: &str) -> Vec<String> {
    let mut names = vec![format!("..{MAIN_SEPARATOR}")];
    let Ok(entries) = fs::read_dir(if folder.is_empty() { "." } else { folder }) else { return names };
    for entry in entries.flatten().take(MOST_LISTED) {
        match entry.file_name().into_string() {
            Ok(name) if name.starts_with('.') => {}
            Ok(name) if entry.path().is_dir() => names.push(format!("{name}{MAIN_SEPARATOR}")),
            Ok(name) => names.push(name),
            Err(_) => {}
        }
    }
    names.sort_by_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    names
}
