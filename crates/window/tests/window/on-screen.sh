#!/usr/bin/env bash
# Opens the window of the given program on this X display, clicks the board, and looks for the disc.
set -euo pipefail
program=$1
unset WAYLAND_DISPLAY

fail() { echo "error: $1" >&2 && exit 1; }

eventually() {
    for _ in {1..120}; do
        "$@" && return
        sleep 0.5
    done
    return 1
}

red_pixels() {
    xwd -silent -id "$window" | convert xwd:- -crop 100%x40%+0+450 -depth 8 -format %c histogram:info: |
        awk '/#E8392F/ { count = $1 + 0 } END { print count + 0 }'
}
is_drawn() { xwd -silent -id "$window" | convert xwd:- -depth 8 -format %c histogram:info: | grep '#2450C8' >/dev/null; }
has_disc() { (($(red_pixels) > 2000)); }
has_no_disc() { (($(red_pixels) == 0)); }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }

message=$(env -u DISPLAY "$program" window 2>&1) && fail "it claims to have opened a window with no display"
[[ $message == *"no display"*"inarow serve"* ]] || fail "with no display it said: $message"

"$program" window human human &
pid=$!
trap 'kill "$pid" 2>/dev/null || true' EXIT
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^inarow$')
eventually is_drawn || fail "the board was never drawn"
grep -q -e libGL -e libEGL "/proc/$pid/maps" || fail "the window is not on OpenGL"
has_no_disc || fail "there is a disc before any click"

xdotool windowfocus --sync "$window" mousemove --window "$window" 365 400 sleep 0.5 click 1
eventually has_disc || fail "the click dropped no disc"
xdotool key r
eventually has_no_disc || fail "R did not restart the game"
xdotool key Escape
eventually has_ended || fail "Esc did not close the window"
wait "$pid"
echo "the window drew a move on OpenGL"
