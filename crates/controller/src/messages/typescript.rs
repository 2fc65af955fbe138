//! Keeps the page's types for the messages the same as ours.

use inarow_core::language::Language;
use ts_rs::{Config, TS};

use super::*;
use crate::game::*;
use crate::practice::*;
use crate::search_view::*;

macro_rules! declarations {
    ($($name:ty),*) => { [$(format!("export {}\n", <$name>::decl(&Config::default()))),*] };
}

#[test]
fn the_pages_message_types_are_current() {
    let declarations = declarations!(
        Request,
        Opening,
        Playing,
        Amendment,
        Navigation,
        Asking,
        Reviewing,
        Saving,
        Sharing,
        Previewing,
        SharedGame,
        Way,
        Termination,
        ClockChoice,
        SavedClock,
        ClocksView,
        TableView,
        StepsView,
        SavedOpening,
        Focus,
        Tool,
        ActionChoice,
        LineView,
        LineMove,
        PositionId,
        NodeId,
        TreeRequest,
        TreeAnswer,
        TreeView,
        NodeView,
        SimulationView,
        Setup,
        Edit,
        Event,
        PlayedMove,
        NotesView,
        MarkView,
        DeskRequest,
        DeskAnswer,
        GameRow,
        ExplorerView,
        ExploredRow,
        SavedGame,
        SavedLine,
        GameKind,
        GameResult,
        View,
        Stage,
        BoardView,
        CellView,
        TrinityView,
        Note,
        MoveRow,
        ListedMove,
        SearchView,
        AnalysisView,
        MoveValue,
        ValueKind,
        ReviewView,
        ChartPoint,
        MistakeView,
        Sketch,
        PracticeRequest,
        PracticeTask,
        PracticeAnswer,
        Frame,
        PuzzleView,
        Subject,
        LessonView,
        StudyView,
        CellMark,
        TurnView,
        Colour,
        Power
    );
    let languages = Language::ALL.map(|language| serde_json::json!(language).to_string()).join(" | ");
    let expected = format!(
        "// Generated from crates/controller: UPDATE_TYPES=1 cargo test --lib typescript\n\n{}\nexport type Language = {languages};\n",
        declarations.join("\n")
    );
    let expected = expected.replace(" \n", "\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/js/messages.d.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    let found = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "the messages have changed: run this test with UPDATE_TYPES=1");
}
