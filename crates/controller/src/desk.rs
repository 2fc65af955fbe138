//! The files that a person has brought to the page. Reading them can take seconds, so a desk lives apart from the game.

use std::ops::Range;

use inarow_core::error::{Error, Result};
use inarow_core::formats::{Document, FormatError, MAX_GAME_BYTES, Node, Salvaged, Transcript, Wanted, salvage};
use inarow_core::language::Language;
use inarow_core::rules::Record;
use inarow_core::text::Decoder;
use inarow_engine::player::{Analyzer, Value};
use inarow_platform::{Limits, Settings};
use inarow_study::explorer::{Collection, ExploredMove, Listed, explore, read_game, text_of};

use crate::jobs::RatedMove;
use crate::messages::{DeskAnswer, DeskRequest, ExploredRow, ExplorerView, GameRow};
use crate::present::findings::move_value;
use crate::present::narration::landing_cell;
use crate::words::Words;

const PAGE_ROWS: usize = 50;
/// Of a larger tree the board gets the main line, and the explorer shows the rest.
const MOST_NODES: usize = 100_000;
const MOST_EXAMPLES: usize = 8;
/// For each move that the engine values. The desk answers nothing else meanwhile.
const VALUE_NODES: u64 = 20_000;
const HASH_MIB: usize = 8;

struct Source {
    id: String,
    wanted: Wanted,
    bytes: Vec<u8>,
    /// Where each of the collection's files is among the bytes.
    spans: Vec<Range<usize>>,
    collection: Collection,
}

/// Holds collections for the explorer, and hands their games to the board.
pub struct Desk {
    decode: Decoder,
    sources: Vec<Source>,
    analyzer: Analyzer,
}

impl Desk {
    pub fn new(decode: Decoder) -> Self {
        Self { decode, sources: Vec::new(), analyzer: Analyzer::new(&Settings::default().hash_mib(HASH_MIB)) }
    }

    /// Takes a [`DeskRequest`] as a line of JSON, with any files' bytes after it, and gives a [`DeskAnswer`].
    pub fn answer(&mut self, mut message: Vec<u8>) -> String {
        let line_end = message.iter().position(|&byte| byte == b'\n').map_or(message.len(), |end| end + 1);
        let request = serde_json::from_slice(&message[..line_end]).map_err(Error::new);
        message.drain(..line_end);
        let language = match request {
            Ok(DeskRequest::Add { language, .. } | DeskRequest::Open { language, .. }) => language,
            _ => Language::En,
        };
        let answer = request.and_then(|request| self.obey(request, message));
        let answer = answer.unwrap_or_else(|error| DeskAnswer::Refused { reason: error.worded(language) });
        serde_json::to_string(&answer).expect("an answer is plain data")
    }

    fn obey(&mut self, request: DeskRequest, bytes: Vec<u8>) -> Result<DeskAnswer> {
        match request {
            DeskRequest::Add { source, files, game, language } => {
                self.sources.retain(|known| known.id != source);
                let wanted = Wanted { current: Some(game.parse()?), ..Wanted::default() };
                let source = Source::new(source, &files, bytes, self.decode, wanted)?;
                let answer = source.summary(language);
                self.sources.push(source);
                Ok(answer)
            }
            DeskRequest::Remove { source } => {
                self.sources.retain(|known| known.id != source);
                Ok(DeskAnswer::Removed)
            }
            DeskRequest::List { source, filter, from } => Ok(self.source(&source)?.list(&filter, from)),
            DeskRequest::Open { source, file, number, language } => {
                self.source(&source)?.open(file, number, self.decode, language)
            }
            DeskRequest::Explore { query, valued, language } => {
                Ok(DeskAnswer::Explored { found: self.explore(&Record::parse_any(None, &query)?, valued, language)? })
            }
        }
    }

    fn source(&self, id: &str) -> Result<&Source> {
        self.sources.iter().find(|source| source.id == id).ok_or_else(|| FormatError::NoGame.into())
    }

    fn explore(&mut self, record: &Record, valued: bool, language: Language) -> Result<ExplorerView> {
        let collections: Vec<&Collection> = self.sources.iter().map(|source| &source.collection).collect();
        let mut found = explore(&collections, record, MOST_EXAMPLES);
        if valued {
            found.add_values(Some((&mut self.analyzer, &Limits::default().nodes(VALUE_NODES))))?;
        }
        let position = record.position();
        let mut words = Words::new(language);
        words.set_game(record.game());
        let worded = |name, value: Value| {
            move_value(&words, position, &RatedMove { name, rating: value.into(), line: None }, false)
        };
        let row = |ExploredMove { played, tally, library_moves, label, comment, value }| ExploredRow {
            name: played.to_string(),
            cell: landing_cell(position, played).filter(|_| !position.is_foul(played)),
            games: tally.games,
            results: [tally.x_wins, tally.draws, tally.o_wins],
            library_moves,
            label,
            comment,
            value: value.map(|value| worded(played.to_string(), value)),
        };
        let examples = found.examples.iter().map(|game| (self.sources[game.collection].row(game.listed), game.ply));
        Ok(ExplorerView {
            examples: examples.collect(),
            opening_name: found.opening_name,
            games: found.tally.games,
            moves: found.moves.into_iter().map(row).collect(),
            comment: found.comment,
            labels: found.labels.into_iter().map(|(place, text)| (record.game().index_of(place), text)).collect(),
        })
    }
}

