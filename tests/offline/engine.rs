//! The open engine, used from outside the crate: heuristics, observers, reasons and plug-ins.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold::analysis::{self, Analyst};
use ninefold::backend::{End, Registry};
use ninefold::cp::{Brancher, Conflict, Decision, Event, Observer, Propagator, Reason, Scopes, Store};
use ninefold::rules::{Any, Chaos, ChaosCount, Connected, Count, Linear, Regex, Table};
use ninefold::{Answer, Cell, Goal, Grid, Limit, Puzzle, Regions, Rule, Rules, Solver, Status, ValueSet};

use crate::common::*;

/// An event that outlives its search.
#[derive(Clone, Debug, PartialEq)]
enum Step {
    Start(Vec<ValueSet>),
    Decision { decision: Decision, is_refutation: bool, depth: usize },
    Removal { cell: usize, values: ValueSet, by: String, reason: Option<Reason> },
    Conflict { by: String, reason: Option<Reason> },
    Solution(Grid),
    Restart(usize),
}

struct Recorder {
    steps: Arc<Mutex<Vec<Step>>>,
    wants_reasons: bool,
}

impl Observer for Recorder {
    fn observe(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        let reason = |cause: ninefold::cp::Cause<'_>| self.wants_reasons.then(|| cause.reason()).flatten();
        self.steps.lock().unwrap().push(match *event {
            Event::Start { candidates, .. } => Step::Start(candidates.to_vec()),
            Event::Decision { decision, is_refutation, depth, .. } => Step::Decision { decision, is_refutation, depth },
            Event::Removal { cell, values, cause, .. } => {
                Step::Removal { cell, values, by: cause.name().to_owned(), reason: reason(cause) }
            }
            Event::Conflict { cause, .. } => Step::Conflict { by: cause.name().to_owned(), reason: reason(cause) },
            Event::Solution { grid, .. } => Step::Solution(grid.clone()),
            Event::Restart { depth, .. } => Step::Restart(depth),
            _ => panic!("{event:?} is new"),
        });
        ControlFlow::Continue(())
    }
}

fn recorded(options: &str, puzzle: &Puzzle, goal: Goal) -> (Answer, Vec<Step>) {
    let (mut registry, steps) = (Registry::builtin(), Arc::new(Mutex::new(Vec::new())));
    let shared = steps.clone();
    let make = move |rules: &Rules| Recorder { steps: shared.clone(), wants_reasons: rules.value_count() <= 5 };
    registry.add_observer("record", make).unwrap();
    let answer =
        Solver::from_registry(&registry, &format!("cp:{options},observe=record")).unwrap().answer(puzzle, goal);
    (answer, std::mem::take(&mut steps.lock().unwrap()))
}

/// Every heuristic, under each way of visiting the tree.
fn strategies() -> Vec<String> {
    let registry = Registry::builtin();
    let cp = registry.methods().iter().find(|method| method.name() == "cp").unwrap();
    let branches = &cp.options().iter().find(|option| option.name == "branch").unwrap().values;
    let with = |rest| branches.iter().map(move |branch| format!("scheme=fc,branch={branch},{rest}"));
    ["search=dfs", "search=lds", "restarts=luby"].into_iter().flat_map(with).collect()
}

#[test]
fn every_strategy_counts_each_solution_once() {
    let puzzles: Vec<_> = (0..25).map(random::variant).chain([puzzle(HARD), puzzle(HARD).with_given(11, 0)]).collect();
    let goal = Goal::CountUpTo(300);
    let expected = Solver::new("dlx").unwrap().answer_batch(&puzzles[25..], goal);
    let expected = [Solver::new("backtrack").unwrap().answer_batch(&puzzles[..25], goal), expected].concat();
    for options in strategies() {
        let mut solver = Solver::new(&format!("cp:{}", options.replace("=fc", "=fci"))).unwrap();
        for (at, (puzzle, expected)) in puzzles.iter().zip(&expected).enumerate() {
            let answer = solver.answer(puzzle, goal);
            assert_eq!((answer.count(), answer.end()), (expected.count(), expected.end()), "{options}, puzzle {at}");
        }
    }
}

#[test]
fn a_search_is_the_same_whatever_came_before_and_whoever_watches() {
    let puzzles = [dataset("minimal")[1].clone(), random::killer(1), random::variant(3), puzzle(CLASHING)];
    for options in strategies() {
        let mut used = Solver::new(&format!("cp:{options}")).unwrap();
        for puzzle in puzzles.iter().chain(&puzzles) {
            let (plain, (watched, _)) = (used.prove_unique(puzzle), recorded(&options, puzzle, Goal::Unique));
            assert_eq!((plain.solution(), plain.counters()), (watched.solution(), watched.counters()), "{options}");
        }
    }
}

