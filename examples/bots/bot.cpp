// A Trinity bot to copy. Improve evaluate() and choose().
//
//   c++ -O2 -std=c++17 bot.cpp -o bot
//   inarow match --game trinity ugi:./bot random

#include <algorithm>
#include <climits>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// A cell is 9 * row + column, from 0 at the top left.
constexpr int PASS = -1;
const std::string START = "4x4/9/9/9/x7o/9/9/9/4o4 x 2 1";
const std::string SPECIAL =  // Mystic, bomb and sabotage cells.
    "........."
    ".M.....M."
    "....B...."
    "....S...."
    "..BSSSB.."
    "....S...."
    "....B...."
    ".M.....M."
    ".........";

char other(char side) { return side == 'x' ? 'o' : 'x'; }
bool on_board(int row, int column) { return row >= 0 && row < 9 && column >= 0 && column < 9; }

struct State {
    std::string cells;  // 'x', 'o' or '.'
    char side = 'x';
    int phase = 0;
    int left = 0;  // Placements left in this turn.

    bool touches_stone(int cell) const {
        for (int row = cell / 9 - 1; row <= cell / 9 + 1; row++)
            for (int column = cell % 9 - 1; column <= cell % 9 + 1; column++)
                if (on_board(row, column) && cells[9 * row + column] != '.') return true;
        return cells == std::string(81, '.');
    }

    std::vector<int> moves() const {
        std::vector<int> legal;
        for (int cell = 0; cell < 81; cell++)
            if (cells[cell] == '.' && (cell / 9 + cell % 9) % 3 == phase && touches_stone(cell)) legal.push_back(cell);
        if (legal.empty()) legal.push_back(PASS);
        return legal;
    }

    State after(int move) const {
        if (move == PASS) return {cells, other(side), (phase + (side == 'o')) % 3, left};
        State next = *this;
        if (SPECIAL[move] == 'B')
            for (int i = 0; i < 9; i++) next.cells[move / 9 * 9 + i] = next.cells[9 * i + move % 9] = '.';
        next.cells[move] = SPECIAL[move] == 'S' ? other(side) : side;
        if (SPECIAL[move] != 'M') next.left--;
        if (next.left == 0) return {next.cells, other(side), (phase + 1) % 3, 2};
        return next;
    }
};

// Higher is better for `me`. A window of five counts for the side that has it to itself.
int evaluate(const State &state, char me) {
    const int directions[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    const int worth[6] = {1, 10, 100, 1000, 10000, 100000};
    int total = 0;
    for (int cell = 0; cell < 81; cell++)
        for (auto [down, right] : directions) {
            if (!on_board(cell / 9 + 4 * down, cell % 9 + 4 * right)) continue;
            int mine = 0, theirs = 0;
            for (int step = 0; step < 5; step++) {
                char stone = state.cells[cell + step * (9 * down + right)];
                mine += stone == me;
                theirs += stone == other(me);
            }
            if (mine == 0 || theirs == 0) total += worth[mine] - worth[theirs];
        }
    return total;
}

// Looks one ply ahead. In a deeper search, ask state.side whose turn it is: sides move twice.
int choose(const State &state) {
    int best = PASS, best_value = INT_MIN;
    for (int move : state.moves())
        if (int value = evaluate(state.after(move), state.side); value > best_value) {
            best = move;
            best_value = value;
        }
    return best;
}

// Reads "BOARD SIDE PHASE LEFT [moves ...]".
State read_position(const std::string &text) {
    std::istringstream words(text);
    State state;
    std::string word;
    words >> word >> state.side >> state.phase >> state.left;
    for (char symbol : word) {
        if (symbol == 'x' || symbol == 'o')
            state.cells += symbol;
        else if (symbol != '/')
            state.cells.append(symbol - '0', '.');
    }
    while (words >> word)
        if (word != "moves") state = state.after(word == "pass" ? PASS : 9 * (word[1] - '1') + word[0] - 'a');
    return state;
}

int main() {
    State state = read_position(START);
    // The host waits for each answer, so flush it with std::endl. Print your own notes to std::cerr.
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        std::istringstream words(line);
        std::string command, kind, rest;
        std::getline(words >> command >> kind, rest);
        if (command == "ugi") std::cout << "id name example\nugiok" << std::endl;
        if (command == "isready") std::cout << "readyok" << std::endl;
        if (kind == "fen" && std::count(rest.begin(), rest.end(), '/') != 8) {
            std::cerr << "this bot plays only Trinity: add --game trinity\n";
            return 1;
        }
        if (command == "position") state = read_position(kind == "fen" ? rest : START + rest);
        if (command == "go") {
            int move = choose(state);
            std::string name = {char('a' + move % 9), char('1' + move / 9)};
            std::cout << "bestmove " << (move == PASS ? "pass" : name) << std::endl;
        }
    }
}
