//! Every public item of a release, with its type. `scripts/freeze_api.py` wrote this: never edit it.
#![allow(dead_code, deprecated, irrefutable_let_patterns, unused_parens, clippy::all)]

// ninefold::Answer
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> ninefold::Status { ninefold::Answer::status(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> std::option::Option<&'s ninefold::Grid> { ninefold::Answer::solution(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> std::option::Option<&'s ninefold::Grid> { ninefold::Answer::second_solution(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> u64 { ninefold::Answer::count(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> bool { ninefold::Answer::is_exact(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> &'s ninefold::backend::End { ninefold::Answer::end(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> std::option::Option<std::string::String> { ninefold::Answer::reason(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> &'s str { ninefold::Answer::backend(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> f64 { ninefold::Answer::seconds(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Answer) -> &'s ninefold::backend::Counters { ninefold::Answer::counters(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Answer>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Answer>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Answer>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Answer>(); } };

// ninefold::Budget
const _: () = { fn f(x: &ninefold::Budget) { if let ninefold::Budget { timeout: y, .. } = x { let _: &std::option::Option<std::time::Duration> = y; } } };
const _: () = { fn f(x: &ninefold::Budget) { if let ninefold::Budget { cancel: y, .. } = x { let _: &std::option::Option<ninefold::Cancel> = y; } } };
const _: () = { fn f(a0: std::time::Duration) -> ninefold::Budget { ninefold::Budget::timeout(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Budget) -> ninefold::Meter { ninefold::Budget::start(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Budget>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Budget>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Budget>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Budget>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::Budget>(); } };

// ninefold::Cancel
const _: () = { fn f() -> ninefold::Cancel { ninefold::Cancel::new() } };
const _: () = { fn f<'s>(a0: &'s ninefold::Cancel) { ninefold::Cancel::raise(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Cancel) -> bool { ninefold::Cancel::is_raised(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Cancel>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Cancel>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Cancel>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Cancel>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::Cancel>(); } };

// ninefold::Cell
const _: () = { fn f(x: &ninefold::Cell) { if let ninefold::Cell { row: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::Cell) { if let ninefold::Cell { column: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(arow: u8, acolumn: u8) -> ninefold::Cell { ninefold::Cell { row: arow, column: acolumn } } };
const _: () = { fn f(a0: usize, a1: usize) -> ninefold::Cell { ninefold::Cell::at(a0, a1) } };
const _: () = { fn f(a0: ninefold::Cell, a1: usize) -> usize { ninefold::Cell::index(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = ninefold::ModelError>>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::convert::TryFrom<std::string::String, Error = ninefold::ModelError>>() {} has::<ninefold::Cell>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Cell>>() {} has::<std::string::String>(); } };

// ninefold::Constraint
const _: () = { fn f(x: ninefold::Constraint) { match x { ninefold::Constraint::AllDifferent { .. } | ninefold::Constraint::Linear { .. } | ninefold::Constraint::Pair { .. } | ninefold::Constraint::OneOf { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::AllDifferent { cells: y, .. } = x { let _: &std::vec::Vec<usize> = y; } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::AllDifferent { role: y, .. } = x { let _: &ninefold::Role = y; } } };
const _: () = { fn f(acells: std::vec::Vec<usize>, arole: ninefold::Role) -> ninefold::Constraint { ninefold::Constraint::AllDifferent { cells: acells, role: arole } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::Linear { terms: y, .. } = x { let _: &std::vec::Vec<(usize, i64,)> = y; } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::Linear { total: y, .. } = x { let _: &i64 = y; } } };
const _: () = { fn f(aterms: std::vec::Vec<(usize, i64,)>, atotal: i64) -> ninefold::Constraint { ninefold::Constraint::Linear { terms: aterms, total: atotal } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::Pair { a: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::Pair { b: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::Pair { relation: y, .. } = x { let _: &ninefold::Relation = y; } } };
const _: () = { fn f(aa: usize, ab: usize, arelation: ninefold::Relation) -> ninefold::Constraint { ninefold::Constraint::Pair { a: aa, b: ab, relation: arelation } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::OneOf { cell: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::Constraint) { if let ninefold::Constraint::OneOf { values: y, .. } = x { let _: &ninefold::ValueSet = y; } } };
const _: () = { fn f(acell: usize, avalues: ninefold::ValueSet) -> ninefold::Constraint { ninefold::Constraint::OneOf { cell: acell, values: avalues } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Constraint>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Constraint>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Constraint>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Constraint>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Constraint>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Constraint>(); } };

// ninefold::Diagonal
const _: () = { fn f(x: ninefold::Diagonal) { match x { ninefold::Diagonal::Falling { .. } | ninefold::Diagonal::Rising { .. } => {} } } };
const _: () = { fn f() -> ninefold::Diagonal { ninefold::Diagonal::Falling } };
const _: () = { fn f() -> ninefold::Diagonal { ninefold::Diagonal::Rising } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Diagonal>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Diagonal>(); } };

// ninefold::Givens
const _: () = { fn f<'s>(a0: &'s ninefold::Givens) -> &'s ninefold::Grid { ninefold::Givens::grid(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Givens) -> &'s [(usize, ninefold::ValueSet,)] { ninefold::Givens::excluded(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Givens) -> std::vec::Vec<ninefold::ValueSet> { ninefold::Givens::candidates(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Givens>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Grid>>() {} has::<ninefold::Givens>(); } };

// ninefold::Goal
const _: () = { fn f(x: ninefold::Goal) { match x { ninefold::Goal::First { .. } | ninefold::Goal::Unique { .. } | ninefold::Goal::Count { .. } | ninefold::Goal::CountUpTo { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Goal { ninefold::Goal::First } };
const _: () = { fn f() -> ninefold::Goal { ninefold::Goal::Unique } };
const _: () = { fn f() -> ninefold::Goal { ninefold::Goal::Count } };
const _: () = { fn f(x: &ninefold::Goal) { if let ninefold::Goal::CountUpTo { 0: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(a0: u64) -> ninefold::Goal { ninefold::Goal::CountUpTo(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::Goal>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::backend::Goal>(); } };

// ninefold::Grid
const _: () = { fn f(a0: &[u8]) -> std::result::Result<ninefold::Grid, ninefold::ModelError> { ninefold::Grid::new(a0) } };
const _: () = { fn f(a0: usize, a1: impl std::iter::IntoIterator<Item = (usize, u8,)>) -> std::result::Result<ninefold::Grid, ninefold::ModelError> { ninefold::Grid::from_labels(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid) -> std::collections::BTreeMap<usize, u8> { ninefold::Grid::to_labels(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid) -> usize { ninefold::Grid::side(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid) -> &'s [u8] { ninefold::Grid::values(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid) -> impl std::iter::Iterator<Item = (usize, u8,)> + std::clone::Clone { ninefold::Grid::entries(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid) -> usize { ninefold::Grid::filled(a0) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Grid, a1: usize, a2: u8) { ninefold::Grid::set(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Grid, a1: &ninefold::Grid) -> std::vec::Vec<ninefold::Cell> { ninefold::Grid::differences(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::ops::Index<usize, Output = u8>>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::convert::TryFrom<std::vec::Vec<u8>, Error = ninefold::ModelError>>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Grid>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Grid>(); } };

// ninefold::Limit
const _: () = { fn f(x: ninefold::Limit) { match x { ninefold::Limit::Time { .. } | ninefold::Limit::Cancelled { .. } | ninefold::Limit::Memory { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Limit { ninefold::Limit::Time } };
const _: () = { fn f() -> ninefold::Limit { ninefold::Limit::Cancelled } };
const _: () = { fn f() -> ninefold::Limit { ninefold::Limit::Memory } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Limit>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Limit>>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Limit>>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Limit>>() {} has::<ninefold::analysis::Undecided>(); } };

// ninefold::MAX_SIDE
const _: () = { const C: usize = ninefold::MAX_SIDE; };

// ninefold::Meter
const _: () = { fn f<'s>(a0: &'s mut ninefold::Meter, a1: usize) -> std::result::Result<(), ninefold::Limit> { ninefold::Meter::tick(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Meter) -> std::result::Result<(), ninefold::Limit> { ninefold::Meter::check(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Meter) -> std::option::Option<std::time::Duration> { ninefold::Meter::remaining(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Meter>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Meter>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Meter>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Meter>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::Meter>(); } };

// ninefold::ModelError
const _: () = { fn f(x: ninefold::ModelError) { match x { ninefold::ModelError::Side { .. } | ninefold::ModelError::CellCount { .. } | ninefold::ModelError::Value { .. } | ninefold::ModelError::Label { .. } | ninefold::ModelError::SideMismatch { .. } | ninefold::ModelError::RegionSize { .. } | ninefold::ModelError::CellName { .. } | ninefold::ModelError::Rule { .. } | ninefold::ModelError::TooManyConstraints { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Side { 0: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(a0: usize) -> ninefold::ModelError { ninefold::ModelError::Side(a0) } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::CellCount { 0: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(a0: usize) -> ninefold::ModelError { ninefold::ModelError::CellCount(a0) } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Value { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Value { value: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Value { side: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(acell: ninefold::Cell, avalue: usize, aside: usize) -> ninefold::ModelError { ninefold::ModelError::Value { cell: acell, value: avalue, side: aside } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Label { label: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Label { side: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(alabel: usize, aside: usize) -> ninefold::ModelError { ninefold::ModelError::Label { label: alabel, side: aside } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::SideMismatch { rules: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::SideMismatch { grid: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(arules: usize, agrid: usize) -> ninefold::ModelError { ninefold::ModelError::SideMismatch { rules: arules, grid: agrid } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::RegionSize { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::RegionSize { size: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::RegionSize { side: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(acell: ninefold::Cell, asize: usize, aside: usize) -> ninefold::ModelError { ninefold::ModelError::RegionSize { cell: acell, size: asize, side: aside } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::CellName { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::ModelError { ninefold::ModelError::CellName(a0) } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Rule { rule: y, .. } = x { let _: &&'static str = y; } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::Rule { problem: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(arule: &'static str, aproblem: std::string::String) -> ninefold::ModelError { ninefold::ModelError::Rule { rule: arule, problem: aproblem } } };
const _: () = { fn f(x: &ninefold::ModelError) { if let ninefold::ModelError::TooManyConstraints { 0: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(a0: usize) -> ninefold::ModelError { ninefold::ModelError::TooManyConstraints(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::ModelError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::ModelError>(); } };

// ninefold::Puzzle
const _: () = { fn f(a0: std::sync::Arc<ninefold::Rules>, a1: impl std::convert::Into<ninefold::Givens>) -> std::result::Result<ninefold::Puzzle, ninefold::ModelError> { ninefold::Puzzle::new(a0, a1) } };
const _: () = { fn f(a0: ninefold::Grid) -> ninefold::Puzzle { ninefold::Puzzle::standard(a0) } };
const _: () = { fn f(a0: std::sync::Arc<ninefold::Rules>) -> ninefold::Puzzle { ninefold::Puzzle::empty(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> &'s std::sync::Arc<ninefold::Rules> { ninefold::Puzzle::rules(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> &'s ninefold::Givens { ninefold::Puzzle::givens(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> &'s ninefold::Grid { ninefold::Puzzle::grid(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> usize { ninefold::Puzzle::side(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> usize { ninefold::Puzzle::clues(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle, a1: &ninefold::Grid) -> std::result::Result<(), ninefold::Violation> { ninefold::Puzzle::check(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle) -> std::vec::Vec<ninefold::Violation> { ninefold::Puzzle::clashes(a0) } };
const _: () = { fn f(a0: ninefold::Puzzle, a1: usize, a2: u8) -> ninefold::Puzzle { ninefold::Puzzle::with_given(a0, a1, a2) } };
const _: () = { fn f(a0: ninefold::Puzzle, a1: usize, a2: ninefold::ValueSet) -> ninefold::Puzzle { ninefold::Puzzle::excluding(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Puzzle, a1: u64) -> std::option::Option<ninefold::Puzzle> { ninefold::Puzzle::shuffled(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Puzzle>>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = ninefold::format::ReadError>>() {} has::<ninefold::Puzzle>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Puzzle>(); } };

// ninefold::Regions
const _: () = { fn f(a0: usize, a1: usize) -> std::result::Result<ninefold::Regions, ninefold::ModelError> { ninefold::Regions::boxes(a0, a1) } };
const _: () = { fn f(a0: usize) -> std::result::Result<ninefold::Regions, ninefold::ModelError> { ninefold::Regions::standard(a0) } };
const _: () = { fn f(a0: usize) -> std::result::Result<ninefold::Regions, ninefold::ModelError> { ninefold::Regions::none(a0) } };
const _: () = { fn f<T: std::cmp::PartialEq>(a0: &[T]) -> std::result::Result<ninefold::Regions, ninefold::ModelError> { ninefold::Regions::jigsaw(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Regions) -> usize { ninefold::Regions::side(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Regions) -> &'s [u8] { ninefold::Regions::labels(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Regions) -> std::option::Option<(usize, usize,)> { ninefold::Regions::box_shape(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Regions) -> bool { ninefold::Regions::is_none(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Regions) -> std::option::Option<ninefold::Cell> { ninefold::Regions::detached_cell(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Regions>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Regions>(); } };

// ninefold::Relation
const _: () = { fn f(x: ninefold::Relation) { match x { ninefold::Relation::Different { .. } | ninefold::Relation::Less { .. } | ninefold::Relation::Difference { .. } | ninefold::Relation::Ratio { .. } | ninefold::Relation::Sum { .. } | ninefold::Relation::NotDifference { .. } | ninefold::Relation::NotRatio { .. } | ninefold::Relation::NotSum { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Relation { ninefold::Relation::Different } };
const _: () = { fn f() -> ninefold::Relation { ninefold::Relation::Less } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::Difference { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::Difference(a0) } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::Ratio { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::Ratio(a0) } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::Sum { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::Sum(a0) } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::NotDifference { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::NotDifference(a0) } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::NotRatio { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::NotRatio(a0) } };
const _: () = { fn f(x: &ninefold::Relation) { if let ninefold::Relation::NotSum { 0: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(a0: u8) -> ninefold::Relation { ninefold::Relation::NotSum(a0) } };
const _: () = { fn f(a0: ninefold::Relation, a1: u8, a2: u8) -> bool { ninefold::Relation::holds(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::convert::TryFrom<std::string::String, Error = std::string::String>>() {} has::<ninefold::Relation>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Relation>>() {} has::<std::string::String>(); } };

// ninefold::Role
const _: () = { fn f(x: ninefold::Role) { match x { ninefold::Role::Row { .. } | ninefold::Role::Column { .. } | ninefold::Role::Region { .. } | ninefold::Role::Diagonal { .. } | ninefold::Role::Cage { .. } | ninefold::Role::Extra { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Row } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Column } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Region } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Diagonal } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Cage } };
const _: () = { fn f() -> ninefold::Role { ninefold::Role::Extra } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Role>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Role>(); } };

// ninefold::Rule
const _: () = { fn f(x: ninefold::Rule) { match x { ninefold::Rule::Diagonal { .. } | ninefold::Rule::Windows { .. } | ninefold::Rule::DisjointGroups { .. } | ninefold::Rule::Group { .. } | ninefold::Rule::Cage { .. } | ninefold::Rule::Odd { .. } | ninefold::Rule::Even { .. } | ninefold::Rule::Thermometer { .. } | ninefold::Rule::Arrow { .. } | ninefold::Rule::Pair { .. } | ninefold::Rule::Move { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Diagonal { direction: y, .. } = x { let _: &ninefold::Diagonal = y; } } };
const _: () = { fn f(adirection: ninefold::Diagonal) -> ninefold::Rule { ninefold::Rule::Diagonal { direction: adirection } } };
const _: () = { fn f() -> ninefold::Rule { ninefold::Rule::Windows {  } } };
const _: () = { fn f() -> ninefold::Rule { ninefold::Rule::DisjointGroups {  } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Group { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(acells: std::vec::Vec<ninefold::Cell>) -> ninefold::Rule { ninefold::Rule::Group { cells: acells } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Cage { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Cage { sum: y, .. } = x { let _: &std::option::Option<u32> = y; } } };
const _: () = { fn f(acells: std::vec::Vec<ninefold::Cell>, asum: std::option::Option<u32>) -> ninefold::Rule { ninefold::Rule::Cage { cells: acells, sum: asum } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Odd { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(acell: ninefold::Cell) -> ninefold::Rule { ninefold::Rule::Odd { cell: acell } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Even { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(acell: ninefold::Cell) -> ninefold::Rule { ninefold::Rule::Even { cell: acell } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Thermometer { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(acells: std::vec::Vec<ninefold::Cell>) -> ninefold::Rule { ninefold::Rule::Thermometer { cells: acells } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Arrow { bulb: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Arrow { shaft: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(abulb: std::vec::Vec<ninefold::Cell>, ashaft: std::vec::Vec<ninefold::Cell>) -> ninefold::Rule { ninefold::Rule::Arrow { bulb: abulb, shaft: ashaft } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Pair { cells: y, .. } = x { let _: &[ninefold::Cell; 2] = y; } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Pair { relation: y, .. } = x { let _: &ninefold::Relation = y; } } };
const _: () = { fn f(acells: [ninefold::Cell; 2], arelation: ninefold::Relation) -> ninefold::Rule { ninefold::Rule::Pair { cells: acells, relation: arelation } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Move { step: y, .. } = x { let _: &[u8; 2] = y; } } };
const _: () = { fn f(x: &ninefold::Rule) { if let ninefold::Rule::Move { relation: y, .. } = x { let _: &ninefold::Relation = y; } } };
const _: () = { fn f(astep: [u8; 2], arelation: ninefold::Relation) -> ninefold::Rule { ninefold::Rule::Move { step: astep, relation: arelation } } };
const _: () = { const C: [ninefold::Rule; 2] = ninefold::Rule::DIAGONALS; };
const _: () = { const C: ninefold::Rule = ninefold::Rule::ANTI_KNIGHT; };
const _: () = { const C: ninefold::Rule = ninefold::Rule::ANTI_KING; };
const _: () = { const C: ninefold::Rule = ninefold::Rule::NON_CONSECUTIVE; };
const _: () = { fn f<'s>(a0: &'s ninefold::Rule) -> &'static str { ninefold::Rule::name(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Rule>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Rule>(); } };

// ninefold::Rules
const _: () = { fn f(a0: ninefold::Regions, a1: impl std::iter::IntoIterator<Item = ninefold::Rule>) -> std::result::Result<std::sync::Arc<ninefold::Rules>, ninefold::ModelError> { ninefold::Rules::new(a0, a1) } };
const _: () = { fn f(a0: usize) -> std::result::Result<std::sync::Arc<ninefold::Rules>, ninefold::ModelError> { ninefold::Rules::standard(a0) } };
const _: () = { fn f() -> std::sync::Arc<ninefold::Rules> { ninefold::Rules::classic() } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> usize { ninefold::Rules::side(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> usize { ninefold::Rules::cells(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> &'s ninefold::Regions { ninefold::Rules::regions(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> &'s [ninefold::Rule] { ninefold::Rules::extras(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> &'s [ninefold::Constraint] { ninefold::Rules::constraints(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules, a1: usize) -> &'static str { ninefold::Rules::origin(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> bool { ninefold::Rules::is_classic(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Rules) -> std::string::String { ninefold::Rules::summary(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Rules>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Rules>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Rules>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Rules>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Rules>(); } };

// ninefold::Scheme
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { channelling: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { bounds: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { domain: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { intersections: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { cardinality: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { flow: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { combinations: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { innies: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { leftovers: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::Scheme) { if let ninefold::Scheme { shave: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f() -> impl std::iter::Iterator<Item = ninefold::Scheme> { ninefold::Scheme::named() } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::convert::TryFrom<std::string::String, Error = std::string::String>>() {} has::<ninefold::Scheme>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::Scheme>>() {} has::<std::string::String>(); } };

// ninefold::Solver
const _: () = { fn f(a0: &str) -> std::result::Result<ninefold::Solver, ninefold::backend::SpecError> { ninefold::Solver::new(a0) } };
const _: () = { fn f(a0: &ninefold::backend::Registry, a1: &str) -> std::result::Result<ninefold::Solver, ninefold::backend::SpecError> { ninefold::Solver::from_registry(a0, a1) } };
const _: () = { fn f(a0: ninefold::Solver, a1: std::time::Duration) -> ninefold::Solver { ninefold::Solver::with_timeout(a0, a1) } };
const _: () = { fn f(a0: ninefold::Solver, a1: ninefold::Cancel) -> ninefold::Solver { ninefold::Solver::with_cancel(a0, a1) } };
const _: () = { fn f(a0: ninefold::Solver, a1: u64) -> ninefold::Solver { ninefold::Solver::with_seed(a0, a1) } };
const _: () = { fn f(a0: ninefold::Solver, a1: ninefold::worker::Launch) -> ninefold::Solver { ninefold::Solver::with_worker(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Solver, a1: &ninefold::Puzzle) -> ninefold::Answer { ninefold::Solver::solve(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Solver, a1: &ninefold::Puzzle) -> ninefold::Answer { ninefold::Solver::prove_unique(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Solver, a1: &ninefold::Puzzle) -> ninefold::Answer { ninefold::Solver::count(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Solver, a1: &ninefold::Puzzle, a2: ninefold::backend::Goal) -> ninefold::Answer { ninefold::Solver::answer(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::Solver, a1: &[ninefold::Puzzle], a2: ninefold::backend::Goal) -> std::vec::Vec<ninefold::Answer> { ninefold::Solver::answer_batch(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Solver, a1: &[ninefold::Puzzle], a2: ninefold::backend::Goal) -> std::vec::Vec<ninefold::Answer> { ninefold::Solver::answer_parallel(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Solver>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Solver>(); } };

// ninefold::Status
const _: () = { fn f(x: ninefold::Status) { match x { ninefold::Status::Solved { .. } | ninefold::Status::Unique { .. } | ninefold::Status::Multiple { .. } | ninefold::Status::Unsolvable { .. } | ninefold::Status::Unknown { .. } | ninefold::Status::Unsupported { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Solved } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Unique } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Multiple } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Unsolvable } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Unknown } };
const _: () = { fn f() -> ninefold::Status { ninefold::Status::Unsupported } };
const _: () = { fn f(a0: ninefold::Status) -> &'static str { ninefold::Status::as_str(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::Status>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Status>(); } };

// ninefold::Symmetry
const _: () = { fn f(x: ninefold::Symmetry) { match x { ninefold::Symmetry::None { .. } | ninefold::Symmetry::Rotate180 { .. } | ninefold::Symmetry::Rotate90 { .. } | ninefold::Symmetry::Mirror { .. } | ninefold::Symmetry::Flip { .. } | ninefold::Symmetry::Diagonal { .. } | ninefold::Symmetry::AntiDiagonal { .. } | ninefold::Symmetry::Full { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::None } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Rotate180 } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Rotate90 } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Mirror } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Flip } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Diagonal } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::AntiDiagonal } };
const _: () = { fn f() -> ninefold::Symmetry { ninefold::Symmetry::Full } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Symmetry>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::Symmetry>(); } };

// ninefold::ValueSet
const _: () = { const C: ninefold::ValueSet = ninefold::ValueSet::EMPTY; };
const _: () = { fn f(a0: usize) -> ninefold::ValueSet { ninefold::ValueSet::up_to(a0) } };
const _: () = { fn f(a0: u8) -> ninefold::ValueSet { ninefold::ValueSet::of(a0) } };
const _: () = { fn f(a0: ninefold::ValueSet, a1: u8) -> bool { ninefold::ValueSet::contains(a0, a1) } };
const _: () = { fn f(a0: ninefold::ValueSet) -> usize { ninefold::ValueSet::len(a0) } };
const _: () = { fn f(a0: ninefold::ValueSet) -> bool { ninefold::ValueSet::is_empty(a0) } };
const _: () = { fn f(a0: ninefold::ValueSet) -> std::option::Option<u8> { ninefold::ValueSet::single(a0) } };
const _: () = { fn f(a0: ninefold::ValueSet, a1: ninefold::ValueSet) -> ninefold::ValueSet { ninefold::ValueSet::without(a0, a1) } };
const _: () = { fn f(a0: ninefold::ValueSet) -> impl std::iter::Iterator<Item = u8> + std::clone::Clone { ninefold::ValueSet::iter(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::ops::BitAnd<Output = ninefold::ValueSet>>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::ops::BitOr<Output = ninefold::ValueSet>>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::iter::FromIterator<u8>>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::ValueSet>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::ValueSet>(); } };

// ninefold::Variant
const _: () = { fn f(a0: &str) -> std::result::Result<ninefold::Variant, std::string::String> { ninefold::Variant::parse(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Variant) -> &'s str { ninefold::Variant::name(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Variant) -> &'s str { ninefold::Variant::description(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::Variant, a1: usize) -> std::result::Result<std::sync::Arc<ninefold::Rules>, std::string::String> { ninefold::Variant::rules_for(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Variant>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::Variant>(); } };

// ninefold::Violation
const _: () = { fn f(x: ninefold::Violation) { match x { ninefold::Violation::WrongSide { .. } | ninefold::Violation::Blank { .. } | ninefold::Violation::GivenChanged { .. } | ninefold::Violation::Excluded { .. } | ninefold::Violation::Repeat { .. } | ninefold::Violation::Broken { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::WrongSide { expected: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::WrongSide { found: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(aexpected: usize, afound: usize) -> ninefold::Violation { ninefold::Violation::WrongSide { expected: aexpected, found: afound } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Blank { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(acell: ninefold::Cell) -> ninefold::Violation { ninefold::Violation::Blank { cell: acell } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::GivenChanged { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::GivenChanged { given: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::GivenChanged { found: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(acell: ninefold::Cell, agiven: u8, afound: u8) -> ninefold::Violation { ninefold::Violation::GivenChanged { cell: acell, given: agiven, found: afound } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Excluded { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Excluded { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(acell: ninefold::Cell, avalue: u8) -> ninefold::Violation { ninefold::Violation::Excluded { cell: acell, value: avalue } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Repeat { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Repeat { first: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Repeat { second: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Repeat { role: y, .. } = x { let _: &ninefold::Role = y; } } };
const _: () = { fn f(avalue: u8, afirst: ninefold::Cell, asecond: ninefold::Cell, arole: ninefold::Role) -> ninefold::Violation { ninefold::Violation::Repeat { value: avalue, first: afirst, second: asecond, role: arole } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Broken { rule: y, .. } = x { let _: &&'static str = y; } } };
const _: () = { fn f(x: &ninefold::Violation) { if let ninefold::Violation::Broken { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(arule: &'static str, acells: std::vec::Vec<ninefold::Cell>) -> ninefold::Violation { ninefold::Violation::Broken { rule: arule, cells: acells } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::Violation>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::Violation>(); } };

// ninefold::analysis::Ambiguity
const _: () = { fn f(x: &ninefold::analysis::Ambiguity) { if let ninefold::analysis::Ambiguity { candidates: y, .. } = x { let _: &std::vec::Vec<ninefold::ValueSet> = y; } } };
const _: () = { fn f(x: &ninefold::analysis::Ambiguity) { if let ninefold::analysis::Ambiguity { additions: y, .. } = x { let _: &std::vec::Vec<(ninefold::Cell, u8,)> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Ambiguity>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::analysis::Ambiguity>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Ambiguity>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::analysis::Ambiguity>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::analysis::Ambiguity>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::analysis::Ambiguity>(); } };

// ninefold::analysis::Analyst
const _: () = { fn f() -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::new() } };
const _: () = { fn f(a0: ninefold::analysis::Analyst, a1: ninefold::Solver) -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::with_solver(a0, a1) } };
const _: () = { fn f(a0: ninefold::analysis::Analyst, a1: ninefold::Scheme) -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::with_scheme(a0, a1) } };
const _: () = { fn f(a0: ninefold::analysis::Analyst, a1: ninefold::Budget) -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::with_budget(a0, a1) } };
const _: () = { fn f(a0: ninefold::analysis::Analyst, a1: u64) -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::with_seed(a0, a1) } };
const _: () = { fn f(a0: ninefold::analysis::Analyst, a1: ninefold::Symmetry) -> ninefold::analysis::Analyst { ninefold::analysis::Analyst::with_symmetry(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle) -> std::result::Result<std::option::Option<std::vec::Vec<ninefold::Cell>>, ninefold::analysis::Undecided> { ninefold::analysis::Analyst::conflict(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle) -> std::result::Result<std::option::Option<ninefold::analysis::Ambiguity>, ninefold::analysis::Undecided> { ninefold::analysis::Analyst::ambiguity(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle) -> std::result::Result<ninefold::analysis::Minimized, ninefold::analysis::Improper> { ninefold::analysis::Analyst::minimize(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &[ninefold::Puzzle]) -> std::vec::Vec<std::result::Result<ninefold::analysis::Minimized, ninefold::analysis::Improper>> { ninefold::analysis::Analyst::minimize_batch(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle) -> std::result::Result<ninefold::analysis::Minimized, ninefold::analysis::Improper> { ninefold::analysis::Analyst::minimum(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle) -> std::result::Result<std::vec::Vec<ninefold::Cell>, ninefold::analysis::Improper> { ninefold::analysis::Analyst::redundant(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &[ninefold::Puzzle]) -> std::vec::Vec<std::result::Result<std::vec::Vec<ninefold::Cell>, ninefold::analysis::Improper>> { ninefold::analysis::Analyst::redundant_batch(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Analyst, a1: &ninefold::Puzzle, a2: ninefold::Cell) -> std::result::Result<std::option::Option<ninefold::Grid>, ninefold::analysis::Undecided> { ninefold::analysis::Analyst::solution_without(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Analyst>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::analysis::Analyst>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Analyst>(); } };

// ninefold::analysis::Improper
const _: () = { fn f(x: ninefold::analysis::Improper) { match x { ninefold::analysis::Improper::Unsolvable { .. } | ninefold::analysis::Improper::Multiple { .. } | ninefold::analysis::Improper::NeedsSearch { .. } | ninefold::analysis::Improper::Undecided { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::analysis::Improper { ninefold::analysis::Improper::Unsolvable } };
const _: () = { fn f() -> ninefold::analysis::Improper { ninefold::analysis::Improper::Multiple } };
const _: () = { fn f(x: &ninefold::analysis::Improper) { if let ninefold::analysis::Improper::NeedsSearch { 0: y, .. } = x { let _: &ninefold::Scheme = y; } } };
const _: () = { fn f(a0: ninefold::Scheme) -> ninefold::analysis::Improper { ninefold::analysis::Improper::NeedsSearch(a0) } };
const _: () = { fn f(x: &ninefold::analysis::Improper) { if let ninefold::analysis::Improper::Undecided { 0: y, .. } = x { let _: &ninefold::analysis::Undecided = y; } } };
const _: () = { fn f(a0: ninefold::analysis::Undecided) -> ninefold::analysis::Improper { ninefold::analysis::Improper::Undecided(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::analysis::Improper>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<ninefold::analysis::Undecided>>() {} has::<ninefold::analysis::Improper>(); } };

// ninefold::analysis::Minimized
const _: () = { fn f(x: &ninefold::analysis::Minimized) { if let ninefold::analysis::Minimized { puzzle: y, .. } = x { let _: &ninefold::Puzzle = y; } } };
const _: () = { fn f(x: &ninefold::analysis::Minimized) { if let ninefold::analysis::Minimized { removed: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(x: &ninefold::analysis::Minimized) { if let ninefold::analysis::Minimized { lower_bound: y, .. } = x { let _: &std::option::Option<usize> = y; } } };
const _: () = { fn f(x: &ninefold::analysis::Minimized) { if let ninefold::analysis::Minimized { cut_short: y, .. } = x { let _: &std::option::Option<ninefold::analysis::Undecided> = y; } } };
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Minimized) -> bool { ninefold::analysis::Minimized::is_exact(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Minimized>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::analysis::Minimized>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Minimized>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::analysis::Minimized>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::analysis::Minimized>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::analysis::Minimized>(); } };

// ninefold::analysis::Propagation
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Propagation) -> &'s [ninefold::ValueSet] { ninefold::analysis::Propagation::candidates(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Propagation) -> usize { ninefold::analysis::Propagation::candidates_left(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Propagation) -> bool { ninefold::analysis::Propagation::is_solved(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Propagation) -> bool { ninefold::analysis::Propagation::is_contradiction(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::analysis::Propagation) -> ninefold::Grid { ninefold::analysis::Propagation::grid(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Propagation>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::analysis::Propagation>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Propagation>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::analysis::Propagation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::analysis::Propagation>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::analysis::Propagation>(); } };

// ninefold::analysis::Propagator
const _: () = { fn f(a0: ninefold::Scheme) -> ninefold::analysis::Propagator { ninefold::analysis::Propagator::new(a0) } };
const _: () = { fn f(a0: ninefold::analysis::Propagator, a1: ninefold::Budget) -> ninefold::analysis::Propagator { ninefold::analysis::Propagator::with_budget(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::analysis::Propagator, a1: &ninefold::Puzzle) -> std::result::Result<ninefold::analysis::Propagation, ninefold::Limit> { ninefold::analysis::Propagator::run(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Propagator>(); } };

// ninefold::analysis::Undecided
const _: () = { fn f(x: ninefold::analysis::Undecided) { match x { ninefold::analysis::Undecided::Limit { .. } | ninefold::analysis::Undecided::Unsupported { .. } | ninefold::analysis::Undecided::Failed { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::analysis::Undecided) { if let ninefold::analysis::Undecided::Limit { 0: y, .. } = x { let _: &ninefold::Limit = y; } } };
const _: () = { fn f(a0: ninefold::Limit) -> ninefold::analysis::Undecided { ninefold::analysis::Undecided::Limit(a0) } };
const _: () = { fn f(x: &ninefold::analysis::Undecided) { if let ninefold::analysis::Undecided::Unsupported { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::analysis::Undecided { ninefold::analysis::Undecided::Unsupported(a0) } };
const _: () = { fn f(x: &ninefold::analysis::Undecided) { if let ninefold::analysis::Undecided::Failed { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::analysis::Undecided { ninefold::analysis::Undecided::Failed(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::analysis::Undecided>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::analysis::Undecided>(); } };

// ninefold::analysis::canonical
const _: () = { fn f(a0: &ninefold::Puzzle) -> std::option::Option<ninefold::Grid> { ninefold::analysis::canonical(a0) } };

// ninefold::backend::Backend
const _: () = { fn f<'s, X: ninefold::backend::Backend + ?Sized>(a0: &'s X, a1: &std::sync::Arc<ninefold::Rules>) -> std::result::Result<std::boxed::Box<(dyn ninefold::backend::Search)>, ninefold::backend::Refusal> { ninefold::backend::Backend::prepare(a0, a1) } };
const _: () = { struct X; impl ninefold::backend::Backend for X { fn prepare(self: &Self, _: &std::sync::Arc<ninefold::Rules>) -> std::result::Result<std::boxed::Box<(dyn ninefold::backend::Search)>, ninefold::backend::Refusal> { unreachable!() } } };
const _: () = { fn f(_: &dyn ninefold::backend::Backend) {} };

// ninefold::backend::Counters
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Counters, a1: &str) -> std::option::Option<u64> { ninefold::backend::Counters::get(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Counters) -> impl std::iter::Iterator<Item = (&'s str, u64,)> { ninefold::backend::Counters::iter(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::backend::Counters>(); } };
const _: () = { fn f() { fn has<X: std::iter::FromIterator<(std::string::String, u64,)>>() {} has::<ninefold::backend::Counters>(); } };

// ninefold::backend::End
const _: () = { fn f(x: ninefold::backend::End) { match x { ninefold::backend::End::Exhausted { .. } | ninefold::backend::End::CallerStopped { .. } | ninefold::backend::End::Interrupted { .. } | ninefold::backend::End::GaveUp { .. } | ninefold::backend::End::Refused { .. } | ninefold::backend::End::Crashed { .. } | ninefold::backend::End::Wrong { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::backend::End { ninefold::backend::End::Exhausted } };
const _: () = { fn f() -> ninefold::backend::End { ninefold::backend::End::CallerStopped } };
const _: () = { fn f(x: &ninefold::backend::End) { if let ninefold::backend::End::Interrupted { 0: y, .. } = x { let _: &ninefold::Limit = y; } } };
const _: () = { fn f(a0: ninefold::Limit) -> ninefold::backend::End { ninefold::backend::End::Interrupted(a0) } };
const _: () = { fn f() -> ninefold::backend::End { ninefold::backend::End::GaveUp } };
const _: () = { fn f(x: &ninefold::backend::End) { if let ninefold::backend::End::Refused { 0: y, .. } = x { let _: &ninefold::backend::Refusal = y; } } };
const _: () = { fn f(a0: ninefold::backend::Refusal) -> ninefold::backend::End { ninefold::backend::End::Refused(a0) } };
const _: () = { fn f(x: &ninefold::backend::End) { if let ninefold::backend::End::Crashed { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::backend::End { ninefold::backend::End::Crashed(a0) } };
const _: () = { fn f(x: &ninefold::backend::End) { if let ninefold::backend::End::Wrong { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::backend::End { ninefold::backend::End::Wrong(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::backend::End>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<std::result::Result<std::ops::ControlFlow<()>, ninefold::Limit>>>() {} has::<ninefold::backend::End>(); } };

// ninefold::backend::Found
const _: () = { fn f<'a>(x: ninefold::backend::Found<'a>) -> &'a mut (dyn std::ops::FnMut(&ninefold::Grid) -> std::ops::ControlFlow<()>) { x } };

// ninefold::backend::Goal
const _: () = { fn f(x: ninefold::backend::Goal) { match x { ninefold::backend::Goal::First { .. } | ninefold::backend::Goal::Unique { .. } | ninefold::backend::Goal::Count { .. } | ninefold::backend::Goal::CountUpTo { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::backend::Goal { ninefold::backend::Goal::First } };
const _: () = { fn f() -> ninefold::backend::Goal { ninefold::backend::Goal::Unique } };
const _: () = { fn f() -> ninefold::backend::Goal { ninefold::backend::Goal::Count } };
const _: () = { fn f(x: &ninefold::backend::Goal) { if let ninefold::backend::Goal::CountUpTo { 0: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(a0: u64) -> ninefold::backend::Goal { ninefold::backend::Goal::CountUpTo(a0) } };

// ninefold::backend::Method
const _: () = { fn f<B: ninefold::backend::Backend + 'static>(a0: &str, a1: &str, a2: impl std::ops::Fn(&ninefold::backend::Options<'_>) -> std::result::Result<B, ninefold::backend::SpecError> + std::marker::Send + std::marker::Sync + 'static) -> ninefold::backend::Method { ninefold::backend::Method::new(a0, a1, a2) } };
const _: () = { fn f(a0: ninefold::backend::Method, a1: &str, a2: &[&str], a3: &str) -> ninefold::backend::Method { ninefold::backend::Method::with_option(a0, a1, a2, a3) } };
const _: () = { fn f(a0: ninefold::backend::Method) -> ninefold::backend::Method { ninefold::backend::Method::polling_meter(a0) } };
const _: () = { fn f(a0: ninefold::backend::Method, a1: usize) -> ninefold::backend::Method { ninefold::backend::Method::with_batch(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Method) -> &'s str { ninefold::backend::Method::name(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Method) -> &'s str { ninefold::backend::Method::summary(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Method) -> &'s [ninefold::backend::OptionInfo] { ninefold::backend::Method::options(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Method>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Method>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Method>(); } };

// ninefold::backend::OptionInfo
const _: () = { fn f(x: &ninefold::backend::OptionInfo) { if let ninefold::backend::OptionInfo { name: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::backend::OptionInfo) { if let ninefold::backend::OptionInfo { values: y, .. } = x { let _: &std::vec::Vec<std::string::String> = y; } } };
const _: () = { fn f(x: &ninefold::backend::OptionInfo) { if let ninefold::backend::OptionInfo { meaning: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::OptionInfo>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::OptionInfo>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::OptionInfo>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::OptionInfo>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::OptionInfo>(); } };

// ninefold::backend::Options
const _: () = { fn f<'s, T: std::str::FromStr<Err: std::fmt::Display>>(a0: &'s ninefold::backend::Options<'_>, a1: &str) -> std::result::Result<T, ninefold::backend::SpecError> { ninefold::backend::Options::get(a0, a1) } };
const _: () = { fn f<'s, T: std::marker::Copy>(a0: &'s ninefold::backend::Options<'_>, a1: &str, a2: &[(&str, T,)]) -> std::result::Result<T, ninefold::backend::SpecError> { ninefold::backend::Options::choice(a0, a1, a2) } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Send>() {} has::<ninefold::backend::Options<'a>>(); } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Sync>() {} has::<ninefold::backend::Options<'a>>(); } };

// ninefold::backend::Refusal
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>) -> ninefold::backend::Refusal { ninefold::backend::Refusal::new(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::backend::Refusal>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::backend::Refusal>(); } };

// ninefold::backend::Registry
const _: () = { fn f() -> ninefold::backend::Registry { ninefold::backend::Registry::builtin() } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::backend::Registry, a1: ninefold::backend::Method) -> std::result::Result<(), ninefold::backend::SpecError> { ninefold::backend::Registry::add(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::backend::Registry) -> &'s [ninefold::backend::Method] { ninefold::backend::Registry::methods(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Registry>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Registry>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Registry>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::backend::Registry>(); } };

// ninefold::backend::Run
const _: () = { fn f(x: &ninefold::backend::Run) { if let ninefold::backend::Run { end: y, .. } = x { let _: &ninefold::backend::End = y; } } };
const _: () = { fn f(x: &ninefold::backend::Run) { if let ninefold::backend::Run { counters: y, .. } = x { let _: &ninefold::backend::Counters = y; } } };
const _: () = { fn f(a0: impl std::convert::Into<ninefold::backend::End>) -> ninefold::backend::Run { ninefold::backend::Run::new(a0) } };
const _: () = { fn f(a0: ninefold::backend::Run, a1: &'static str, a2: u64) -> ninefold::backend::Run { ninefold::backend::Run::counting(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Run>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Run>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Run>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::Run>(); } };

// ninefold::backend::Search
const _: () = { fn f<'s, X: ninefold::backend::Search + ?Sized>(a0: &'s mut X, a1: &ninefold::Givens, a2: u64, a3: &mut ninefold::Meter, a4: ninefold::backend::Found<'_>) -> ninefold::backend::Run { ninefold::backend::Search::run(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'s, X: ninefold::backend::Search + ?Sized>(a0: &'s mut X, a1: &[ninefold::Puzzle], a2: ninefold::backend::Goal, a3: u64, a4: &ninefold::Budget, a5: &mut std::vec::Vec<ninefold::backend::Tally>) { ninefold::backend::Search::run_batch(a0, a1, a2, a3, a4, a5) } };
const _: () = { struct X; impl ninefold::backend::Search for X { fn run(self: &mut Self, _: &ninefold::Givens, _: u64, _: &mut ninefold::Meter, _: ninefold::backend::Found<'_>) -> ninefold::backend::Run { unreachable!() } } };
const _: () = { struct X; impl ninefold::backend::Search for X { fn run(self: &mut Self, _: &ninefold::Givens, _: u64, _: &mut ninefold::Meter, _: ninefold::backend::Found<'_>) -> ninefold::backend::Run { unreachable!() } fn run_batch(self: &mut Self, _: &[ninefold::Puzzle], _: ninefold::backend::Goal, _: u64, _: &ninefold::Budget, _: &mut std::vec::Vec<ninefold::backend::Tally>) { unreachable!() } } };
const _: () = { fn f(_: &dyn ninefold::backend::Search) {} };

// ninefold::backend::SpecError
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>) -> ninefold::backend::SpecError { ninefold::backend::SpecError::new(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::backend::SpecError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::backend::SpecError>(); } };

// ninefold::backend::Tally
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { count: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { first: y, .. } = x { let _: &std::option::Option<ninefold::Grid> = y; } } };
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { second: y, .. } = x { let _: &std::option::Option<std::boxed::Box<ninefold::Grid>> = y; } } };
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { end: y, .. } = x { let _: &ninefold::backend::End = y; } } };
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { seconds: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::backend::Tally) { if let ninefold::backend::Tally { counters: y, .. } = x { let _: &ninefold::backend::Counters = y; } } };
const _: () = { fn f(a0: ninefold::backend::End) -> ninefold::backend::Tally { ninefold::backend::Tally::new(a0) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::backend::Tally, a1: ninefold::backend::Goal, a2: impl std::ops::FnOnce() -> ninefold::Grid) -> std::ops::ControlFlow<()> { ninefold::backend::Tally::add(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::backend::Tally>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::backend::Tally>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::backend::Tally>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::backend::Tally>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::backend::Tally>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::backend::Tally>(); } };

// ninefold::catalog::Dataset
const _: () = { fn f(x: &ninefold::catalog::Dataset) { if let ninefold::catalog::Dataset { name: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Dataset) { if let ninefold::catalog::Dataset { puzzles: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Dataset) { if let ninefold::catalog::Dataset { description: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Dataset) { if let ninefold::catalog::Dataset { origin: y, .. } = x { let _: &ninefold::catalog::Origin = y; } } };
const _: () = { fn f(a0: &str) -> std::option::Option<&'static ninefold::catalog::Dataset> { ninefold::catalog::Dataset::named(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::catalog::Dataset) -> std::option::Option<std::path::PathBuf> { ninefold::catalog::Dataset::path(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::catalog::Dataset) -> std::io::Result<std::boxed::Box<(dyn std::io::Read + std::marker::Send)>> { ninefold::catalog::Dataset::open(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::catalog::Dataset>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::catalog::Dataset>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::catalog::Dataset>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::catalog::Dataset>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::catalog::Dataset>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::catalog::Dataset>(); } };

// ninefold::catalog::Origin
const _: () = { fn f(x: ninefold::catalog::Origin) { match x { ninefold::catalog::Origin::Bundled { .. } | ninefold::catalog::Origin::Public { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Bundled { command: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Public { file: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Public { credit: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Public { licence: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Public { sha256: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::catalog::Origin) { if let ninefold::catalog::Origin::Public { url: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::catalog::Origin>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::catalog::Origin>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::catalog::Origin>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::catalog::Origin>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::catalog::Origin>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::catalog::Origin>(); } };

// ninefold::catalog::datasets
const _: () = { fn f() -> &'static [ninefold::catalog::Dataset] { ninefold::catalog::datasets() } };

// ninefold::catalog::fetch
const _: () = { fn f(a0: &ninefold::catalog::Dataset, a1: std::option::Option<&str>) -> std::result::Result<std::path::PathBuf, std::string::String> { ninefold::catalog::fetch(a0, a1) } };

// ninefold::catalog::variant
const _: () = { fn f(a0: &str) -> std::result::Result<ninefold::Variant, std::string::String> { ninefold::catalog::variant(a0) } };

// ninefold::catalog::variants
const _: () = { fn f() -> impl std::iter::Iterator<Item = ninefold::Variant> { ninefold::catalog::variants() } };

// ninefold::cli::run
const _: () = { fn f(a0: &ninefold::backend::Registry) -> std::process::ExitCode { ninefold::cli::run(a0) } };

// ninefold::cli::run_hosted
const _: () = { fn f(a0: &ninefold::backend::Registry, a1: ninefold::worker::Launch, a2: impl std::iter::IntoIterator<Item = std::ffi::OsString>) -> u8 { ninefold::cli::run_hosted(a0, a1, a2) } };

// ninefold::experiment::Experiment
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Experiment, a1: &ninefold::backend::Registry, a2: &ninefold::worker::Launch, a3: &std::path::Path, a4: &mut (dyn std::ops::FnMut(ninefold::experiment::Progress<'_>))) -> std::result::Result<ninefold::experiment::Report, ninefold::experiment::ExperimentError> { ninefold::experiment::Experiment::run(a0, a1, a2, a3, a4) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Experiment, a1: ninefold::experiment::Shard, a2: &ninefold::backend::Registry, a3: &ninefold::worker::Launch, a4: &std::path::Path, a5: &mut (dyn std::ops::FnMut(ninefold::experiment::Progress<'_>))) -> std::result::Result<std::vec::Vec<std::string::String>, ninefold::experiment::ExperimentError> { ninefold::experiment::Experiment::run_shard(a0, a1, a2, a3, a4, a5) } };
const _: () = { fn f(a0: &str) -> std::result::Result<ninefold::experiment::Experiment, ninefold::experiment::ExperimentError> { ninefold::experiment::Experiment::parse(a0) } };
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<ninefold::experiment::Experiment, ninefold::experiment::ExperimentError> { ninefold::experiment::Experiment::load(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Experiment) -> &'s str { ninefold::experiment::Experiment::name(a0) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment, a1: u64) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::with_seed(a0, a1) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment, a1: std::time::Duration) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::with_timeout(a0, a1) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::reduced(a0) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment, a1: usize) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::with_jobs(a0, a1) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::afresh(a0) } };
const _: () = { fn f(a0: ninefold::experiment::Experiment, a1: ninefold::Cancel) -> ninefold::experiment::Experiment { ninefold::experiment::Experiment::with_cancel(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Experiment>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Experiment>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Experiment>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Experiment>(); } };

// ninefold::experiment::ExperimentError
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::experiment::ExperimentError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::experiment::ExperimentError>(); } };

// ninefold::experiment::Outcome
const _: () = { fn f(x: ninefold::experiment::Outcome) { match x { ninefold::experiment::Outcome::Solved { .. } | ninefold::experiment::Outcome::Unique { .. } | ninefold::experiment::Outcome::Multiple { .. } | ninefold::experiment::Outcome::Unsolvable { .. } | ninefold::experiment::Outcome::Stalled { .. } | ninefold::experiment::Outcome::Timeout { .. } | ninefold::experiment::Outcome::OutOfMemory { .. } | ninefold::experiment::Outcome::GaveUp { .. } | ninefold::experiment::Outcome::Unsupported { .. } | ninefold::experiment::Outcome::Crashed { .. } | ninefold::experiment::Outcome::Wrong { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Solved } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Unique } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Multiple } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Unsolvable } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Stalled } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Timeout } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::OutOfMemory } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::GaveUp } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Unsupported } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Crashed } };
const _: () = { fn f() -> ninefold::experiment::Outcome { ninefold::experiment::Outcome::Wrong } };
const _: () = { fn f(a0: ninefold::experiment::Outcome) -> bool { ninefold::experiment::Outcome::is_fault(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::experiment::Outcome>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::experiment::Outcome>(); } };

// ninefold::experiment::Progress
const _: () = { fn f<'a>(x: &ninefold::experiment::Progress<'a>) { if let ninefold::experiment::Progress { done: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f<'a>(x: &ninefold::experiment::Progress<'a>) { if let ninefold::experiment::Progress { total: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f<'a>(x: &ninefold::experiment::Progress<'a>) { if let ninefold::experiment::Progress { record: y, .. } = x { let _: &&'a ninefold::experiment::Record = y; } } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Send>() {} has::<ninefold::experiment::Progress<'a>>(); } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Sync>() {} has::<ninefold::experiment::Progress<'a>>(); } };
const _: () = { fn f<'a>() { fn has<'a, X: std::clone::Clone>() {} has::<ninefold::experiment::Progress<'a>>(); } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Copy>() {} has::<ninefold::experiment::Progress<'a>>(); } };
const _: () = { fn f<'a>() { fn has<'a, X: std::fmt::Debug>() {} has::<ninefold::experiment::Progress<'a>>(); } };

// ninefold::experiment::Record
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { format: y, .. } = x { let _: &u32 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { run: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { suite: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { puzzle: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { id: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { side: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { clues: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { group: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { task: y, .. } = x { let _: &ninefold::experiment::Task = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { timing: y, .. } = x { let _: &ninefold::experiment::Timing = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { config: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { used: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { repeat: y, .. } = x { let _: &u32 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { seed: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { limit: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { outcome: y, .. } = x { let _: &ninefold::experiment::Outcome = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { seconds: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { solutions: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { metrics: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::experiment::Record) { if let ninefold::experiment::Record { note: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Record, a1: &str) -> std::option::Option<f64> { ninefold::experiment::Record::metric(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::experiment::Record>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::experiment::Record>(); } };

// ninefold::experiment::Report
const _: () = { fn f(a0: &std::path::Path, a1: std::option::Option<&std::path::Path>, a2: &std::path::Path) -> std::result::Result<ninefold::experiment::Report, ninefold::experiment::ExperimentError> { ninefold::experiment::Report::rebuild(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> &'s [ninefold::experiment::Record] { ninefold::experiment::Report::records(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> bool { ninefold::experiment::Report::is_finished(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> &'s [std::string::String] { ninefold::experiment::Report::warnings(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> &'s [std::string::String] { ninefold::experiment::Report::alarms(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> &'s [std::path::PathBuf] { ninefold::experiment::Report::files(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::experiment::Report) -> std::string::String { ninefold::experiment::Report::summary(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Report>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Report>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Report>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Report>(); } };

// ninefold::experiment::Shard
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = ninefold::experiment::ExperimentError>>() {} has::<ninefold::experiment::Shard>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::experiment::Shard>(); } };

// ninefold::experiment::Task
const _: () = { fn f(x: ninefold::experiment::Task) { match x { ninefold::experiment::Task::First { .. } | ninefold::experiment::Task::Unique { .. } | ninefold::experiment::Task::Count { .. } | ninefold::experiment::Task::Propagate { .. } | ninefold::experiment::Task::Redundancy { .. } | ninefold::experiment::Task::Grade { .. } | ninefold::experiment::Task::Generate { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::First } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Unique } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Count } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Propagate } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Redundancy } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Grade } };
const _: () = { fn f() -> ninefold::experiment::Task { ninefold::experiment::Task::Generate } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::experiment::Task>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::experiment::Task>(); } };

// ninefold::experiment::Timing
const _: () = { fn f(x: ninefold::experiment::Timing) { match x { ninefold::experiment::Timing::Latency { .. } | ninefold::experiment::Timing::Batch { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::experiment::Timing { ninefold::experiment::Timing::Latency } };
const _: () = { fn f() -> ninefold::experiment::Timing { ninefold::experiment::Timing::Batch } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::experiment::Timing>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::experiment::Timing>(); } };

// ninefold::experiment::read_records
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> std::result::Result<std::vec::Vec<ninefold::experiment::Record>, ninefold::experiment::ExperimentError> { ninefold::experiment::read_records(a0) } };

// ninefold::export::Encoding
const _: () = { fn f(x: ninefold::export::Encoding) { match x { ninefold::export::Encoding::Minimal { .. } | ninefold::export::Encoding::Extended { .. } | ninefold::export::Encoding::Compact { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::export::Encoding { ninefold::export::Encoding::Minimal } };
const _: () = { fn f() -> ninefold::export::Encoding { ninefold::export::Encoding::Extended } };
const _: () = { fn f() -> ninefold::export::Encoding { ninefold::export::Encoding::Compact } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::export::Encoding>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::export::Encoding>(); } };

// ninefold::export::Export
const _: () = { fn f(x: &ninefold::export::Export) { if let ninefold::export::Export { language: y, .. } = x { let _: &ninefold::export::Language = y; } } };
const _: () = { fn f(x: &ninefold::export::Export) { if let ninefold::export::Export { encoding: y, .. } = x { let _: &ninefold::export::Encoding = y; } } };
const _: () = { fn f(x: &ninefold::export::Export) { if let ninefold::export::Export { simplify: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::export::Export) { if let ninefold::export::Export { title: y, .. } = x { let _: &std::option::Option<std::string::String> = y; } } };
const _: () = { fn f(a0: ninefold::export::Language) -> ninefold::export::Export { ninefold::export::Export::new(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::export::Export, a1: &ninefold::Puzzle, a2: &mut ninefold::Meter) -> std::result::Result<std::string::String, ninefold::export::ExportError> { ninefold::export::Export::write(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::export::Export>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::export::Export>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::export::Export>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::export::Export>(); } };

// ninefold::export::ExportError
const _: () = { fn f(x: ninefold::export::ExportError) { match x { ninefold::export::ExportError::TooLarge { .. } | ninefold::export::ExportError::Interrupted { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::export::ExportError) { if let ninefold::export::ExportError::TooLarge { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::export::ExportError { ninefold::export::ExportError::TooLarge(a0) } };
const _: () = { fn f(x: &ninefold::export::ExportError) { if let ninefold::export::ExportError::Interrupted { 0: y, .. } = x { let _: &ninefold::Limit = y; } } };
const _: () = { fn f(a0: ninefold::Limit) -> ninefold::export::ExportError { ninefold::export::ExportError::Interrupted(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::export::ExportError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::export::ExportError>(); } };

// ninefold::export::Language
const _: () = { fn f(x: ninefold::export::Language) { match x { ninefold::export::Language::Cnf { .. } | ninefold::export::Language::Lp { .. } | ninefold::export::Language::MiniZinc { .. } | ninefold::export::Language::Dot { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::export::Language { ninefold::export::Language::Cnf } };
const _: () = { fn f() -> ninefold::export::Language { ninefold::export::Language::Lp } };
const _: () = { fn f() -> ninefold::export::Language { ninefold::export::Language::MiniZinc } };
const _: () = { fn f() -> ninefold::export::Language { ninefold::export::Language::Dot } };
const _: () = { fn f(a0: ninefold::export::Language) -> &'static str { ninefold::export::Language::extension(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::export::Language>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::export::Language>(); } };

// ninefold::format::Alphabet
const _: () = { fn f(x: ninefold::format::Alphabet) { match x { ninefold::format::Alphabet::Numbers { .. } | ninefold::format::Alphabet::TwoDigits { .. } | ninefold::format::Alphabet::FromOne { .. } | ninefold::format::Alphabet::FromZero { .. } | ninefold::format::Alphabet::Letters { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::format::Alphabet { ninefold::format::Alphabet::Numbers } };
const _: () = { fn f() -> ninefold::format::Alphabet { ninefold::format::Alphabet::TwoDigits } };
const _: () = { fn f(x: &ninefold::format::Alphabet) { if let ninefold::format::Alphabet::FromOne { lower: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(alower: bool) -> ninefold::format::Alphabet { ninefold::format::Alphabet::FromOne { lower: alower } } };
const _: () = { fn f(x: &ninefold::format::Alphabet) { if let ninefold::format::Alphabet::FromZero { lower: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(alower: bool) -> ninefold::format::Alphabet { ninefold::format::Alphabet::FromZero { lower: alower } } };
const _: () = { fn f(x: &ninefold::format::Alphabet) { if let ninefold::format::Alphabet::Letters { lower: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(alower: bool) -> ninefold::format::Alphabet { ninefold::format::Alphabet::Letters { lower: alower } } };
const _: () = { fn f(a0: ninefold::format::Alphabet, a1: u8, a2: usize) -> std::string::String { ninefold::format::Alphabet::symbol(a0, a1, a2) } };
const _: () = { fn f(a0: ninefold::format::Alphabet, a1: &ninefold::Grid) -> std::string::String { ninefold::format::Alphabet::line(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::format::Alphabet>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::format::Alphabet>(); } };

// ninefold::format::Entry
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> &'s ninefold::Puzzle { ninefold::format::Entry::puzzle(a0) } };
const _: () = { fn f(a0: ninefold::format::Entry) -> ninefold::Puzzle { ninefold::format::Entry::into_puzzle(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> usize { ninefold::format::Entry::line(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> ninefold::format::Alphabet { ninefold::format::Entry::alphabet(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> std::option::Option<&'s str> { ninefold::format::Entry::id(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> std::option::Option<&'s ninefold::Grid> { ninefold::format::Entry::solution(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::Entry) -> impl std::iter::Iterator<Item = (&'s str, &'s str,)> { ninefold::format::Entry::fields(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::format::Entry>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::format::Entry>(); } };

// ninefold::format::ReadError
const _: () = { fn f(x: &ninefold::format::ReadError) { if let ninefold::format::ReadError { line: y, .. } = x { let _: &usize = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadError) { if let ninefold::format::ReadError { cause: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadError) { if let ninefold::format::ReadError { is_record: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::format::ReadError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::format::ReadError>(); } };

// ninefold::format::ReadOptions
const _: () = { fn f(x: &ninefold::format::ReadOptions) { if let ninefold::format::ReadOptions { variants: y, .. } = x { let _: &std::vec::Vec<ninefold::Variant> = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadOptions) { if let ninefold::format::ReadOptions { syntax: y, .. } = x { let _: &std::option::Option<ninefold::format::Syntax> = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadOptions) { if let ninefold::format::ReadOptions { boxes: y, .. } = x { let _: &std::option::Option<(usize, usize,)> = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadOptions) { if let ninefold::format::ReadOptions { size: y, .. } = x { let _: &std::option::Option<usize> = y; } } };
const _: () = { fn f(x: &ninefold::format::ReadOptions) { if let ninefold::format::ReadOptions { alphabet: y, .. } = x { let _: &std::option::Option<ninefold::format::Alphabet> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::ReadOptions>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::ReadOptions>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::ReadOptions>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::ReadOptions>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::format::ReadOptions>(); } };

// ninefold::format::Reader
const _: () = { fn f<'a>(a0: impl std::io::Read + std::marker::Send + 'a, a1: ninefold::format::ReadOptions) -> ninefold::format::Reader<'a> { ninefold::format::Reader::new(a0, a1) } };
const _: () = { fn f<'s, 'a>(a0: &'s mut ninefold::format::Reader<'a>) -> std::vec::Vec<ninefold::format::ReadError> { ninefold::format::Reader::take_warnings(a0) } };
const _: () = { fn f<'a>() { fn has<'a, X: std::marker::Send>() {} has::<ninefold::format::Reader<'a>>(); } };
const _: () = { fn f() { fn has<X: std::iter::Iterator<Item = std::result::Result<ninefold::format::Entry, ninefold::format::ReadError>>>() {} has::<ninefold::format::Reader<'_>>(); } };

// ninefold::format::Syntax
const _: () = { fn f(x: ninefold::format::Syntax) { match x { ninefold::format::Syntax::Line { .. } | ninefold::format::Syntax::Grid { .. } | ninefold::format::Syntax::Sdk { .. } | ninefold::format::Syntax::PencilMarks { .. } | ninefold::format::Syntax::Csv { .. } | ninefold::format::Syntax::Json { .. } | ninefold::format::Syntax::Fpuzzles { .. } | ninefold::format::Syntax::FpuzzlesLink { .. } | ninefold::format::Syntax::SudokuPad { .. } | ninefold::format::Syntax::SudokuWiki { .. } | ninefold::format::Syntax::Solo { .. } | ninefold::format::Syntax::Hodoku { .. } | ninefold::format::Syntax::OpenSudoku { .. } | ninefold::format::Syntax::Dzn { .. } | ninefold::format::Syntax::Layout { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Line } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Grid } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Sdk } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::PencilMarks } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Csv } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Json } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Fpuzzles } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::FpuzzlesLink } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::SudokuPad } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::SudokuWiki } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Solo } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Hodoku } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::OpenSudoku } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Dzn } };
const _: () = { fn f() -> ninefold::format::Syntax { ninefold::format::Syntax::Layout } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::format::Syntax>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::format::Syntax>(); } };

// ninefold::format::WriteError
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::format::WriteError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::format::WriteError>(); } };

// ninefold::format::Writer
const _: () = { fn f(a0: ninefold::format::Syntax) -> ninefold::format::Writer { ninefold::format::Writer::new(a0) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::format::Writer, a1: &ninefold::format::Entry) -> std::result::Result<std::string::String, ninefold::format::WriteError> { ninefold::format::Writer::write(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::Writer>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::Writer>(); } };

// ninefold::format::draw
const _: () = { fn f(a0: &ninefold::Rules, a1: &ninefold::Grid, a2: ninefold::format::Alphabet) -> std::string::String { ninefold::format::draw(a0, a1, a2) } };

// ninefold::format::draw_candidates
const _: () = { fn f(a0: &ninefold::Rules, a1: &[ninefold::ValueSet], a2: ninefold::format::Alphabet) -> std::string::String { ninefold::format::draw_candidates(a0, a1, a2) } };

// ninefold::format::picture::Booklet
const _: () = { fn f(a0: &str) -> ninefold::format::picture::Booklet { ninefold::format::picture::Booklet::new(a0) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::format::picture::Booklet, a1: ninefold::format::Entry, a2: std::result::Result<ninefold::Grid, std::string::String>) { ninefold::format::picture::Booklet::add(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::format::picture::Booklet) -> std::vec::Vec<u8> { ninefold::format::picture::Booklet::pdf(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::format::picture::Booklet>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::format::picture::Booklet>(); } };

// ninefold::format::picture::png
const _: () = { fn f(a0: &ninefold::format::Entry) -> std::result::Result<std::vec::Vec<u8>, ninefold::format::WriteError> { ninefold::format::picture::png(a0) } };

// ninefold::format::picture::svg
const _: () = { fn f(a0: &ninefold::format::Entry) -> std::string::String { ninefold::format::picture::svg(a0) } };

// ninefold::game::CellView
const _: () = { fn f(x: &ninefold::game::CellView) { if let ninefold::game::CellView { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::game::CellView) { if let ninefold::game::CellView { given: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::CellView) { if let ninefold::game::CellView { marks: y, .. } = x { let _: &ninefold::ValueSet = y; } } };
const _: () = { fn f(x: &ninefold::game::CellView) { if let ninefold::game::CellView { duplicate: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::CellView) { if let ninefold::game::CellView { wrong: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::game::CellView>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::game::CellView>(); } };

// ninefold::game::Game
const _: () = { fn f<'s>(a0: &'s mut ninefold::game::Game, a1: ninefold::game::Move, a2: &ninefold::game::Options) -> std::result::Result<(), ninefold::game::GameError> { ninefold::game::Game::play(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::game::Game) -> std::string::String { ninefold::game::Game::to_json(a0) } };
const _: () = { fn f(a0: &str) -> std::result::Result<ninefold::game::Game, ninefold::game::GameError> { ninefold::game::Game::from_json(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::game::Game, a1: &ninefold::game::Options) -> ninefold::game::View { ninefold::game::Game::view(a0, a1) } };
const _: () = { fn f(a0: ninefold::Puzzle, a1: ninefold::Budget) -> std::result::Result<ninefold::game::Game, ninefold::game::GameError> { ninefold::game::Game::new(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::game::Game) -> &'s ninefold::Puzzle { ninefold::game::Game::puzzle(a0) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::game::Game, a1: std::time::Duration) { ninefold::game::Game::advance(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::Game>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::Game>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::Game>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::Game>(); } };

// ninefold::game::GameError
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::game::GameError>(); } };
const _: () = { fn f() { fn has<X: std::convert::From<std::string::String>>() {} has::<ninefold::game::GameError>(); } };

// ninefold::game::HintView
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { stage: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { text: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { focus: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { pattern: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { placements: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { eliminations: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::game::HintView) { if let ninefold::game::HintView { chains: y, .. } = x { let _: &std::vec::Vec<std::vec::Vec<ninefold::logic::Link>> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::HintView>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::game::HintView>(); } };

// ninefold::game::Move
const _: () = { fn f(x: ninefold::game::Move) { match x { ninefold::game::Move::Enter { .. } | ninefold::game::Move::Mark { .. } | ninefold::game::Move::Erase { .. } | ninefold::game::Move::FillMarks { .. } | ninefold::game::Move::Undo { .. } | ninefold::game::Move::Redo { .. } | ninefold::game::Move::Restart { .. } | ninefold::game::Move::Check { .. } | ninefold::game::Move::Hint { .. } | ninefold::game::Move::Step { .. } | ninefold::game::Move::Reveal { .. } | ninefold::game::Move::Pause { .. } | ninefold::game::Move::Resume { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::game::Move) { if let ninefold::game::Move::Enter { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::game::Move) { if let ninefold::game::Move::Enter { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(acell: ninefold::Cell, avalue: u8) -> ninefold::game::Move { ninefold::game::Move::Enter { cell: acell, value: avalue } } };
const _: () = { fn f(x: &ninefold::game::Move) { if let ninefold::game::Move::Mark { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::game::Move) { if let ninefold::game::Move::Mark { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(acell: ninefold::Cell, avalue: u8) -> ninefold::game::Move { ninefold::game::Move::Mark { cell: acell, value: avalue } } };
const _: () = { fn f(x: &ninefold::game::Move) { if let ninefold::game::Move::Erase { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(acell: ninefold::Cell) -> ninefold::game::Move { ninefold::game::Move::Erase { cell: acell } } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::FillMarks } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Undo } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Redo } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Restart } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Check } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Hint } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Step } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Reveal } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Pause } };
const _: () = { fn f() -> ninefold::game::Move { ninefold::game::Move::Resume } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::game::Move>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::game::Move>(); } };

// ninefold::game::Options
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { mark_duplicates: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { mark_wrong: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { automatic_marks: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { tidy_marks: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { highlight: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::Options) { if let ninefold::game::Options { show_clock: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f<'de>() where ninefold::game::Options: std::default::Default { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::game::Options>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::game::Options>(); } };

// ninefold::game::Phase
const _: () = { fn f(x: ninefold::game::Phase) { match x { ninefold::game::Phase::Playing { .. } | ninefold::game::Phase::Paused { .. } | ninefold::game::Phase::Won { .. } | ninefold::game::Phase::Revealed { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::game::Phase { ninefold::game::Phase::Playing } };
const _: () = { fn f() -> ninefold::game::Phase { ninefold::game::Phase::Paused } };
const _: () = { fn f() -> ninefold::game::Phase { ninefold::game::Phase::Won } };
const _: () = { fn f() -> ninefold::game::Phase { ninefold::game::Phase::Revealed } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::game::Phase>(); } };
const _: () = { fn f<'de>() { fn has<'de, X: serde::de::Deserialize<'de>>() {} has::<ninefold::game::Phase>(); } };

// ninefold::game::View
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { id: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { title: y, .. } = x { let _: &std::option::Option<std::string::String> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { kind: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { rules: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { level: y, .. } = x { let _: &std::option::Option<u8> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { phase: y, .. } = x { let _: &ninefold::game::Phase = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { seconds: y, .. } = x { let _: &u64 = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { mistakes: y, .. } = x { let _: &std::option::Option<u32> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { hints: y, .. } = x { let _: &u32 = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { score: y, .. } = x { let _: &std::option::Option<u32> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { can_undo: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { can_redo: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::game::CellView> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { broken: y, .. } = x { let _: &std::vec::Vec<std::string::String> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { hint: y, .. } = x { let _: &std::option::Option<ninefold::game::HintView> = y; } } };
const _: () = { fn f(x: &ninefold::game::View) { if let ninefold::game::View { message: y, .. } = x { let _: &std::option::Option<std::string::String> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::game::View>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::game::View>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::game::View>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::game::View>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::game::View>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::game::View>(); } };

// ninefold::generate::Distinct
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Distinct, a1: &ninefold::Puzzle) -> bool { ninefold::generate::Distinct::insert(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Distinct>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::Distinct>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::generate::Distinct>(); } };

// ninefold::generate::GenerateError
const _: () = { fn f(x: ninefold::generate::GenerateError) { match x { ninefold::generate::GenerateError::Impossible { .. } | ninefold::generate::GenerateError::NotReached { .. } => {}, _ => {} } } };
const _: () = { fn f(x: &ninefold::generate::GenerateError) { if let ninefold::generate::GenerateError::Impossible { 0: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(a0: std::string::String) -> ninefold::generate::GenerateError { ninefold::generate::GenerateError::Impossible(a0) } };
const _: () = { fn f(x: &ninefold::generate::GenerateError) { if let ninefold::generate::GenerateError::NotReached { cause: y, .. } = x { let _: &ninefold::analysis::Undecided = y; } } };
const _: () = { fn f(x: &ninefold::generate::GenerateError) { if let ninefold::generate::GenerateError::NotReached { reached: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::error::Error>() {} has::<ninefold::generate::GenerateError>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::generate::GenerateError>(); } };

// ninefold::generate::Generated
const _: () = { fn f(x: &ninefold::generate::Generated) { if let ninefold::generate::Generated { puzzle: y, .. } = x { let _: &ninefold::Puzzle = y; } } };
const _: () = { fn f(x: &ninefold::generate::Generated) { if let ninefold::generate::Generated { solution: y, .. } = x { let _: &ninefold::Grid = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Generated>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::Generated>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::generate::Generated>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::generate::Generated>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::generate::Generated>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::generate::Generated>(); } };

// ninefold::generate::Generator
const _: () = { fn f(a0: ninefold::generate::Recipe, a1: u64) -> std::result::Result<ninefold::generate::Generator, ninefold::generate::GenerateError> { ninefold::generate::Generator::new(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Generator, a1: u64) -> std::result::Result<ninefold::generate::Generated, ninefold::generate::GenerateError> { ninefold::generate::Generator::make(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Generator, a1: std::ops::Range<u64>) -> std::vec::Vec<std::result::Result<ninefold::generate::Generated, ninefold::generate::GenerateError>> { ninefold::generate::Generator::make_many(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Generator, a1: usize) -> std::result::Result<std::vec::Vec<ninefold::generate::Generated>, ninefold::generate::GenerateError> { ninefold::generate::Generator::make_distinct(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Generator>(); } };

// ninefold::generate::Hunt
const _: () = { fn f(a0: usize, a1: u64) -> std::result::Result<ninefold::generate::Hunt, ninefold::generate::GenerateError> { ninefold::generate::Hunt::new(a0, a1) } };
const _: () = { fn f(a0: ninefold::generate::Hunt, a1: ninefold::Cancel) -> ninefold::generate::Hunt { ninefold::generate::Hunt::with_cancel(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Hunt, a1: &ninefold::Puzzle) -> std::result::Result<(), ninefold::generate::GenerateError> { ninefold::generate::Hunt::start_from(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::generate::Hunt) -> std::vec::Vec<ninefold::Puzzle> { ninefold::generate::Hunt::round(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::generate::Hunt) -> u64 { ninefold::generate::Hunt::steps(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::generate::Hunt) -> std::option::Option<usize> { ninefold::generate::Hunt::fewest_clues(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Hunt>(); } };

// ninefold::generate::Marks
const _: () = { fn f(x: ninefold::generate::Marks) { match x { ninefold::generate::Marks::Jigsaw { .. } | ninefold::generate::Marks::Cages { .. } | ninefold::generate::Marks::OddEven { .. } | ninefold::generate::Marks::Thermometers { .. } | ninefold::generate::Marks::Arrows { .. } | ninefold::generate::Marks::Kropki { .. } | ninefold::generate::Marks::Xv { .. } | ninefold::generate::Marks::Pencil { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Jigsaw } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Cages } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::OddEven } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Thermometers } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Arrows } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Kropki } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Xv } };
const _: () = { fn f() -> ninefold::generate::Marks { ninefold::generate::Marks::Pencil } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::generate::Marks>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::generate::Marks>(); } };

// ninefold::generate::Order
const _: () = { fn f(x: ninefold::generate::Order) { match x { ninefold::generate::Order::Random { .. } | ninefold::generate::Order::Reading { .. } | ninefold::generate::Order::Snake { .. } | ninefold::generate::Order::Jump { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::generate::Order { ninefold::generate::Order::Random } };
const _: () = { fn f() -> ninefold::generate::Order { ninefold::generate::Order::Reading } };
const _: () = { fn f() -> ninefold::generate::Order { ninefold::generate::Order::Snake } };
const _: () = { fn f() -> ninefold::generate::Order { ninefold::generate::Order::Jump } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::generate::Order>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::generate::Order>(); } };

// ninefold::generate::Recipe
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { rules: y, .. } = x { let _: &std::sync::Arc<ninefold::Rules> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { marks: y, .. } = x { let _: &std::vec::Vec<ninefold::generate::Marks> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { clues: y, .. } = x { let _: &std::option::Option<usize> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { unique: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { scheme: y, .. } = x { let _: &std::option::Option<ninefold::Scheme> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { level: y, .. } = x { let _: &std::option::Option<u8> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { rating: y, .. } = x { let _: &std::option::Option<std::ops::RangeInclusive<f64>> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { technique: y, .. } = x { let _: &std::option::Option<ninefold::logic::Technique> = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { symmetry: y, .. } = x { let _: &ninefold::Symmetry = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { order: y, .. } = x { let _: &ninefold::generate::Order = y; } } };
const _: () = { fn f(x: &ninefold::generate::Recipe) { if let ninefold::generate::Recipe { budget: y, .. } = x { let _: &ninefold::Budget = y; } } };
const _: () = { fn f(a0: std::sync::Arc<ninefold::Rules>) -> ninefold::generate::Recipe { ninefold::generate::Recipe::new(a0) } };
const _: () = { fn f(a0: usize, a1: std::option::Option<ninefold::Regions>, a2: &[ninefold::Variant]) -> std::result::Result<ninefold::generate::Recipe, std::string::String> { ninefold::generate::Recipe::for_variants(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::generate::Recipe>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::generate::Recipe>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::generate::Recipe>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::generate::Recipe>(); } };

// ninefold::grade::Factor
const _: () = { fn f(x: &ninefold::grade::Factor) { if let ninefold::grade::Factor { value: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::grade::Factor) { if let ninefold::grade::Factor { score: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::grade::Factor>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::grade::Factor>(); } };

// ninefold::grade::Grade
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { rating: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { rating_is_bound: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { hardest: y, .. } = x { let _: &std::option::Option<ninefold::logic::Technique> = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { schemes: y, .. } = x { let _: &std::vec::Vec<ninefold::Scheme> = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { level: y, .. } = x { let _: &ninefold::grade::Level = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { human_score: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f(x: &ninefold::grade::Grade) { if let ninefold::grade::Grade { scanning: y, .. } = x { let _: &f64 = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::grade::Grade>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::grade::Grade>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::grade::Grade>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::grade::Grade>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::grade::Grade>(); } };

// ninefold::grade::Grader
const _: () = { fn f() -> ninefold::grade::Grader { ninefold::grade::Grader::new() } };
const _: () = { fn f(a0: ninefold::grade::Grader, a1: ninefold::logic::Repertoire) -> ninefold::grade::Grader { ninefold::grade::Grader::with_repertoire(a0, a1) } };
const _: () = { fn f(a0: ninefold::grade::Grader, a1: ninefold::Budget) -> ninefold::grade::Grader { ninefold::grade::Grader::with_budget(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::grade::Grader, a1: &ninefold::Puzzle) -> std::result::Result<ninefold::grade::Grade, ninefold::analysis::Improper> { ninefold::grade::Grader::grade(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::grade::Grader>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::grade::Grader>(); } };

// ninefold::grade::Level
const _: () = { fn f(x: &ninefold::grade::Level) { if let ninefold::grade::Level { level: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(x: &ninefold::grade::Level) { if let ninefold::grade::Level { givens: y, .. } = x { let _: &ninefold::grade::Factor = y; } } };
const _: () = { fn f(x: &ninefold::grade::Level) { if let ninefold::grade::Level { fewest_in_line: y, .. } = x { let _: &ninefold::grade::Factor = y; } } };
const _: () = { fn f(x: &ninefold::grade::Level) { if let ninefold::grade::Level { techniques: y, .. } = x { let _: &ninefold::grade::Factor = y; } } };
const _: () = { fn f(x: &ninefold::grade::Level) { if let ninefold::grade::Level { search: y, .. } = x { let _: &ninefold::grade::Factor = y; } } };
const _: () = { fn f<'s>(a0: &'s ninefold::grade::Level) -> &'static str { ninefold::grade::Level::name(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::grade::Level>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::grade::Level>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::grade::Level>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::grade::Level>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::grade::Level>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::grade::Level>(); } };

// ninefold::logic::Candidate
const _: () = { fn f(x: &ninefold::logic::Candidate) { if let ninefold::logic::Candidate { cell: y, .. } = x { let _: &ninefold::Cell = y; } } };
const _: () = { fn f(x: &ninefold::logic::Candidate) { if let ninefold::logic::Candidate { value: y, .. } = x { let _: &u8 = y; } } };
const _: () = { fn f(acell: ninefold::Cell, avalue: u8) -> ninefold::logic::Candidate { ninefold::logic::Candidate { cell: acell, value: avalue } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::logic::Candidate>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::logic::Candidate>(); } };

// ninefold::logic::House
const _: () = { fn f(x: &ninefold::logic::House) { if let ninefold::logic::House { name: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f(x: &ninefold::logic::House) { if let ninefold::logic::House { role: y, .. } = x { let _: &ninefold::Role = y; } } };
const _: () = { fn f(x: &ninefold::logic::House) { if let ninefold::logic::House { cells: y, .. } = x { let _: &std::vec::Vec<ninefold::Cell> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::logic::House>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::logic::House>(); } };

// ninefold::logic::Link
const _: () = { fn f(x: &ninefold::logic::Link) { if let ninefold::logic::Link { candidate: y, .. } = x { let _: &ninefold::logic::Candidate = y; } } };
const _: () = { fn f(x: &ninefold::logic::Link) { if let ninefold::logic::Link { holds: y, .. } = x { let _: &bool = y; } } };
const _: () = { fn f(x: &ninefold::logic::Link) { if let ninefold::logic::Link { causes: y, .. } = x { let _: &std::vec::Vec<usize> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::logic::Link>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::logic::Link>(); } };

// ninefold::logic::Position
const _: () = { fn f(a0: &ninefold::Puzzle) -> std::result::Result<ninefold::logic::Position, ninefold::analysis::Improper> { ninefold::logic::Position::new(a0) } };
const _: () = { fn f(a0: &ninefold::Puzzle, a1: ninefold::Budget) -> std::result::Result<ninefold::logic::Position, ninefold::analysis::Improper> { ninefold::logic::Position::within(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::logic::Position, a1: ninefold::logic::Candidate) -> std::result::Result<(), std::string::String> { ninefold::logic::Position::enter(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::logic::Position, a1: ninefold::logic::Candidate) -> std::result::Result<(), std::string::String> { ninefold::logic::Position::remove(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position) -> &'s ninefold::Grid { ninefold::logic::Position::grid(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position) -> std::vec::Vec<ninefold::ValueSet> { ninefold::logic::Position::candidates(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position) -> std::option::Option<ninefold::logic::Step> { ninefold::logic::Position::mistake(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position, a1: ninefold::logic::Repertoire, a2: &mut ninefold::Meter) -> std::result::Result<std::option::Option<ninefold::logic::Step>, ninefold::Limit> { ninefold::logic::Position::next_step(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position, a1: ninefold::logic::Technique, a2: &mut ninefold::Meter) -> std::result::Result<std::vec::Vec<ninefold::logic::Step>, ninefold::Limit> { ninefold::logic::Position::steps_of(a0, a1, a2) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Position, a1: &ninefold::Meter) -> std::result::Result<std::option::Option<ninefold::logic::SchemeHint>, ninefold::Limit> { ninefold::logic::Position::weakest_scheme(a0, a1) } };
const _: () = { fn f<'s>(a0: &'s mut ninefold::logic::Position, a1: &ninefold::logic::Step) { ninefold::logic::Position::apply(a0, a1) } };
const _: () = { fn f(a0: ninefold::logic::Position, a1: ninefold::logic::Repertoire, a2: &mut ninefold::Meter) -> std::result::Result<std::vec::Vec<ninefold::logic::Step>, ninefold::Limit> { ninefold::logic::Position::explain(a0, a1, a2) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Position>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Position>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Position>(); } };

// ninefold::logic::Repertoire
const _: () = { fn f(x: ninefold::logic::Repertoire) { match x { ninefold::logic::Repertoire::Explainer { .. } | ninefold::logic::Repertoire::Sukaku { .. } | ninefold::logic::Repertoire::All { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::logic::Repertoire { ninefold::logic::Repertoire::Explainer } };
const _: () = { fn f() -> ninefold::logic::Repertoire { ninefold::logic::Repertoire::Sukaku } };
const _: () = { fn f() -> ninefold::logic::Repertoire { ninefold::logic::Repertoire::All } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::default::Default>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialOrd>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Ord>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::logic::Repertoire>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::logic::Repertoire>(); } };

// ninefold::logic::SchemeHint
const _: () = { fn f(x: &ninefold::logic::SchemeHint) { if let ninefold::logic::SchemeHint { scheme: y, .. } = x { let _: &ninefold::Scheme = y; } } };
const _: () = { fn f(x: &ninefold::logic::SchemeHint) { if let ninefold::logic::SchemeHint { placed: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::logic::SchemeHint) { if let ninefold::logic::SchemeHint { removed: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::SchemeHint>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::SchemeHint>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::SchemeHint>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::SchemeHint>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::SchemeHint>(); } };

// ninefold::logic::Step
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { technique: y, .. } = x { let _: &ninefold::logic::Technique = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { placements: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { eliminations: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { houses: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::House> = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { pattern: y, .. } = x { let _: &std::vec::Vec<ninefold::logic::Candidate> = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { chains: y, .. } = x { let _: &std::vec::Vec<std::vec::Vec<ninefold::logic::Link>> = y; } } };
const _: () = { fn f(x: &ninefold::logic::Step) { if let ninefold::logic::Step { reason: y, .. } = x { let _: &std::string::String = y; } } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Step) -> f64 { ninefold::logic::Step::rating(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Step) -> std::string::String { ninefold::logic::Step::place(a0) } };
const _: () = { fn f<'s>(a0: &'s ninefold::logic::Step) -> std::string::String { ninefold::logic::Step::action(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::logic::Step>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::logic::Step>(); } };

// ninefold::logic::Technique
const _: () = { fn f(x: ninefold::logic::Technique) { match x { ninefold::logic::Technique::Mistake { .. } | ninefold::logic::Technique::FullHouse { .. } | ninefold::logic::Technique::HiddenSingle { .. } | ninefold::logic::Technique::DirectPointing { .. } | ninefold::logic::Technique::DirectClaiming { .. } | ninefold::logic::Technique::DirectHiddenPair { .. } | ninefold::logic::Technique::NakedSingle { .. } | ninefold::logic::Technique::RelatedCells { .. } | ninefold::logic::Technique::DirectHiddenTriple { .. } | ninefold::logic::Technique::Pointing { .. } | ninefold::logic::Technique::Sum { .. } | ninefold::logic::Technique::Claiming { .. } | ninefold::logic::Technique::GeneralisedIntersection { .. } | ninefold::logic::Technique::NakedPair { .. } | ninefold::logic::Technique::XWing { .. } | ninefold::logic::Technique::HiddenPair { .. } | ninefold::logic::Technique::InniesAndOuties { .. } | ninefold::logic::Technique::NakedTriple { .. } | ninefold::logic::Technique::Swordfish { .. } | ninefold::logic::Technique::HiddenTriple { .. } | ninefold::logic::Technique::Skyscraper { .. } | ninefold::logic::Technique::Kite { .. } | ninefold::logic::Technique::TurbotFish { .. } | ninefold::logic::Technique::FinnedXWing { .. } | ninefold::logic::Technique::XyWing { .. } | ninefold::logic::Technique::EmptyRectangle { .. } | ninefold::logic::Technique::XyzWing { .. } | ninefold::logic::Technique::WWing { .. } | ninefold::logic::Technique::UniqueRectangle { .. } | ninefold::logic::Technique::UniqueLoop { .. } | ninefold::logic::Technique::HiddenRectangle { .. } | ninefold::logic::Technique::AvoidableRectangle { .. } | ninefold::logic::Technique::SimpleColouring { .. } | ninefold::logic::Technique::FinnedSwordfish { .. } | ninefold::logic::Technique::NakedQuad { .. } | ninefold::logic::Technique::Jellyfish { .. } | ninefold::logic::Technique::HiddenQuad { .. } | ninefold::logic::Technique::MultiColouring { .. } | ninefold::logic::Technique::FinnedJellyfish { .. } | ninefold::logic::Technique::ThreeStrongLinks { .. } | ninefold::logic::Technique::WxyzWing { .. } | ninefold::logic::Technique::Bug { .. } | ninefold::logic::Technique::FourStrongLinks { .. } | ninefold::logic::Technique::VwxyzWing { .. } | ninefold::logic::Technique::AlignedPairExclusion { .. } | ninefold::logic::Technique::FiveStrongLinks { .. } | ninefold::logic::Technique::XCycle { .. } | ninefold::logic::Technique::XyCycle { .. } | ninefold::logic::Technique::UvwxyzWing { .. } | ninefold::logic::Technique::XChain { .. } | ninefold::logic::Technique::XyChain { .. } | ninefold::logic::Technique::AlternatingCycle { .. } | ninefold::logic::Technique::AlternatingChain { .. } | ninefold::logic::Technique::TuvwxyzWing { .. } | ninefold::logic::Technique::AlignedTripleExclusion { .. } | ninefold::logic::Technique::Nishio { .. } | ninefold::logic::Technique::CellForcingChain { .. } | ninefold::logic::Technique::HouseForcingChain { .. } | ninefold::logic::Technique::DynamicForcingChain { .. } | ninefold::logic::Technique::Trial { .. } => {}, _ => {} } } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Mistake } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FullHouse } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HiddenSingle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::DirectPointing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::DirectClaiming } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::DirectHiddenPair } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::NakedSingle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::RelatedCells } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::DirectHiddenTriple } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Pointing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Sum } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Claiming } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::GeneralisedIntersection } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::NakedPair } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HiddenPair } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::InniesAndOuties } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::NakedTriple } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Swordfish } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HiddenTriple } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Skyscraper } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Kite } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::TurbotFish } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FinnedXWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XyWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::EmptyRectangle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XyzWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::WWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::UniqueRectangle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::UniqueLoop } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HiddenRectangle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::AvoidableRectangle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::SimpleColouring } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FinnedSwordfish } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::NakedQuad } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Jellyfish } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HiddenQuad } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::MultiColouring } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FinnedJellyfish } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::ThreeStrongLinks } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::WxyzWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Bug } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FourStrongLinks } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::VwxyzWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::AlignedPairExclusion } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::FiveStrongLinks } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XCycle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XyCycle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::UvwxyzWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::XyChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::AlternatingCycle } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::AlternatingChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::TuvwxyzWing } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::AlignedTripleExclusion } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Nishio } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::CellForcingChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::HouseForcingChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::DynamicForcingChain } };
const _: () = { fn f() -> ninefold::logic::Technique { ninefold::logic::Technique::Trial } };
const _: () = { fn f() -> impl std::iter::Iterator<Item = ninefold::logic::Technique> { ninefold::logic::Technique::all() } };
const _: () = { fn f(a0: ninefold::logic::Technique) -> &'static str { ninefold::logic::Technique::name(a0) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::marker::Copy>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::cmp::PartialEq>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::cmp::Eq>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::hash::Hash>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: serde::ser::Serialize>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Display>() {} has::<ninefold::logic::Technique>(); } };
const _: () = { fn f() { fn has<X: std::str::FromStr<Err = std::string::String>>() {} has::<ninefold::logic::Technique>(); } };

// ninefold::worker::Launch
const _: () = { fn f() -> std::io::Result<ninefold::worker::Launch> { ninefold::worker::Launch::this_program() } };
const _: () = { fn f(a0: impl std::convert::Into<std::path::PathBuf>, a1: impl std::iter::IntoIterator<Item = std::ffi::OsString>) -> ninefold::worker::Launch { ninefold::worker::Launch::new(a0, a1) } };
const _: () = { fn f() { fn has<X: std::marker::Send>() {} has::<ninefold::worker::Launch>(); } };
const _: () = { fn f() { fn has<X: std::marker::Sync>() {} has::<ninefold::worker::Launch>(); } };
const _: () = { fn f() { fn has<X: std::clone::Clone>() {} has::<ninefold::worker::Launch>(); } };
const _: () = { fn f() { fn has<X: std::fmt::Debug>() {} has::<ninefold::worker::Launch>(); } };

// ninefold::worker::serve_if_requested
const _: () = { fn f(a0: &ninefold::backend::Registry) { ninefold::worker::serve_if_requested(a0) } };
