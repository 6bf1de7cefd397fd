//! Whole numbers of any length, as people, spreadsheets and array libraries write them.

const NOT_WHOLE: &str = "a term must be a whole number";
const ROUNDED: &str = "a term must be written in full, and this one has lost digits";
const AMBIGUOUS: &str = "the point may mark decimals or thousands; write the term in plain digits";

/// `text` in decimal with no plus sign or leading zeros, or else the rule that it breaks.
pub fn whole(text: &str) -> Result<String, &'static str> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let digits = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => scientific(mantissa, exponent)?,
        None => ungrouped(without_zero_fraction(unsigned)?).ok_or(NOT_WHOLE)?,
    };
    Ok(match digits.trim_start_matches('0') {
        "" => "0".to_owned(),
        digits if text.starts_with('-') => format!("-{digits}"),
        digits => digits.to_owned(),
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_zeros(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'0')
}

fn scientific(mantissa: &str, exponent: &str) -> Result<String, &'static str> {
    let (units, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exponent =
        exponent.parse().ok().filter(|_| is_digits(&[units, fraction].concat())).ok_or(NOT_WHOLE)?;
    let (moved, rest) = fraction.split_at_checked(exponent).ok_or(ROUNDED)?;
    if is_zeros(rest) { Ok([units, moved].concat()) } else { Err(NOT_WHOLE) }
}

fn without_zero_fraction(text: &str) -> Result<&str, &'static str> {
    let Some((units, zeros)) = text.rsplit_once(['.', ',']).filter(|(_, fraction)| is_zeros(fraction)) else {
        return Ok(text);
    };
    let mark = char::from(text.as_bytes()[units.len()]);
    let could_be_thousands =
        zeros.len() == 3 && !is_zeros(units) && (units.len() <= 3 || units.contains(mark));
    match could_be_thousands {
        false => Ok(units),
        true if mark == '.' && units.len() <= 3 => Err(AMBIGUOUS),
        true => Ok(text),
    }
}

/// The digits, if they stand together or in threes with one kind of mark between.
fn ungrouped(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let (first, rest) = text.split_once(mark)?;
    let is_grouped = (mark.is_whitespace() || ",._'’".contains(mark))
        && first.len() <= 3
        && !is_zeros(first)
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_exact_spelling_gives_the_same_digits() {
        let spellings = "14200|+014200|14200.|14200.0|14200,00|14200.000|14,200|14.200|14 200|14\u{202f}200|14'200|\
                         14_200|14,200.00|14.200,0|1.420000e+04";
        for text in spellings.split('|') {
            assert_eq!(whole(text).as_deref(), Ok("14200"), "{text}");
        }
        for (text, digits) in [("1,000", "1000"), ("1.000.000", "1000000"), ("-0.000", "0"), ("-7", "-7")] {
            assert_eq!(whole(text).as_deref(), Ok(digits), "{text}");
        }
    }

    #[test]
    fn fractions_rounded_terms_and_doubtful_points_are_refused() {
        for text in
            ["", "-", ".", "e", "1.5", "0.125", "1,23", "1234,567", "1,234.567", "1e-1", "NaN", "２", "1e２"]
        {
            assert_eq!(whole(text), Err(NOT_WHOLE), "{text}");
        }
        assert_eq!((whole("6.66E+08"), whole("92.000")), (Err(ROUNDED), Err(AMBIGUOUS)));
    }
}