/// Calls `look` with each step, and the candidates just before it.
fn replay(steps: &[Step], mut look: impl FnMut(&Step, &[ValueSet])) {
    let mut path: Vec<Vec<ValueSet>> = Vec::new();
    for step in steps {
        match step {
            Step::Start(candidates) => path.push(candidates.clone()),
            Step::Decision { depth, .. } => {
                assert!((1..=path.len()).contains(depth));
                path.truncate(*depth);
                path.push(path[depth - 1].clone());
            }
            Step::Restart(depth) => path.truncate(depth + 1),
            Step::Removal { .. } | Step::Conflict { .. } | Step::Solution(_) => {}
        }
        let candidates = path.last_mut().unwrap();
        look(step, candidates);
        if let Step::Removal { cell, values, .. } = *step {
            assert!(!values.is_empty() && values.without(candidates[cell]).is_empty());
            candidates[cell] = candidates[cell].without(values);
        }
    }
}

#[test]
fn the_events_are_the_whole_search() {
    let mut restarts = 0;
    for options in strategies().iter().map(String::as_str).chain(["scheme=fc+shave"]) {
        let (answer, steps) = recorded(options, &puzzle(HARD), Goal::First);
        let mut seen = [("nodes", 0), ("failures", 0), ("restarts", 0)];
        replay(&steps, |step, candidates| match step {
            Step::Decision { is_refutation: false, .. } => seen[0].1 += 1,
            Step::Conflict { .. } => seen[1].1 += 1,
            Step::Restart(_) => seen[2].1 += 1,
            Step::Solution(grid) => {
                assert!(grid.entries().all(|(cell, value)| candidates[cell].single() == Some(value)))
            }
            _ => {}
        });
        assert_eq!(steps.last(), Some(&Step::Solution(answer.solution().unwrap().clone())));
        assert!(seen.iter().all(|&(name, count)| answer.counters().get(name) == Some(count)), "{options}: {seen:?}");
        restarts += seen[2].1;
    }
    assert!(restarts > 20);
}

#[test]
fn each_round_of_lds_allows_one_more_discrepancy() {
    let (answer, steps) = recorded("scheme=fci,search=lds", &puzzle(HARD), Goal::First);
    assert_eq!(answer.status(), Status::Solved);
    let rounds: Vec<_> = steps.split(|step| *step == Step::Restart(0)).collect();
    assert!(rounds.len() > 2);
    for (limit, round) in rounds.iter().enumerate() {
        let (mut path, mut most) = (Vec::new(), 0);
        for step in *round {
            if let Step::Decision { is_refutation, depth, .. } = *step {
                path.truncate(depth - 1);
                path.push(is_refutation);
                most = most.max(path.iter().filter(|&&is_right| is_right).count());
            }
        }
        assert_eq!(most, limit);
    }
}

#[test]
fn last_conflict_keeps_to_the_cell_that_failed() {
    let (_, steps) = recorded("scheme=fc,branch=last-conflict", &puzzle(HARD), Goal::Unique);
    let (mut tried, mut failed, mut overruled) = (None, None, 0);
    replay(&steps, |step, candidates| match *step {
        Step::Decision { is_refutation: true, .. } => tried = None,
        Step::Decision { decision, .. } => {
            let first_fail = (0..81).filter(|&cell| candidates[cell].len() > 1).min_by_key(|&c| candidates[c].len());
            failed = failed.filter(|&cell: &usize| candidates[cell].len() > 1);
            assert_eq!(Some(decision.cell()), failed.or(first_fail));
            overruled += usize::from(Some(decision.cell()) != first_fail);
            tried = Some(decision.cell());
        }
        Step::Conflict { .. } => failed = tried.or(failed),
        _ => {}
    });
    assert!(overruled > 10);
}

