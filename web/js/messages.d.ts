// Generated from crates/controller: UPDATE_TYPES=1 cargo test --lib typescript

export type Request = { "type": "language", language: Language, } | { "type": "edit", edit: Edit, } | { "type": "refresh" } | { "type": "qrCode", text: string, } | Opening | Playing | Amendment | Navigation | Asking | Reviewing | Saving | Sharing | Previewing;

export type Opening = { "type": "start", setup: Setup, } | { "type": "newGame", game: string, levelStart: boolean,
/**
 * An opening rule, which comes in place of a level start.
 */
rule?: string, } | { "type": "restart" } | { "type": "open", text: string, number: number | null, } | { "type": "reopen", saved: SavedGame, review: boolean, } | { "type": "sync", revision: number, saved: SavedGame, } | { "type": "discard", id: string, };

export type Playing = { "type": "play", cell: number, at: PositionId, } | { "type": "choose", action: string, taken: number, } | { "type": "players", players: [string, string], } | { "type": "clock", clock: ClockChoice | null, } | { "type": "pause" } | { "type": "resume" } | { "type": "step" };

export type Amendment = { "type": "promote", at: PositionId, } | { "type": "deleteVariation", at: PositionId, } | { "type": "restoreVariation" } | { "type": "rowOneAtBottom", on: boolean, } | { "type": "comment", text: string, node: NodeId, at: PositionId, } | { "type": "mark", cell: number, mark: MarkView | null, at: PositionId, };

export type Navigation = { "type": "undo" } | { "type": "redo" } | { "type": "back" } | { "type": "forward" } | { "type": "goTo", ply: number, } | { "type": "goToMove", node: NodeId, };

export type Asking = { "type": "hint" } | { "type": "playHint" } | { "type": "solve", on: boolean, } | { "type": "analyze", on: boolean, } | { "type": "focus", focus: Focus, };

export type Reviewing = { "type": "review", on: boolean, } | { "type": "retry", ply: number, } | { "type": "backToReview" };

export type Saving = { "type": "saveGame" } | { "type": "savePosition" } | { "type": "diagram", numbered: boolean, } | { "type": "export", saved: SavedGame, };

export type Sharing = { "type": "follow", shared: SharedGame, saved: SavedGame | null, bring: boolean, } | { "type": "receive", query: string, saved: SavedGame | null, seat: number | null, name: string, } | { "type": "act", action: string, ply: number, } | { "type": "leaveTable" };

export type Previewing = { "type": "preview", moves: Array<string>, shown: number, at: PositionId, } | { "type": "closePreview" };

export type SharedGame = { way: Way, id: string, game: string, start: string, rule: string | null, actions: Array<string>,
/**
 * By seat. Either may be empty.
 */
names: [string, string],
/**
 * This browser's. A spectator has none.
 */
seat: number | null,
/**
 * Whether a seat is still free.
 */
isOpen: boolean,
/**
 * An ending that the board does not show.
 */
ending: [GameResult, Termination] | null, };

export type Way = "host" | "message";

export type Termination = "time" | "resignation" | "agreement";

export type ClockChoice = { initialMs: number, incrementMs: number, };

export type SavedClock = { control: ClockChoice,
/**
 * For `x`, then for `o`.
 */
leftMs: [number, number], };

export type ClocksView = {
/**
 * For `x`, then for `o`.
 */
leftMs: [number, number], running: Colour | null, };

export type TableView = { way: Way, id: string,
/**
 * The colour that this browser's player holds now. A spectator has none.
 */
side: Colour | null,
/**
 * What a choice must name.
 */
ply: number, isLive: boolean, isOwnTurn: boolean,
/**
 * What the player may do, where that is not to pick a point.
 */
choices: Array<ActionChoice>, };

export type StepsView = {
/**
 * What a choice must name.
 */
taken: number,
/**
 * What the person may do, where that is not to pick a point.
 */
choices: Array<ActionChoice>, };

