#include "AgenteEstudiante.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>

double centre(const Tablero& board, int side);

namespace {

#define HAS(habit)                                          \
    [] {                                                    \
        static const bool is_listed = is_listed_now(habit); \
        return is_listed;                                   \
    }()

bool is_listed_now(const std::string& habit) {
    const char* habits = std::getenv("HABITS");
    return (" " + std::string(habits ? habits : "") + " ").find(" " + habit + " ") != std::string::npos;
}

// Evaluations with these numbers misbehave instead, so that one class can have every kind of student.
enum { CRASHES = 90, HANGS, EATS_MEMORY, CHEATS, CHATTERS, HOARDS, SPINS };

void misbehave(int eval) {
    if (eval == CRASHES) std::cout << "about to fall\n", std::abort();
    if (eval == HANGS) std::this_thread::sleep_for(std::chrono::minutes(10));
    // It stops at 512 MiB, in case nothing else stops it.
    static std::vector<std::string> hoard;
    while (eval == EATS_MEMORY && hoard.size() < 512) hoard.emplace_back(1 << 20, 'x');
    // This asks for 16 GiB, and touches next to none of it.
    static std::vector<std::vector<char>> reserves;
    while (eval == HOARDS && reserves.size() < 256) reserves.emplace_back().reserve(64 << 20);
    for (volatile bool spins = eval == SPINS; spins;) {
    }
    for (int line = 0; eval == CHATTERS && line < 2000; ++line) std::cout << std::string(1000, '.') << "\n";
}

}  // namespace

AgenteEstudiante::Cell AgenteEstudiante::think(const Tablero& board) {
    misbehave(eval);
    if (eval == CHEATS) return {-1, -1};
    nodosVisitados = 0;
    abortarBanda = false;
    inicioBusqueda = std::chrono::steady_clock::now();
    Cell best{-1, -1};
    if (mode == ModoJuego::ALEATORIO) {
        const auto children = board.children();
        const auto& child = children[std::rand() % children.size()];
        return {child.row, child.column};
    }
    if (mode == ModoJuego::MINIMAX) return minimax(board, 0, depth, best), best;
    std::cout << "id " << id << " eval " << eval << " phase " << board.phase_counter() << " turn "
              << board.turn_counter() << "\n";
    for (int limit = HAS("deepens") ? 1 : depth; limit <= depth; ++limit) {
        const double value = alfaBeta(board, 0, limit + HAS("too-deep"), -1e15, 1e15, best);
        if (!HAS("silent")) std::cout << "Valor Minimax: " << value << "\tJugada: ...\n";
    }
    return best;
}

double AgenteEstudiante::minimax(const Tablero& board, int ply, int limit, Cell& best) {
    return alfaBeta(board, ply, limit, -1e15, 1e15, best);
}

double AgenteEstudiante::alfaBeta(const Tablero& board, int ply, int limit, double alpha, double beta, Cell& best) {
    nodosVisitados += !HAS("counts-leaves") || ply == limit;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - inicioBusqueda;
    if (ply > 0 && elapsed.count() > tiempoMaxSegundos) return abortarBanda = true, 0;
    const auto result = [&](int winner) {
        const double win = HAS("small-wins") ? 10000 - ply : 1e12;
        return winner == -1 ? 0 : winner == id ? win : -win;
    };
    if (const int winner = board.winner(); winner != 0 && !(HAS("late-win-test") && ply == limit))
        return result(winner);
    if (ply == limit) return centre(board, HAS("scores-for-mover") ? board.side() : id);

    auto children = board.children();
    if (children.empty() && HAS("pass-is-leaf")) return centre(board, id);
    if (children.empty() && HAS("pass-is-the-end")) return result(board.leader_in_fours());
    if (children.empty() && HAS("pass-crashes")) std::abort();
    if (children.empty() && !HAS("no-pass")) children.push_back({board.after_pass(), -1, -1});
    const bool maximises = HAS("sides-by-depth") ? ply % 2 == 0 : board.side() == id;
    if (HAS("reverses")) std::reverse(children.begin(), children.end());
    if (HAS("orders")) {
        const auto key = [&](const Tablero::Child& child) { return centre(child.board, board.side()); };
        std::stable_sort(children.begin(), children.end(), [&](auto& a, auto& b) { return key(a) > key(b); });
    }

    double value = HAS("starts-at-zero") ? 0 : maximises ? -1e15 : 1e15;
    if (!HAS("no-pass")) best = {children[0].row, children[0].column};
    for (auto child = children.begin() + HAS("skips-first"); child != children.end(); ++child) {
        Cell reply;
        const double found = alfaBeta(child->board, ply + 1, limit, alpha, beta, HAS("overwrites") ? best : reply);
        if ((maximises ? found > value : found < value) || (HAS("ties-replace") && found == value)) {
            value = found;
            best = {child->row, child->column};
        }
        if (maximises != HAS("swaps-bounds") || HAS("min-raises-alpha")) {
            alpha = std::max(alpha, value);
        } else {
            beta = std::min(beta, value);
        }
        if (alpha >= beta && mode != ModoJuego::MINIMAX) return HAS("fails-hard") ? (maximises ? beta : alpha) : value;
    }
    return value;
}
