//! Constant buffers, whose members follow HLSL's packing rules, in both of the forms that clang has given them.

use crate::objects::{Memory, Place};
use crate::shader::{Shader, Statement};
use crate::types::{FLOAT, Type, WORD, comma_separated};

pub const STATEMENTS: &[Statement] = &[padded_array, padded_array];

const ROW_BYTES: u32 = 16;

/// Binds a buffer whose members are these globals.
fn bind(shader: &Shader, contents: &str, members: &[String]) {
    let handle_type = format!(r#"target("dx.CBuffer", {contents})"#);
    let [global, node, handle] = ["@constants", "!10", "%cbuffer"].map(|name| shader.fresh(name));
    let members = comma_separated(members.iter().map(|member| format!("ptr addrspace(2) {member}")));
    shader.add_to_module(format!("{global} = global {handle_type} poison"));
    shader.add_to_module(format!("!hlsl.cbs = !{{{node}}}\n{node} = !{{ptr {global}, {members}}}"));
    shader.add_to_entry(format!("{handle} = {}", shader.binding(&handle_type, 1, "0")));
    shader.add_to_entry(format!("store {handle_type} {handle}, ptr {global}"));
}

fn declare_member(shader: &Shader, ty: &str) -> String {
    let name = shader.fresh("@member");
    shader.add_to_module(format!("{name} = external addrspace(2) global {ty}, align 4"));
    name
}

fn declare_layout(shader: &Shader, fields: &str) -> String {
    let name = shader.fresh("%__cblayout_");
    shader.add_to_module(format!("{name} = type <{{ {fields} }}>"));
    name
}

/// Where a scalar or vector goes after `end` bytes: it does not straddle a row.
fn packed_offset(ty: &Type, end: u32) -> u32 {
    let start = end.next_multiple_of(ty.scalar().bits() / 8);
    if start % ROW_BYTES + ty.bits() / 8 > ROW_BYTES { start.next_multiple_of(ROW_BYTES) } else { start }
}

/// A buffer with a `dx.Layout`. Returns one member, and puts the others in scope.
pub fn create(shader: &Shader) -> Place {
    let (mut members, mut offsets, mut end) = (Vec::new(), Vec::new(), 0u32);
    for _ in 0..shader.random.between(1, 4) {
        let ty = match shader.random.below(3) {
            0 => shader.legal_scalar(),
            1 => shader.legal_scalar().vector(shader.random.between(2, 4)),
            _ => shader.random.pick(&[WORD, FLOAT]).vector(4).array(shader.random.between(1, 3)),
        };
        let (offset, align) = match ty.is_aggregate() {
            true => (end.next_multiple_of(ROW_BYTES), 4),
            false => (packed_offset(&ty, end), (ty.scalar().bits() / 8).min(4)),
        };
        offsets.push(offset);
        end = offset + ty.bits() / 8;
        members.push(Place { memory: Memory::Constants, address: declare_member(shader, &ty.to_string()), ty, align });
    }
    let layout = declare_layout(shader, &comma_separated(members.iter().map(|member| &member.ty)));
    let names: Vec<_> = members.iter().map(|member| member.address.clone()).collect();
    bind(shader, &format!(r#"target("dx.Layout", {layout}, {end}, {})"#, comma_separated(offsets)), &names);
    shader.scope.borrow_mut().objects.extend_from_slice(&members[1..]);
    members.swap_remove(0)
}

/// An array of structs whose gaps are spelled out as `dx.Padding`, with none after the last element.
fn padded_array(shader: &Shader) {
    let padding = |bytes: u32| (bytes > 0).then(|| format!(r#"target("dx.Padding", {bytes})"#));
    let (mut fields, mut placed, mut end) = (Vec::new(), Vec::new(), 0);
    for _ in 0..shader.random.between(1, 3) {
        // Without packed vectors, the IR gives three lanes the size of four.
        let lanes = shader.random.pick(&[1, 1, 2, 4, if shader.layout.packs_vectors { 3 } else { 2 }]);
        let ty = if lanes == 1 { shader.legal_scalar() } else { shader.legal_scalar().vector(lanes) };
        let offset = packed_offset(&ty, end);
        fields.extend(padding(offset - end).into_iter().chain([ty.to_string()]));
        end = offset + ty.bits() / 8;
        placed.push((fields.len() - 1, offset, ty));
    }
    let (element, count, stride) =
        (declare_layout(shader, &fields.join(", ")), shader.random.between(2, 4), end.next_multiple_of(ROW_BYTES));
    let (array, step, into_element) = match padding(stride - end) {
        Some(gap) => {
            let padded = format!("<{{ {element}, {gap} }}>");
            (format!("<{{ [{} x {padded}], {element} }}>", count - 1), padded, ", i32 0")
        }
        None => (format!("[{count} x {element}]"), element, ""),
    };
    let member = declare_member(shader, &array);
    bind(shader, &declare_layout(shader, &array), std::slice::from_ref(&member));

    let (field, offset, ty) = shader.random.pick(&placed);
    let index = if shader.random.one_in(3) {
        format!("i32 {}", shader.random.below(count))
    } else {
        shader.index(count).to_string()
    };
    let gep = |source: &str, base: &str, indices: &str| {
        shader.define(format!("getelementptr {source}, ptr addrspace(2) {base}, {indices}"))
    };
    let address = match shader.random.one_in(2) {
        true => gep(&step, &member, &format!("{index}{into_element}, i32 {field}")),
        false => gep("i8", &gep(&format!("[{stride} x i8]"), &member, &index), &format!("i32 {offset}")),
    };
    let place = Place { memory: Memory::Constants, address, align: (ty.scalar().bits() / 8).min(4), ty };
    shader.output(&place.follow(shader, &place.path(shader, 2)).load(shader));
}
