//! The patterns of KEYS, SCAN, PSUBSCRIBE and CONFIG GET: `*`, `?`, `[a-z]`, `[^x]` and `\`.

use super::effort::Effort;

/// Where matching went on after the latest `*`.
struct Retry<'a> {
    after_star: &'a [u8],
    taken: usize,
}

/// Only the latest `*` is ever retried, so the time is at most pattern length × text length.
/// Once the effort is spent nothing matches, and the request is refused.
pub fn matches(pattern: &[u8], text: &[u8], effort: &Effort) -> bool {
    if text.is_empty() {
        // In Redis, `**` does not match the empty string.
        return matches!(pattern, b"" | b"*");
    }
    let mut rest = pattern;
    let mut taken = 0;
    let mut retry: Option<Retry> = None;
    while taken < text.len() {
        let (accepted, after) = match_one(rest, text[taken]);
        if effort.spend(2 * (1 + rest.len() - after.len()) as u64).is_err() {
            return false;
        }
        if let [b'*', after @ ..] = rest {
            rest = after;
            retry = Some(Retry { after_star: after, taken });
        } else if accepted {
            rest = after;
            taken += 1;
        } else if let Some(retry) = &mut retry {
            // The star takes one more byte.
            retry.taken += 1;
            rest = retry.after_star;
            taken = retry.taken;
        } else {
            return false;
        }
    }
    let stars = rest.iter().take_while(|byte| **byte == b'*').count();
    effort.spend(stars as u64).is_ok() && stars == rest.len()
}

/// Here not even `*` matches the empty name.
pub fn matches_channel(pattern: &[u8], channel: &[u8], effort: &Effort) -> bool {
    if channel.is_empty() { pattern.is_empty() } else { matches(pattern, channel, effort) }
}

/// Whether the first element of the pattern accepts `byte`, and the rest of the pattern.
fn match_one(pattern: &[u8], byte: u8) -> (bool, &[u8]) {
    match pattern {
        [] => (false, pattern),
        [b'?', rest @ ..] => (true, rest),
        [b'[', b'^', class @ ..] => {
            let (inside, rest) = match_class(class, byte);
            (!inside, rest)
        }
        [b'[', class @ ..] => match_class(class, byte),
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte, rest),
    }
}

/// A class that is never closed runs to the end of the pattern.
fn match_class(mut class: &[u8], byte: u8) -> (bool, &[u8]) {
    let mut inside = false;
    loop {
        let (one, other, rest) = match class {
            [] => return (inside, class),
            [b']', rest @ ..] => return (inside, rest),
            [b'\\', literal, rest @ ..] => (literal, literal, rest),
            [one, b'-', other, rest @ ..] => (one, other, rest),
            [literal, rest @ ..] => (literal, literal, rest),
        };
        // Signed, as `char` is where Redis usually runs.
        let one = *one as i8;
        let other = *other as i8;
        inside |= (one.min(other)..=one.max(other)).contains(&(byte as i8));
        class = rest;
    }
}