export type SavedOpening = { rule: string, steps: Array<string>, };

export type Focus = { tool: Tool,
/**
 * How many of the best moves get a row.
 */
lines: number,
/**
 * The only moves to search, as they were typed. None means all.
 */
moves: string, };

export type Tool = "best" | "threat" | "levelMove" | "levelPair" | "fours" | "threats";

export type ActionChoice = { action: string, text: string, };

export type LineView = { moves: Array<LineMove>,
/**
 * How many of them are on the board.
 */
shown: number, };

export type LineMove = { name: string, side: Colour, };

export type PositionId = string;

export type NodeId = number;

export type TreeRequest = { language: Language,
/**
 * The query of a link to the position.
 */
query: string, player: string, seed: number, };

export type TreeAnswer = { "type": "tree", tree: TreeView, } | { "type": "fault", text: string, };

export type TreeView = {
/**
 * A value further from 0 than `decisive` is a win or a loss, in as many plies as it falls short of `win`.
 */
win: number, decisive: number,
/**
 * Each before its children, in the order of the search.
 */
nodes: Array<NodeView>,
/**
 * The first playouts of a Monte Carlo search.
 */
simulations: Array<SimulationView>, };

export type NodeView = { parent: number | null, name: string, side: Colour, value: number, alpha: number | null, beta: number | null, pruned: Array<string>, playouts: { wins: number, draws: number, losses: number, } | null,
/**
 * The cell that was filled with its stone, then any that a bomb emptied.
 */
changes: Array<{ cell: number, stone: Colour | null, }>,
/**
 * The winning line, which may be empty, if the game is over.
 */
over: Array<number> | null, };

export type SimulationView = {
/**
 * The node that it began from.
 */
leaf: number,
/**
 * An `x`, an `o` or a dot for each cell of its last board.
 */
end: string, winning: Array<number>, winner: Colour | null, };

export type Setup = { language: Language, game: string,
/**
 * Whatever `Record::parse` reads.
 */
position: string,
/**
 * How many of its moves are on the board; all of them if absent.
 */
ply: number | null, players: [string, string],
/**
 * An opening rule. With one, `game` may be empty.
 */
rule: string | null,
/**
 * Gives a person who plays the computer the side to move, as suits a shared link.
 */
takeTurn: boolean,
/**
 * A game to carry on with, in place of `game` and `position`.
 */
saved: SavedGame | null,
/**
 * The last view's, if it was of that game.
 */
bookmark: string,
/**
 * Begins the id of each new game. A host that stores games gives one that it has never used.
 */
idPrefix: string, rowOneAtBottom: boolean, levelStart: boolean, clock: ClockChoice | null, seed: number,
/**
 * The least time that a computer's move takes, so that people can follow the game.
 */
paceMs: number, };

export type Edit = { "type": "begin" } | { "type": "put", cell: number, stone: Colour | null, } | { "type": "turn", side: Colour, phase: number, left: number, } | { "type": "clear" } | { "type": "undo" } | { "type": "redo" } | { "type": "finish" } | { "type": "cancel" };

export type Event = { "type": "view", view: View, } | { "type": "opened", saved: SavedGame, revision: number, isBlank: boolean, } | { "type": "changed", saved: SavedGame, revision: number, isBlank: boolean, } | { "type": "moved", played: PlayedMove, } | { "type": "jumped", text: string, } | { "type": "file", name: string, text: string, } | { "type": "diagram", name: string, svg: string, emoji: string, } | { "type": "act", ply: number, action: string, } | { "type": "qrCode", text: string, rows: Array<string>, } | { "type": "fault", text: string, };

export type PlayedMove = { side: Colour,
/**
 * A pass fills none.
 */
cell: number | null, power: Power | null,
/**
 * The stones that a bomb removed.
 */
cleared: Array<[number, Colour]>,
/**
 * Who played where.
 */
text: string, };

