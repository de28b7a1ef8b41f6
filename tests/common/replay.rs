//! Checks the chains of `explain --format json` on a classic puzzle, claim by claim, from the rules alone.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;

/// A row, a column and a value, each from 0.
type Candidate = [u8; 3];
type Claim = (Candidate, bool);
type Verdict<T = ()> = Result<T, String>;

/// The rules: of each of these sets, exactly one candidate is true.
static CHOICES: LazyLock<Vec<[Candidate; 9]>> = LazyLock::new(|| {
    let kinds: [fn(u8, u8, u8) -> Candidate; 4] = [
        |row, column, value| [row, column, value],
        |row, value, column| [row, column, value],
        |column, value, row| [row, column, value],
        |region, value, place| [region / 3 * 3 + place / 3, region % 3 * 3 + place % 3, value],
    ];
    let choices = |kind: fn(u8, u8, u8) -> Candidate| {
        (0..81).map(move |at| std::array::from_fn(|member| kind(at / 9, at % 9, member as u8)))
    };
    kinds.into_iter().flat_map(choices).collect()
});

fn choices_of(candidate: Candidate) -> impl Iterator<Item = &'static [Candidate; 9]> {
    CHOICES.iter().filter(move |choice| choice.contains(&candidate))
}

fn rivals(candidate: Candidate) -> impl Iterator<Item = Candidate> {
    choices_of(candidate).flatten().copied().filter(move |&other| other != candidate)
}

fn candidate(object: &Value) -> Candidate {
    let cell = object["cell"].as_str().unwrap().as_bytes();
    [cell[1] - b'1', cell[3] - b'1', object["value"].as_u64().unwrap() as u8 - 1]
}

fn items<'a>(object: &'a Value, field: &str) -> &'a [Value] {
    object[field].as_array().unwrap()
}

fn require(condition: bool, fault: &str, at: &Value) -> Verdict {
    condition.then_some(()).ok_or_else(|| format!("{fault}: {:.300}", at.to_string()))
}

/// Checks each forcing chain of a whole explanation, and gives their number. Other steps are only taken.
pub fn replay(puzzle: &str, steps: &[Value]) -> Verdict<usize> {
    let givens = (0..).zip(puzzle.bytes()).filter(|&(_, digit)| digit > b'0');
    let mut ruled_out: BTreeSet<_> = givens.flat_map(|(at, digit)| rivals([at / 9, at % 9, digit - b'1'])).collect();
    let mut checked = 0;
    for step in steps {
        let technique = step["technique"].as_str().unwrap();
        require(technique != "trial", "a step by trial", step)?;
        if technique.contains("forcing") || technique.contains("nested") {
            check_step(step, &ruled_out)?;
            checked += 1;
        }
        ruled_out.extend(items(step, "eliminations").iter().map(candidate));
        ruled_out.extend(items(step, "placements").iter().map(candidate).flat_map(rivals));
    }
    let is_made = |choice: &[Candidate; 9]| choice.iter().filter(|member| !ruled_out.contains(*member)).count() == 1;
    require(CHOICES.iter().all(is_made), "the steps do not end in a solution", &puzzle.into()).map(|()| checked)
}

/// Checks a step's one conclusion, and gives it.
fn check_step(step: &Value, ruled_out: &BTreeSet<Candidate>) -> Verdict<Claim> {
    let conclusion = match (items(step, "placements"), items(step, "eliminations")) {
        ([placed], []) => (candidate(placed), true),
        ([], [removed]) => (candidate(removed), false),
        _ => return Err(format!("not one conclusion: {step}")),
    };
    let chains = items(step, "chains").iter().map(|chain| check_chain(chain.as_array().unwrap(), ruled_out));
    let chains = chains.collect::<Verdict<Vec<_>>>()?;
    let cases: BTreeSet<_> = chains.iter().map(|claims| claims[0]).collect();
    let opposite = |(candidate, holds): Claim| (candidate, !holds);
    let is_proved = if chains.is_empty() {
        !conclusion.1 && breaks_pattern(conclusion.0, items(step, "pattern").iter().map(candidate).collect(), ruled_out)
    } else {
        let claims = chains.concat();
        let is_refuted = cases == BTreeSet::from([opposite(conclusion)])
            && claims.iter().any(|&claim| claims.contains(&opposite(claim)));
        let is_covered = |member: &Candidate| ruled_out.contains(member) || cases.contains(&(*member, true));
        let are_all_cases = cases.iter().any(|&case| cases.contains(&opposite(case)))
            || CHOICES.iter().any(|choice| choice.iter().all(is_covered));
        is_refuted || are_all_cases && chains.iter().all(|claims| claims.last() == Some(&conclusion))
    };
    require(is_proved, "the conclusion does not follow", step).map(|()| conclusion)
}

/// Checks that each claim after the first follows from the causes that it names, and gives the claims.
fn check_chain(links: &[Value], ruled_out: &BTreeSet<Candidate>) -> Verdict<Vec<Claim>> {
    let mut claims: Vec<Claim> = Vec::new();
    for link in links {
        let (own, holds) = (candidate(link), link["holds"].as_bool().unwrap());
        let causes: Vec<_> =
            items(link, "causes").iter().map(|place| claims[place.as_u64().unwrap() as usize]).collect();
        let is_false = |other: &Candidate| ruled_out.contains(other) || causes.contains(&(*other, false));
        let follows = if claims.is_empty() {
            true
        } else if let Some(inner) = link.get("inner_step") {
            let premises = causes.iter().filter(|(_, holds)| !holds).map(|(candidate, _)| candidate);
            check_step(inner, &ruled_out.iter().chain(premises).copied().collect())? == (own, holds)
        } else if holds {
            choices_of(own).any(|choice| choice.iter().all(|other| *other == own || is_false(other)))
        } else {
            rivals(own).any(|rival| causes.contains(&(rival, true)))
        };
        require(follows, "a claim does not follow", link)?;
        claims.push((own, holds));
    }
    Ok(claims)
}

/// Whether a candidate being true would leave nothing of a choice that lies within the pattern.
fn breaks_pattern(assumed: Candidate, pattern: BTreeSet<Candidate>, ruled_out: &BTreeSet<Candidate>) -> bool {
    let is_within = |choice: &&[Candidate; 9]| choice.iter().all(|it| pattern.contains(it) || ruled_out.contains(it));
    let mut left = &pattern - &rivals(assumed).collect();
    (0..2).any(|_| {
        CHOICES.iter().filter(is_within).any(|choice| {
            let members: Vec<_> = choice.iter().filter(|member| left.contains(*member)).collect();
            if let [&only] = members[..] {
                left = &left - &rivals(only).collect();
            }
            members.is_empty()
        })
    })
}
