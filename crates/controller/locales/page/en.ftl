## Numbers, sides and players

decimal = .
side-x = Red
    .stones = Black
side-o = Yellow
    .stones = White
you = You
player-human = Person
player-random = Random
player-easy = Easy
player-medium = Medium
player-hard = Hard
player-perfect = Perfect

## Games and their goals

game = Game
game-connect4 = Connect Four
game-trinity = Trinity
game-tictactoe = Tic-tac-toe
game-gomoku = Gomoku
game-gomoku-exact = Gomoku, exact five
game-renju = Renju
game-sized = { $columns }×{ $rows }, { $n } in a row
game-custom = Custom size…
rule-exact = exactly
rule-renju = renju
goal = Get { $n } in a row: across, down or diagonally.
goal-trinity = Get { $n } in a row. On a full board, more runs of four win.
goal-exact = Get exactly { $n } in a row. A longer line does not win.
goal-renju = Get { $n } in a row. Black may not make a double three, a double four or an overline.

## The state of play

status-loading = Loading…
status-yourTurn = Your turn, { $side }
status-turn = { $side }’s turn
status-thinking = { $side } is thinking…
status-mustPass = { $side } cannot place
status-paused = { $side } to move
status-editing = Set up a position
status-win = { $side } wins
status-youWin = { $side } wins. Well played!
status-winOnRuns = { $side } wins on runs of four
status-noPoint = Draw: Black has no allowed point
status-draw = Draw: the board is full
status-repetition = Draw by repetition
status-length = Draw: the game is too long
status-offline = Not connected

## Moves, as they are announced

move-column = column { $column }
move-pass = pass
step-played = { $side } played { $move }.
step-passed = { $side } passed.
jump-start = At the start of the game.
jump-move = At move { $number }. { $played }
note-lookingBack = Looking back: move { $ply } of { $plies }.
note-variation = A new move starts a variation.
remark-pass = { $side } had nowhere to place, and passed.
remark-mystic = Mystic cell: { $side } gets an extra placement.
remark-bomb =
    { $n ->
        [one] { $side }’s bomb on { $cell } took one stone from its row or column.
       *[other] { $side }’s bomb on { $cell } took { $n } stones from its row and column.
    }
remark-dud = { $side }’s bomb on { $cell } found its row and column empty.
remark-sabotage = Sabotage! { $side }’s stone on { $cell } went to { $other }.
remark-runs = Runs of four: Red { $x }, Yellow { $o }.

## Notices and faults

notice-paused = The game is paused. Resume to carry on.
notice-otherPlayers = These players play on in a copy, which is not scored. The game so far is kept.
notice-fellBack = No proof in time, so that move was played as Hard.
notice-playedGuess = The suggested move was a best guess, not proven.
notice-copied = Link copied.
notice-variationDeleted = The variation is deleted. Undo brings it back.
notice-seeking = Looking for a good move…
fault-link = That link could not be opened, so this is a new game ({ $reason }).
fault-open = That could not be opened ({ $reason }).
fault-large = That could not be opened: it is larger than { $mib } MiB.
fault-saved = That saved game could not be opened ({ $reason }).
fault-edit = This position cannot be played: { $reason }.
fault-gameWon = the game is over: { $side } won
fault-game = That game cannot be played ({ $reason }).
fault-player = That player is not available ({ $reason }).
fault-part = That part of the page could not be loaded.
fault-engine = The computer player has yet to be downloaded. Check your connection, and try again. Two people can play meanwhile.
fault-search = The search failed{ $detail }.
fault-request = The request was not understood{ $detail }.
fault-storage = Your saved settings could not be read, so they were reset.
fault-store = The browser’s storage is full or switched off, so games are kept only in this tab. Export those that you want.
fault-copy = The link could not be copied. It is in the address bar.
fault-language = That language could not be loaded.
lost-server = The page has lost the inarow server. The game carries on when it is back.
lost-silent = The inarow server does not answer. The game carries on when it does.
lost-busy = The inarow server has too many tabs open. The game carries on when one is closed.
lost-engine = The engine could not be loaded. Check your connection, then reconnect.
lost-over = Connected again.
reconnect = Reconnect
dismiss = Dismiss

## Analysis and hints

