// Our own stand-in for a student's agent. The variable HABITS lists the slips and quirks that it is to have.
#pragma once

#include <chrono>
#include <utility>

#include "Tablero.hpp"

class AgenteEstudiante {
   public:
    enum class ModoJuego { ALEATORIO, MINIMAX, INTELIGENTE, STATUS };
    using Cell = std::pair<int, int>;

    AgenteEstudiante(int id, int depth, double seconds, int eval, ModoJuego mode)
        : id(id), depth(depth), eval(eval), mode(mode), tiempoMaxSegundos(seconds) {}

    Cell think(const Tablero& board);
    double minimax(const Tablero& board, int ply, int limit, Cell& best);
    double alfaBeta(const Tablero& board, int ply, int limit, double alpha, double beta, Cell& best);

   private:
    int id, depth, eval;
    ModoJuego mode;
    double tiempoMaxSegundos;
    bool abortarBanda = false;
    long long nodosVisitados = 0;
    std::chrono::steady_clock::time_point inicioBusqueda;
};
