//! Looks a proof over before varisat's checker gets it.
//!
//! The checker trusts every number that it reads: it reserves memory for a stated length or variable,
//! which ends the process if that is huge. The format is that of `varisat-internal-proof` 0.2.2.

/// What may follow the code of a step.
#[derive(Clone, Copy)]
enum Part {
    Variable,
    /// A length, and then that many.
    Literals,
    Hashes,
    /// A length, and then that many literals, each with a hash.
    Units,
    HashBits,
}

const END: u64 = 0x9ac3_391f_4294_c211;

fn parts_of(code: u64) -> Option<&'static [Part]> {
    use Part::*;
    Some(match code {
        0 | 2 => &[Variable, Variable],
        1 | 3..=6 => &[Variable],
        7 | 8 | 17 => &[Literals, Hashes],
        9 => &[Units],
        10..=12 | 14..=16 => &[Literals],
        13 => &[HashBits],
        _ => return None,
    })
}

/// A number takes one byte more than it has zero bits at its start.
fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let start = u16::from_le_bytes([*bytes.first()?, bytes.get(1).copied().unwrap_or(0)]);
    let length = Some(start.trailing_zeros() as usize + 1).filter(|&length| length <= 10)?;
    let bits = bytes.split_off(..length)?.iter().rfold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
    u64::try_from(bits >> length).ok()
}

/// Whether the proof is a whole list of steps on no more than so many `variables`.
pub(super) fn is_well_formed(mut proof: &[u8], variables: usize) -> bool {
    let mut take = |limit: u64| take_number(&mut proof).filter(|&number| number <= limit);
    let (last_variable, any) = ((variables as u64).saturating_sub(1), u64::MAX);
    let last_literal = 2 * last_variable + 1;
    let mut steps = || loop {
        let code = take(any)?;
        if code == END {
            return Some(());
        }
        for part in parts_of(code)? {
            let (count, limits): (_, &[u64]) = match part {
                Part::Variable => (1, &[last_variable]),
                Part::HashBits => (take(64).filter(|&bits| bits > 0).map(|_| 0)?, &[]),
                Part::Literals => (take(any)?, &[last_literal]),
                Part::Hashes => (take(any)?, &[any]),
                Part::Units => (take(any)?, &[last_literal, any]),
            };
            for &limit in (0..count).flat_map(|_| limits) {
                take(limit)?;
            }
        }
    };
    steps().is_some()
}
