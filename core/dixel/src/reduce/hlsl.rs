//! The cuts that make HLSL smaller. They go by brackets and separators alone, so they work on text that has errors.

use std::ops::Range;

/// Replaces some bytes with other text.
pub(super) type Edit = (Range<usize>, &'static str);

pub(super) struct Cut {
    pub activity: &'static str,
    /// For each place, the edits that cut it.
    pub places: fn(&Outline) -> Vec<Vec<Edit>>,
}

pub(super) static CUTS: [Cut; 7] = [
    Cut { activity: "removing declarations", places: |outline| removals(&outline.declarations) },
    Cut { activity: "removing statements", places: |outline| removals(&outline.statements) },
    Cut { activity: "unwrapping blocks", places: |outline| outline.wrappers.clone() },
    Cut { activity: "replacing values with 0", places: |outline| outline.values.iter().map(zero).collect() },
    Cut { activity: "removing arguments", places: |outline| removals(&outline.items) },
    Cut { activity: "removing operands", places: |outline| removals(&outline.operands) },
    Cut { activity: "removing comments", places: |outline| removals(&outline.comments) },
];

fn removals(ranges: &[Range<usize>]) -> Vec<Vec<Edit>> {
    ranges.iter().map(|range| vec![(range.clone(), "")]).collect()
}

fn zero(range: &Range<usize>) -> Vec<Edit> {
    vec![(range.clone(), " 0")]
}

/// The text after some edits, of which the outermost count, without the lines that they leave blank.
pub(super) fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let (mut result, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= copied {
            result.extend([&text[copied..range.start], replacement]);
        }
        copied = copied.max(range.end);
    }
    result += &text[copied..];
    result.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// What can be cut, as ranges of the text.
#[derive(Default)]
pub(super) struct Outline {
    /// What stands at the top level, and directives.
    declarations: Vec<Range<usize>>,
    statements: Vec<Range<usize>>,
    /// What stands around a block's statements, around a call's arguments, or around the branches of an `#if`.
    wrappers: Vec<Vec<Edit>>,
    /// Arguments, indices, and what is assigned or returned.
    values: Vec<Range<usize>>,
    /// The members of lists, each with a comma.
    items: Vec<Range<usize>>,
    /// Operands, each with an operator.
    operands: Vec<Range<usize>>,
    comments: Vec<Range<usize>>,
}

/// What has begun within one pair of brackets.
#[derive(Default)]
struct Level {
    /// The bracket, with the name before it if it opens a call.
    opening: Range<usize>,
    statement: usize,
    item: usize,
    operand: usize,
    /// Where the operator before the operand is.
    operator: Option<usize>,
    value: Option<usize>,
}

impl Level {
    fn opened(opening: Range<usize>) -> Self {
        let start = opening.end;
        Self { opening, statement: start, item: start, operand: start, ..Self::default() }
    }
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (mut outline, mut outer, mut level) = (Self::default(), Vec::new(), Level::default());
        let (mut end, mut name_start, mut conditionals) = (0, None, Vec::new());
        while let Some(token) = next_token(text, end) {
            let (word, start) = (&text[token.clone()], token.start);
            end = token.end;
            match word {
                "(" | "[" | "{" => {
                    let opening = name_start.filter(|_| word == "(").unwrap_or(start)..end;
                    outer.push(std::mem::replace(&mut level, Level::opened(opening)));
                }
                ")" | "]" | "}" if !outer.is_empty() => {
                    outline.end_item(&mut level, start, text, word != "}");
                    let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                    let head = if word == "}" { level.statement..inner.opening.end } else { inner.opening };
                    outline.wrappers.push(vec![(head, " "), (token, "")]);
                    if word == "}" && !text[end..].trim_start().starts_with([';', ',']) {
                        outline.end_statement(&mut level, end, outer.is_empty());
                    }
                }
                ";" => {
                    outline.end_item(&mut level, start, text, false);
                    outline.end_statement(&mut level, end, outer.is_empty());
                }
                "," => {
                    outline.items.push(level.item..end);
                    outline.end_item(&mut level, start, text, true);
                    (level.item, level.operand) = (end, end);
                }
                "=" | "return" | "+=" | "-=" | "*=" | "/=" | "|=" | "&=" => {
                    (level.value, level.operand) = (Some(end), end)
                }
                _ if word.starts_with("//") || word.starts_with("/*") => outline.comments.push(token),
                _ if word.starts_with('#') => {
                    outline.note_directive(word[1..].trim_start(), token, &mut conditionals);
                    level = Level { opening: level.opening, ..Level::opened(end..end) };
                }
                _ if word.bytes().all(|byte| OPERATORS.contains(&byte)) => {
                    outline.operands.push(level.operand..end);
                    outline.operands.extend(level.operator.replace(start).map(|operator| operator..start));
                    level.operand = end;
                }
                _ => {}
            }
            name_start = word.starts_with(|first: char| first.is_alphabetic()).then_some(start);
        }
        outline
    }

    /// `open` has the directives so far of each `#if` that has not ended. They can only go together.
    fn note_directive(&mut self, directive: &str, line: Range<usize>, open: &mut Vec<Vec<Edit>>) {
        if directive.starts_with("if") {
            open.push(Vec::new());
        }
        match open.last_mut().filter(|_| ["if", "el", "endif"].iter().any(|start| directive.starts_with(start))) {
            Some(edits) => edits.push((line, "")),
            None => self.declarations.push(line),
        }
        if directive.starts_with("endif") {
            self.wrappers.extend(open.pop());
        }
    }

    fn end_item(&mut self, level: &mut Level, end: usize, text: &str, is_value: bool) {
        self.operands.extend(level.operator.take().map(|operator| operator..end));
        let start = level.value.take().or(is_value.then_some(level.item));
        self.values.extend(start.map(|start| start..end).filter(|value| text[value.clone()].trim().len() > 1));
        if is_value && level.item < end {
            let has_comma = text[..level.item].ends_with(',');
            self.items.push(level.item - usize::from(has_comma)..end);
        }
    }

    fn end_statement(&mut self, level: &mut Level, end: usize, is_outermost: bool) {
        if is_outermost { &mut self.declarations } else { &mut self.statements }.push(level.statement..end);
        *level = Level { opening: level.opening.clone(), ..Level::opened(end..end) };
    }
}

const OPERATORS: &[u8] = b"+-*/%&|^<>=!?:";

fn next_token(text: &str, from: usize) -> Option<Range<usize>> {
    let rest = text[from..].trim_start();
    let (first, start) = (rest.chars().next()?, text.len() - rest.len());
    let until =
        |skipped: usize, mark: &str| rest[skipped..].find(mark).map_or(rest.len(), |at| skipped + at + mark.len());
    let run = |belongs: fn(char) -> bool| rest.len() - rest.trim_start_matches(belongs).len();
    let length = match first {
        '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
        '/' if rest.starts_with("/*") => until(2, "*/"),
        '"' => until(1, "\""),
        '#' => {
            let mut ends = rest.match_indices('\n').map(|(at, _)| at);
            ends.find(|&at| !rest[..at].trim_end_matches('\r').ends_with('\\')).unwrap_or(rest.len())
        }
        _ if first.is_alphanumeric() || first == '_' => run(|next| next.is_alphanumeric() || next == '_'),
        _ => run(|next| u8::try_from(next).is_ok_and(|byte| OPERATORS.contains(&byte))).max(first.len_utf8()),
    };
    Some(start..start + length)
}
