//! Many short lists stored end to end, as in the compressed sparse row format.

use std::ops::Index;

/// A fixed list of lists, indexed by key.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// List `key` is `items[starts[key]..starts[key + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub fn push_slice(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.starts.push(self.items.len() as u32);
    }

    /// Files each item under its key, keeping their order.
    pub fn by_key(keys: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. The counts lie two places on, so that their running totals put each list's
        // start one place on. Filling a list then moves that to its end, which is the next list's start.
        let mut starts = vec![0u32; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![T::default(); starts[keys + 1] as usize];
        pairs.for_each(|(key, item)| {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        });
        starts.pop();
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        list.into_iter().for_each(|item| self.items.push(item));
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// For each of `keys` keys, the lists that hold an item with that key, rising.
    pub fn inverse(&self, keys: usize, key: impl Fn(&T) -> usize + Copy) -> Lists<usize> {
        let pairs = self.iter().enumerate().flat_map(|(list, items)| items.iter().map(move |item| (key(item), list)));
        Lists::by_key(keys, pairs)
    }

    /// The items of the lists `first..end`, joined. Keys past the last list are ignored.
    #[inline]
    pub fn between(&self, first: usize, end: usize) -> &[T] {
        let end = end.min(self.len());
        &self.items[self.starts[first.min(end)] as usize..self.starts[end] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|key| &self[key])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::new();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
