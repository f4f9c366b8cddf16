//! Writes a buffer's layout as a C++ struct, with assertions that hold the C++ compiler to it.

use dixel_hlsl::layout::{Packing, scalar_size};
use dixel_hlsl::types::{Scalar, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::datum::{Content, Datum, Record, line_size};

/// Keywords, the macros of common headers that look like names, and what the struct itself uses.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if \
    inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch \
    template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void \
    volatile wchar_t while xor xor_eq NULL EOF INFINITY NAN TRUE FALSE errno near far small interface linux unix \
    size_t std int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t HlslArray";
const PADDING: &str = "_padding";

/// A plain array would pad its last element too, where HLSL puts the next member.
const ARRAY_TEMPLATE: &str = "
#ifndef HLSL_ARRAY
#define HLSL_ARRAY
// Elements lie Stride bytes apart, and no padding follows the last.
template <typename T, size_t Count, size_t Stride>
struct HlslArray {
    struct { T value; uint8_t padding[Stride - sizeof(T)]; } padded[Count - 1];
    T last;
    T& operator[](size_t index) { return index < Count - 1 ? padded[index].value : last; }
    const T& operator[](size_t index) const { return index < Count - 1 ? padded[index].value : last; }
};
#endif
";

/// The identifiers of one C++ scope.
#[derive(Default)]
pub struct Names {
    taken: FxHashSet<String>,
    renamed: u32,
}

impl Names {
    /// An identifier like `wanted` that is not taken.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let stem = identifier(wanted);
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            self.renamed += 1;
            name = format!("{stem}_{}", self.renamed);
        }
        name
    }

    fn take_members(&mut self, record: &Record) {
        for field in &record.fields {
            self.taken.insert(identifier(&field.name));
            if let Content::Struct(inner) = &field.content {
                self.take_members(inner);
            }
        }
    }
}

fn identifier(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let starts_well = name.starts_with(|letter: char| !letter.is_ascii_digit());
    if !starts_well || name.starts_with(PADDING) || name.starts_with("__") {
        format!("m{name}")
    } else if RESERVED.split(' ').any(|word| word == name) {
        name + "_"
    } else {
        name
    }
}

/// C++ has no 16-bit float before C++23, so that is its bits.
fn scalar_type(scalar: Scalar) -> &'static str {
    match (scalar_size(scalar), scalar.is_float(), scalar.is_signed()) {
        (2, _, true) => "int16_t",
        (2, ..) => "uint16_t",
        (8, true, _) => "double",
        (8, _, true) => "int64_t",
        (8, ..) => "uint64_t",
        (_, true, _) => "float",
        (_, _, true) => "int32_t",
        _ => "uint32_t",
    }
}

/// The struct `name` with its includes, under the comment `title`.
pub fn write(name: &str, title: &str, record: &Record, packing: Packing) -> String {
    let mut writer = Writer { root: name, packing, names: Names::default(), out: Parts::default() };
    writer.names.take_members(record);
    writer.names.taken.insert(name.to_owned());
    let (body, offsets) = writer.body(record, "    ");
    writer.assert_layout(name, record.size, &offsets);
    let Parts { structs, assertions, scalar_sizes, has_short_arrays, .. } = writer.out;
    let template = if has_short_arrays { ARRAY_TEMPLATE } else { "" };
    // With numbers of one size, C++ adds no padding of its own.
    let (open, close) = match scalar_sizes.count_ones() {
        0 | 1 => ("struct".to_owned(), ""),
        _ => (format!("#pragma pack(push, 1)\nstruct alignas({})", 1 << scalar_sizes.ilog2()), "#pragma pack(pop)\n"),
    };
    format!(
        "#include <stddef.h>\n#include <stdint.h>\n{template}\n// {title}\n{open} {name} {{\n{structs}{body}}};\n{close}\n{assertions}"
    )
}

#[derive(Default)]
struct Parts {
    /// The structs within the outermost, each after those that it holds.
    structs: String,
    /// Their names, by HLSL's name and their text.
    defined: FxHashMap<String, String>,
    assertions: String,
    /// The sizes of all scalars, which are powers of two, as one mask.
    scalar_sizes: u64,
    has_short_arrays: bool,
}

struct Writer<'a> {
    root: &'a str,
    packing: Packing,
    /// No struct may have the name of any member.
    names: Names,
    out: Parts,
}

