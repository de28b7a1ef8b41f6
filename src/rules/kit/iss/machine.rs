//! A nondeterministic automaton, packed into bits as ISS has it.

use base64::Engine;

use super::BASE64;

/// The widths of the fields that state other widths, and the number of symbols.
const SIZE_BITS: u32 = 4;
const FORM_BITS: u32 = 2;
const PLAIN: u32 = 0;
const PACKED: u32 = 1;

/// Symbol 0 is the least value, and the one after the greatest value is the break between segments.
#[derive(Default)]
pub(in crate::rules) struct Machine {
    pub starts: Vec<u32>,
    pub accepting: Vec<u32>,
    /// A state, a symbol, and the next state.
    pub edges: Vec<(u32, u32, u32)>,
}

/// The bits of some bytes, the highest first.
struct BitReader {
    bytes: Vec<u8>,
    read: usize,
}

impl BitReader {
    fn bit(&mut self) -> Option<bool> {
        self.read += 1;
        self.bytes.get((self.read - 1) / 8).map(|byte| byte >> (7 - (self.read - 1) % 8) & 1 == 1)
    }

    fn number(&mut self, width: u32) -> Option<u32> {
        (0..width).try_fold(0, |number, _| Some(number << 1 | u32::from(self.bit()?)))
    }

    /// The places of the set bits in a number of any width, rising.
    fn set(&mut self, width: u32) -> Option<Vec<u32>> {
        let bits: Vec<_> = (0..width).map(|_| self.bit()).collect::<Option<_>>()?;
        Some((0..width).zip(bits.into_iter().rev()).filter_map(|(place, is_set)| is_set.then_some(place)).collect())
    }
}

/// The bits that tell `count` things apart.
fn width_for(count: u32) -> u32 {
    count.next_power_of_two().ilog2()
}

impl Machine {
    /// Empty text accepts nothing.
    pub fn read(text: &str) -> Result<Self, String> {
        let bytes = BASE64.decode(text).map_err(|_| "its automaton is not base64")?;
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        Self::unpack(&mut BitReader { bytes, read: 0 })
            .ok_or_else(|| "its automaton is damaged or cut short".to_owned())
    }

    fn unpack(bits: &mut BitReader) -> Option<Self> {
        let form = bits.number(FORM_BITS).filter(|form| [PLAIN, PACKED].contains(form))?;
        let (state_bits, symbols) = (bits.number(SIZE_BITS)? + 1, bits.number(SIZE_BITS)? + 1);
        let (starts, accepting) = (bits.number(state_bits)?, bits.number(state_bits)?);
        let accepting = bits.set(starts)?.into_iter().chain(starts..starts + accepting).collect();
        let count_bits = if form == PLAIN { bits.number(SIZE_BITS)? } else { symbols };
        let mut edges = Vec::new();
        // The states end where too few bits are left for another.
        for state in (0..).take_while(|_| count_bits > 0) {
            if form == PLAIN {
                let Some(count) = bits.number(count_bits) else { break };
                for _ in 0..count {
                    edges.push((state, bits.number(width_for(symbols))?, bits.number(state_bits)?));
                }
            } else {
                let Some(present) = bits.set(symbols) else { break };
                for symbol in present {
                    edges.push((state, symbol, bits.number(state_bits)?));
                }
            }
        }
        Some(Self { starts: (0..starts).collect(), accepting, edges })
    }

    /// In the plain form, with one start. It is `None` if a field is too narrow for it.
    pub fn write(&self, symbols: u32) -> Option<String> {
        // The new start is state 0, and has the edges of all the old ones. The accepting states follow it.
        let mut numbers = std::collections::BTreeMap::new();
        let mut number_of = |state: u32| {
            let next = numbers.len() as u32 + 1;
            *numbers.entry(state).or_insert(next)
        };
        let accepting = self.accepting.iter().map(|&state| number_of(state)).max().unwrap_or(0);
        let mut edges = Vec::new();
        for &(from, symbol, to) in &self.edges {
            edges.push((number_of(from), symbol, number_of(to)));
            edges.extend(self.starts.contains(&from).then(|| (0, symbol, number_of(to))));
        }
        let mut of_state = vec![Vec::new(); numbers.len() + 1];
        edges.into_iter().for_each(|(from, symbol, to)| of_state[from as usize].push((symbol, to)));
        let state_bits = width_for(of_state.len() as u32 + 1);
        let count_bits = width_for(of_state.iter().map(Vec::len).max()? as u32 + 1);
        (state_bits.max(symbols).max(count_bits + 1) <= 1 << SIZE_BITS).then_some(())?;

        let mut bits = Vec::new();
        let mut put = |number: u32, width: u32| bits.extend((0..width).rev().map(|place| number >> place & 1));
        let start_accepts = self.starts.iter().any(|start| self.accepting.contains(start));
        let header = [(PLAIN, FORM_BITS), (state_bits - 1, SIZE_BITS), (symbols - 1, SIZE_BITS), (1, state_bits)];
        let more = [(accepting, state_bits), (start_accepts.into(), 1), (count_bits, SIZE_BITS)];
        header.into_iter().chain(more).for_each(|(number, width)| put(number, width));
        for edges in of_state {
            put(edges.len() as u32, count_bits);
            for (symbol, to) in edges {
                put(symbol, width_for(symbols));
                put(to, state_bits);
            }
        }
        let byte = |bits: &[u32]| (0..).zip(bits).fold(0, |byte, (place, &bit)| byte | (bit as u8) << (7 - place));
        Some(BASE64.encode(bits.chunks(8).map(byte).collect::<Vec<u8>>()))
    }
}