impl Source {
    fn new(id: String, files: &[(String, usize)], bytes: Vec<u8>, decode: Decoder, wanted: Wanted) -> Result<Self> {
        let mut collection = Collection::default();
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (name, size) in files {
            let start = spans.last().map_or(0, |span| span.end);
            let span = start..start.saturating_add(*size);
            collection.add(name, bytes.get(span.clone()).ok_or(FormatError::CutShort)?, decode, wanted);
            spans.push(span);
        }
        collection.index();
        Ok(Self { id, wanted, bytes, spans, collection })
    }

    fn summary(&self, language: Language) -> DeskAnswer {
        let collection = &self.collection;
        DeskAnswer::Added {
            games: collection.games.len(),
            library_moves: collection.library_sizes().map(|(_, moves)| moves).sum(),
            faults: collection.faults,
            first_fault: collection.first_fault.as_ref().map(|fault| fault.worded(language)),
        }
    }

    fn row(&self, listed: &Listed) -> GameRow {
        GameRow {
            source: self.id.clone(),
            file: listed.file,
            file_name: self.collection.files[listed.file].clone(),
            number: listed.number,
            game: listed.game.to_string(),
            names: listed.players.clone(),
            event: listed.event.clone(),
            date: listed.date.clone(),
            result: listed.result.map(Into::into),
            plies: listed.moves.len(),
        }
    }

    fn list(&self, filter: &str, from: usize) -> DeskAnswer {
        let filter = filter.to_lowercase();
        let fits = |listed: &&Listed| {
            let headers = listed.players.iter().chain([&listed.event, &listed.date]).flatten();
            let text = || headers.clone().map(|header| header.to_lowercase() + " ").collect::<String>();
            filter.split_whitespace().all(|word| word.parse() == Ok(listed.number) || text().contains(word))
        };
        let fitting: Vec<&Listed> = self.collection.games.iter().filter(fits).collect();
        let games = fitting.iter().skip(from).take(PAGE_ROWS).map(|listed| self.row(listed)).collect();
        DeskAnswer::Listed { total: fitting.len(), games }
    }

    /// A small text of one game goes to the controller as it is, since that reads our own files' players and variations too.
    fn open(&self, file: usize, number: Option<usize>, decode: Decoder, language: Language) -> Result<DeskAnswer> {
        let bytes = &self.bytes[self.spans.get(file).ok_or(FormatError::NoGame)?.clone()];
        let name = &self.collection.files[file];
        let read = salvage(read_game(name, bytes, decode, Wanted { number, ..self.wanted }));
        let is_excerpt = read.as_ref().is_ok_and(|salvaged| is_too_large(&salvaged.transcript));
        let is_alone =
            number.is_none_or(|number| number == 1) && !read.as_ref().is_ok_and(|read| read.transcript.has_more);
        let small_text =
            (bytes.len() <= MAX_GAME_BYTES && is_alone && !is_excerpt).then(|| text_of(name, bytes, decode)).flatten();
        if let Some(text) = small_text.filter(|text| !text.contains("\"inarow-games\"")) {
            return Ok(DeskAnswer::Opened { text, damage: None, is_excerpt });
        }
        let Salvaged { transcript, damage } = read?;
        let text = if is_excerpt { excerpt(transcript, language) } else { transcript }.to_sgf();
        Ok(DeskAnswer::Opened { text, damage: damage.map(|damage| damage.worded(language)), is_excerpt })
    }
}

/// Each change to the game on the board stores all of it, which must take no noticeable time.
fn is_too_large(transcript: &Transcript) -> bool {
    let is_large =
        |document: &Document| document.size(Document::ROOT) > MOST_NODES || document.text_bytes() > MAX_GAME_BYTES;
    transcript.document.as_deref().is_some_and(is_large)
}

/// The main line, which says that it is no more, wherever it is saved.
fn excerpt(whole: Transcript, language: Language) -> Transcript {
    let mut line = Transcript { nodes: Vec::new(), document: None, ..whole.clone() };
    for (ply, node) in whole.main_nodes().into_iter().enumerate() {
        line.nodes.push(Node { parent: ply.checked_sub(1), ..whole.nodes[node].clone() });
    }
    line.notes.add_comment(&Words::new(language).get("explorer.excerpt"));
    line
}
