use std::collections::VecDeque;

/// Appends `item`, and forgets the oldest past `bound`.
pub(crate) fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, bound: usize) {
    if queue.len() >= bound {
        queue.pop_front();
    }
    queue.push_back(item);
}