verdict-estimate = Estimate: { $score } for { $side }
verdict-chance = Estimate: { $n }% chance for { $side }
verdict-draw = Proven: a draw with best play
verdict-proven = Proven: { $verdict }
value-estimate = about
value-draw = draw
value-win = wins
value-winIn = wins in
value-loss = loses
value-lossIn = loses in
effort = Depth { $depth } · { $nodes } nodes · { $speed } nodes/s
effort-solved = { $nodes } nodes · { $speed } nodes/s
advice-hint = Hint: { $move }. { $verdict }.
advice-guess = Hint: { $move }. A best guess, not proven.
advice-idea = With it, { $idea }.
advice-only = Any other move lets { $other } complete a line.
advice-solved = { $verdict }. Best: { $move }.
advice-unsolved = No proof was found in time.
analysis = Analysis
analysis-line = Best line
analysis-searching = Searching…
analysis-idle = Values appear when there is a move to choose.
analysis-lastSearch = The computer’s last search
tool = Tools
tool-show = Look for
tool-best = The best moves
tool-threat = The threat
tool-levelMove = A level move
tool-levelPair = A level pair of moves
tool-fours = A win by fours
tool-threats = A win by threes and fours
tool-lines = Lines
tool-moves = Only these moves
tool-threat-found = Suppose that { $side } passes. { $verdict }
tool-level-found = These leave the game most level, with the chances for { $side }.
tool-noWin = No such win was found for { $side }.
line = A line to step through
line-back = Back along the line
line-forward = Forward along the line
line-close = Back to the game
note-preview = A possible line: move { $ply } of { $plies }. The game has not changed.
sketch-legend = Rings mark the lines that { $side } is after, and “!” the cells that would complete them.

## Review

review = Review
review-running = Checked { $n } of { $total } positions…
review-flawless = No move changed the result.
review-foregone = { $side } had a forced win from the start, and never let it go.
review-levelStart = For an even game, choose Level start.
review-none = No mistake was found.
review-unproven =
    { $n ->
        [one] One position was only estimated (dashed).
       *[other] { $n } positions were only estimated (dashed).
    }
review-chart = The game’s value after each move
review-show = Show
review-retry = Try again from here
review-back = Back to the reviewed game
review-all =
    { $n ->
        [one] The one mistake
       *[other] All { $n } mistakes
    }
mistake-missedWin = Move { $number }, { $move }: { $side } missed a win.
mistake-missedBlock = Move { $number }, { $move }: { $side } missed a block.
mistake-under = Move { $number }, { $move }: { $side } played under a winning cell.
mistake-winToLoss = Move { $number }, { $move }: { $side } turned a win into a loss.
mistake-winToDraw = Move { $number }, { $move }: { $side } turned a win into a draw.
mistake-drawToLoss = Move { $number }, { $move }: { $side } turned a draw into a loss.
mistake-winToDoubt = Move { $number }, { $move }: { $side } had a forced win, and by the engine’s estimate let it go.
mistake-doubtToLoss = Move { $number }, { $move }: by the engine’s estimate, this is where { $side } lost.
mistake-estimate = Move { $number }, { $move }: the engine judges this a mistake by { $side }, but has no proof.
mistake-sabotage = Move { $number }, { $move }: { $side } gave a stone away, on a sabotage cell.
mistake-ownBomb = Move { $number }, { $move }: { $side }’s bomb cost more of its own stones than of the other side’s.
mistake-why-missed = With { $better }, { $idea }.
mistake-why-allowed = Now { $idea }. Better was { $better }.
mistake-why-none = Better was { $better }.
idea-line = { $side } can complete a line
idea-onTop = { $side } can complete a line on top of it
idea-fork = { $side } can make two threats at once, and { $other } cannot stop both
idea-chain = { $side } can make threat after threat, until two come at once
idea-laterFork =
    { $n ->
        [one] { $side } can work toward two threats at once, { $n } move ahead
       *[other] { $side } can work toward two threats at once, some { $n } moves ahead
    }
idea-oddRow = { $side } can get a winning cell in an odd row, and wait until { $other } has to play under it
idea-evenRow = { $side } can get a winning cell in an even row, and wait until { $other } has to play under it
idea-window = { $side } can build a line that { $other } cannot block, as its gaps lie outside { $other }’s phase
idea-foul = { $side } can make a four whose block is forbidden to { $other }

## Practice

practice = Practice
practice-invite = Puzzles, first from your own games
practice-level = Level { $n }
practice-count = { $n } solved
practice-searching = Finding a puzzle…
practice-failed = The engine did not answer. Try again.
practice-solved = Solved!
practice-wrong = Not that one
practice-retry = Try again
practice-answer = Show the move
practice-shown = Play { $move }, ringed in green.
practice-next = Next puzzle
practice-close = Close
puzzle-task = { $side } wins in { $length }
puzzle-plies =
    { $n ->
        [one] { $n } ply
       *[other] { $n } plies
    }
puzzle-new = Find the quickest win.
puzzle-new-placements = Find the quickest win. A ply is one stone, of either side.
puzzle-missed = You missed this win in one of your games.
puzzle-suffered = This win beat you in one of your games. Now it is yours to find.
puzzle-right = Right. Go on.
puzzle-solved = That was the quickest win.
puzzle-wrong = After this reply, { $side } has no win in time.
puzzle-slower = That still wins, but this reply makes it take longer.
puzzle-loses = After this reply, it is { $other } who wins.
puzzle-none = No short forced win was found here.
puzzle-unjudged = that move could not be judged in time

