## The Connect Four lessons

lessons = Lessons
lessons-invite = Connect Four, from threats to zugzwang
lessons-choose = Lesson
lessons-exercise = Exercise { $n }
lessons-exercise-done = Exercise { $n }, solved
lessons-count = { $n } of { $total } solved
lessons-next = Next
lessons-finished = Go on to Win as Red
lessons-odd = Odd rows: 1, 3, 5
lessons-even = Even rows: 2, 4, 6

lesson-threats-title = Threats
lesson-threats-text = A threat is an empty cell that would give one side four in a row. Here each is marked “!”, in that side’s colour. A threat that can be played now must be taken or blocked at once. One that hangs in the air waits until a disc is put under it.
lesson-double-title = Double threats
lesson-double-text = One threat is easily blocked, but a move can block only one. So make two at once: in different columns, or one right on top of the other, so that the block opens the second.
lesson-zugzwang-title = Zugzwang
lesson-zugzwang-text = Nobody may pass. Late in the game the safe moves run out, and someone has to play under a threat. That is zugzwang. So never play under your own threat, where it would just be blocked: use up the other cells, and wait.
lesson-rows-title = Odd and even rows
lesson-rows-text = Count the rows from the bottom. When all other columns are full it is Red’s turn, so in the last one Red gets rows 1, 3 and 5, and Yellow 2, 4 and 6. An odd threat is one on an odd row, and is what Red wants. Yellow wants an even threat.
lesson-follow-title = The follow-up
lesson-follow-text = To follow up is to play right on top of the disc that was just played. It never uses up your safe moves, and it tells you which cells you will get. With a threat on your own kind of row, it is often all that you need.

exercise-finish-task = You are Red, and have a threat. Drop a disc on it.
exercise-finish-done = Four in a row. Always look for this first.
exercise-block-task = Now Yellow has a threat. Block it.
exercise-block-done = Blocked. Any other move would have lost at once.
exercise-under-task = Yellow has two threats in the air. Make a move that does not let Yellow reach one.
exercise-under-done = Safe. But from now on, you cannot use columns 2 and 6.
exercise-ends-task = Make three in a row with both ends open, and then win.
exercise-ends-done = Yellow could block only one end.
exercise-stack-task = One move makes two threats, one on top of the other. Find it, and then win.
exercise-stack-done = By blocking the lower threat, Yellow let you reach the upper.
exercise-foresee-task = Yellow is about to make three with both ends open. Stop that.
exercise-foresee-done = Now that row can give Yellow only one threat at a time.
exercise-wait-task = Leave your threat alone, until Yellow has to play under it.
exercise-wait-done = Yellow had no other move left. That was zugzwang.
exercise-spare-task = Both sides have a threat. Take the one spare move, and Yellow runs out first.
exercise-spare-done = Whoever makes the last spare move puts the other in zugzwang.
exercise-last-task = One column is left, with a threat for each side. Play it out, and see who gets which row.
exercise-last-done = You got row 1, and then row 3: your odd threat came to you by itself.
exercise-odd-task = Two moves make a threat. Make the odd one: its empty cell must be on row 3 or 5.
exercise-odd-done = That is an odd threat: the empty cell is on row 3. With best play, it is the only move that wins.
exercise-even-task = Now you are Yellow. Make an even threat: its empty cell must be on row 2, 4 or 6.
exercise-even-done = That is an even threat, on row 4. With best play, it is the only move that wins.
exercise-red-task = You are Red, with an odd threat. Play on top of each of Yellow’s discs.
exercise-red-done = You always had an answer, so Yellow had to open your threat in the end.
exercise-yellow-task = You are Yellow, with an even threat. Follow up, and all the even rows are yours.
exercise-yellow-done = You know the ideas now. Win as Red puts them to work from the first move.

## The drill

drill = Win as Red
drill-invite = Learn to win from the first move
drill-intro = Red can always win. Remember a few opening moves; then numbers appear, and lead you to the win.
drill-rules = In each turn, the first of these that applies:
drill-rule-win = Win in one move, or in two.
drill-rule-safe = Never let Yellow make four.
drill-rule-number = Play the lowest number that you can reach. Of equals, any will do; a blank cell comes last.
drill-loading = Loading…
drill-new = A new move to remember: play column { $column }.
drill-line-new = New line
drill-line-missed = A line that you missed
drill-line-again = Once more, from memory
drill-won-learned = You won from memory. This line is learned.
drill-won-shown = You won! This line will come back, for you to play from memory.
drill-won-missed = You won. This line will come back soon, so that you can get it right.
drill-next = Next line
drill-count = { $n } of { $total } lines learned

## What is due, and why a move is wrong

prompt-win = You can make four.
prompt-winInTwo = You can win in two moves. Find the move that leaves no defence.
prompt-onlyMove = Only one move does not lose at once.
prompt-remembered = You have met this position. Which move was it?
prompt-diagram = Play the lowest number that you can reach.
prompt-anySafeMove = No number is in reach. Any move will do, unless it is under a threat of Yellow’s.

flaw-missedWin = You could have made four at once.
flaw-missedBlock = { $other } had a threat that could be played, and you did not block it.
flaw-under = You played under a threat, so { $other } could reach it.
flaw-missedWinInTwo = Another move wins in two, whatever { $other } does.
flaw-allowsWinInTwo = After this reply, you cannot stop { $other } from making four.
flaw-draws = After this reply, { $other } can hold a draw.
flaw-loses =
    { $n ->
        [one] With this reply, { $other } wins in { $n } move.
       *[other] With this reply, { $other } wins in { $n } moves.
    }
flaw-stillWins = It wins too, but is not what was asked for.
flaw-leavesRepertoire = That move can win too, but it leaves the repertoire, so you would be on your own.
flaw-unsettled = That is not the move to learn here, and the solver could not settle it in time.
flaw-row = That threat is on row { $row }, the wrong kind for you.
flaw-noThreat = That makes no threat.
flaw-number = You could have reached a { $number }.

mark-threat = A threat for { $side } on row { $row }
mark-number = Number { $number }
