//! Quotes and escapes in a typed command line, as redis-cli and the inline protocol read them.

/// Reads up to the `closing` quote, from just after the opening one. Returns the text and what
/// follows the quote. Double quotes know C's `escapes`; single quotes know only `\'`.
pub fn unquote<'a>(mut rest: &'a [u8], closing: &[&str], escapes: bool) -> Option<(Vec<u8>, &'a [u8])> {
    let hex = |digit: &u8| char::from(*digit).to_digit(16);
    let mut text = Vec::new();
    loop {
        if let Some(after) = closing.iter().find_map(|quote| rest.strip_prefix(quote.as_bytes())) {
            return Some((text, after));
        }
        let (byte, after) = match rest {
            [] => return None,
            [b'\\', b'x', high, low, after @ ..] if escapes && hex(high).and(hex(low)).is_some() => {
                ((hex(high)? * 16 + hex(low)?) as u8, after)
            }
            [b'\\', escaped, after @ ..] if escapes => {
                let known = ESCAPES.iter().find(|(letter, _)| letter == escaped);
                (known.map_or(*escaped, |(_, byte)| *byte), after)
            }
            [b'\\', byte @ b'\'', after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        text.push(byte);
        rest = after;
    }
}

/// The letter after a backslash, and the byte that it stands for.
pub const ESCAPES: [(u8, u8); 7] =
    [(b'n', b'\n'), (b'r', b'\r'), (b't', b'\t'), (b'a', 7), (b'b', 8), (b'"', b'"'), (b'\\', b'\\')];

/// The words of an inline command, unless its quotes are unbalanced.
pub fn split_words(line: &[u8]) -> Option<super::Argv> {
    let mut words = Vec::new();
    let mut rest = line.trim_ascii_start();
    while !rest.is_empty() {
        let bare =
            rest.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"\"'".contains(byte)).count();
        let (quoted, after) = match &rest[bare..] {
            [b'"', inside @ ..] => unquote(inside, &["\""], true)?,
            [b'\'', inside @ ..] => unquote(inside, &["'"], false)?,
            after => (Vec::new(), after),
        };
        if after.first().is_some_and(|byte| !byte.is_ascii_whitespace()) {
            return None;
        }
        words.push([&rest[..bare], &quoted].concat());
        rest = after.trim_ascii_start();
    }
    Some(words)
}
