//! The options of `cp`, among whose values are a user's own propagators, branchers and observers.

use super::Cp;
use crate::backend::{Method, Options, SpecError};
use crate::cp::{Branch, Exploration, OwnObserver, Plugins, Restarts, Scheme, Strategy, ValueOrder};

pub(in crate::backend) const NAME: &str = "cp";

const SCHEMES: &[&str] = &["hac", "fc", "fci", "fcib", "bc", "bci", "hacb", "hacc", "hacbc", "hac+flow", "fci+shave"];
const VALUE_ORDERS: &[(&str, ValueOrder)] =
    &[("rising", ValueOrder::Rising), ("falling", ValueOrder::Falling), ("random", ValueOrder::Random)];
const EXPLORATIONS: &[(&str, Exploration)] =
    &[("dfs", Exploration::DepthFirst), ("lds", Exploration::LimitedDiscrepancy)];
/// Each has a schedule, and says whether nogoods are recorded.
const RESTARTS: &[(&str, (Restarts, bool))] = &[
    ("none", (Restarts::Never, false)),
    ("luby", (Restarts::Luby, false)),
    ("geometric", (Restarts::Geometric, false)),
    ("luby+nogoods", (Restarts::Luby, true)),
    ("geometric+nogoods", (Restarts::Geometric, true)),
];
const NO_OBSERVER: &str = "none";

pub(in crate::backend) fn method(plugins: &Plugins) -> Method {
    let own_schemes: Vec<_> = plugins.propagators.iter().map(|own| format!("hac+{}", own.name)).collect();
    let schemes: Vec<_> = SCHEMES.iter().copied().chain(own_schemes.iter().map(String::as_str)).collect();
    let observers: Vec<_> = [NO_OBSERVER].into_iter().chain(plugins.observers.iter().map(|own| &*own.name)).collect();
    let known = plugins.clone();
    let summary = "constraint propagation inside a search; all-different by bipartite matching";
    Method::new(NAME, summary, move |options| configure(options, &known))
        .with_option("scheme", &schemes, "the scheme that is propagated at each node, which may have any switches")
        .with_choice("branch", &plugins.branches(), "the heuristic that chooses the cell at which to guess")
        .with_choice("values", VALUE_ORDERS, "the order in which values or places are tried")
        .with_choice("search", EXPLORATIONS, "search depth first, or by limited discrepancy until the first solution")
        .with_choice("restarts", RESTARTS, "the schedule on which the search starts again, until its first solution")
        .with_option(
            "learn",
            &["false", "true"],
            "learn a clause from each failure, by asking the propagators for their reasons",
        )
        .with_option("combinations", &["true", "false"], "keep only the sets of values that make the total of a sum")
        .with_option(
            "innies",
            &["true", "false"],
            "derive further sums from cages and the totals of houses (innies and outies)",
        )
        .with_option("leftovers", &["true", "false"], "apply the law of leftovers to a jigsaw")
        .with_option("house-bounds", &["true", "false"], "bound a long or weighted sum house by house")
        .with_option("borders", &["true", "false"], "search on the borders of unknown regions")
        .with_option("value-sets", &["true", "false"], "try the sets of values that fit a renban or a rule like it")
        .with_option("equal-cells", &["true", "false"], "let cells that must be equal share their peers")
        .with_option("observe", &observers, "the names of observers of your own, with + between them")
        .with_patience("give up after this many failures in a row with no solution")
        .taking_any_board()
        .native()
}

fn configure(options: &Options<'_>, plugins: &Plugins) -> Result<Cp, SpecError> {
    let (restarts, records_nogoods) = options.choice("restarts", RESTARTS)?;
    let strategy = Strategy {
        branch: options.cloned_choice("branch", &plugins.branches())?,
        values: options.choice("values", VALUE_ORDERS)?,
        exploration: options.choice("search", EXPLORATIONS)?,
        restarts,
        records_nogoods,
        fail_limit: options.patience()?,
    };
    let mut scheme = options.parsed("scheme", |text| Scheme::parse(text, &plugins.propagators))?;
    scheme.combinations |= options.get::<bool>("combinations")?;
    scheme.innies |= options.get::<bool>("innies")?;
    scheme.leftovers |= options.get::<bool>("leftovers")?;
    scheme.house_bounds |= options.get::<bool>("house-bounds")?;
    scheme.borders |= options.get::<bool>("borders")?;
    scheme.value_sets |= options.get::<bool>("value-sets")?;
    scheme.equal_cells |= options.get::<bool>("equal-cells")?;
    let observers = options.parsed("observe", |text| observers(text, plugins))?;
    let cp = Cp { scheme, strategy, observers, learns: options.get("learn")? };
    clash(&cp).map_or(Ok(cp), |problem| Err(SpecError::new(problem)))
}

fn observers(names: &str, plugins: &Plugins) -> Result<Vec<OwnObserver>, String> {
    let find = |name: &str| {
        let found = plugins.observers.iter().find(|own| own.name == name).cloned();
        found.ok_or_else(|| format!("no observer is registered as `{name}`"))
    };
    names.split('+').map(str::trim).filter(|&name| name != NO_OBSERVER).map(find).collect()
}

/// Why the options cannot go together, if they cannot. None may be ignored in silence.
fn clash(Cp { strategy, observers, learns, .. }: &Cp) -> Option<&'static str> {
    let is_lds = strategy.exploration == Exploration::LimitedDiscrepancy;
    let restarts = strategy.restarts != Restarts::Never;
    let orders_values = strategy.values != ValueOrder::Rising;
    Some(if *learns && (strategy.branch != Branch::FirstFail || orders_values || restarts || is_lds) {
        "`learn=true` has its own branching and restarts"
    } else if *learns && !observers.is_empty() {
        "`learn=true` jumps back over decisions and makes no search tree, so an observer cannot run"
    } else if is_lds && restarts {
        "`search=lds` starts over by itself, so it takes no `restarts`"
    } else if strategy.branch == Branch::Impact && orders_values {
        "`branch=impact` orders the values by their impacts, so it takes no `values`"
    } else {
        return None;
    })
}
