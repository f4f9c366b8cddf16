//! YAML, laid out as LLVM's tools print it. CHECK lines depend on where its lines break.

pub(super) type Entry = (&'static str, Yaml);

pub(super) enum Yaml {
    Scalar(String),
    /// A list in square brackets.
    Inline(Vec<String>),
    Map(Vec<Entry>),
    List(Vec<Yaml>),
}

/// How far a value stands from the start of its key, if the key leaves room.
const KEY_WIDTH: usize = 16;
const WIDTH: usize = 70;

pub(super) fn scalar(key: &'static str, value: impl ToString) -> Entry {
    (key, Yaml::Scalar(value.to_string()))
}

impl Yaml {
    /// Goes on from where `out` ends, and ends with a whole line. Further lines begin at `indent`.
    pub fn write(&self, indent: usize, out: &mut String) {
        let pad = |out: &mut String, to: usize| out.extend(std::iter::repeat_n(' ', to.saturating_sub(column(out))));
        match self {
            Self::Scalar(text) => out.extend([text, "\n"]),
            Self::Inline(items) => {
                *out += "[ ";
                let start = column(out);
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        *out += ", ";
                    }
                    if column(out) > WIDTH {
                        out.push('\n');
                        pad(out, start);
                    }
                    *out += item;
                }
                *out += " ]\n";
            }
            Self::Map(entries) => {
                for (key, value) in entries {
                    pad(out, indent);
                    out.extend([key, ":"]);
                    if matches!(value, Self::Map(_)) || matches!(value, Self::List(items) if !items.is_empty()) {
                        out.push('\n');
                    } else {
                        pad(out, indent + KEY_WIDTH);
                        out.push(' ');
                    }
                    value.write(indent + 2, out);
                }
            }
            Self::List(items) if items.is_empty() => *out += "[]\n",
            Self::List(items) => {
                for item in items {
                    pad(out, indent);
                    *out += "- ";
                    item.write(indent + 2, out);
                }
            }
        }
    }
}

fn column(text: &str) -> usize {
    text.len() - text.rfind('\n').map_or(0, |end| end + 1)
}

/// Six digits, as C's `%g` gives them.
pub(super) fn float(number: f32) -> String {
    let rounded = format!("{number:.5e}");
    let Some((digits, exponent)) = rounded.split_once('e') else { return rounded.to_lowercase() };
    let shortest = |text: &str| text.parse::<f64>().unwrap_or_default().to_string();
    match exponent.parse().unwrap_or(0) {
        -4..6 => shortest(&rounded),
        exponent => format!("{}e{exponent:+03}", shortest(digits)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn floats_have_six_digits() {
        let numbers = [1.425, -128.0, 0.0, 0.000_123_456_7, 1e-5, 999_999.9, f32::MAX];
        assert_eq!(numbers.map(super::float), ["1.425", "-128", "0", "0.000123457", "1e-05", "1e+06", "3.40282e+38"]);
    }
}
