//! The "Resource Bindings" table, in the form that DXC and LLVM share.

use dixel_dxil::{RangeSize, Resource, ResourceClass, ResourceKind, ResourceTable};

const HEADINGS: [&str; 7] = ["Name", "Type", "Format", "Dim", "ID", "HLSL Bind", "Count"];
const WIDTHS: [usize; 7] = [30, 10, 7, 11, 7, 14, 9];

pub(super) fn table(resources: &ResourceTable) -> String {
    let mut text = ";\n; Resource Bindings:\n;\n".to_owned();
    text += &row(HEADINGS.map(str::to_owned));
    text += &row(WIDTHS.map(|width| "-".repeat(width)));
    text.extend(resources.all().iter().map(|resource| row(cells(resource))));
    text + ";\n"
}

fn row(cells: [String; 7]) -> String {
    let mut text = format!("; {:<1$}", cells[0], WIDTHS[0]);
    text.extend(cells.iter().zip(WIDTHS).skip(1).map(|(cell, width)| format!(" {cell:>width$}")));
    text + "\n"
}

fn cells(resource: &Resource) -> [String; 7] {
    let (ty, binding) = (&resource.ty, resource.binding);
    let (class, prefix) = match ty.class {
        ResourceClass::Srv => ("texture", "t"),
        ResourceClass::Uav => ("UAV", "u"),
        ResourceClass::CBuffer => ("cbuffer", "cb"),
        ResourceClass::Sampler => ("sampler", "s"),
    };
    let format = match ty.kind {
        kind if kind.is_typed() => ty.element.name(),
        ResourceKind::StructuredBuffer => "struct",
        ResourceKind::CBuffer | ResourceKind::Sampler => "NA",
        _ => "byte",
    };
    let samples = if ty.kind.is_multisampled() { ty.sample_count.to_string() } else { String::new() };
    let space = if binding.space == 0 { String::new() } else { format!(",space{}", binding.space) };
    let count = match binding.size {
        RangeSize::Bounded(size) => size.to_string(),
        RangeSize::Unbounded => "unbounded".to_owned(),
    };
    [
        resource.name.replace(char::is_control, " "),
        class.to_owned(),
        format.to_owned(),
        format!("{}{samples}", dimension(resource)),
        format!("{}{}", prefix.to_ascii_uppercase(), resource.id),
        format!("{prefix}{}{space}", binding.lower_bound),
        count,
    ]
}

fn dimension(resource: &Resource) -> &'static str {
    match resource.ty.kind {
        ResourceKind::Texture1D => "1d",
        ResourceKind::Texture2D => "2d",
        ResourceKind::Texture2DMS => "2dMS",
        ResourceKind::Texture3D => "3d",
        ResourceKind::TextureCube => "cube",
        ResourceKind::Texture1DArray => "1darray",
        ResourceKind::Texture2DArray => "2darray",
        ResourceKind::Texture2DMSArray => "2darrayMS",
        ResourceKind::TextureCubeArray => "cubearray",
        ResourceKind::TypedBuffer => "buf",
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => {
            match (resource.ty.is_uav(), resource.has_counter()) {
                (false, _) => "r/o",
                (true, false) => "r/w",
                (true, true) => "r/w+cnt",
            }
        }
        ResourceKind::CBuffer | ResourceKind::Sampler => "NA",
        ResourceKind::TBuffer => "tbuffer",
        ResourceKind::AccelerationStructure => "ras",
        ResourceKind::FeedbackTexture2D => "fbtex2d",
        ResourceKind::FeedbackTexture2DArray => "fbtex2darray",
    }
}
