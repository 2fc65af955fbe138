#include "Tablero.hpp"

#include <cstdlib>

int Tablero::at(int row, int column) const {
    return row >= 0 && row < rows && column >= 0 && column < columns ? rejilla[row][column] : 0;
}

int Tablero::runs(int side, int length) const {
    const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int found = 0;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (rejilla[row][column] != side) continue;
            for (const auto& [down, right] : steps) {
                int run = 1;
                while (run < length && at(row + run * down, column + run * right) == side) ++run;
                found += run == length;
            }
        }
    }
    return found;
}

int Tablero::leader_in_fours() const {
    const int lead = is_trinity() ? runs(1, 4) - runs(2, 4) : 0;
    return lead > 0 ? 1 : lead < 0 ? 2 : -1;
}

int Tablero::winner() const {
    for (int side : {1, 2}) {
        if (runs(side, k) > 0) return side;
    }
    for (int cell = 0; cell < rows * columns; ++cell) {
        if (at(cell / columns, cell % columns) == 0) return 0;
    }
    return leader_in_fours();
}

bool Tablero::touches_a_stone(int row, int column) const {
    for (int near = 0; near < 9; ++near) {
        if (at(row + near / 3 - 1, column + near % 3 - 1) != 0) return true;
    }
    return false;
}

Tablero Tablero::after(int row, int column) const {
    const int down = std::abs(row - 4), across = std::abs(column - 4);
    const bool is_sabotage = is_trinity() && down + across <= 1;
    const bool is_bomb = is_trinity() && down + across == 2 && down != 1;
    const bool is_mystic = is_trinity() && down == 3 && across == 3;
    Tablero next = *this;
    for (int index = 0; is_bomb && index < 9; ++index) next.rejilla[row][index] = next.rejilla[index][column] = 0;
    next.rejilla[row][column] = is_sabotage ? 3 - jugadorTurno : jugadorTurno;
    if (!is_mystic && --next.movimientosRestantes == 0) {
        next.jugadorTurno = 3 - jugadorTurno;
        next.movimientosRestantes = is_trinity() ? 2 : 1;
        ++next.faseActual;
    }
    return next;
}

Tablero Tablero::after_pass() const {
    Tablero next = *this;
    next.faseActual += jugadorTurno == 2;
    next.jugadorTurno = 3 - jugadorTurno;
    return next;
}

std::vector<Tablero::Child> Tablero::children() const {
    std::vector<Child> found;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const bool is_allowed =
                !is_trinity() || ((row + column) % 3 == faseActual % 3 && touches_a_stone(row, column));
            if (at(row, column) == 0 && is_allowed) found.push_back({after(row, column), row, column});
        }
    }
    return found;
}
