//! The reflection and the linkage of `dixel inspect`, as tables.

use dixel::inspect::{BufferLayout, Linkage, Reflection, SignatureElement};

use super::Output;
use super::text::table;
use crate::report::Failure;

fn section(titles: &[&str], rows: Vec<Vec<String>>, out: &mut Output) -> Result<(), Failure> {
    out.line("")?;
    table([titles.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows).collect(), out)
}

fn place(element: &SignatureElement) -> String {
    let stream = if element.stream == 0 { String::new() } else { format!(", stream {}", element.stream) };
    element.register.map_or("-".to_owned(), |register| format!("{register}.{}{stream}", element.components))
}

pub fn reflection(reflection: &Reflection, out: &mut Output) -> Result<(), Failure> {
    let threads = reflection.threads.map(|[x, y, z]| format!(", in groups of {x} × {y} × {z}"));
    out.line(&format!("Stage: {}{}", reflection.stage, threads.unwrap_or_default()))?;
    for signature in &reflection.signatures {
        let rows = signature.elements.iter().map(|element| {
            let SignatureElement { semantic, type_name, used, system_value, .. } = element;
            vec![semantic.clone(), type_name.clone(), place(element), used.clone(), (*system_value).to_owned()]
        });
        let title = signature.name[..1].to_uppercase() + &signature.name[1..];
        section(&[&title, "Type", "Register", "Used", "System value"], rows.collect(), out)?;
    }
    if !reflection.resources.is_empty() {
        let rows =
            reflection.resources.iter().map(|each| vec![each.name.clone(), each.kind.clone(), each.registers.clone()]);
        section(&["Resources", "Kind", "Registers"], rows.collect(), out)?;
    }
    reflection.buffers.iter().try_for_each(|layout| buffer(layout, out))?;
    reflection.notes.iter().try_for_each(|note| out.line(&format!("\nnote: {note}")))
}

fn buffer(layout: &BufferLayout, out: &mut Output) -> Result<(), Failure> {
    let BufferLayout { resource, has_rows, size, padding, members, .. } = layout;
    let name = format!("{} {}", resource.kind, resource.name);
    let each = if *has_rows { "" } else { " an element" };
    let padding = if members.is_empty() { String::new() } else { format!(", {padding} of them padding") };
    out.line(&format!("\n{} ({}): {size} bytes{each}{padding}", name.trim_end(), resource.registers))?;
    let mut rows = vec![["Offset", "Size", "Member", "Type"].map(str::to_owned).to_vec()];
    for member in members {
        let stride = member.stride.map(|stride| format!(", stride {stride}"));
        let bits = member.bits.map(|bits| format!(", bits {} to {}", bits.start, bits.end - 1));
        rows.push(vec![
            member.offset.to_string(),
            member.size.to_string(),
            "  ".repeat(member.depth as usize) + &member.name,
            member.type_name.clone() + &stride.or(bits).unwrap_or_default(),
        ]);
    }
    if members.is_empty() { Ok(()) } else { table(rows, out) }
}

/// Fails if a buffer would be missing.
pub fn cpp(reflection: &Reflection, out: &mut Output) -> Result<(), Failure> {
    if reflection.buffers.iter().any(|layout| layout.size > 0 && layout.cpp.is_empty()) {
        return Err(Failure::new(reflection.notes.join(" ")));
    }
    out.line("#pragma once")?;
    reflection.buffers.iter().try_for_each(|layout| out.line(&format!("\n{}", layout.cpp)))
}

pub fn linkage(linkage: &Linkage, out: &mut Output) -> Result<(), Failure> {
    let Linkage { from, to, rows, mismatches, .. } = linkage;
    let verb = if mismatches.is_empty() { "meet" } else { "do not meet" };
    out.line(&format!("The {from} shader's outputs {verb} the {to} shader's inputs."))?;
    let cell = |element: &Option<SignatureElement>| {
        element.as_ref().map_or("-".to_owned(), |element| format!("{} {}", element.type_name, place(element)))
    };
    if !rows.is_empty() {
        let rows = rows
            .iter()
            .map(|row| vec![row.semantic.clone(), cell(&row.output), cell(&row.input), row.verdict.to_owned()]);
        section(&["Semantic", "Output", "Input", "Verdict"], rows.collect(), out)?;
    }
    mismatches.iter().try_for_each(|mismatch| out.line(&format!("\nmismatch: {mismatch}")))
}
