//! The 26 openings of renju, by their first three stones.

use inarow_core::rules::{Move, Position, Record};

use super::keys::Frame;

/// Each family's letter and second stone, then each opening's third stone and name.
const FAMILIES: [(char, &str, &str); 2] = [
    (
        'D',
        "h9",
        "h10 Kansei, i10 Keigetsu, j10 Sosei, i9 Kagetsu, j9 Zangetsu, i8 Ugetsu, j8 Kinsei, h7 Shogetsu, i7 Kyugetsu, \
         j7 Shingetsu, h6 Zuisei, i6 Sangetsu, j6 Yusei",
    ),
    (
        'I',
        "i9",
        "j10 Chosei, j9 Kyogetsu, j8 Kosei, j7 Suigetsu, j6 Ryusei, i8 Ungetsu, i7 Hogetsu, i6 Rangetsu, h7 Gingetsu, \
         h6 Myojo, g7 Shagetsu, g6 Meigetsu, f6 Suisei",
    ),
];

/// Such as `D4 Kagetsu`, whichever way the board is turned.
pub fn opening_name(record: &Record) -> Option<String> {
    let game = record.game();
    let has_names = game.is_five_in_a_row() && (game.columns(), game.rows()) == (15, 15);
    let stones: &[Move; 3] =
        record.moves().first_chunk().filter(|_| has_names && *record.start() == Position::new(game))?;
    let images: Vec<_> =
        Frame::all(game).iter().map(|frame| stones.map(|stone| frame.map(stone).to_string())).collect();
    FAMILIES.into_iter().find_map(|(letter, second, openings)| {
        openings.split(", ").zip(1..).find_map(|(opening, number)| {
            let (third, name) = opening.split_once(' ')?;
            images.iter().any(|image| *image == ["h8", second, third]).then(|| format!("{letter}{number} {name}"))
        })
    })
}
