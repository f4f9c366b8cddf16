//! The forms of `dixel inspect` that people read.

use dixel::inspect::{BindingTable, Compared, Container, DifferenceSection, Linked, Summary};

use super::Output;
use crate::report::Failure;

/// Where explanations start in a dump, after the offset and the size.
const HELP_COLUMN: usize = 60;

pub fn overview(summary: &Summary, bindings: &BindingTable, out: &mut Output) -> Result<(), Failure> {
    table(summary.facts.iter().map(|fact| vec![fact.name.to_owned(), fact.value.clone()]).collect(), out)?;
    if !summary.parts.is_empty() {
        let mut rows = vec![["Part", "Offset", "Size", "Contents"].map(str::to_owned).to_vec()];
        rows.extend(summary.parts.iter().map(|part| {
            vec![part.name.clone(), format!("{:#x}", part.offset), part.size.to_string(), part.summary.clone()]
        }));
        out.line("")?;
        table(rows, out)?;
    }
    if !bindings.rows.is_empty() {
        out.line("")?;
        table(binding_rows(bindings), out)?;
    }
    for (index, mismatch) in bindings.all_mismatches().enumerate() {
        let place = mismatch.link.map(|link| {
            format!(
                " [{} of the {}]",
                offset(link.bits.start),
                if link.in_separate { "root signature" } else { "container" }
            )
        });
        out.line(&format!(
            "{}mismatch: {}{}",
            if index == 0 { "\n" } else { "" },
            mismatch.text,
            place.unwrap_or_default()
        ))?;
    }
    Ok(())
}

/// Leaves out the columns of sources that are not there.
fn binding_rows(bindings: &BindingTable) -> Vec<Vec<String>> {
    let shown = [true, bindings.has_module, bindings.has_module, bindings.has_psv, bindings.has_root_signature, true];
    let keep = |cells: [&str; 6]| {
        cells.into_iter().zip(shown).filter(|(_, shown)| *shown).map(|(cell, _)| cell.to_owned()).collect()
    };
    let mut rows = vec![keep(["Registers", "Name", "Module", "PSV0", "Root signature", ""])];
    for row in &bindings.rows {
        let [module, psv, root] = [&row.module, &row.psv, &row.root_signature]
            .map(|cell| cell.as_ref().map_or("-", |cell: &Linked| &cell.text));
        rows.push(keep([
            &row.registers,
            &row.name,
            module,
            psv,
            root,
            if row.mismatches.is_empty() { "" } else { "mismatch" },
        ]));
    }
    rows
}

pub fn table(rows: Vec<Vec<String>>, out: &mut Output) -> Result<(), Failure> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let pad = |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 2 - cell.chars().count());
    rows.iter().try_for_each(|row| out.line(&row.iter().zip(&widths).map(pad).collect::<String>()))
}

/// A byte offset, and after a dot the bit within that byte.
fn offset(bit: u32) -> String {
    format!("{:#08x}{}", bit / 8, if bit.is_multiple_of(8) { String::new() } else { format!(".{}", bit % 8) })
}

pub fn dump(container: &Container, out: &mut Output) -> Result<(), Failure> {
    out.line("Offset             Size  Field")?;
    container.fields().try_for_each(|field| {
        let bits = field.bits.end - field.bits.start;
        let size = if bits.is_multiple_of(8) && field.bits.start.is_multiple_of(8) {
            format!("{} B  ", bits / 8)
        } else {
            format!("{bits} bit")
        };
        let (indent, colon) = ("  ".repeat(field.depth as usize), if field.value.is_empty() { "" } else { ": " });
        let text = format!("{indent}{}{colon}{}", field.name, field.value);
        out.line(&format!("{:<11} {size:>11}  {text:<HELP_COLUMN$}  ; {}", offset(field.bits.start), field.help))
    })
}

pub fn comparison(sections: &[DifferenceSection], out: &mut Output) -> Result<(), Failure> {
    if sections.is_empty() {
        return out.line("No field differs.");
    }
    for section in sections {
        out.line(&section.name)?;
        for difference in &section.differences {
            let path = if difference.path.is_empty() { section.name.clone() } else { difference.path.join(" > ") };
            out.line(&match (&difference.first, &difference.second) {
                (Some(first), Some(second)) => format!("  ~ {path}: {} -> {}", first.value, second.value),
                (Some(Compared { value, .. }), None) => format!("  - {path}: {value}"),
                (None, second) => format!("  + {path}: {}", second.as_ref().map_or("", |second| &second.value)),
            })?;
        }
        if section.omitted > 0 {
            out.line(&format!("  and {} more", section.omitted))?;
        }
    }
    Ok(())
}
