//! Sorting a list of moves. Each use of the standard sort adds kilobytes to the static site's download.

/// A stable sort for short lists, which works out each key once.
pub(crate) fn sort_short<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let mut keys: Vec<K> = items.iter().map(key).collect();
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && keys[place] < keys[place - 1] {
            keys.swap(place, place - 1);
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[test]
fn equal_keys_keep_their_order() {
    let mut items = [31, 12, 30, 11, 20, 13];
    sort_short(&mut items, |item| item / 10);
    assert_eq!(items, [12, 11, 13, 20, 31, 30]);
}
