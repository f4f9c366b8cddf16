//! The formats and the expressions of `[[#...]]`.

use std::collections::BTreeMap;

use crate::lit::views::{Trouble, fails, lacks, past_limit};

const DEEPEST_NESTING: usize = 32;

pub(super) type Numbers = BTreeMap<String, Number>;

/// As printf's `%#.8x`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Format {
    letter: char,
    least_digits: u8,
    prefix: &'static str,
}

impl Default for Format {
    fn default() -> Self {
        Self { letter: 'u', least_digits: 0, prefix: "" }
    }
}

impl Format {
    /// The format that `text` begins with, if any, and what follows its comma.
    pub fn strip(text: &str) -> Result<(Option<Self>, &str), Trouble> {
        let Some(rest) = text.trim_start().strip_prefix('%') else { return Ok((None, text)) };
        let read = || {
            let (spelling, rest) = rest.split_once(',')?;
            let (prefix, spelling) = spelling.strip_prefix('#').map_or(("", spelling), |rest| ("0x", rest));
            let spelling = spelling.trim_end();
            let precision = spelling.strip_suffix(['u', 'd', 'x', 'X']).unwrap_or(spelling);
            let letter = spelling[precision.len()..].chars().next().unwrap_or('u');
            let least_digits = if precision.is_empty() { 0 } else { precision.strip_prefix('.')?.parse().ok()? };
            let format = Self { letter, least_digits, prefix };
            (prefix.is_empty() || format.radix() == 16).then_some((Some(format), rest.trim_start()))
        };
        read().ok_or_else(|| fails("a number's format must be %u, %d, %x or %X, followed by a comma"))
    }

    fn radix(self) -> u32 {
        if matches!(self.letter, 'x' | 'X') { 16 } else { 10 }
    }

    /// Matches any number of this format.
    pub fn regex(self) -> String {
        let (sign, letters) = match self.letter {
            'd' => ("-?", ""),
            'x' => ("", "a-f"),
            'X' => ("", "A-F"),
            _ => ("", ""),
        };
        match self.least_digits {
            0 => format!("{sign}{}[0-9{letters}]+", self.prefix),
            count => format!("{sign}{}([1-9{letters}][0-9{letters}]*)?[0-9{letters}]{{{count}}}", self.prefix),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    value: i128,
    pub format: Format,
}

fn too_wide() -> Trouble {
    lacks("numbers of over 127 bits")
}

impl Number {
    pub fn read(text: &str, format: Format) -> Result<Self, Trouble> {
        let value = i128::from_str_radix(&text[format.prefix.len()..], format.radix()).map_err(|_| too_wide())?;
        Ok(Self { value, format })
    }

    pub fn spelling(self) -> Result<String, Trouble> {
        let Format { letter, least_digits, prefix } = self.format;
        let (size, width) = (self.value.unsigned_abs(), usize::from(least_digits));
        Ok(match letter {
            'd' if self.value < 0 => format!("-{size:0width$}"),
            _ if self.value < 0 => return Err(fails(format!("{} does not fit the format %{letter}", self.value))),
            'x' => format!("{prefix}{size:0width$x}"),
            'X' => format!("{prefix}{size:0width$X}"),
            _ => format!("{size:0width$}"),
        })
    }
}

/// Without a format, the result has that of its variables.
pub(super) fn evaluate(
    expression: &str,
    format: Option<Format>,
    numbers: &Numbers,
    line: Option<u32>,
) -> Result<Number, Trouble> {
    let mut reader = Reader { rest: expression, numbers, line, formats: Vec::new() };
    let value = reader.sum(0)?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.stuck());
    }
    reader.formats.dedup();
    match (format, &reader.formats[..]) {
        (None, [_, _, ..]) => Err(fails(format!("the variables of '{expression}' differ in format, so it needs one"))),
        (_, formats) => Ok(Number { value, format: format.or(formats.first().copied()).unwrap_or_default() }),
    }
}

struct Reader<'a> {
    rest: &'a str,
    numbers: &'a Numbers,
    line: Option<u32>,
    formats: Vec<Format>,
}

impl Reader<'_> {
    fn stuck(&self) -> Trouble {
        fails(format!("a numeric expression cannot go on with '{}'", self.rest))
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn sum_before(&mut self, mark: char, depth: usize) -> Result<i128, Trouble> {
        let value = self.sum(depth + 1)?;
        if self.eat(mark) { Ok(value) } else { Err(self.stuck()) }
    }

    fn sum(&mut self, depth: usize) -> Result<i128, Trouble> {
        if depth > DEEPEST_NESTING {
            return Err(past_limit(DEEPEST_NESTING, "nested parentheses"));
        }
        let mut value = self.operand(depth)?;
        while let Some(sign) = ['+', '-'].into_iter().find(|&sign| self.eat(sign)) {
            value = apply(if sign == '+' { "add" } else { "sub" }, value, self.operand(depth)?)?;
        }
        Ok(value)
    }

    fn operand(&mut self, depth: usize) -> Result<i128, Trouble> {
        if self.eat('(') {
            return self.sum_before(')', depth);
        }
        let is_negative = self.eat('-');
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || "_$@".contains(next));
        let word = &text[..text.len() - self.rest.len()];
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            let octal = word.strip_prefix('0').filter(|digits| !digits.is_empty()).map(|digits| (digits, 8));
            let (digits, radix) = word.strip_prefix("0x").map(|digits| (digits, 16)).or(octal).unwrap_or((word, 10));
            let size = i128::from_str_radix(digits, radix).map_err(|_| lacks(format!("the number {word}")))?;
            return Ok(if is_negative { -size } else { size });
        }
        if word.is_empty() || is_negative {
            return Err(self.stuck());
        }
        if self.eat('(') {
            return apply(word, self.sum_before(',', depth)?, self.sum_before(')', depth)?);
        }
        let line =
            self.line.filter(|_| word == "@LINE").map(|line| Number { value: line.into(), format: Format::default() });
        let number = line.or(self.numbers.get(word).copied());
        let number = number.ok_or_else(|| fails(format!("the variable {word} has no value")))?;
        self.formats.push(number.format);
        Ok(number.value)
    }
}

fn apply(function: &str, left: i128, right: i128) -> Result<i128, Trouble> {
    match function {
        "add" => left.checked_add(right),
        "sub" => left.checked_sub(right),
        "mul" => left.checked_mul(right),
        "div" if right == 0 => return Err(fails("it divides by zero")),
        "div" => left.checked_div(right),
        "min" => Some(left.min(right)),
        "max" => Some(left.max(right)),
        _ => return Err(fails(format!("there is no function {function}"))),
    }
    .ok_or_else(too_wide)
}
