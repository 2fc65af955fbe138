use inarow::internal::bench::bench;

/// A change to any search changes this. Update it in the same commit, with the match or the timing that justifies it.
const SIGNATURE: u32 = 3_446_525_731;

#[test]
fn the_searches_are_as_they_were() {
    let mut parts = Vec::new();
    let signature = bench(&mut |part| parts.push((part.name, part.nodes))).unwrap();
    assert_eq!(signature, SIGNATURE, "{parts:?}");
}
