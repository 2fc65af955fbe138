// Lists a report's games and replays them. Each ply says which cells it changed, so there are no rules here.

/**
 * @typedef {{name: string, columns: number, rows: number, drop: boolean, specials: (string | null)[],
 *   players: string[]}} Board
 * @typedef {{index: number, seats: [number, number], winner: "x" | "o" | "draw", reason: string,
 *   forfeit: string | null, start: string, cells: string, opening: number, plies: string, line: number[]}} Game
 */

const PAGE = 20;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {[Board, ...Game[]]} */
const [board, ...games] = JSON.parse(`[${byId("games").textContent.trim().replaceAll("\n", ",")}]`);
let listed = games;
let page = 0;
let shown = /** @type {Game} */ (games[0]);
let ply = 0;

/**
 * @param {string} tag
 * @param {string | number} text
 * @param {string} className
 */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {Game} game */
function pliesOf(game) {
  return (game.plies.match(/\S+/g) ?? []).map((text) => {
    const [mover = "", move = "", ...changes] = text.split(":");
    return { mover, move, changes };
  });
}

/**
 * People count games from 1, as `--number` does.
 * @param {Game} game
 */
const numberOf = (game) => game.index + 1;

/** @param {Game} game */
const namesOf = (game) => game.seats.map((player) => board.players[player] ?? "");

/** @param {Game} game */
const winnerOf = (game) => (game.winner === "draw" ? undefined : game.seats[game.winner === "x" ? 0 : 1]);

/**
 * @param {string[]} cells
 * @param {number[]} latest
 * @param {number[]} line
 */
function drawBoard(cells, latest, line) {
  const parts = board.drop ? [] : [element("span")];
  for (let column = 0; column < board.columns; column++) {
    parts.push(element("span", board.drop ? column + 1 : String.fromCharCode(97 + column)));
  }
  cells.forEach((stone, cell) => {
    if (!board.drop && cell % board.columns === 0) parts.push(element("span", cell / board.columns + 1));
    const marks = [board.specials[cell], latest.includes(cell) && "latest", line.includes(cell) && "line"];
    parts.push(element("div", "", [stone === "." ? "empty" : stone, ...marks].filter(Boolean).join(" ")));
  });
  byId("board").replaceChildren(...parts);
}

/** @param {number} wanted */
function goTo(wanted) {
  const plies = pliesOf(shown);
  ply = Math.max(0, Math.min(plies.length, wanted));
  const played = plies.slice(0, ply);
  const cells = [...shown.cells];
  for (const change of played.flatMap(({ changes }) => changes)) cells[Number.parseInt(change, 10)] = change.slice(-1);
  const last = played.at(-1);
  const placed = (last?.changes ?? []).filter((change) => !change.endsWith("."));
  const latest = placed.map((change) => Number.parseInt(change, 10));
  drawBoard(cells, latest, ply === plies.length ? shown.line : []);

  const origin = ply <= shown.opening ? " (opening)" : "";
  const status = last ? `Ply ${ply} of ${plies.length}: ${last.mover} plays ${last.move}${origin}` : "The start";
  byId("status").textContent = status;
  byId("board").ariaLabel = `The board. ${status}`;
  byId("ply").value = String(ply);
  const moves = played.map(({ move }) => ` ${move}`).join("");
  byId("command").value = `inarow analyze --game ${board.name} "${shown.start}${moves && " moves"}${moves}"`;
  for (const [index, button] of [...byId("moves").children].entries()) {
    button.ariaCurrent = index + 1 === ply ? "step" : null;
  }
}

/** @param {Game} game */
function show(game) {
  shown = game;
  const plies = pliesOf(game);
  const result = game.winner === "draw" ? "a draw" : `${game.winner} won`;
  byId("heading").textContent = `Game ${numberOf(game)}: ${result} (${game.reason})`;
  [byId("seat-x").textContent = "", byId("seat-o").textContent = ""] = namesOf(game);
  byId("forfeit").textContent = game.forfeit;
  byId("forfeit").hidden = !game.forfeit;
  byId("ply").max = String(plies.length);
  const buttons = plies.map(({ mover, move }, index) => {
    const button = element("button", move, index < game.opening ? `${mover} given` : mover);
    button.onclick = () => goTo(index + 1);
    return button;
  });
  byId("moves").replaceChildren(...buttons);
  goTo(plies.length);
  markShown();
}

function markShown() {
  for (const [index, row] of [...byId("rows").children].entries()) {
    row.ariaCurrent = listed[page * PAGE + index] === shown ? "true" : null;
  }
}

/** @param {Game} game */
function rowOf(game) {
  const row = element("tr");
  const number = element("td");
  number.append(element("button", numberOf(game)));
  const names = namesOf(game).map((name, seat) => element("td", name, game.winner === "xo"[seat] ? "winner" : ""));
  row.append(number, ...names, element("td", pliesOf(game).length), element("td", game.reason));
  row.onclick = () => {
    show(game);
    history.replaceState(null, "", `#game-${numberOf(game)}`);
    byId("heading").scrollIntoView({ block: "nearest" });
  };
  return row;
}

/** @param {number} wanted */
function turnTo(wanted) {
  page = wanted;
  const first = page * PAGE;
  const visible = listed.slice(first, first + PAGE);
  byId("rows").replaceChildren(...visible.map(rowOf));
  byId("range").textContent = visible.length ? `${first + 1}–${first + visible.length} of ${listed.length}` : "None";
  byId("earlier").disabled = page === 0;
  byId("later").disabled = first + PAGE >= listed.length;
  markShown();
}

function offerFilters() {
  /** @type {[string, (game: Game) => boolean][]} */
  const filters = [["All games", () => true]];
  for (const [player, name] of board.players.entries()) {
    const isLoser = (/** @type {Game} */ game) => game.seats.includes(player) && (winnerOf(game) ?? player) !== player;
    filters.push([`Lost by ${name}`, isLoser]);
  }
  filters.push(["Drawn", (game) => game.winner === "draw"], ["Forfeited", (game) => game.forfeit !== null]);
  byId("filter").append(...filters.map(([label], index) => new Option(label, String(index))));
  byId("filter").onchange = () => {
    listed = games.filter(filters[Number(byId("filter").value)]?.[1] ?? Boolean);
    turnTo(0);
  };
}

/** The address may name a game by its number as in report.html#game-18, or by its index as in report.html#17. */
function showLinked() {
  const game = games.find((each) => [`#game-${numberOf(each)}`, `#${each.index}`].includes(location.hash)) ?? shown;
  turnTo(Math.max(0, Math.floor(listed.indexOf(game) / PAGE)));
  show(game);
}

if (games.length > 0) {
  byId("browser").hidden = false;
  byId("key").hidden = !board.specials.some(Boolean);
  byId("board").style.setProperty("--tracks", String(board.columns + (board.drop ? 0 : 1)));
  byId("first").onclick = () => goTo(0);
  byId("back").onclick = () => goTo(ply - 1);
  byId("forward").onclick = () => goTo(ply + 1);
  byId("last").onclick = () => goTo(Number.POSITIVE_INFINITY);
  byId("ply").oninput = () => goTo(Number(byId("ply").value));
  byId("earlier").onclick = () => turnTo(page - 1);
  byId("later").onclick = () => turnTo(page + 1);
  byId("command").onfocus = () => byId("command").select();
  window.onhashchange = showLinked;
  window.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !document.activeElement?.matches("input, select, .wide")) goTo(ply + step);
  };
  offerFilters();
  showLinked();
}