#[test]
fn impact_starts_with_the_cell_whose_values_leave_the_least_space() {
    let mut fci = analysis::Propagator::new("fci".parse().unwrap());
    for puzzle in [puzzle(HARD), padded(&EXAMPLE_SOLUTION[..20])] {
        let root = fci.run(&puzzle).unwrap();
        let mut space = |cell: usize, value: u8| -> f64 {
            let left = fci.run(&puzzle.clone().with_given(cell, value)).unwrap();
            left.candidates().iter().map(|values| values.len() as f64).product()
        };
        let open = root.candidates().iter().enumerate().filter(|(_, values)| values.len() > 1);
        let spaces: Vec<(usize, Vec<f64>)> =
            open.map(|(cell, values)| (cell, values.iter().map(|value| space(cell, value)).collect())).collect();
        let least = spaces.iter().map(|(_, spaces)| spaces.iter().sum::<f64>()).fold(f64::MAX, f64::min);

        let (answer, steps) = recorded("scheme=fci,branch=impact", &puzzle, Goal::First);
        let Some(Step::Decision { decision, .. }) = steps.iter().find(|step| matches!(step, Step::Decision { .. }))
        else {
            panic!("the puzzle needs a search")
        };
        let (_, chosen) = spaces.iter().find(|(cell, _)| *cell == decision.cell()).unwrap();
        assert!(chosen.iter().sum::<f64>() <= least * 1.000_001);
        let of_value = space(decision.cell(), decision.values().single().unwrap());
        assert!(chosen.iter().all(|&other| other <= of_value * 1.000_001));
        assert_eq!(answer.counters().get("probes"), Some(spaces.iter().map(|(_, spaces)| spaces.len() as u64).sum()));
    }
}

/// Rules on a 4x4 or a 5x5 that between them wake every propagator.
fn rules_for_every_propagator() -> Vec<Arc<Rules>> {
    let cells = |names: &str| -> Vec<Cell> { names.split(' ').map(|name| name.parse().unwrap()).collect() };
    let cage = |names, sum| Rule::Cage { cells: cells(names), sum: Some(sum) };
    let count = Rule::Count(Count::new(cells("r1c1 r2c3 r3c2 r4c4"), vec![1, 2], Some(2), Some(2)));
    let table = Rule::Table(Table::new(cells("r1c2 r3c3"), vec![vec![1, 2], vec![2, 2], vec![3, 1], vec![3, 4]]));
    let regex = Rule::Regex(Regex::new(cells("r4c1 r4c2 r4c3 r4c4"), ".*[12][34]"));
    let range = Rule::Linear(Linear::new(cells("r2c1 r3c4 r1c3"), Some(5), Some(7)));
    let extras = [
        vec![],
        vec![cage("r1c1 r1c2", 5), cage("r2c2 r2c3 r3c3", 7), Rule::Odd { cell: cells("r4c4")[0] }],
        vec![Rule::Thermometer { cells: cells("r1c1 r2c2 r3c2") }, range.clone()],
        vec![count.clone(), table.clone(), regex.clone()],
        vec![Rule::Table(Table::new(cells("r1c2 r3c3 r4c1"), vec![vec![1, 2, 2], vec![2, 2, 3], vec![3, 1, 4]]))],
        vec![Connected::new(vec![1, 2]).with_cells(cells("r1c1 r1c2 r2c1 r2c2 r2c3 r3c2 r3c3")).into()],
        vec![Rule::Linear(Linear::new(cells("r1c1 r1c2 r1c3 r2c1 r2c3 r3c3"), Some(17), Some(17)))],
        vec![Rule::Any(Any::new(vec![vec![count, table], vec![regex, range]]))],
    ];
    let jigsaw = Rules::new(Regions::jigsaw(random::JIGSAW_5.as_bytes()).unwrap(), []).unwrap();
    extras
        .map(|extras| Rules::new(Regions::standard(4).unwrap(), extras).unwrap())
        .into_iter()
        .chain([jigsaw])
        .collect()
}

