//! The rules again, cell by cell and with no bit tricks, to check the bitboards against.

use inarow::Game;

const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const MYSTIC: [&str; 4] = ["b2", "h2", "b8", "h8"];
const BOMBS: [&str; 4] = ["e3", "c5", "g5", "e7"];
const SABOTAGE: [&str; 5] = ["e4", "d5", "e5", "f5", "e6"];

#[derive(Clone)]
pub struct Naive {
    game: Game,
    pub cells: Vec<Vec<char>>,
    pub side: char,
    pub phase: usize,
    pub left: usize,
}

fn name(row: usize, column: usize) -> String {
    format!("{}{}", (b'a' + column as u8) as char, row + 1)
}

fn opponent(side: char) -> char {
    if side == 'x' { 'o' } else { 'x' }
}

impl Naive {
    pub fn new(game: Game) -> Self {
        let mut cells = vec![vec!['.'; game.columns()]; game.rows()];
        if game == Game::TRINITY {
            (cells[0][4], cells[4][0], cells[4][8], cells[8][4]) = ('x', 'x', 'o', 'o');
        }
        Self { game, cells, side: 'x', phase: 2, left: 1 }
    }

    fn at(&self, row: i32, column: i32) -> char {
        *self.cells.get(row as usize).and_then(|cells| cells.get(column as usize)).unwrap_or(&'.')
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.game.columns();
        (0..self.game.rows() * columns).map(move |index| (index / columns, index % columns))
    }

    /// The contents of every window of `length` cells that is on the board.
    pub fn windows(&self, length: usize) -> Vec<Vec<char>> {
        let mut windows = Vec::new();
        for (row, column) in self.places() {
            for (down, right) in DIRECTIONS {
                let place = |step: usize| (row as i32 + down * step as i32, column as i32 + right * step as i32);
                let (last_row, last_column) = place(length - 1);
                if last_row < self.game.rows() as i32 && (0..self.game.columns() as i32).contains(&last_column) {
                    windows.push((0..length).map(|step| self.at(place(step).0, place(step).1)).collect());
                }
            }
        }
        windows
    }

    /// The length of every unbroken run that cannot be extended.
    pub fn run_lengths(&self, side: char) -> Vec<usize> {
        let starts =
            self.places().flat_map(|(row, column)| DIRECTIONS.map(|direction| (row as i32, column as i32, direction)));
        starts
            .filter(|&(row, column, (down, right))| self.at(row - down, column - right) != side)
            .map(|(row, column, (down, right))| {
                (0..).take_while(|step| self.at(row + down * step, column + right * step) == side).count()
            })
            .collect()
    }

    pub fn runs(&self, side: char, length: usize) -> usize {
        self.run_lengths(side).iter().map(|run| (run + 1).saturating_sub(length)).sum()
    }

    pub fn winner(&self) -> Option<&'static str> {
        if self.runs('x', self.game.line_length()) > 0 {
            return Some("x");
        } else if self.runs('o', self.game.line_length()) > 0 {
            return Some("o");
        } else if self.cells.iter().flatten().any(|&cell| cell == '.') {
            return None;
        }
        let lead = if self.game == Game::TRINITY { self.runs('x', 4) as i32 - self.runs('o', 4) as i32 } else { 0 };
        Some(["o", "draw", "x"][(lead.signum() + 1) as usize])
    }

    fn drops(&self) -> bool {
        self.game == Game::CONNECT4 || self.game.to_string().starts_with("drop")
    }

    pub fn moves(&self) -> Vec<String> {
        if self.winner().is_some() {
            return Vec::new();
        } else if self.drops() {
            return (0..self.game.columns())
                .filter(|&column| self.cells[0][column] == '.')
                .map(|column| (column + 1).to_string())
                .collect();
        }
        let bare = self.cells.iter().flatten().all(|&cell| cell == '.');
        let touches = |row: usize, column: usize| {
            (0..9).any(|n| self.at(row as i32 + n / 3 - 1, column as i32 + n % 3 - 1) != '.')
        };
        let moves: Vec<String> = (self.places())
            .filter(|&(row, column)| self.cells[row][column] == '.')
            .filter(|&(row, column)| {
                self.game != Game::TRINITY || ((row + column) % 3 == self.phase && (bare || touches(row, column)))
            })
            .map(|(row, column)| name(row, column))
            .collect();
        if moves.is_empty() { vec!["pass".into()] } else { moves }
    }

    pub fn play(&mut self, chosen: &str) {
        if chosen == "pass" {
            self.phase = (self.phase + usize::from(self.side == 'o')) % 3;
            self.side = opponent(self.side);
            return;
        }
        let fits = |&(row, column): &(usize, usize)| match self.drops() {
            true => (column + 1).to_string() == chosen && self.cells[row][column] == '.',
            false => name(row, column) == chosen,
        };
        let (row, column) = self.places().filter(fits).last().unwrap();
        let is = |cells: &[&str]| self.game == Game::TRINITY && cells.contains(&chosen);
        let (bomb, sabotage, mystic) = (is(&BOMBS), is(&SABOTAGE), is(&MYSTIC));
        for index in (0..9).filter(|_| bomb) {
            (self.cells[row][index], self.cells[index][column]) = ('.', '.');
        }
        self.cells[row][column] = if sabotage { opponent(self.side) } else { self.side };
        self.left -= usize::from(!mystic);
        if self.left == 0 || self.winner().is_some() {
            (self.side, self.phase) = (opponent(self.side), (self.phase + 1) % 3);
            self.left = if self.game == Game::TRINITY { 2 } else { 1 };
        }
    }

    pub fn position_string(&self) -> String {
        let rows: Vec<String> = self.cells.iter().map(|row| row.iter().collect()).collect();
        let board = (1..=20).rev().fold(rows.join("/"), |board, gap| board.replace(&".".repeat(gap), &gap.to_string()));
        let turn = if self.game == Game::TRINITY { format!(" {} {}", self.phase, self.left) } else { String::new() };
        format!("{board} {}{turn}", self.side)
    }
}
