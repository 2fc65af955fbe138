use inarow_arena::{Hypothesis, Pairs, Sprt};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The chances of 0 to 2 points from a pair of equal players: with no draws, many draws, and lopsided openings.
const SHAPES: [[f64; 5]; 3] =
    [[0.25, 0.0, 0.5, 0.0, 0.25], [0.05, 0.25, 0.4, 0.25, 0.05], [0.08, 0.02, 0.8, 0.02, 0.08]];

/// Nearly all drawn, with rare heavy losses against more frequent slight wins; and the reverse.
const SKEWED: [[f64; 5]; 2] = [[0.02, 0.0, 0.94, 0.04, 0.0], [0.0, 0.2, 0.7, 0.0, 0.1]];

fn mean_and_deviation(chances: [f64; 5]) -> (f64, f64) {
    let moment = |power| (0..5).map(|at| chances[at] * (at as f64 / 4.0).powi(power)).sum::<f64>();
    (moment(1), (moment(2) - moment(1).powi(2)).sqrt())
}

/// The shape, tilted until the first player leads by this much normalised Elo.
fn with_lead(shape: [f64; 5], normalised_elo: f64) -> [f64; 5] {
    let tilted = |tilt: f64| {
        let weights: [f64; 5] = std::array::from_fn(|at| shape[at] * (tilt * at as f64).exp());
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    };
    let mut low = -2.0;
    let mut high = 2.0;
    for _ in 0..50 {
        let (mean, deviation) = mean_and_deviation(tilted((low + high) / 2.0));
        let elo = (mean - 0.5) / (deviation * 2_f64.sqrt()) * 800.0 / 10_f64.ln();
        *(if elo < normalised_elo { &mut low } else { &mut high }) = (low + high) / 2.0;
    }
    tilted(low)
}

fn add_pair(pairs: &mut Pairs, chances: [f64; 5], random: &mut Xoshiro256PlusPlus) {
    let mut left = random.next_u64() as f64 / u64::MAX as f64;
    let drawn = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    pairs.0[drawn.unwrap_or(4)] += 1;
}

/// How often something holds of a match that is played until `is_over`.
fn rate(chances: [f64; 5], is_over: impl Fn(Pairs) -> bool, holds: impl Fn(Pairs) -> bool) -> f64 {
    const MATCHES: u32 = 4000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let held = (0..MATCHES).filter(|_| {
        let mut pairs = Pairs::default();
        while !is_over(pairs) {
            add_pair(&mut pairs, chances, &mut random);
        }
        holds(pairs)
    });
    held.count() as f64 / f64::from(MATCHES)
}

#[test]
fn elo_agrees_with_a_fastchess_report() {
    let pairs = Pairs([30, 6, 18, 0, 6]);
    let shown = [pairs.elo(), pairs.normalised_elo()]
        .map(|elo| format!("{:.2} ± {:.2}", elo.unwrap().value, elo.unwrap().error().unwrap()));
    assert_eq!(shown, ["-168.40 ± 73.37", "-170.08 ± 62.16"]);
}

#[test]
fn the_interval_holds_the_true_elo_95_times_in_100() {
    for shape in SHAPES {
        for (lead, length) in [(0.0, 50), (80.0, 50), (0.0, 500), (80.0, 500)] {
            let chances = with_lead(shape, lead);
            let mean = mean_and_deviation(chances).0;
            let truth = 400.0 * (mean / (1.0 - mean)).log10();
            let covers = |pairs: Pairs| pairs.elo().is_some_and(|elo| (elo.low..=elo.high).contains(&truth));
            let coverage = rate(chances, |pairs| pairs.count() == length, covers);
            println!("coverage {coverage} over {length} pairs of {chances:.2?}");
            assert!((if length == 50 { 0.92 } else { 0.94 }..0.965).contains(&coverage));
        }
    }
}

#[test]
fn equal_players_are_seldom_told_apart_however_short_the_match() {
    for shape in SHAPES {
        for length in [1, 2, 4, 6, 10, 20, 50, 500] {
            let mistaken = rate(shape, |pairs| pairs.count() == length, |pairs| pairs.is_significant(1.0));
            println!("false verdicts {mistaken} over {length} pairs of {shape:?}");
            assert!(mistaken < 0.065 && (length < 500 || mistaken > 0.035));
        }
    }
}

#[test]
fn the_sprt_agrees_with_fishtest() {
    let llr = |test: &str, pairs| format!("{:.2}", test.parse::<Sprt>().unwrap().llr(Pairs(pairs)));
    assert_eq!(llr("0,10", [0, 0, 480, 20, 0]), "2.54");
    assert_eq!(llr("-10,0", [0, 20, 480, 0, 0]), "-2.54");
    assert_eq!(llr("0,10", [0; 5]), "0.00");
}

#[test]
fn the_sprt_errs_at_most_6_times_in_100_either_way() {
    let test: Sprt = "0,50".parse().unwrap();
    for shape in SHAPES.into_iter().chain(SKEWED) {
        for (truth, mistake) in [(0.0, Hypothesis::H1), (50.0, Hypothesis::H0)] {
            let is_over = |pairs| test.accepts(pairs).is_some();
            let mistaken = rate(with_lead(shape, truth), is_over, |pairs| test.accepts(pairs) == Some(mistake));
            println!("errors {mistaken} of SPRT {test} at {truth} for {shape:?}");
            assert!((0.03..=0.06).contains(&mistaken));
        }
    }
}

#[test]
fn pairs_that_all_end_alike_claim_no_certainty() {
    assert_eq!(Pairs([0, 0, 50, 0, 0]).elo().unwrap().to_string(), "+0.0 ± 20.9");
    assert_eq!(Pairs([0, 0, 2, 0, 0]).elo().unwrap().error(), None);
}

#[test]
fn results_with_no_spread_still_end_an_sprt() {
    let test: Sprt = "0,10".parse().unwrap();
    assert_eq!(test.accepts(Pairs([0, 0, 0, 0, 5])), None);
    assert_eq!(test.accepts(Pairs([0, 0, 0, 0, 100])), Some(Hypothesis::H1));
    assert_eq!(test.accepts(Pairs([0, 0, 5000, 0, 0])), Some(Hypothesis::H0));
}

#[test]
fn an_interval_with_one_infinite_end_shows_the_other() {
    let shown = |pairs| Pairs(pairs).elo().unwrap().to_string();
    assert!(shown([0, 0, 2, 0, 48]).starts_with("+676.1 (above +5"), "{}", shown([0, 0, 2, 0, 48]));
    assert!(shown([48, 0, 2, 0, 0]).starts_with("-676.1 (below -5"));
}
