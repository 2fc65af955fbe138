//! Matches under an opening rule.

use crate::{Folder, INAROW, words};

#[test]
fn the_file_has_the_final_colours_the_stones_that_stayed_and_the_steps() {
    let mut swaps = 0;
    for (rule, game) in
        [("pro", "gomoku-exact"), ("swap2", "gomoku-exact"), ("soosorv", "renju"), ("TARAGUCHI", "renju")]
    {
        let folder = Folder::new();
        folder.run(&format!("match medium random --opening-rule {rule} --games 4 --seed 1 --out m"));
        assert!(folder.read("m").contains(&format!(r#""game":"{game}""#)));
        for (index, game) in folder.games("m").iter().enumerate() {
            let steps = words(&game["steps"]);
            let stones: Vec<_> = steps.iter().copied().filter(|step| step.len() <= 3).collect();
            assert!(stones.len() >= 3 && words(&game["moves"]).starts_with(&stones), "{game}");
            let swapped = steps.iter().filter(|&&step| step == "swap").count();
            assert_eq!(game["x"], ["medium", "random"][(index + swapped) % 2], "{game}");
            assert_eq!(game[game["winner"].as_str().unwrap()], "medium", "{game}");
            swaps += swapped;
        }
    }
    assert!(swaps > 0);
}

#[test]
fn a_file_of_format_4_is_resumed_unless_a_step_breaks_the_rule() {
    let sample = include_str!("match-format-4.jsonl");
    let folder = Folder::new();
    folder.write("m", sample);
    assert_eq!(folder.json("match medium random --out m --resume")["games"], 4);
    assert!(folder.read("m").starts_with(sample) && folder.games("m")[3]["steps"][0] == "h8");
    folder.write("m", sample.replacen(r#""steps":["h8""#, r#""steps":["a1""#, 1));
    folder.refuses("match medium random --out m --resume", "centre");
}

#[test]
fn a_brain_plays_swap2() {
    let folder = Folder::new();
    let brain = format!("'gomocup:{INAROW} gomocup --player medium'");
    folder.run(&format!("match {brain} random --opening-rule swap2 --games 6 --clock 60s --out m"));
    for game in folder.games("m") {
        assert!(game["reason"] == "line" && game[game["winner"].as_str().unwrap()] != "random", "{game}");
    }
}

#[test]
fn what_cannot_go_with_a_rule_is_refused() {
    let folder = Folder::new();
    folder.write("openings", "h8\n");
    folder.refuses("match easy easy --opening-rule swap3", "choose from pro, swap2");
    folder.refuses("match easy easy --opening-rule pro -g connect4", "opening rule");
    folder.refuses("match easy easy --opening-rule pro --openings openings", "opening");
    folder.refuses("match easy 'ugi:sh bot.sh' --opening-rule swap2", "opening rule");
    folder.refuses("match easy 'gomocup:sh bot.sh' --opening-rule rif", "rif");
}
