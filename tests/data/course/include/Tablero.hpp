// Our own stand-in for the course's board: the names that the adapter relies on, and little else.
#pragma once

#include <vector>

class Tablero {
   public:
    struct Child;

    Tablero(int rows, int columns, int k) : rows(rows), columns(columns), k(k) {}

    int side() const { return jugadorTurno; }
    int phase_counter() const { return faseActual; }
    int turn_counter() const { return turnoActual; }
    int at(int row, int column) const;
    // 1 or 2 for a win, -1 for a draw, and 0 while the game goes on.
    int winner() const;
    int leader_in_fours() const;
    // The legal placements, of which there may be none.
    std::vector<Child> children() const;
    Tablero after_pass() const;

    int rows, columns, k;

   private:
    bool is_trinity() const { return rows == 9 && columns == 9 && k == 5; }
    bool touches_a_stone(int row, int column) const;
    int runs(int side, int length) const;
    Tablero after(int row, int column) const;

    int jugadorTurno = 1, movimientosRestantes = 1, faseActual = 0, turnoActual = 0;
    short rejilla[9][9] = {};
};

struct Tablero::Child {
    Tablero board;
    int row, column;
};
