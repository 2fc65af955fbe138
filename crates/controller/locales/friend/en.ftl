## Clocks

clock = Clock
clock-none = No clock
clock-minutes = { $n } min + { $increment } s
clock-seconds = { $n } s + { $increment } s
clock-of = { $side }’s clock
clock-low = { $side } has less than ten seconds.
status-winOnTime = { $side } wins on time
status-resigned = { $other } resigned. { $side } wins
status-agreement = Draw by agreement
notice-otherClock = That clock starts with the next game.

## Inviting

invite = Play a friend
invite-how = Invite by link or QR code
invite-way = How to play
invite-live = Live
invite-live-note = Your friend opens a link, and you see each other’s moves at once.
invite-message = By message
invite-message-note = Each move gives a link to send back, in any chat. No server keeps the game.
invite-game = Which game
invite-clock = Time each
invite-seat = You play
invite-seat-x = First
invite-seat-o = Second
invite-seat-lot = Random
invite-start = Start from the position on the board
invite-name = Your name (optional)
invite-submit = Invite

## Links

link = Link
link-code = The link as a QR code
link-invite = Send the invitation
link-invite-note = Send this link to your friend, or let them scan the code.
link-move = Send your move
link-move-note = This link holds the whole game. Your friend opens it, and sends one back.
link-watch = Let others watch
link-watch-note = Once both seats are taken, whoever opens this link watches the game.
link-seat = Play on another device
link-seat-note = This link holds your seat. Keep it to yourself: whoever has it can move for you.
link-local = This address works only on this computer.
link-selected = The link is selected. Copy it from there.
link-copy = Copy
link-share = Share…
link-close = Done

## At the table

table-title = Your turn
table-friend = Friend
table-waiting = Waiting for your friend
table-invited = You are invited
table-invites = { $name } invites you to play { $side }.
table-invites-x = { $name } invites you, and you open.
table-invites-o = { $name } invites you, and opens.
table-accept = Accept
table-connecting = Connecting to the host… The game carries on when it answers.
table-here = { $name } is here.
table-away = { $name } is not connected.
table-watching = You are watching.
table-watchers = { $n } watching.
table-byMessage = Make your move, and you get a link to send.
table-send = Your friend needs the link to go on. Open the one that comes back.
table-sendEnd = If the last word was yours, your friend has yet to see it.
table-resign = Resign
table-confirm = Give up this game?
table-resignNow = Yes, resign
table-playOn = Play on
table-draw = Draw
table-takeBack = Takeback
table-watch = Audience
table-device = Device
table-rematch = Rematch
table-next = Go to the rematch
offer-draw = { $name } offers a draw.
offer-draw-own = You have offered a draw.
offer-takeback = { $name } asks to take a move back.
offer-takeback-own = You have asked to take your move back.
offer-rematch = { $name } wants a rematch.
offer-rematch-own = You have asked for a rematch.
offer-decline = Decline
offer-declined = { $name } declined.
offer-withdraw = Withdraw
notice-takenBack = The move was taken back.
notice-olderLink = That link is an older one. This is the game as it stands.
notice-playedElsewhere = That link has a decision of yours that was not made in this browser.
fault-shared = That game could not be opened ({ $reason }).
friend-error-no-host = That game is on a host, and this page has none. Open the link as you got it.
friend-error-no-game = The host has no such game. It may be too old, or the link incomplete.
friend-error-bad-token = That link holds no seat in this game, so you are watching.
friend-error-seat-taken = Somebody else accepted first, so you are watching.
friend-error-refused = The host did not allow that.
friend-error-rate = That was too much at once. Wait a moment, and try again.
friend-error-too-many-games = The host has too many games from your network. Try again later.
friend-error-storage = The host could not store that, so it did not count. Its disk may be full.
friend-error-busy = The host is full. Try again later.
friend-error-lost = The host could not be reached, so no game was made.
friend-error-other = The host refused: { $message }

## Opening rules

opening = Opening rule
opening-none = None
opening-pro = Pro
opening-pro-steps = Black opens in the centre, and plays move 3 outside the central 5×5.
opening-swap2 = Swap2
opening-swap2-steps = The first player puts three stones. The second picks a colour, or adds two stones and lets the first pick.
opening-rif = RIF
opening-rif-steps = The first player puts three stones, and the second picks a colour. After move 4, Black offers two fifth moves and White keeps one.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-steps = The first player puts three stones and names how many fifth moves Black must offer. The second picks a colour.
opening-soosorv = Soosorv-8
opening-soosorv-steps = Colours may be swapped after three stones, and again after White has played move 4 and named how many fifth moves Black must offer.
opening-taraguchi = Taraguchi-10
opening-taraguchi-steps = The first five stones go in ever larger squares, and colours may be swapped after each. Black may instead offer ten fifth moves.
opening-first = The first player
opening-second = The second player
opening-computer = The computer
opening-turn = { $name } is next
task-own = Now { $task }.
task-other = { $name } must { $task }.
task-place = put a stone for { $side }
task-centre = put the first stone in the centre
task-inside = put a stone for { $side } in the central { $n }×{ $n }
task-outside = put a stone for { $side } outside the central { $n }×{ $n }
task-choose = choose a colour; { $side } moves next
task-declare = name the number of fifth moves, up to { $n }
task-offer = offer fifth moves: { $n } to go
task-keep = keep one of the offered moves
choice-take = Take { $side }
choice-add = Add two stones
choice-offer = Offer { $n } moves
taken-swap = The colours were swapped.
taken-stay = The colours stay.
taken-extend = { $name } puts off the choice.
taken-declare = Fifth moves to offer: { $detail }.
taken-offer = { $name } offers { $detail }.