## The board and its controls

board = Board
board-column = Column { $column }
board-fromBottom = From the bottom: { $discs }
board-empty = empty
board-playable = playable
board-forbidden = forbidden
board-flip = Row 1 at the bottom
board-numbers = Move numbers
board-confirm = Play { $move }
actions = Game controls
action-new = New game
action-undo = Undo
action-redo = Redo
action-hint = Hint
action-analyze = Analyse
action-review = Review
action-pause = Pause
action-resume = Resume
action-step = Step
cancel = Cancel
section-play = Play
section-play-contents = The computer or a friend
section-study = Study
section-study-contents = Saved games and positions
section-practise = Practise
section-practise-contents = Lessons and puzzles

## Players and starts

players = Players
mode-computer = Computer
mode-people = Two people
mode-watch = Watch
players-level = Level
players-colour = Your colour (Red opens)
    .stones = Your colour (Black opens)
trinity-phase = Phase
trinity-next = next { $phase }
trinity-left =
    { $n ->
        [one] { $n } placement left
       *[other] { $n } placements left
    }
trinity-rules = How to play Trinity
trinity-showRules = Rules
trinity-rule-turns = Get five in a row. Red opens with one stone; after that, each turn is two.
trinity-rule-cells = A stone must touch another, and lie on one of the lit diagonals. The light moves on with the phase, every turn.
trinity-rule-pass = If you can place, you must. If not, you pass, and the other side inherits the placements that you had left; the phase moves on only when Yellow passes. On a full board, more runs of four win.
trinity-picture = A stone between two lit diagonals. The three lit cells that touch it are marked as playable.
start = Start
start-standard = Standard start
start-level = Level start
start-bias = The standard start favours Yellow, who can force a win. A level start is an opening where the engine finds no quick forced win.
    .stones = The empty board strongly favours Black. A level start is an opening that the engine rates as even.
power-mystic = Mystic
power-mystic-effect = gives an extra placement
power-bomb = Bomb
power-bomb-effect = clears its row and column
power-sabotage = Sabotage
power-sabotage-effect = your stone changes sides

## Opening and setting up a position

position = Position
position-copy = Copy link
position-edit = Set up
position-open = Open…
position-search = See the search
position-save = Save
position-savePosition = Save position
open-title = Open a game
open-text = Paste moves, a board, a link or a record
open-number = Which game, if there are several
open-file = Or choose a file
open-forms = SGF, RenLib, Piskvork, RIF, Kaggle and more. You can also paste or drop one anywhere on the page.
open-submit = Open
edit-brush = Place
edit-erase = Erase
edit-side = To move
edit-left = Placements left
edit-clear = Clear
edit-finish = Play from here
edit-counts = Red has { $x }, Yellow has { $o }.
    .stones = Black has { $x }, White has { $o }.
edit-miscounted = No game leads here: Red has { $x }, Yellow has { $o }, and { $side } is to move.
    .stones = No game leads here: Black has { $x }, White has { $o }, and { $side } is to move.
edit-lateLine = No game leads here: it would have ended sooner, with { $side }’s line.
edit-stacking = No game leads here: taking turns cannot stack the discs like this.
edit-twoLines = both sides have a line, Red’s from { $x } and Yellow’s from { $o }
    .stones = both sides have a line, Black’s from { $x } and White’s from { $o }
custom-title = Custom size
custom-kind = Kind of board
custom-drop = Discs drop
custom-free = Place anywhere
custom-columns = Columns
custom-rows = Rows
custom-line = In a row
custom-rule = Rule
custom-rule-free = Five or more
custom-rule-exact = Exactly five
custom-submit = Play

## About the page

about = How the opponent works
about-search = Every move comes from a real search, run on your own device or by the inarow program that serves this page. A live game with a friend is also kept by its host. Nothing is sent anywhere else.
about-levels = Easy and Medium look a few moves ahead and vary their play. Hard searches for up to a second and a half: it is strong, but not claimed to be unbeatable.
about-perfect = Perfect plays moves that its solver has proved, some of them in advance. When it cannot prove one in time, it plays as Hard and says so.
about-keys = Keyboard: Tab to the board or the move list, move with the arrow keys and pick with Enter. A digit drops a disc in that column. Ctrl+Z undoes, Ctrl+Y redoes and Ctrl+V opens a game.
language = Language
theme = Dark theme

## The window

window-suggest = Play the suggested move
window-solve = Solve
window-stop = Stop
window-restart = Restart (R)
window-previous = Previous game
window-quit = Quit (Esc)
window-save = Save…
window-savePosition = Save position…
window-saveTitle = Save the game
window-replace = Replace the file
window-exists = A file of that name has just been made. Replace it, or choose another name.
window-file = File
window-time = Time
window-runs = Runs of four
fault-save = The file could not be saved{ $detail }.
fault-file = The file could not be read{ $detail }.