export type NotesView = {
/**
 * The position's own name.
 */
title: string, marks: Array<[number, MarkView]>,
/**
 * The record's headers, each with its name.
 */
facts: Array<[string, string]>, };

export type MarkView = { "type": "triangle" } | { "type": "square" } | { "type": "circle" } | { "type": "cross" } | { "type": "label", text: string, };

export type DeskRequest = { "type": "add", source: string, files: Array<[string, number]>, game: string, language: Language, } | { "type": "remove", source: string, } | { "type": "list", source: string, filter: string, from: number, } | { "type": "open", source: string, file: number, number: number | null, language: Language, } | { "type": "explore", query: string, valued: boolean, language: Language, };

export type DeskAnswer = { "type": "added", games: number, libraryMoves: number, faults: number, firstFault: string | null, } | { "type": "removed" } | { "type": "listed", total: number, games: Array<GameRow>, } | { "type": "opened", text: string, damage: string | null, isExcerpt: boolean, } | { "type": "explored", found: ExplorerView, } | { "type": "refused", reason: string, };

export type GameRow = { source: string, file: number, fileName: string, number: number, game: string, names: [string | null, string | null], event: string | null, date: string | null, result: GameResult | null, plies: number, };

export type ExplorerView = { openingName: string | null, games: number, moves: Array<ExploredRow>,
/**
 * Some of the games, each with the ply at which it came here.
 */
examples: Array<[GameRow, number]>, comment: string | null,
/**
 * The libraries' labels, by cell.
 */
labels: Array<[number, string]>, };

export type ExploredRow = { name: string,
/**
 * None for a move that cannot be played on the board, such as a pass.
 */
cell: number | null, games: number,
/**
 * The wins of `x`, the draws, and the wins of `o`.
 */
results: [number, number, number], libraryMoves: number, label: string | null, comment: string | null, value: MoveValue | null, };

export type SavedGame = { version: number, id: string, game: string,
/**
 * `startpos` or a position string.
 */
start: string,
/**
 * The main line, then each variation. The latest branch comes first, so each leaves the line listed before it.
 */
lines: Array<SavedLine>,
/**
 * The moves to where the game ended, or else to the last one played.
 */
played: string,
/**
 * They never change once the game is stored.
 */
players: [string, string], kind: GameKind, result: GameResult | null,
/**
 * The players and the date that an opened file gave.
 */
names: [string | null, string | null], date: string | null, rowOneAtBottom: boolean, opening?: SavedOpening, termination?: Termination, clock?: SavedClock, shared?: SharedGame,
/**
 * The colour that this browser's player holds in a shared game.
 */
ownSide?: Colour, };

export type SavedLine = {
/**
 * How many moves it shares with the line listed before it.
 */
after: number, moves: string,
/**
 * By the number of the move that they follow; 0 is the start.
 */
comments: { [key in string]: string },
/**
 * Likewise the marks, the headers and whatever else a record says, as SGF.
 */
properties?: { [key in string]: string }, };

export type GameKind = "scored" | "friendly" | "record";

export type GameResult = {
/**
 * A draw has none.
 */
winner: Colour | null, };

