//! The questions that the kit itself answers.

use crate::{Call, Fnv, Mask, Rng, answer, find, within};

/// The kit's calls.
pub const CALLS: &[Call] = &[
    Call {
        name: "kit.random",
        usage: "{ seed, count } -> that many u32 values of mulberry32",
        answer: |args| answer(args, |Random { seed, count }| draws(seed, count, Rng::draw)),
    },
    Call {
        name: "kit.pick",
        usage: "{ seed, count, length } -> that many picks, each floor(next * length)",
        answer: |args| answer(args, picks),
    },
    Call {
        name: "kit.hash",
        usage: "{ text } or { numbers } -> the 32-bit FNV-1a hash",
        answer: |args| answer(args, hash),
    },
    Call {
        name: "kit.mask",
        usage: "{ buttons: [\"UP\", \"A\"] } -> the mask",
        answer: |args| answer(args, mask),
    },
    Call {
        name: "kit.buttons",
        usage: "{ mask } -> the names of the buttons held",
        answer: |args| answer(args, buttons),
    },
];

crate::arguments! {
    Random { seed: u32, count: usize }
    Picks { seed: u32, count: usize, length: usize }
    Hashed { text: Option<String>, numbers: Option<Vec<i64>> }
    Named { buttons: Vec<String> }
    Held { mask: Mask }
}

fn draws<T>(seed: u32, count: usize, draw: impl Fn(&mut Rng) -> T) -> Result<Vec<T>, String> {
    let mut rng = Rng::new(seed);
    Ok((0..within("count", count, 0..=100_000)?).map(|_| draw(&mut rng)).collect())
}

fn picks(Picks { seed, count, length }: Picks) -> Result<Vec<usize>, String> {
    within("length", length, 1..=1_000_000)?;
    draws(seed, count, |rng| rng.below(length))
}

fn hash(hashed: Hashed) -> Result<u32, String> {
    match (hashed.text, hashed.numbers) {
        (Some(text), None) => Ok(Fnv::of(&text)),
        (None, Some(numbers)) => Ok(Fnv::default().numbers(numbers).finish()),
        _ => Err("give either `text` or `numbers`".into()),
    }
}

fn mask(Named { buttons }: Named) -> Result<u8, String> {
    buttons.iter().try_fold(0, |mask, name| Ok(mask | 1 << find("button", &Mask::BUTTONS, name)?))
}

fn buttons(Held { mask }: Held) -> Result<Vec<&'static str>, String> {
    let held = Mask::BUTTONS.into_iter().enumerate().filter(|(bit, _)| mask.bits() >> bit & 1 == 1);
    Ok(held.map(|(_, name)| name).collect())
}
