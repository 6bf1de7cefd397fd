//! Reads lists of sizes or indices: `8`, `1..12`, `1..=12`, `1-12`, `4,6,8`.

use std::ops::RangeInclusive;

use queenside::Size;

use super::failure::Failure;

/// Numbers in the order given, all checked.
#[derive(Debug, PartialEq, Eq)]
pub struct NumberList {
    pub values: Vec<usize>,
    /// The request was one plain number, so the answer is bare and not a table.
    pub is_plain: bool,
}

impl NumberList {
    /// `noun` names one number in messages, such as "size" or "index".
    pub fn parse(args: &[String], noun: &str, allowed: RangeInclusive<usize>) -> Result<Self, Failure> {
        let mut values = Vec::new();
        for arg in args {
            // `4, 6, 8` reaches us as three arguments with trailing commas.
            for item in arg.strip_suffix(',').unwrap_or(arg).split(',') {
                values.extend(range(item.trim(), &allowed).map_err(|problem| {
                    let shown = if item.trim().is_empty() { arg } else { item };
                    let (least, most) = (*allowed.start(), *allowed.end());
                    Failure::request(format!(
                        "invalid {noun} '{}': {problem}\nGive a whole number from {least} to {most}, a range such as \
                         {least}..{}, or several with commas between",
                        shown.escape_debug(),
                        most.min(least + 11),
                    ))
                })?);
            }
        }
        Ok(NumberList { values, is_plain: matches!(args, [only] if is_number(only.trim())) })
    }

    /// Board sizes from 1 to 32.
    pub fn of_sizes(args: &[String]) -> Result<(Vec<Size>, bool), Failure> {
        let list = Self::parse(args, "size", 1..=Size::MAX.get())?;
        Ok((list.values.into_iter().map(Size::new).collect::<Result<_, _>>()?, list.is_plain))
    }
}

fn range(item: &str, allowed: &RangeInclusive<usize>) -> Result<RangeInclusive<usize>, String> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|separator| item.split_once(separator));
    let (first, last) = ends.filter(|_| !item.starts_with('-')).unwrap_or((item, item));
    let (first, last) = (number(first.trim(), allowed)?, number(last.trim(), allowed)?);
    if first > last {
        return Err(format!("the range runs backwards; write {last}..{first}"));
    }
    Ok(first..=last)
}

fn number(text: &str, allowed: &RangeInclusive<usize>) -> Result<usize, String> {
    if text.is_empty() {
        return Err("a number is missing".into());
    }
    if !is_number(text.strip_prefix('-').unwrap_or(text)) {
        return Err("it is not a whole number".into());
    }
    text.parse().ok().filter(|value| allowed.contains(value)).ok_or_else(|| format!("{text} is out of range"))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
