//! Colouring: where a value has two places in a house, one is true and the other false. Joined up, such places form a
//! cluster of two colours, of which exactly one holds the value throughout.

use crate::techniques::sink::{Flow, Sink};
use crate::techniques::{CandidateGrid, Step, Technique};
use crate::util::bits::Bits;

/// The cells of each colour.
type Cluster = [Vec<usize>; 2];

const COLOURS: [&str; 4] = ["first set", "second set", "third set", "fourth set"];

fn clusters(grid: &CandidateGrid, value: usize) -> Vec<Cluster> {
    let conjugates = |cell: usize| {
        let houses = grid.layout.houses_of(cell).filter(move |&(house, _)| grid.places(house, value).count() == 2);
        houses.flat_map(move |(house, _)| grid.holders(house, value)).filter(move |&other| other != cell)
    };
    let mut is_coloured = vec![false; grid.cell_count()];
    let mut clusters = Vec::new();
    for start in 0..grid.cell_count() {
        if is_coloured[start] || !grid.has(start, value) || conjugates(start).next().is_none() {
            continue;
        }
        let mut cluster = Cluster::default();
        let mut waiting = vec![(start, 0)];
        while let Some((cell, colour)) = waiting.pop() {
            if !is_coloured[cell] {
                is_coloured[cell] = true;
                cluster[colour].push(cell);
                waiting.extend(conjugates(cell).map(|other| (other, 1 - colour)));
            }
        }
        clusters.push(cluster);
    }
    clusters
}

/// Whether any cell of one list sees any of the other.
fn any_sees(grid: &CandidateGrid, some: &[usize], others: &[usize]) -> bool {
    some.iter().any(|&a| others.iter().any(|&b| grid.sees(a, b)))
}

/// The cells that have the value as a candidate, and see a cell of each colour.
fn trapped(grid: &CandidateGrid, value: usize, colours: [&[usize]; 2]) -> impl Iterator<Item = usize> {
    let sees_both = move |cell: usize| colours.iter().all(|colour| any_sees(grid, &[cell], colour));
    (0..grid.cell_count()).filter(move |&cell| grid.has(cell, value) && sees_both(cell))
}

fn step(grid: &CandidateGrid, technique: Technique, value: usize, clusters: &[&Cluster], outcome: &str) -> Step {
    let choice = |cluster: &&Cluster| {
        let [one, other] = cluster.each_ref().map(|colour| grid.names(colour.iter().copied()));
        format!("{} is at all of {one} or at all of {other}. ", grid.value(value))
    };
    let pattern = clusters.iter().copied().flatten().flatten().map(|&cell| (cell, value));
    let mut sketcher = grid.sketcher();
    for (name, cells) in COLOURS.into_iter().zip(clusters.iter().copied().flatten()) {
        sketcher.role(name, cells);
        for (house, _) in cells.iter().flat_map(|&cell| grid.layout.houses_of(cell)) {
            sketcher.conjugates(house, value);
        }
    }
    sketcher.on(grid.step(technique, &[], pattern, clusters.iter().map(choice).collect::<String>() + outcome))
}

pub(in crate::techniques) fn simple(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    let technique = Technique::SimpleColouring;
    for value in 0..grid.value_count {
        for cluster in &clusters(grid, value) {
            let explain = |outcome| step(grid, technique, value, &[cluster], outcome);
            // The colour wrap.
            for colour in cluster.iter().filter(|colour| any_sees(grid, colour, colour)) {
                let removed = colour.iter().map(|&cell| (cell, value));
                sink.remove(technique.tenths(), removed, || explain("Two cells of one set see each other"))?;
            }
            // The colour trap.
            let is_uncoloured = |cell: &usize| !cluster.iter().any(|colour| colour.contains(cell));
            let cells = trapped(grid, value, [&cluster[0], &cluster[1]]).filter(is_uncoloured);
            sink.remove(technique.tenths(), cells.map(|cell| (cell, value)), || explain("Some cells see both sets"))?;
        }
    }
    Ok(())
}

pub(in crate::techniques) fn multi(grid: &CandidateGrid, sink: &mut Sink<'_>) -> Flow {
    for value in 0..grid.value_count {
        let clusters = clusters(grid, value);
        for one in &clusters {
            for other in clusters.iter().filter(|&other| other != one) {
                sink.tick(grid.cell_count())?;
                offer_two_clusters(grid, sink, value, one, other)?;
            }
        }
    }
    Ok(())
}

fn offer_two_clusters(grid: &CandidateGrid, sink: &mut Sink<'_>, value: usize, one: &Cluster, other: &Cluster) -> Flow {
    let technique = Technique::MultiColouring;
    let explain = |outcome| step(grid, technique, value, &[one, other], outcome);
    for colour in 0..2 {
        let seen: Vec<_> = (0..2).filter(|&theirs| any_sees(grid, &one[colour], &other[theirs])).collect();
        if seen.len() == 2 {
            let removed = one[colour].iter().map(|&cell| (cell, value));
            sink.remove(technique.tenths(), removed, || {
                explain("One set of the first choice sees both of the second")
            })?;
        }
        for theirs in seen {
            let removed = trapped(grid, value, [&one[1 - colour], &other[1 - theirs]]).map(|cell| (cell, value));
            let outcome = "Two of these sets see each other, and some cells see both of the other two";
            sink.remove(technique.tenths(), removed, || explain(outcome))?;
        }
    }
    Ok(())
}
