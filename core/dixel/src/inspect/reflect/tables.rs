//! Lists a buffer's members with their padding, and its runs of bytes for drawing.

use dixel_hlsl::layout::Packing;
use dixel_hlsl::types::Shape;

use super::datum::{Content, Datum, Record, line_size};
use super::{BufferMember, ByteRun};

/// Of a longer array, the first and the last element are drawn.
const ELEMENTS_DRAWN: u32 = 4;
/// What stands before a member's own name is cut short past this many bytes.
const LONGEST_PATH: usize = 200;

fn within(path: &str) -> String {
    if path.len() > LONGEST_PATH { "….".to_owned() } else { format!("{path}.") }
}

pub fn list_members(record: &Record, prefix: &str, start: u32, depth: u32, list: &mut Vec<BufferMember>) {
    let mut end = 0;
    let padding = |from: u32, to: u32| {
        let member =
            BufferMember { type_name: "padding".to_owned(), depth, offset: start + from, ..Default::default() };
        (from < to).then(|| BufferMember { size: to - from, ..member })
    };
    for field in &record.fields {
        list.extend(padding(end, field.offset));
        end = end.max(field.offset + field.size);
        let (name, offset) = (format!("{prefix}{}", field.name), start + field.offset);
        let inner_prefix = within(&format!("{name}{}", field.subscripts(0)));
        let stride = (!field.dimensions.is_empty()).then_some(field.stride);
        let bits =
            if let Content::Bits(_, first, width) = field.content { Some((first..first + width).into()) } else { None };
        list.push(BufferMember { name, type_name: field.type_name(), depth, offset, size: field.size, stride, bits });
        if let Content::Struct(inner) = &field.content {
            list_members(inner, &inner_prefix, offset, depth + 1, list);
        }
    }
    list.extend(padding(end, record.size));
}

/// At most about `most` runs, of which the last then stands for the rest.
pub fn runs(record: &Record, packing: Packing, most: usize) -> Vec<ByteRun> {
    let mut drawing = Drawing { packing, runs: Vec::new(), owner: 0, end: 0, most };
    let is_whole = record.fields.iter().all(|field| {
        let is_drawn = drawing.member(field, "", 0);
        drawing.owner += 1;
        is_drawn
    });
    if !is_whole {
        drawing.add("the rest".to_owned(), drawing.end, record.size - drawing.end, true);
    }
    drawing.runs
}

struct Drawing {
    packing: Packing,
    runs: Vec<ByteRun>,
    owner: u32,
    end: u32,
    most: usize,
}

impl Drawing {
    fn add(&mut self, label: String, offset: u32, size: u32, is_folded: bool) {
        match self.runs.last_mut().filter(|_| offset < self.end) {
            Some(shared) if shared.label.len() < LONGEST_PATH => shared.label.extend([", ", &label]),
            Some(_) => {}
            None => {
                self.runs.push(ByteRun { label, offset, size, owner: self.owner, is_folded });
                self.end = offset + size;
            }
        }
        self.most = self.most.saturating_sub(1);
    }

    /// Gives whether there was room for all of it.
    fn member(&mut self, field: &Datum, prefix: &str, start: u32) -> bool {
        let (start, count) = (start + field.offset, field.element_count());
        let name = |element| format!("{prefix}{}{}", field.name, field.subscripts(element));
        if count <= ELEMENTS_DRAWN {
            return (0..count).all(|element| self.element(field, name(element), start + element * field.stride));
        }
        self.element(field, name(0), start) && {
            let label = format!("{} to {}", name(1), field.subscripts(count - 2));
            self.add(label, start + field.stride, (count - 2) * field.stride, true);
            self.element(field, name(count - 1), start + (count - 1) * field.stride)
        }
    }

    fn element(&mut self, field: &Datum, name: String, start: u32) -> bool {
        if self.most == 0 {
            return false;
        }
        match (&field.content, field.content.lines(self.packing)) {
            (Content::Struct(record), _) => {
                let prefix = within(&name);
                return record.fields.iter().all(|inner| self.member(inner, &prefix, start));
            }
            (Content::Numbers(_, Shape::Matrix(..)), Some(lines)) => {
                for line in 0..lines.count {
                    let label = format!("{name}, {} {line}", if lines.are_columns { "column" } else { "row" });
                    self.add(label, start + line * lines.stride as u32, line_size(lines), false);
                }
            }
            _ => self.add(name, start, field.element_size, false),
        }
        true
    }
}