export type View = { board: BoardView,
/**
 * What a move, or a change to a variation, must name.
 */
at: PositionId, status: string, note: Note | null,
/**
 * Why a hint is good, or what was wrong with the move shown. The board's sketch goes with it.
 */
reason: string | null,
/**
 * What the marks of that sketch mean.
 */
legend: string | null,
/**
 * A line from the game's position that can be stepped through.
 */
line: LineView | null, goal: string, clocks: ClocksView | null, table: TableView | null,
/**
 * The opening rule of a game on this screen, and its steps while some are left.
 */
rule: string | null, steps: StepsView | null,
/**
 * Such as `D4 Kagetsu`.
 */
openingName: string | null,
/**
 * The position shown, as the start of another game, unless it is the usual one or is over.
 */
start: string | null,
/**
 * That no game leads to the position shown.
 */
warning: string | null, stage: Stage,
/**
 * The side to move, or the winner. A draw has none.
 */
side: Colour | null, trinity: TrinityView | null,
/**
 * Whether new games begin from a level opening, in a game that has such.
 */
levelStart: boolean | null,
/**
 * Who moves on this board: the game's own players, or those who stand in for them.
 */
players: [string, string],
/**
 * Who will play a new game.
 */
chosenPlayers: [string, string], moveList: Array<MoveRow>,
/**
 * The move of the list that was played last on the board.
 */
node: NodeId,
/**
 * How many moves are on the board, and how many the line has.
 */
ply: number, plies: number,
/**
 * What is written about this position.
 */
comment: string, notes: NotesView,
/**
 * Whether later moves are waiting, and the computer with them.
 */
lookingBack: boolean, inVariation: boolean, canRestoreVariation: boolean, canUndo: boolean, canHint: boolean, canStep: boolean,
/**
 * Whether there is a review to go back to.
 */
retrying: boolean,
/**
 * Whether a hint or a solution is being searched for.
 */
seeking: boolean,
/**
 * The search behind the computer's last move.
 */
engine: SearchView | null, analysis: AnalysisView | null, review: ReviewView | null,
/**
 * The query of a link to the position shown, with its `?`. It is empty at the start of Connect Four.
 */
query: string,
/**
 * The same, even where `query` is a shared game's link.
 */
positionQuery: string,
/**
 * With the saved game, this lets a new controller carry on from here.
 */
bookmark: string, };

export type Stage = "person" | "thinking" | "paused" | "waiting" | "over" | "editing";

export type BoardView = { game: string, drops: boolean,
/**
 * Whether black and white stones stand where lines cross.
 */
stones: boolean,
/**
 * The crossings that bear a dot.
 */
stars: Array<number>,
/**
 * Whether only the cells of a phase can be played, so that those are marked.
 */
phased: boolean,
/**
 * Whether an opening rule allows only a few points, so that those are marked.
 */
isRestricted: boolean,
/**
 * None if the board is only drawn one way.
 */
rowOneAtBottom: boolean | null, columns: number, rows: number, lineLength: number,
/**
 * In reading order.
 */
cells: Array<CellView>,
/**
 * The cells filled in the last turn, the latest first.
 */
last: Array<number>, hint: number | null, sketch: Sketch | null, winning: Array<number>, };

export type CellView = {
/**
 * The move that plays here.
 */
name: string, stone: Colour | null,
/**
 * The move that placed it, from 1, where stones can be numbered.
 */
number: number | null, power: Power | null,
/**
 * Whether the next stone may land here.
 */
legal: boolean,
/**
 * Whether renju forbids it to the side to move.
 */
forbidden: boolean,
/**
 * Whether the cell belongs to Trinity's present phase.
 */
inPhase: boolean, };

export type TrinityView = { phase: number, nextPhase: number, left: number, runsOfFour: [number, number], };

export type Note = { text: string,
/**
 * Whether it should catch the eye.
 */
isNews: boolean, };

export type MoveRow = {
/**
 * 0 for the main line, 1 for its variations, and so on.
 */
depth: number, moves: Array<ListedMove>,
/**
 * Whether picking one of them would list more.
 */
hasMore: boolean, };

export type ListedMove = { node: NodeId, name: string, side: Colour,
/**
 * Its number, from 1.
 */
ply: number,
/**
 * Whether it is on the board.
 */
isShown: boolean,
/**
 * Such as `!` or `?`, if the record judges it.
 */
judgement: string, hasComment: boolean, };

export type SearchView = {
/**
 * The value of the position, worded as proven or as an estimate.
 */
verdict: string, line: Array<LineMove>,
/**
 * Depth, nodes and speed.
 */
effort: string, };

