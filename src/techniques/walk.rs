//! A step's reasoning as a walk: one sentence at a time, each of which can be checked on the board.

use serde::Serialize;

use super::outline::Numbered;
use super::{Candidate, CandidateGrid, Link, Step};

/// The reasoning of a step that is too long to take in at once.
pub(crate) struct Walk {
    /// What it comes to.
    pub gist: String,
    pub stations: Vec<Station>,
}

impl Walk {
    /// Ends the `stations` with the step's move.
    pub(super) fn concluded(mut stations: Vec<Station>, gist: String, step: &Step) -> Self {
        stations.push(Station { text: format!("{gist}, so {}.", step.action()), ..Station::default() });
        Self { gist, stations }
    }
}

/// One sentence of a walk. Its values are the board's [numbers](crate::Board::number), and it names other stations by
/// their places in the walk.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Station {
    text: String,
    claims: Vec<Claim>,
    /// The stations that it follows from, where each has one claim.
    causes: Vec<usize>,
    /// The latest station whose claims are in force here. Those of a case that is over are not.
    previous: Option<usize>,
    /// The candidates of a pattern that gives its claims.
    pattern: Vec<Candidate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Claim {
    #[serde(flatten)]
    candidate: Candidate,
    holds: bool,
}

impl Station {
    /// Each of the `claims` is a candidate, and whether it holds.
    pub(super) fn of_move(
        grid: &CandidateGrid,
        text: String,
        claims: impl Iterator<Item = ((usize, usize), bool)>,
        pattern: &[(usize, usize)],
        previous: Option<usize>,
    ) -> Self {
        let claims = claims.map(|(candidate, holds)| Claim { candidate: grid.numbered(candidate), holds }).collect();
        let pattern = pattern.iter().map(|&candidate| grid.numbered(candidate)).collect();
        Self { text, claims, causes: Vec::new(), previous, pattern }
    }
}

impl CandidateGrid {
    /// The walk through the chains of a step that was found in this grid, if it has any.
    pub(crate) fn walk(&self, step: &Step) -> Option<Walk> {
        let mut walker = Walker { grid: self, stations: Vec::new() };
        walker.add_cases(step, None);
        (!step.chains.is_empty()).then(|| Walk::concluded(walker.stations, step.gist(), step))
    }
}

struct Walker<'a> {
    grid: &'a CandidateGrid,
    stations: Vec<Station>,
}

impl Walker<'_> {
    fn add(&mut self, station: Station) -> usize {
        self.stations.push(station);
        self.stations.len() - 1
    }

    /// `outer` is the latest station in force around the step.
    fn add_cases(&mut self, step: &Step, outer: Option<usize>) {
        let cases = step.cases();
        for (number, claims) in (1..).zip(&cases) {
            let case = if cases.len() > 1 { format!("Case {number} of {}. ", cases.len()) } else { String::new() };
            let text = format!("{case}Suppose that {}.", claims[0].link);
            let mut places = vec![self.add(self.station(text, claims[0].link, &[], outer))];
            for at in 1..claims.len() {
                places.push(self.add_claim(&claims[..=at], &places));
            }
        }
    }

    /// Adds the last of a case's `claims` so far. The others are at these `places` of the walk.
    fn add_claim(&mut self, claims: &[Numbered<'_>], places: &[usize]) -> usize {
        let (Numbered { link, causes }, previous) = (&claims[places.len()], places.last().copied());
        let mut pattern = Vec::new();
        let mut text = match &link.inner_step {
            Some(inner) if inner.chains.is_empty() => {
                pattern = inner.pattern.iter().map(|&candidate| self.grid.indexes_of(candidate)).collect();
                format!("{link}, by {}. {}.", inner.technique.title(), inner.reason)
            }
            Some(inner) => {
                let text = format!("A chain inside this one shows that {link}.");
                self.add(Station { text, previous, ..Station::default() });
                self.add_cases(inner, previous);
                format!("{}, so {link}.", inner.gist())
            }
            None => {
                let causes: Vec<_> = causes.iter().map(|&number| claims[number - 1].link.candidate).collect();
                format!("{link}, as {}.", self.ground(link, &causes))
            }
        };
        let mut causes: Vec<_> = causes.iter().map(|&number| places[number - 1]).collect();
        let is_opposite =
            |other: &Numbered<'_>| other.link.candidate == link.candidate && other.link.holds != link.holds;
        if let Some(opposite) = claims.iter().position(is_opposite) {
            text += &format!(" But {}, which is a contradiction.", claims[opposite].link);
            causes.retain(|&cause| cause != places[opposite]);
        }
        self.add(Station { causes, ..self.station(text, link, &pattern, previous) })
    }

    /// Why a claim follows from its causes.
    fn ground(&self, link: &Link, causes: &[Candidate]) -> String {
        let (grid, Candidate { cell, value }) = (self.grid, link.candidate);
        let index = |candidate: &Candidate| grid.indexes_of(*candidate).0;
        let (own, number) = grid.indexes_of(link.candidate);
        if link.holds {
            let is_lost = |holder| holder == own || causes.iter().any(|cause| index(cause) == holder);
            let mut houses = grid.layout.houses_of(own).map(|(house, _)| house);
            let house = houses.find(|&house| grid.is_confined(house, number, is_lost));
            let last_in = match &link.last_in {
                Some(name) => Some(name.clone()).filter(|name| *name != cell.to_string()),
                None if causes.iter().all(|cause| cause.cell == cell) => None,
                None => house.map(|house| grid.group_name(house).to_string()),
            };
            return last_in.map_or_else(
                || "that is its last candidate".to_owned(),
                |house| format!("that is the last place for {value} in {house}"),
            );
        }
        let Some(rival) = causes.first() else { return "that is ruled out already".to_owned() };
        let shared = grid.layout.groups_of[own].iter().find(|&&(group, _)| grid.layout.is_in(index(rival), group));
        match shared {
            _ if rival.cell == cell => format!("it is {}", rival.value),
            Some(&(group, _)) if rival.value == value => {
                format!("{} has its {value} at {}", grid.group_name(group), rival.cell)
            }
            _ => {
                let joining = grid.constraints_on(&[own, index(rival)]).next();
                let rule = joining.and_then(|(index, _)| grid.layout.rules.rule_behind(index));
                let rule = rule.map_or("a rule".to_owned(), |rule| format!("the {} rule", rule.title()));
                format!("{rule} forbids that when {} is {}", rival.cell, rival.value)
            }
        }
    }

    fn station(&self, text: String, link: &Link, pattern: &[(usize, usize)], previous: Option<usize>) -> Station {
        let claim = (self.grid.indexes_of(link.candidate), link.holds);
        Station::of_move(self.grid, text, [claim].into_iter(), pattern, previous)
    }
}