#[test]
fn every_reason_is_true_and_enough() {
    use rand::RngExt;
    let off = "combinations=false,innies=false,leftovers=false,house-bounds=false,value-sets=false";
    let schemes = [
        "fc+combinations",
        "fc+innies",
        "bc",
        "hac",
        "fcib",
        "fc+cardinality",
        "fc+flow",
        "fc+leftovers",
        "fc+shave",
        "fc+house-bounds",
    ];
    let mut explained = std::collections::BTreeSet::new();
    for rules in rules_for_every_propagator() {
        let (_, steps) = recorded("scheme=fc", &Puzzle::empty(rules.clone()), Goal::Count);
        let all: Vec<_> =
            steps.iter().filter_map(|step| if let Step::Solution(grid) = step { Some(grid) } else { None }).collect();
        for seed in 0..80 {
            let rng = &mut random::rng(seed);
            let mut puzzle = Puzzle::empty(rules.clone());
            for _ in 0..rng.random_range(rules.cells() / 2..2 * rules.cells()) {
                let value = ValueSet::of(rng.random_range(1..=rules.side() as u8));
                puzzle = puzzle.excluding(rng.random_range(0..rules.cells()), value);
            }
            let options = format!("scheme={},{off}", schemes[seed as usize % schemes.len()]);
            replay(&recorded(&options, &puzzle, Goal::Unique).1, |step, candidates| {
                let (by, reason, removed) = match step {
                    Step::Removal { by, reason, cell, values } => (by, reason, Some((*cell, *values))),
                    Step::Conflict { by, reason } => (by, reason, None),
                    _ => return,
                };
                let Some(reason) = reason else { return assert!(["clue", "decision"].contains(&by.as_str())) };
                assert!(reason.iter().all(|&(cell, lost)| (candidates[cell] & lost).is_empty()), "{step:?}");
                let mut allowed =
                    all.iter().filter(|grid| reason.iter().all(|(cell, lost)| !lost.contains(grid[*cell])));
                assert!(
                    allowed.all(|grid| removed.is_some_and(|(cell, values)| !values.contains(grid[cell]))),
                    "{step:?}"
                );
                explained.insert(by.clone());
            });
        }
    }
    let every = "any automaton bounds cardinality channelling combinations connected count domain flow forward-checking house-bounds innies \
                 intersections leftovers linear pairs restriction shaving table";
    assert_eq!(explained.into_iter().collect::<Vec<_>>().join(" "), every);
}

#[test]
fn the_search_for_regions_removes_no_solution() {
    let clue = ChaosCount::new("r2c2".parse().unwrap());
    let rules = Rules::new(Regions::none(4).unwrap(), [Chaos::new().into(), clue.into()]).unwrap();
    let puzzle = Puzzle::empty(rules).with_given(0, 1).with_given(1, 2).with_given(2, 3);
    let expected = Solver::new("sat").unwrap().count(&puzzle).count();
    assert!(expected > 50);
    for options in ["scheme=fc,borders=false", "scheme=fc", "scheme=hacb,branch=conflict"] {
        let (answer, steps) = recorded(options, &puzzle, Goal::Count);
        assert_eq!(answer.count(), expected, "{options}");
        let has =
            |name| steps.iter().any(|step| matches!(step, Step::Removal { by, reason: Some(_), .. } if by == name));
        assert_eq!([has("shards"), has("reach")], [!options.contains("false"); 2], "{options}");
    }
}

/// A rule that no puzzle states: the first cell is less than the last.
struct RisingCorners(usize);

