// Tells inarow of each call of a student's search. The three INAROW_ figures are defined before this.
//   inarow-trace call ALPHA BETA PLAYER CELLS
//   inarow-trace return VALUE
//   inarow-trace full

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

namespace inarow {

inline long open_calls = 0, calls = 0;

// The search may have left a line unfinished.
template <class... Values>
void trace(const char* format, Values... values) {
    std::cout.flush();
    std::printf("\ninarow-trace ");
    std::printf(format, values...);
    std::printf("\n");
}

template <class Board, class Search>
double traced(const Board& board, double alpha, double beta, Search search) {
    calls = open_calls == 0 ? 1 : calls + 1;
    if (calls > INAROW_MOST_NODES) {
        trace("%s", "full");
        std::fflush(stdout);
        std::_Exit(0);
    }
    std::string cells;
    for (int row = 0; row < INAROW_ROWS; ++row) {
        for (int column = 0; column < INAROW_COLUMNS; ++column) cells += char('0' + board.rejilla[row][column]);
    }
    trace("call %.17g %.17g %d %s", alpha, beta, int(board.jugadorTurno), cells.c_str());
    ++open_calls;
    const double value = search();
    --open_calls;
    trace("return %.17g", value);
    return value;
}

}  // namespace inarow