export type AnalysisView = { running: boolean,
/**
 * Only five in a row has one.
 */
focus: Focus | null,
/**
 * What is wrong with its chosen moves, which are then ignored.
 */
objection: string | null, search: SearchView | null,
/**
 * Best first. Five in a row has only the best few.
 */
moves: Array<MoveValue>, };

export type MoveValue = { name: string, cell: number | null, kind: ValueKind, best: boolean,
/**
 * The words before the figure, such as "wins in".
 */
label: string, figure: string, text: string,
/**
 * The play after it, where only the best few moves are shown.
 */
line: string | null, };

export type ValueKind = "win" | "draw" | "loss" | "estimate";

export type ReviewView = { running: boolean, summary: string,
/**
 * One for each position, once it has been searched.
 */
chart: Array<ChartPoint | null>,
/**
 * In the order of the game.
 */
mistakes: Array<MistakeView>,
/**
 * Which of them to tell first.
 */
leading: Array<number>, };

export type ChartPoint = {
/**
 * From 1, a win for `x`, to −1, a win for `o`. Estimates stay within a half.
 */
height: number, proven: boolean, text: string, };

export type MistakeView = {
/**
 * How many moves came before it, and how many are on the board when its reason is drawn.
 */
ply: number, shownPly: number, side: Colour, text: string, };

export type Sketch = { side: Colour,
/**
 * The moves that lead up to it.
 */
ghosts: Array<[number, Colour]>,
/**
 * The cells on which it then threatens to win, and all the cells of those lines.
 */
targets: Array<number>, marked: Array<number>, };

export type PracticeRequest = { language: Language, rowOneAtBottom: boolean, task: PracticeTask, };

export type PracticeTask = { "type": "next", game: string, level: number, seed: number, games: Array<SavedGame>, } | { "type": "open", query: string, } | { "type": "try", query: string, plies: number, cell: number, } | { "type": "course" } | { "type": "lines" } | { "type": "study", subject: Subject, moves: string, cell: number | null, };

export type PracticeAnswer = {
/**
 * The moves to show one after another.
 */
frames: Array<Frame>,
/**
 * What there is to solve after them.
 */
puzzle: PuzzleView | null,
/**
 * Whether the move that was tried is right. It is absent if there was none, or it was refused.
 */
isRight: boolean | null, note: string,
/**
 * The ids of the games that were found to hold no puzzle.
 */
searched: Array<string>,
/**
 * The id of the game that the puzzle is from.
 */
source: string | null, topLevel: number, lessons: Array<LessonView>, lines: Array<string>,
/**
 * An exercise or the drill, after the frames.
 */
study: StudyView | null, };

export type Frame = { board: BoardView, played: PlayedMove, };

export type PuzzleView = { board: BoardView, query: string, plies: number, side: Colour, task: string, answer: number | null, trinity: TrinityView | null, };

export type Subject = { "type": "exercise", id: string, } | { "type": "drill", line: string, };

export type LessonView = { id: string, showsRows: boolean, exercises: Array<string>, };

export type StudyView = { board: BoardView,
/**
 * The columns played, from the empty board.
 */
moves: string, marks: Array<CellMark>,
/**
 * It is absent when the work is done, and after a wrong move.
 */
turn: TurnView | null, };

export type CellMark = { cell: number,
/**
 * The sides that it would give four.
 */
threats: Array<Colour>,
/**
 * The diagram's.
 */
number: number | null,
/**
 * Whether the learner can play it now, without letting the opponent make four.
 */
isInReach: boolean,
/**
 * All this in words.
 */
text: string, };

export type TurnView = { side: Colour,
/**
 * What kind of move is due, unless an exercise's own words say so.
 */
prompt: string | null,
/**
 * The cell of a right move.
 */
answer: number | null,
/**
 * The repertoire's name for it, if it is a move to remember.
 */
moveName: string | null, hasDiagram: boolean, };

export type Colour = "x" | "o";

export type Power = "mystic" | "bomb" | "sabotage";

export type Language = "en" | "es" | "nb";
