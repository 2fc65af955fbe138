//! Fits the Connect Four solver's move ordering, and prints the weights for `src/solve/drop/order.rs`.

fn main() -> Result<(), inarow::Error> {
    inarow::internal::solve::tune_order(&mut |nodes, weights| println!("{nodes:.0} nodes a position: {weights:?}"))
}
