//! Groups of cells that hang together.

use crate::{Grid, Pos};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Outside,
    Unseen,
    InThisGroup,
    InEarlierGroup,
}

impl<T> Grid<T> {
    /// The cells where `belongs` holds, in groups that `moves` joins. The groups come in the
    /// reading order of their first cells, and each begins with that cell.
    ///
    /// A move joins both ways. One to a cell that does not belong is ignored, and one off the grid
    /// panics. O(HW + M) for M moves that go both ways, by breadth-first search. If some go one
    /// way only, a union-find joins the pieces, which takes 4 more bytes a cell and a second copy.
    ///
    /// ```
    /// # use gridkit::{Grid, at};
    /// let map = Grid::from_rows(vec![vec!['#', '.', '.', '#'], vec!['.', '#', '.', '.']]).unwrap();
    /// let islands = map.components(|pos| map[pos] == '#', |pos| map.neighbours8(pos));
    /// assert_eq!(islands, [vec![at(0, 0), at(1, 1)], vec![at(0, 3)]]);
    /// ```
    #[track_caller]
    pub fn components<Moves: IntoIterator<Item = Pos>>(
        &self,
        mut belongs: impl FnMut(Pos) -> bool,
        mut moves: impl FnMut(Pos) -> Moves,
    ) -> Vec<Vec<Pos>> {
        const SMALL_GROUP: usize = 4;
        let mark = |pos| if belongs(pos) { Mark::Unseen } else { Mark::Outside };
        let mut marks = Grid::from_fn(self.height(), self.width(), mark);
        let mut groups: Vec<Vec<Pos>> = Vec::new();
        let mut links = Vec::new();
        for first in self.positions() {
            if marks[first] != Mark::Unseen {
                continue;
            }
            for &pos in groups.last().into_iter().flatten() {
                marks[pos] = Mark::InEarlierGroup;
            }
            marks[first] = Mark::InThisGroup;
            // The group's list of cells also serves as the search's queue.
            let mut group = Vec::with_capacity(SMALL_GROUP);
            group.push(first);
            let mut done = 0;
            while done < group.len() {
                for next in moves(group[done]) {
                    if marks[next] == Mark::Unseen {
                        marks[next] = Mark::InThisGroup;
                        group.push(next);
                    } else if marks[next] == Mark::InEarlierGroup {
                        links.push((groups.len(), next));
                    }
                }
                done += 1;
            }
            groups.push(group);
        }
        if links.is_empty() { groups } else { self.join(groups, &links) }
    }

    /// Each link is a group and a cell of an earlier one, which has no move back.
    fn join(&self, mut groups: Vec<Vec<Pos>>, links: &[(usize, Pos)]) -> Vec<Vec<Pos>> {
        let mut group_of = Grid::filled(self.height(), self.width(), 0);
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&pos| group_of[pos] = index as u32);
        }
        // A union-find, in which the earliest group leads.
        let mut parents: Vec<usize> = (0..groups.len()).collect();
        for &(group, pos) in links {
            let one = leader(&mut parents, group);
            let other = leader(&mut parents, group_of[pos] as usize);
            parents[one.max(other)] = one.min(other);
        }
        for index in 0..groups.len() {
            let first = leader(&mut parents, index);
            if first != index {
                let cells = std::mem::take(&mut groups[index]);
                groups[first].extend(cells);
            }
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}

fn leader(parents: &mut [usize], mut group: usize) -> usize {
    while parents[group] != group {
        parents[group] = parents[parents[group]];
        group = parents[group];
    }
    group
}
