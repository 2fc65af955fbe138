// Lets inarow ask a student's AgenteEstudiante for moves. It takes the place of the course's main.
// It is compiled with -fno-access-control, since the course keeps the board's state and the count of nodes private.
//
// It reads, one a line:                                    It answers, after whatever the agent prints:
//   seed N                                                   inarow-ready
//   think MODE DEPTH EVAL SECONDS BOARD                      inarow-move ROW COLUMN NODES WAS_CUT_SHORT
//   value                                                    inarow-value NUMBER, or no number if it was cut short
// A BOARD is: rows, columns, K, phase, player, placements left, turn, and each cell in reading order.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>

#include "AgenteEstudiante.hpp"

// Students may rename the skeleton's members. That costs them a figure, and not the game.
#define IF_IT_COMPILES(expression) inarow::attempt(*agent, [&](auto& it) -> decltype(void(expression)) { expression; })

namespace inarow {

template <class Action>
void attempt(AgenteEstudiante& agent, Action action) {
    if constexpr (std::is_invocable_v<Action, AgenteEstudiante&>) action(agent);
}

// The agent may have left a line unfinished, or changed how std::cout prints numbers.
void answer(const std::string& line) {
    std::cout.flush();
    std::printf("\n%s\n", line.c_str());
    std::fflush(stdout);
}

Tablero read_board(std::istream& words) {
    int rows = 0, columns = 0, k = 0;
    words >> rows >> columns >> k;
    Tablero board(rows, columns, k);
    words >> board.faseActual >> board.jugadorTurno >> board.movimientosRestantes >> board.turnoActual;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) words >> board.rejilla[row][column];
    }
    return board;
}

class Adapter {
   public:
    void think(std::istream& words) {
        int eval = 0;
        double seconds = 0;
        words >> mode >> depth >> eval >> seconds;
        board = std::make_unique<Tablero>(read_board(words));
        // The process lasts one game, and so does the agent, as in the course's program.
        if (!agent) agent = std::make_unique<AgenteEstudiante>(board->jugadorTurno, depth, seconds, eval, game_mode());
        IF_IT_COMPILES(it.tiempoMaxSegundos = seconds);
        const auto cell = agent->think(*board);
        long long nodes = -1;
        IF_IT_COMPILES(nodes = it.nodosVisitados);
        answer("inarow-move " + std::to_string(cell.first) + " " + std::to_string(cell.second) + " " +
               std::to_string(nodes) + " " + std::to_string(was_cut_short()));
    }

    // think() keeps the value to itself, so this runs the last search again.
    void value() {
        using Agent = AgenteEstudiante;
        const double infinity = 1e15, win = 1e12;
        std::pair<int, int> cell;
        std::ostringstream found;
        found.precision(17);
        IF_IT_COMPILES(it.abortarBanda = false);
        IF_IT_COMPILES(it.inicioBusqueda = std::chrono::steady_clock::now());
        if (game_mode() == Agent::ModoJuego::MINIMAX) IF_IT_COMPILES(found << it.minimax(*board, 0, depth, cell));
        if (game_mode() == Agent::ModoJuego::INTELIGENTE) {
            IF_IT_COMPILES(found << it.alfaBeta(*board, 0, depth, -infinity, infinity, cell));
        }
        const auto worth = [&](auto result) {
            return result == decltype(result)::VICTORIA ? win : result == decltype(result)::DERROTA ? -win : 0;
        };
        if (game_mode() == Agent::ModoJuego::STATUS) IF_IT_COMPILES(found << worth(it.Status(*board, cell)));
        answer("inarow-value " + (was_cut_short() ? "" : found.str()));
    }

   private:
    AgenteEstudiante::ModoJuego game_mode() const {
        using Mode = AgenteEstudiante::ModoJuego;
        if (mode == "minimax") return Mode::MINIMAX;
        if (mode == "status") return Mode::STATUS;
        return mode == "aleatorio" ? Mode::ALEATORIO : Mode::INTELIGENTE;
    }

    bool was_cut_short() {
        bool aborted = false;
        IF_IT_COMPILES(aborted = it.abortarBanda);
        return aborted;
    }

    std::string mode;
    int depth = 0;
    std::unique_ptr<Tablero> board;
    std::unique_ptr<AgenteEstudiante> agent;
};

}  // namespace inarow

int main() {
    // What the agent printed before a crash must not be lost in a buffer, nor its value rounded to six digits.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    std::cout.precision(15);
    inarow::Adapter adapter;
    for (std::string line, command; std::getline(std::cin, line);) {
        std::istringstream words(line);
        words >> command;
        if (unsigned seed = 0; command == "seed" && words >> seed) {
            std::srand(seed);
            inarow::answer("inarow-ready");
        } else if (command == "think") {
            adapter.think(words);
        } else if (command == "value") {
            adapter.value();
        } else {
            break;
        }
    }
}
