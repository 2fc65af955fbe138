#!/bin/sh
# A UGI bot for tests. It plays Connect Four's first open column, unless its first argument names a fault.
# Its second argument is a folder, where it logs its input and the number of every process that it starts.
fault=$1 folder=$2 goes=0 skill=4
echo $$ >>"$folder/pids"

play() {
    for column in 1 2 3 4 5 6 7; do
        case $moves in *$column*$column*$column*$column*$column*$column*) ;; *) break ;; esac
    done
    echo "info depth 3 nodes 42 string nodes 7"
    printf 'bestmove %s\r\n' "$column"
}

hang() {
    sleep 600 &
    echo $! >>"$folder/pids"
    : >"$folder/hanging"
    wait
}

go() {
    echo "last words of $fault" >&2
    case $fault:$goes in
        illegal:*) echo "bestmove 9" ;;
        two-plies:*) echo "bestmove 1 2" ;;
        binary:*) printf 'bestmove \377\033[31m\n' ;;
        crash:*) exit 3 ;;
        crash-once:*) if mkdir "$folder/crashed"; then exit 3; else play; fi ;;
        orphan:*)
            sleep 600 &
            echo $! >>"$folder/pids" && exit 3
            ;;
        hang:* | second-placement:2) trap '' TERM INT && hang ;;
        second-placement:*) echo "bestmove g1" ;;
        slow:*) sleep 0.4 && play ;;
        flood:*) yes "info string blah" ;;
        endless-line:*) yes | tr -d '\n' ;;
        chatty:*) yes "noise" | head -n 50000 >&2 && play ;;
        stall:*) play && sleep 600 ;;
        letter:*) echo "bestmove B" ;;
        # As a Windows console would, this interrupts the host and the bot at once.
        ctrl-c:*) kill -s INT "$PPID" && sleep 0.01 && exit 130 ;;
        awaits-gate:*)
            : >"$folder/thinking"
            until [ -e "$folder/gate" ]; do sleep 0.01; done
            play
            ;;
        daemon:1) env -i setsid sh -c 'sleep 600 & echo $!' >>"$folder/pids" 2>&1 && play ;;
        scribbles:*) echo "my log" >>"$folder/results.csv" && echo "my log" >"$folder/log.jsonl" && play ;;
        tunable:*) if [ -n "$moves" ] && [ "$skill" -le 5 ]; then echo "bestmove 9"; else play; fi ;;
        stutter:*) play && echo "bestmove 9" ;;
        *) play ;;
    esac
}

[ "$fault" = mute ] && hang
while read -r line; do
    echo "$line" >>"$folder/input"
    case $line in
        ugi)
            [ "$fault" = options ] && printf 'option name %s type string\n' Game seed
            [ "$fault" = tunable ] && printf 'option name %s type spin default 4 min 0 max 10\n' Hash Skill 'Idle Number'
            echo ugiok
            ;;
        "setoption name Skill value "*) skill=${line##* } ;;
        isready) echo readyok ;;
        uginewgame) goes=0 ;;
        position*moves*) moves=${line#*moves} ;;
        position*) moves= ;;
        go*) goes=$((goes + 1)) && go ;;
        quit) if [ "$fault" = stubborn ]; then hang; else exit 0; fi ;;
    esac
done