impl Writer<'_> {
    /// The declarations of a struct's members, and the offset of each that has one in C++.
    fn body(&mut self, record: &Record, indent: &str) -> (String, Vec<(String, u32)>) {
        let (mut lines, mut offsets, mut own) = (Vec::new(), Vec::new(), Names::default());
        let padding = |from: u32, to: u32| {
            (from < to).then(|| (format!("uint8_t {PADDING}{from}[{}];", to - from), String::new()))
        };
        let unused_bits =
            |ty, from: u32, to: u32| (from < to).then(|| (format!("{ty} : {};", to - from), String::new()));
        let (mut end, mut taken_bits) = (0, 0);
        for (index, field) in record.fields.iter().enumerate() {
            let comment = format!("// {} at {}", field.type_name(), field.offset);
            if field.offset < end && taken_bits == 0 {
                lines.push((format!("// {} overlaps the member before it.", identifier(&field.name)), comment));
                continue;
            }
            lines.extend(padding(end, field.offset));
            end = field.offset + field.size;
            let mut name = identifier(&field.name);
            if !own.taken.insert(name.clone()) {
                name = self.names.fresh(&name);
            }
            let (ty, dimensions) = self.declarator(field);
            let Content::Bits(_, first, width) = field.content else {
                lines.push((format!("{ty} {name}{dimensions};"), comment));
                offsets.push((name, field.offset));
                continue;
            };
            lines.extend(unused_bits(ty.clone(), taken_bits, first));
            lines.push((format!("{ty} {name} : {width};"), comment));
            taken_bits = first + width;
            let next = record.fields.get(index + 1).filter(|next| next.offset == field.offset);
            if !next.is_some_and(|next| matches!(next.content, Content::Bits(..))) {
                lines.extend(unused_bits(ty, std::mem::take(&mut taken_bits), 8 * field.size));
            }
        }
        lines.extend(padding(end, record.size));
        let width = lines.iter().map(|(code, _)| code.len().min(48)).max().unwrap_or(0);
        let mut text = String::new();
        for (code, comment) in lines {
            text.extend([format!("{indent}{code:width$}  {comment}").trim_end(), "\n"]);
        }
        (text, offsets)
    }

    /// What stands before a member's name, and what after it.
    fn declarator(&mut self, field: &Datum) -> (String, String) {
        let mut ty = match field.content {
            Content::Struct(ref record) => self.define(record),
            Content::Numbers(scalar, _) | Content::Bits(scalar, ..) => {
                self.out.scalar_sizes |= scalar_size(scalar);
                scalar_type(scalar).to_owned()
            }
        };
        // Innermost first: how many there are, how far apart, and the size of the last.
        let mut levels = Vec::new();
        if let (Content::Numbers(_, shape), Some(lines)) = (&field.content, field.content.lines(self.packing)) {
            levels.extend((*shape != Shape::Scalar).then_some((lines.lanes, 1, 1)));
            levels.extend(
                matches!(shape, Shape::Matrix(..)).then(|| (lines.count, lines.stride as u32, line_size(lines))),
            );
        }
        let (mut stride, mut size) = (field.stride, field.element_size);
        for &length in field.dimensions.iter().rev() {
            levels.push((length, stride, size));
            (stride, size) = (stride * length, stride * (length - 1) + size);
        }
        let mut dimensions = String::new();
        for (count, stride, size) in levels {
            if count == 1 || stride == size {
                dimensions.insert_str(0, &format!("[{count}]"));
            } else {
                ty = format!("HlslArray<{ty}{}, {count}, {stride}>", std::mem::take(&mut dimensions));
                self.out.has_short_arrays = true;
            }
        }
        (ty, dimensions)
    }

    /// Gives the struct's name in C++.
    fn define(&mut self, record: &Record) -> String {
        let (body, offsets) = self.body(record, "        ");
        let key = format!("{}\n{body}", record.name);
        if let Some(name) = self.out.defined.get(&key) {
            return name.clone();
        }
        let name = self.names.fresh(&record.name);
        self.out.structs += &format!("    struct {name} {{\n{body}    }};\n\n");
        self.assert_layout(&format!("{}::{name}", self.root), record.size, &offsets);
        self.out.defined.insert(key, name.clone());
        name
    }

    fn assert_layout(&mut self, name: &str, size: u32, offsets: &[(String, u32)]) {
        self.out.assertions += &format!("static_assert(sizeof({name}) == {size});\n");
        for (member, offset) in offsets {
            self.out.assertions += &format!("static_assert(offsetof({name}, {member}) == {offset});\n");
        }
    }
}
