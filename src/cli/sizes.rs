//! Reads lists of sizes or indices: `8`, `1..12`, `1..=12`, `1-12`, `4,6,8`, and for boards `5x9` and `5x5..9`.

use std::ops::RangeInclusive;

use queenside::board::Dimensions;
use queenside::{Size, quote};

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
        let values = items(args, noun, &allowed, |item| range(item, &allowed))?;
        Ok(NumberList { values, is_plain: matches!(args, [only] if is_number(only.trim())) })
    }

    /// Board sizes from 1 to 32.
    pub fn of_sizes(args: &[String]) -> Result<(Vec<Size>, bool), Failure> {
        let list = Self::parse(args, "size", 1..=Size::MAX.get())?;
        Ok((list.values.into_iter().map(Size::new).collect::<Result<_, _>>()?, list.is_plain))
    }
}

/// Square boards and rectangles with sides from 1 to 32. Either side of a rectangle may be a range.
pub fn boards(args: &[String]) -> Result<Vec<Dimensions>, Failure> {
    let allowed = 1..=Size::MAX.get();
    let sides: Vec<_> =
        items(args, "size", &allowed, |item| match item.split(['x', 'X', '×']).collect::<Vec<_>>()[..] {
            [rows, columns] => {
                let (rows, columns) = (range(rows, &allowed)?, range(columns, &allowed)?);
                Ok(rows
                    .flat_map(|rows| columns.clone().map(move |columns| (rows, columns)))
                    .collect::<Vec<_>>())
            }
            [_] => Ok(range(item, &allowed)?.map(|side| (side, side)).collect()),
            _ => Err("a board has two sides; write a range of rectangles as 5x5..9 or 2..4x9".into()),
        })?;
    sides
        .into_iter()
        .map(|(rows, columns)| Dimensions::new(rows, columns).map_err(Failure::request))
        .collect()
}

/// All that `read` makes of the items between commas.
fn items<Values: IntoIterator>(
    args: &[String],
    noun: &str,
    allowed: &RangeInclusive<usize>,
    read: impl Fn(&str) -> Result<Values, String>,
) -> Result<Vec<Values::Item>, Failure> {
    let (mut values, least, most) = (Vec::new(), *allowed.start(), *allowed.end());
    for arg in args {
        // `4, 6, 8` reaches us as three arguments with trailing commas.
        for item in arg.strip_suffix(',').unwrap_or(arg).split(',') {
            values.extend(read(item.trim()).map_err(|problem| {
                Failure::request(format!(
                    "invalid {noun} {}: {problem}\nGive a whole number from {least} to {most}, a range such as \
                     {least}..{}, or several with commas between",
                    quote(if item.trim().is_empty() { arg } else { item }),
                    most.min(least + 11),
                ))
            })?);
        }
    }
    Ok(values)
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
    text.parse()
        .ok()
        .filter(|value| allowed.contains(value))
        .ok_or_else(|| format!("{} is out of range", quote(text)))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
