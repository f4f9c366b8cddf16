//! Handles that reach their use in roundabout ways, and the kinds of buffer that are not structured.

use crate::control::{either, iterate};
use crate::shader::{Shader, Statement, WORD_BUFFER, emit, value};
use crate::types::{BOOL, FLOAT, Type, WORD};

pub const STATEMENTS: &[Statement] = &[handles, handles, handles, byte_address_buffer, typed_buffer];

fn handles(shader: &Shader) {
    let bind = || match shader.random.one_in(3) {
        true => shader.define(shader.binding(WORD_BUFFER, 3, &shader.index(3).name)),
        false => shader.define(shader.binding(WORD_BUFFER, 1, "0")),
    };
    let bound: Vec<_> = (0..shader.random.between(1, 3)).map(|_| bind()).collect();
    let slot = shader.element_pointer(WORD_BUFFER, &roundabout(shader, &bound, 2), "%thread");
    match shader.random.below(3) {
        0 => shader.output(&value!(shader, WORD, "load i32, ptr {slot}")),
        1 => shader.output(&value!(shader, WORD, "atomicrmw add ptr {slot}, {} monotonic", shader.word())),
        _ => emit!(shader, "store {}, ptr {slot}", shader.word()),
    }
}

/// One of the `bound` handles, after up to `depth` detours.
fn roundabout(shader: &Shader, bound: &[String], depth: u32) -> String {
    let inner = || roundabout(shader, bound, depth - 1);
    match if depth == 0 { 0 } else { shader.random.below(7) } {
        0 => shader.random.pick(bound),
        1 | 2 => either(shader, WORD_BUFFER, &inner),
        3 => iterate(shader, 3, WORD_BUFFER, &inner(), &|current| {
            shader.define(format!("select {}, {WORD_BUFFER} {current}, {WORD_BUFFER} {}", shader.condition(), inner()))
        }),
        4 | 5 => through_variable(shader, &inner),
        _ => through_array(shader, &inner),
    }
}

fn through_variable(shader: &Shader, handle: &dyn Fn() -> String) -> String {
    let variable = shader.fresh(shader.random.word("%handle @handle"));
    match variable.starts_with('%') {
        true => shader.add_to_entry(format!("{variable} = alloca {WORD_BUFFER}")),
        false => shader.add_to_module(format!("{variable} = internal global {WORD_BUFFER} poison")),
    }
    let store = || emit!(shader, "store {WORD_BUFFER} {}, ptr {variable}", handle());
    store();
    if shader.random.one_in(2) {
        let (again, onward) = (shader.fresh("again"), shader.fresh("onward"));
        emit!(shader, "br {}, label %{again}, label %{onward}", shader.condition());
        shader.start_block(&again);
        shader.nested(store);
        shader.jump_to(&onward);
    }
    shader.define(format!("load {WORD_BUFFER}, ptr {variable}"))
}

fn through_array(shader: &Shader, handle: &dyn Fn() -> String) -> String {
    let (array, ty) = (shader.fresh("%handles"), format!("[2 x {WORD_BUFFER}]"));
    shader.add_to_entry(format!("{array} = alloca {ty}"));
    let element = |index: &str| shader.define(format!("getelementptr inbounds {ty}, ptr {array}, i32 0, i32 {index}"));
    for index in ["0", "1"] {
        emit!(shader, "store {WORD_BUFFER} {}, ptr {}", handle(), element(index));
    }
    shader.define(format!("load {WORD_BUFFER}, ptr {}", element(&shader.index(2).name)))
}

/// Loads from, and perhaps stores to, this thread's part of a new buffer.
fn load_and_store(shader: &Shader, kind: &str, handle_type: &str, ty: &Type, coordinates: &str) {
    let handle = format!("{handle_type} {}", shader.define(shader.binding(handle_type, 1, "0")));
    let result = Type::Struct(vec![ty.clone(), BOOL]);
    let loaded = value!(shader, result, "call {result} @llvm.dx.resource.load.{kind}({handle}, {coordinates})");
    shader.output(&shader.extract(&loaded, 0));
    if shader.random.one_in(2) {
        let value = shader.value(ty);
        emit!(shader, "call void @llvm.dx.resource.store.{kind}({handle}, {coordinates}, {value})");
    }
}

fn byte_address_buffer(shader: &Shader) {
    let (ty, offset) = (shader.maybe_vector(shader.legal_scalar()), value!(shader, WORD, "mul i32 %thread, 32"));
    load_and_store(shader, "rawbuffer", r#"target("dx.RawBuffer", i8, 1, 0)"#, &ty, &format!("{offset}, i32 poison"));
}

fn typed_buffer(shader: &Shader) {
    let ty = shader.random.pick(&[WORD, FLOAT, WORD.vector(4), FLOAT.vector(4), WORD.vector(2), FLOAT.vector(3)]);
    load_and_store(shader, "typedbuffer", &format!(r#"target("dx.TypedBuffer", {ty}, 1, 0, 0)"#), &ty, "i32 %thread");
}
