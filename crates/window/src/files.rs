//! Opening and saving a game. The dialog is our own, as a system's needs a desktop service that may be missing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use eframe::egui::{self, Button, Key, Modal, ScrollArea, TextEdit, Ui};
use inarow_controller::{BoardView, Request, Words};
use inarow_core::formats::MAX_GAME_BYTES;
use inarow_platform::files::decode;

use super::Scene;

const MOST_LISTED: usize = 500;

pub(super) struct FileDialog {
    saving: bool,
    path: String,
    /// The folder that was last listed, and the names in it. Those of folders end with a separator.
    listing: Option<(String, Vec<String>)>,
}

impl FileDialog {
    pub fn new(saving: bool, board: &BoardView) -> Self {
        let is_gomoku = board.row_one_at_bottom.is_some() && board.line_length == 5;
        let name = if is_gomoku { "game.sgf" } else { "position.txt" };
        Self { saving, path: if saving { name.into() } else { String::new() }, listing: None }
    }

    /// Returns whether the person has confirmed or cancelled.
    fn contents(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Option<bool> {
        ui.set_width(420.0);
        ui.heading(scene.words.get(if self.saving { "window.saveTitle" } else { "open.title" }));
        let label = ui.label(scene.words.get("window.file"));
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY)).labelled_by(label.id);
        if self.listing.is_none() {
            field.request_focus();
        }
        let folder = self.path[..self.path.rfind(is_separator).map_or(0, |end| end + 1)].to_owned();
        self.listing.take_if(|(listed, _)| *listed != folder);
        let (_, names) = self.listing.get_or_insert_with(|| (folder.clone(), list(&folder)));
        ScrollArea::vertical().max_height(220.0).auto_shrink(false).show(ui, |ui| {
            for name in names {
                let path = format!("{folder}{name}");
                if ui.selectable_label(path == self.path, name.as_str()).clicked() {
                    self.path = path;
                }
            }
        });
        let replaces = self.saving && Path::new(&self.path).is_file();
        let key = [("open.submit", !self.saving), ("window.replace", replaces)].into_iter().find(|&(_, fits)| fits);
        let has_name = self.path.len() > folder.len();
        // Enter alone must not overwrite a file.
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !replaces && has_name;
        ui.horizontal(|ui| {
            let cancelled = ui.button(scene.words.get("cancel")).clicked();
            let confirm = Button::new(scene.words.get(key.map_or("position.save", |(key, _)| key)));
            let confirmed = ui.add_enabled(has_name, confirm).clicked() || entered;
            (confirmed || cancelled).then_some(confirmed)
        })
        .inner
    }
}

/// Shows the dialog if one is open, and opens any file dropped on the window. Returns where to save, once that is chosen.
pub(super) fn show(
    ui: &Ui,
    scene: &mut Scene<'_>,
    dialog: &mut Option<FileDialog>,
    fault: &mut Option<String>,
) -> Option<PathBuf> {
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        *fault = open(&path, scene);
    }
    let shown = dialog.as_mut()?;
    let modal = Modal::new(ui.make_persistent_id("files")).frame(egui::Frame::popup(ui.style()).inner_margin(16));
    let response = modal.show(ui.ctx(), |ui| shown.contents(ui, scene));
    let (saving, path) = (shown.saving, PathBuf::from(&shown.path));
    if response.inner.is_some() || response.should_close() {
        *dialog = None;
        ui.ctx().request_repaint();
    }
    match response.inner {
        Some(true) if saving => {
            let sgf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
            scene.requests.push(Request::Save { sgf });
            return Some(path);
        }
        Some(true) => *fault = open(&path, scene),
        _ => {}
    }
    None
}

/// Returns what went wrong, if anything did.
fn open(path: &Path, scene: &mut Scene<'_>) -> Option<String> {
    match read(path) {
        Ok(bytes) if bytes.len() > MAX_GAME_BYTES => {
            return Some(scene.words.fill("fault.large", &[("mib", &(MAX_GAME_BYTES >> 20))]));
        }
        Ok(bytes) => scene.requests.push(Request::Open { text: decode(&bytes), number: None }),
        Err(error) => return Some(scene.words.with_english("fault.file", &format!("{}: {error}", path.display()))),
    }
    None
}

/// Returns what went wrong, if anything did.
pub(super) fn write(path: &Path, text: &str, words: &Words) -> Option<String> {
    let error = fs::write(path, text).err()?;
    Some(words.with_english("fault.save", &format!("{}: {error}", path.display())))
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
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder }).into_iter().flatten().flatten();
    let mut names: Vec<String> = (entries.take(MOST_LISTED))
        .filter_map(|entry| {
            let mut name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
            Some(name)
        })
        .chain([format!("..{MAIN_SEPARATOR}")])
        .collect();
    names.sort_by_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    names
}
