//! Fits the Trinity evaluation by self-play, and writes it to `crates/engine/src/eval/trinity_net.bin`.

mod fitting;

const ROUNDS: usize = 6;
const POSITIONS_A_ROUND: usize = 70_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut weights = Vec::new();
    fitting::fit_trinity(ROUNDS, POSITIONS_A_ROUND, &mut |loss, bytes| {
        println!("mean squared error {loss:.4}");
        weights = bytes.to_vec();
    })?;
    Ok(std::fs::write("crates/engine/src/eval/trinity_net.bin", weights)?)
}
