/// Orders `0..count` so that `must_precede(a, b)` holds, moving nothing that need not move: an item is preceded by
/// what it waits for, and otherwise keeps its turn.
///
/// Fails with the items of a cycle, each of which must precede the next.
pub(crate) fn topological_sort(
    count: usize,
    must_precede: &dyn Fn(usize, usize) -> bool,
    order: &mut Vec<usize>,
    path: &mut Vec<usize>,
) -> Result<(), Vec<usize>> {
    order.clear();
    for item in 0..count {
        path.clear();
        path.extend(Some(item).filter(|item| !order.contains(item)));
        while let Some(&last) = path.last() {
            let Some(earlier) = (0..count).find(|other| must_precede(*other, last) && !order.contains(other)) else {
                order.extend(path.pop());
                continue;
            };
            if let Some(start) = path.iter().position(|&waiting| waiting == earlier) {
                let mut cycle = path.split_off(start);
                cycle[1..].reverse();
                return Err(cycle);
            }
            path.push(earlier);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn order(count: usize, edges: &[(usize, usize)]) -> Result<Vec<usize>, Vec<usize>> {
        let mut order = Vec::new();
        super::topological_sort(count, &|a, b| edges.contains(&(a, b)), &mut order, &mut Vec::new()).map(|()| order)
    }

    #[test]
    fn only_what_must_move_moves() {
        assert_eq!(order(5, &[(3, 1)]), Ok(vec![0, 3, 1, 2, 4]));
    }

    #[test]
    fn a_cycle_is_given_without_what_only_waits_for_it() {
        assert_eq!(order(4, &[(1, 0), (1, 2), (2, 3), (3, 1)]), Err(vec![1, 2, 3]));
    }
}
