//! Rewrites the count of a claim in a figure's file, and leaves every other byte as it was.

use crate::base::source::Encoding;

/// The file with the count on that line replaced; `None` if the line holds no such claim.
pub fn with_count(bytes: &[u8], line: usize, count: u64) -> Option<Vec<u8>> {
    let (width, low_byte) = match Encoding::of(bytes) {
        Encoding::Utf16Le => (2, 0),
        Encoding::Utf16Be => (2, 1),
        _ => (1, 0),
    };
    // One byte for each code unit: itself if it is ASCII, else one that means nothing here.
    let is_ascii =
        |unit: &[u8]| unit.iter().enumerate().all(|(at, &byte)| at == low_byte || byte == 0);
    let units: Vec<u8> = bytes
        .chunks_exact(width)
        .map(|unit| if is_ascii(unit) { unit[low_byte] } else { 0xff })
        .collect();

    let ends_line = |&at: &usize| {
        units[at] == b'\n' || (units[at] == b'\r' && units.get(at + 1) != Some(&b'\n'))
    };
    let start = if line == 1 {
        0
    } else {
        (0..units.len()).filter(ends_line).nth(line.checked_sub(2)?)? + 1
    };
    let length = units[start..]
        .iter()
        .position(|unit| matches!(unit, b'\n' | b'\r'))
        .unwrap_or(units.len() - start);
    let directive =
        start + units[start..start + length].windows(3).position(|sign| sign == b"//@")? + 3;
    let value = units[directive..start + length].split(|&unit| unit == b'/').next()?;
    let first = directive + value.iter().position(u8::is_ascii_digit)?;
    let end = directive + value.iter().rposition(u8::is_ascii_digit)? + 1;

    let digits = count
        .to_string()
        .into_bytes()
        .into_iter()
        .flat_map(|digit| (0..width).map(move |at| if at == low_byte { digit } else { 0 }));
    Some(
        bytes[..first * width]
            .iter()
            .copied()
            .chain(digits)
            .chain(bytes[end * width..].iter().copied())
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::with_count;

    #[test]
    fn only_the_count_changes_whatever_the_encoding() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
        let (before, after) = (
            "\u{feff}// été 7\r\n//@ pas : 1 290 // p. 12\r\nx ← 1",
            "\u{feff}// été 7\r\n//@ pas : 127 // p. 12\r\nx ← 1",
        );
        assert_eq!(with_count(before.as_bytes(), 2, 127), Some(after.into()));
        assert_eq!(with_count(&utf16(before), 2, 127), Some(utf16(after)));
        assert_eq!(
            with_count(b"// \xe9t\xe9\r//@ pas : 9", 2, 10),
            Some(b"// \xe9t\xe9\r//@ pas : 10".into())
        );
        assert_eq!(with_count(before.as_bytes(), 1, 127), None);
    }
}
