## The likely slip in a search.

Advice-SidesByDepth = Sides are chosen by depth: max and min take turns at every ply. A side can move twice running, so maximise whenever the position's side to move is the one that is searching.
Advice-NegatesEveryPly = Sides are chosen by depth: the value changes sign at every ply. A side can move twice running, so negate it, and swap the bounds, only when the side to move changes.
Advice-AlwaysMaximises = Every node maximises. The opponent's nodes must take the least value.
Advice-FirstPlayerMaximises = The first player always maximises. It should be the side that is searching.
Advice-ScoresForMover = A leaf is scored for the side to move there. Score it for the side that is searching.
Advice-ScoresForFirstPlayer = A leaf is scored for the first player. Score it for the side that is searching.
Advice-ReportsForFirstPlayer = The value is reported for the first player. Report it for the side to move.
Advice-OnePlyShort = It stops one ply early. At depth 1 it should score each position after one move.
Advice-OnePlyLong = It goes one ply too deep. At depth 1 it should score each position after one move.
Advice-MissesWinsAtHorizon = A finished game at the depth limit is scored by the evaluation. Test for a winner first.
Advice-SwapsWinAndLoss = Wins and losses are swapped. A win for the side that is searching is a very large number.
Advice-SkipsFirstMove = The first move of each node is never searched. Does a loop start at 1?
Advice-SkipsLastMove = The last move of each node is never searched. Does a loop end one short?
Advice-OnlyFirstMove = Only the first move of each node is searched. Cut off when alpha >= beta, and not before.
Advice-BestStartsAtZero = The best value starts at 0. Start it at minus infinity, or at infinity for min.
Advice-KeepsLastValue = A node returns the value of its last move, and not of its best.
Advice-PassIsLeaf = A pass is mishandled: the search stops there, and scores the position by the evaluation.
Advice-PassIsTieBreak = A pass is mishandled: the game is taken to be over there, and scored as a full board.
Advice-PassIsDraw = A pass is mishandled: the game is taken to be drawn there.
Advice-PassLoses = A pass is mishandled: with no move to try, the node returns the infinity that it began with.
Advice-PassIsFree = A pass is mishandled: it is not counted in the depth.
Advice-Pass = A pass is mishandled: it goes wrong only where a side has no legal cell.
Advice-SwapsBounds = The wrong bound is updated: max nodes should raise alpha, and min nodes lower beta.
Advice-SharesBounds = A node's alpha and beta leak back to its parent. Pass them by value.
Advice-TiesReplace = The best move is overwritten by a later one that only seems as good: a move that was cut off returns a bound, and not its value. Replace the best move only by a strictly better one.
Advice-NoCutOffs = The wrong bound is updated, or none, so little is cut off. A max node raises alpha and a min node lowers beta. Each hands both to its children, and stops once alpha >= beta. If moves are ordered, is the best first?
Advice-Overwritten = The best move is overwritten. Give each deeper call a variable of its own for its move, and replace the best move only by a strictly better one.
Advice-NeverSet = The move is never set, or not together with the best value. If the search is still to be written, that is why.
Advice-NotSetWhenLost = No move is chosen when every move loses. Start with the first move, or with a best value below any loss.
Advice-Endless = The search does not end in time. Does each call go one ply deeper, and return at the depth limit?
Advice-BrokeDown = The program broke down. Look for an index beyond the end of a list, or a search that never reaches its depth limit.
Advice-Evaluation = It differs after a single ply, so look at the evaluation and the depth first. The check needs the centre evaluation (the course's number 0), scored for the side that is searching, and exactly the depth asked for.
Advice-Bounds = One ply is right and more are not, so look at the bounds: a max node raises alpha, and a min node lowers beta. A table of positions, or a search that goes deeper in places, changes values too.

## What a check saw.

Seen-Win = a win
Seen-Loss = a loss
Seen-Draw = a draw
Seen-NoAnswer = it gave no legal answer, { $fault }
Seen-Nodes = it visited { $visited } nodes. Minimax visits { $all }, and alpha-beta { $fewer }.
Seen-Value = its value is { $got }, but the minimax value is { $expected }, by { $best }.
Seen-Move = it played { $chosen }, which is worth { $got }, but { $best } is worth { $expected }.
Seen-AtDepth = At depth { $depth } in "{ $position }", { $what }
Seen-Slip = Likely slip: { $advice }
Seen-RuleOfPasses = A side with no legal cell passes. That is one ply, and the search goes on from there. In the course's Tablero only getSucesores() gives that child, and in early copies not even that.

## Why a submission cannot be marked.

Rejection-Damaged = The archive { $file } is damaged ({ $cause }). Pack it again, and check that it opens.
Rejection-TooLarge = { $file } is too large when unpacked: the limit is { $mib } MiB in { $entries } files. Hand in only the sources.
Rejection-TooMuchCode = { $file } is too large: its C++ sources exceed { $mib } MiB.
Rejection-TooDeep = { $file } is nested in too many folders or archives.
Rejection-LeavesFolder = The archive { $file } has a path that leaves its folder: { $path }. Pack it again from the folder that holds your agent.
Rejection-UnknownFormat = The archive { $file } is in a format that cannot be opened here. Hand in a .zip or a .tar.gz.
Rejection-Unreadable = { $file } cannot be read ({ $cause }).
Rejection-NoAgent = There is no AgenteEstudiante.cpp in what was handed in.

## A student's report.

Feedback-Title = inarow report for { $name }
Feedback-Wrong = What is wrong
Feedback-Right = What is right
Feedback-NothingWrong = No fault was found.
Feedback-Unfinished = Marking was interrupted, so this report is partial.
Feedback-Games = Games, shown as +won =drawn -lost
Feedback-Files = Files
Feedback-DoesNotCompile = The agent does not compile against the course's skeleton.
Feedback-Alphabeta = Alpha-beta (alfaBeta)
Feedback-Minimax = Minimax (minimax)
Feedback-Exhaustive = The exhaustive search (Status)
Feedback-Agrees = { $search } agrees with ours to depth { $depth }.
Feedback-Solved = { $search } is right in { $right } of { $positions } positions.
Feedback-InPosition = In "{ $position }" of { $game }, { $what }
Feedback-Forfeited = The agent forfeited { $count } of its games. The first was { $fault }
Feedback-ToSeeIt = To see it, run this in your checkout:
Feedback-Against = Against
Feedback-Score = Score
Feedback-AsFirst = As x (first)
Feedback-AsSecond = As o (second)
Feedback-All = all
Feedback-Effort = A move took { $mean } on average. The longest took { $longest }.
Feedback-Lost = Lost as { $side } to { $opponent }:
Feedback-Marked = Marked: { $files }
Feedback-OtherAgents = Not marked, since there can be only one agent: { $files }
Feedback-Replaced = Changed in the submission, but taken from the skeleton: { $files }
