// A helper file beside the agent.

#include <cstdlib>

#include "Tablero.hpp"

double centre(const Tablero& board, int side) {
    double total = 0;
    for (int row = 0; row < board.rows; ++row) {
        for (int column = 0; column < board.columns; ++column) {
            const int worth =
                board.rows - std::abs(row - board.rows / 2) + board.columns - std::abs(column - board.columns / 2);
            if (board.at(row, column) != 0) total += board.at(row, column) == side ? worth : -worth;
        }
    }
    return total;
}
