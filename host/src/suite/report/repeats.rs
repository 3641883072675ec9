//! Finds where a list repeats itself, as a stack does in a recursion, and calls do in a loop.

/// Longer rounds are not looked for, so that the time stays in proportion to the list.
const LONGEST_ROUND: usize = 32;

/// Cuts a list into rounds, each with the number of times that it comes in a row.
pub fn rounds<T: PartialEq>(mut list: &[T]) -> Vec<(&[T], usize)> {
    let mut found = Vec::new();
    while !list.is_empty() {
        let times = |length| list.chunks_exact(length).take_while(|round| **round == list[..length]).count();
        let repeated = (1..=LONGEST_ROUND.min(list.len() / 2)).map(|length| (length, times(length)));
        // Of those that cover the most, the shortest.
        let best =
            repeated.filter(|(_, times)| *times > 1).rev().max_by_key(|(length, times)| length * times);
        let (length, times) = best.unwrap_or((1, 1));
        found.push((&list[..length], times));
        list = &list[length * times..];
    }
    found
}

#[test]
fn the_shortest_round_that_covers_the_most_wins() {
    let cut = |text: &str| -> Vec<_> {
        let rounds = rounds(text.as_bytes());
        rounds.iter().map(|(round, times)| format!("{times}{}", str::from_utf8(round).unwrap())).collect()
    };
    assert_eq!(cut("xaaaay"), ["1x", "4a", "1y"]);
    assert_eq!(cut("aabaabaaba"), ["3aab", "1a"]);
    assert!(cut("").is_empty());
}