impl Propagator for RisingCorners {
    fn scopes(&self) -> Scopes {
        Scopes::of_cells([[0, self.0]])
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Result<(), Conflict> {
        match (store.value(0), store.value(self.0)) {
            (Some(first), Some(last)) if first >= last => Err(Conflict),
            _ => Ok(()),
        }
    }
}

struct Chooser(fn(&Store) -> Option<Decision>);

impl Brancher for Chooser {
    fn choose(&mut self, store: &Store) -> Option<Decision> {
        self.0(store)
    }
}

fn count_with(choose: fn(&Store) -> Option<Decision>) -> Answer {
    let mut registry = Registry::builtin();
    registry.add_brancher("mine", move |_| Chooser(choose)).unwrap();
    Solver::from_registry(&registry, "cp:branch=mine").unwrap().count(&puzzle("1... .... .... ...."))
}

#[test]
fn a_brancher_may_split_a_domain_or_decline() {
    let halve = |store: &Store| {
        let cell = store.open_cells().last()?;
        Some(Decision::split(cell, store.candidates(cell).iter().take(store.size(cell) / 2).collect()))
    };
    for answer in [count_with(halve), count_with(|_| None)] {
        assert_eq!((answer.count(), answer.end()), (72, &End::Exhausted));
    }
}

#[test]
fn a_decision_that_splits_nothing_is_a_crash_and_no_verdict() {
    let bad: [fn(&Store) -> Option<Decision>; 4] = [
        |_| Some(Decision::on(0)),
        |_| Some(Decision::on(16)),
        |_| Some(Decision::assign(1, 1)),
        |store| Some(Decision::split(1, store.candidates(1))),
    ];
    for choose in bad {
        let answer = count_with(choose);
        assert!(matches!(answer.end(), End::Crashed(cause) if cause.contains("does not split")), "{answer:?}");
    }
}

fn with_rising_corners() -> Registry {
    let mut registry = Registry::builtin();
    registry.add_propagator("corners", |rules| RisingCorners(rules.cells() - 1)).unwrap();
    registry
}

#[test]
fn a_propagator_can_be_a_rule_of_its_own() {
    let cells = ["r1c1", "r4c4"].map(|name| name.parse().unwrap());
    let stated = Rules::new(Regions::standard(4).unwrap(), [Rule::Thermometer { cells: cells.to_vec() }]).unwrap();
    let expected = Solver::new("backtrack").unwrap().count(&Puzzle::empty(stated)).count();
    for scheme in ["corners", "hac+corners", "fci+shave+corners"] {
        let mut solver = Solver::from_registry(&with_rising_corners(), &format!("cp:scheme={scheme}")).unwrap();
        assert_eq!(solver.count(&Puzzle::empty(Rules::standard(4).unwrap())).count(), expected, "{scheme}");
        assert_eq!(solver.solve(&puzzle("4321 2143 3412 1234")).status(), Status::Unsolvable, "{scheme}");
    }
}

#[test]
fn a_scheme_with_a_propagator_of_ones_own_serves_the_analyses() {
    let registry = with_rising_corners();
    let scheme = registry.scheme("Corners + hac + corners").unwrap();
    assert_eq!(scheme.to_string(), "hac+corners");
    assert_eq!(registry.scheme(&scheme.to_string()), Ok(scheme));
    assert_ne!(registry.scheme("hac"), Ok(scheme));
    assert!(registry.scheme("hac+corner").unwrap_err().to_string().ends_with("shave, corners"));
    assert!(analysis::Propagator::new(scheme).run(&puzzle("2... .... .... ...1")).unwrap().is_contradiction());
    let redundant = |scheme| Analyst::new().with_scheme(scheme).redundant(&puzzle(EXAMPLE));
    assert_eq!(redundant(scheme), redundant("hac".parse().unwrap()));
}

#[test]
fn a_slow_propagator_is_stopped_between_its_runs() {
    struct Slow;
    impl Propagator for Slow {
        fn scopes(&self) -> Scopes {
            Scopes::of_cells(vec![[0]; 10_000])
        }

        fn propagate(&mut self, _: usize, _: &mut Store) -> Result<(), Conflict> {
            std::thread::sleep(Duration::from_millis(30));
            Ok(())
        }
    }
    let mut registry = Registry::builtin();
    registry.add_propagator("slow", |_| Slow).unwrap();
    let solver = Solver::from_registry(&registry, "cp:scheme=fc+slow").unwrap();
    let answer = solver.with_timeout(Duration::from_millis(20)).solve(&puzzle(HARD));
    assert_eq!(answer.end(), &End::Interrupted(Limit::Time));
    // Forward checking runs at most once for each cell, and the slow one at most twice.
    assert!(answer.counters().get("propagations") < Some(84));
}

#[test]
fn an_observer_that_ends_a_search_proves_nothing() {
    struct Impatient;
    impl Observer for Impatient {
        fn observe(&mut self, event: &Event<'_>) -> ControlFlow<()> {
            if matches!(event, Event::Conflict { .. }) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }
    let mut registry = Registry::builtin();
    registry.add_observer("impatient", |_| Impatient).unwrap();
    let answer = Solver::from_registry(&registry, "cp:observe=impatient").unwrap().solve(&puzzle(HARD));
    assert_eq!((answer.status(), answer.end()), (Status::Unknown, &End::GaveUp));
}

#[test]
fn names_and_combinations_that_cannot_be_are_refused() {
    let mut registry = with_rising_corners();
    for name in ["corners", "hac", "shave", "", "a+b", "Mine", "a,b"] {
        assert!(registry.add_propagator(name, |_| RisingCorners(1)).is_err(), "{name}");
    }
    assert!(registry.add_brancher("dom-wdeg", |_| Chooser(|_| None)).is_err());
    registry.add_observer("idle", |_| Recorder { steps: Arc::default(), wants_reasons: false }).unwrap();
    for (options, cause) in [
        ("search=lds,restarts=luby", "takes no `restarts`"),
        ("search=lds,learn=true", "its own branching"),
        ("branch=impact,values=random", "takes no `values`"),
        ("learn=true,observe=idle", "an observer cannot run"),
        ("observe=nobody", "no observer is registered as `nobody`"),
        ("branch=wdeg", "dom-wdeg, impact, activity, last-conflict"),
    ] {
        let error = Solver::from_registry(&registry, &format!("cp:{options}")).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
