## A record's headers

fact-list = About this record
fact-name = Name
fact-event = Event
fact-round = Round
fact-place = Place
fact-rules = Rules
fact-opening = Opening
fact-about = About
fact-annotator = Annotator
fact-source = Source
fact-copyright = Copyright
fact-date = Date
fact-result = Result
fact-resignation = { $side } won by resignation
fact-time = { $side } won on time
fact-forfeit = { $side } won by forfeit

## Comments and marks

notes = Notes
notes-close = Close the notes
notes-comment = Comment on this position
notes-commented = { $move }, with a comment
notes-tools = Mark the board
notes-marking = Pick a point to mark it, and again to clear it. Press the tool again to play.
notes-marks = Marks: { $marks }
notes-cleared = The mark on { $cell } is cleared.
notes-markAt = { $mark } on { $cell }
mark-triangle = Triangle
mark-square = Square
mark-circle = Circle
mark-cross = Cross
mark-letter = Letter
mark-numeral = Number

## Diagrams

diagram = Diagram…
diagram-title = Diagram
diagram-picture = The position shown
diagram-copyPicture = Copy picture
diagram-copyEmoji = Copy as emoji
diagram-savePng = Save PNG
diagram-saveSvg = Save SVG
diagram-saveEmoji = Save emoji
diagram-copied = Copied.
diagram-notCopied = The browser would not copy it. Save it instead.
diagram-close = Close

## A file of many games

chooser-title = Choose a game
chooser-filter = Player, event, date or number
chooser-more = Show more
chooser-game = Game { $number }

## The explorer

explorer = Explorer
explorer-close = Close the explorer
explorer-invite = See what was played here in your saved games, and in your own SGF, RIF, Piskvork and RenLib files. They stay on this device.
explorer-games =
    { $n ->
        [one] { $n } game
       *[other] { $n } games
    }
explorer-nothing = Nothing in your records comes to this position.
explorer-reading = Reading…
explorer-move = Move
explorer-count = Games
explorer-results = Results
explorer-library = Library
explorer-value = Value
explorer-tally = { $x }: { $xWins }, draws: { $draws }, { $o }: { $oWins }
explorer-all = Show all { $n }
explorer-examples = Games that came here
explorer-sources = Your collections
explorer-addFiles = Add files…
explorer-addFolder = Add a folder…
explorer-remove = Remove { $name }
explorer-faults = { $n } could not be read whole. The first: { $reason }
explorer-excerpt = This record is too large for the board, which has and saves only its main line. The explorer shows all the rest.
explorer-unstored = The browser would not store these files, so they must be added again after a reload.
explorer-failed = The explorer could not be reached.
explorer-damage = This record is damaged ({ $reason }).
explorer-noRecords = That folder has no records of games.
explorer-notOnHost = A host opens only records that are text, of up to { $mib } MiB. Open this one in the static site, or with inarow serve.
