// Generated from src/controller: UPDATE_TYPES=1 cargo test --lib typescript

export type Request = { "type": "start", setup: Setup, } | { "type": "language", language: Language, } | { "type": "players", players: [string, string], } | { "type": "newGame", game: string, levelStart: boolean, } | { "type": "restart" } | { "type": "open", text: string, } | { "type": "openFile", bytes: Array<number>, } | { "type": "play", cell: number, } | { "type": "undo" } | { "type": "redo" } | { "type": "goTo", ply: number, } | { "type": "pause" } | { "type": "resume" } | { "type": "step" } | { "type": "hint" } | { "type": "playHint" } | { "type": "solve", on: boolean, } | { "type": "analyze", on: boolean, } | { "type": "review", on: boolean, } | { "type": "retry", ply: number, } | { "type": "backToReview" } | { "type": "edit", edit: Edit, };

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
 * Gives a person who plays the computer the side to move, as suits a shared link.
 */
takeTurn: boolean, score: Score, levelStart: boolean, seed: number,
/**
 * The least time that a computer's move takes, so that people can follow the game.
 */
paceMs: number, };

export type Edit = { "type": "begin" } | { "type": "put", cell: number, stone: Colour | null, } | { "type": "turn", side: Colour, phase: number, left: number, } | { "type": "clear" } | { "type": "finish" } | { "type": "cancel" };

export type Event = { "type": "view", view: View, } | { "type": "moved", step: Step, } | { "type": "notice", text: string, } | { "type": "fault", text: string, };

export type Step = { side: Colour,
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
text: string,
/**
 * What a newcomer needs to be told about it.
 */
remark: string | null, };

export type View = { board: BoardView, status: string, goal: string, stage: Stage,
/**
 * The side to move, or the winner. A draw has none.
 */
side: Colour | null, trinity: TrinityView | null, players: [string, string],
/**
 * What to call the players.
 */
names: [string, string], score: Score,
/**
 * Every move, those that can be redone included.
 */
moves: Array<PlayedMove>,
/**
 * How many of the moves are on the board.
 */
ply: number, canUndo: boolean, canHint: boolean,
/**
 * Whether a move is being tried again, so that there is a review to go back to.
 */
retrying: boolean,
/**
 * Whether a hint or a solution is being searched for.
 */
seeking: boolean,
/**
 * The hint or the solution.
 */
advice: string | null,
/**
 * The search behind the computer's last move.
 */
engine: SearchView | null, analysis: AnalysisView | null, review: ReviewView | null, texts: Texts, };

export type Stage = "person" | "thinking" | "paused" | "over" | "editing";

export type BoardView = { game: string, drops: boolean, columns: number, rows: number, lineLength: number,
/**
 * In reading order.
 */
cells: Array<CellView>, last: number | null, hint: number | null, winning: Array<number>, };

export type CellView = {
/**
 * The move that plays here.
 */
name: string, stone: Colour | null, power: Power | null,
/**
 * Whether the next stone may land here.
 */
legal: boolean,
/**
 * Whether the cell belongs to Trinity's present phase.
 */
inPhase: boolean, };

export type TrinityView = { phase: number, nextPhase: number, left: number, runsOfFour: [number, number], levelStart: boolean, };

export type PlayedMove = { name: string, side: Colour, };

export type Texts = {
/**
 * The query of a link to the position shown, with its `?`. It is empty at the start of Connect Four.
 */
query: string,
/**
 * The whole game.
 */
record: string, position: string,
/**
 * A board file if the game has them, and otherwise a link's query. `Request::OpenFile` reads both.
 */
file: string, };

export type SearchView = {
/**
 * The value of the position, worded as proven or as an estimate.
 */
verdict: string, line: string,
/**
 * Depth, nodes and speed.
 */
effort: string, };

export type AnalysisView = { running: boolean, search: SearchView | null,
/**
 * Best first.
 */
moves: Array<MoveValue>, };

export type MoveValue = { name: string, cell: number | null, kind: ValueKind, best: boolean,
/**
 * The words before the figure, such as "wins in".
 */
label: string, figure: string, text: string, };

export type ValueKind = "win" | "draw" | "loss" | "estimate";

export type ReviewView = { running: boolean, summary: string,
/**
 * One for each position, once it has been searched.
 */
chart: Array<ChartPoint | null>, turningPoints: Array<TurningPointView>,
/**
 * The refutation of the move just played, if that was a turning point.
 */
ghosts: Array<[number, Colour]>, };

export type ChartPoint = {
/**
 * From 1, a win for `x`, to −1, a win for `o`. Estimates stay within a half.
 */
height: number, proven: boolean, text: string, };

export type TurningPointView = {
/**
 * How many moves came before it.
 */
ply: number, side: Colour, text: string, refutation: string | null, };

export type Colour = "x" | "o";

export type Power = "mystic" | "bomb" | "sabotage";

export type Score = {
/**
 * For whoever now plays `x`, then `o`.
 */
wins: [number, number], draws: number, };

export type Language = "en" | "es" | "nb";
