use crate::{inarow, json};

const POSITION: [&str; 6] = ["tree", "-g", "tictactoe", "xox/oo1/x2 x", "--player", "alphabeta:depth=2,ordering=off"];

#[test]
fn a_tree_shows_its_bounds_and_cut_offs_in_each_format() {
    let print = |format| inarow(&[&POSITION[..], &["--format", format]].concat(), "").out;
    let text = print("text");
    assert!(text.starts_with("root  max (x) = ") && text.contains("│  ├─ b3  loss in 2\n"), "{text}");
    assert!(text.contains("min (o) ≤ loss in 2  α ") && text.contains("└─ cut off: c3"), "{text}");

    let tree = json(&print("json"));
    let (root, refuted) = (&tree["root"], &tree["root"]["children"][1]);
    assert!(root["move"].is_null() && root["alpha"].is_null() && root["beta"].is_null());
    assert_eq!(
        (&refuted["move"], &refuted["alpha"], &refuted["pruned"]),
        (&"b3".into(), &root["value"], &json(r#"["c3"]"#))
    );
    let analysis = json(&inarow(&[&["analyze", "--json"], &POSITION[1..]].concat(), "").out);
    assert_eq!((&tree["nodes"], &root["value"]), (&analysis["nodes"], &analysis["value"]));

    let dot = print("dot");
    assert!(
        dot.starts_with("digraph") && dot.contains("n0 -> n1 [label=\"c2\"]") && dot.contains("cut off: c3"),
        "{dot}"
    );
}

#[test]
fn a_monte_carlo_tree_has_visits_and_wins_and_repeats() {
    let print = || inarow(&["tree", "4453", "--player", "mcts:nodes=40", "--seed", "3", "--json"], "").out;
    let root = &json(&print())["root"];
    assert!(root["visits"] == 40 && root["children"][0]["wins"].is_number());
    assert_eq!(print(), print());
}

#[test]
fn a_monte_carlo_tree_tells_wins_draws_and_losses_apart() {
    let print = |position, format| {
        inarow(&["tree", "-g", "tictactoe", position, "--player", "mcts:nodes=100", "--format", format], "").out
    };
    let results = |node: &serde_json::Value| ["wins", "draws", "losses"].map(|key| node[key].as_u64().unwrap());

    let forced_draw = "b2 a1 a2 c2 b1 b3 a3 c1";
    assert!(print(forced_draw, "text").starts_with("root  +0 =100 -0  50%\n"));
    assert_eq!(results(&json(&print(forced_draw, "json"))["root"]), [0, 100, 0]);

    // Whatever x does, o can complete a line. Below the root, too, the results are those of x.
    let tree = json(&print("xox/oo1/x2 x", "json"));
    let reply = &tree["root"]["children"][0]["children"][0];
    assert_eq!(reply["move"], "b3");
    assert_eq!(results(reply), [0, 0, reply["visits"].as_u64().unwrap()]);
}
