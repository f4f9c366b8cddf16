//! Branches, loops, switches, returns and calls, with values of any type flowing through them.

use crate::arithmetic::{self, integer_step};
use crate::shader::{Scope, Shader, Statement, Value, emit, value};
use crate::types::{BOOL, Type, WORD, comma_separated};

pub const STATEMENTS: &[Statement] = &[branch, branch, repeat, repeat, switch, never, early_return, call];

const MAX_DEPTH: u32 = 2;

fn inner_statements(shader: &Shader) {
    if shader.scope.borrow().depth <= MAX_DEPTH {
        shader.run_statements(shader.random.below(3));
    }
}

/// Writes a block for each label, and joins what `arm` gives in each with a phi of type `ty`.
fn join(shader: &Shader, labels: &[String], ty: &str, arm: &dyn Fn() -> String) -> String {
    let after = shader.fresh("join");
    let incoming = labels.iter().map(|label| {
        shader.start_block(label);
        let result = shader.nested(arm);
        emit!(shader, "br label %{after}");
        format!("[ {result}, %{} ]", shader.block())
    });
    let incoming = comma_separated(incoming);
    shader.start_block(&after);
    shader.define(format!("phi {ty} {incoming}"))
}

/// One of two results of `arm`, chosen by a select or by a branch.
pub fn either(shader: &Shader, ty: &str, arm: &dyn Fn() -> String) -> String {
    match shader.random.one_in(2) {
        true => shader.define(format!("select {}, {ty} {}, {ty} {}", shader.condition(), arm(), arm())),
        false => diamond(shader, ty, arm),
    }
}

fn diamond(shader: &Shader, ty: &str, arm: &dyn Fn() -> String) -> String {
    let labels = [shader.fresh("then"), shader.fresh("else")];
    emit!(shader, "br {}, label %{}, label %{}", shader.condition(), labels[0], labels[1]);
    join(shader, &labels, ty, arm)
}

fn any_arm(shader: &Shader, ty: &Type) -> String {
    inner_statements(shader);
    shader.value(ty).name
}

fn branch(shader: &Shader) {
    let ty = shader.any_type();
    shader.output(&Value { name: diamond(shader, &ty.to_string(), &|| any_arm(shader, &ty)), ty });
}

/// Runs `step` from one to `most` times, each time on what it gave before. Returns its last result.
pub fn iterate(shader: &Shader, most: u32, ty: &str, first: &str, step: &dyn Fn(&str) -> String) -> String {
    let counter_type = Type::Int(shader.random.pick(&[32, 32, 8, 5, 33, 64]));
    let last = shader.resize(&shader.index(most), &counter_type, "zext");
    let [header, latch, after, next, carried] =
        ["loop", "latch", "done", "%next", "%carried"].map(|name| shader.fresh(name));
    let before = shader.block();
    shader.jump_to(&header);
    let counter = value!(shader, counter_type, "phi {counter_type} [ 0, %{before} ], [ {next}, %{latch} ]");
    let current = shader.define(format!("phi {ty} [ {first}, %{before} ], [ {carried}, %{latch} ]"));
    let result = shader.nested(|| step(&current));
    let end = shader.block();
    shader.jump_to(&latch);
    emit!(shader, "{carried} = phi {ty} [ {result}, %{end} ]");
    emit!(shader, "{next} = add nuw nsw {counter}, 1");
    emit!(shader, "br {}, label %{after}, label %{header}", value!(shader, BOOL, "icmp eq {counter}, {}", last.name));
    shader.start_block(&after);
    carried
}

fn repeat(shader: &Shader) {
    let ty = if shader.random.one_in(2) { shader.maybe_vector(shader.integer_type()) } else { shader.any_type() };
    let name = iterate(shader, 3, &ty.to_string(), &shader.value(&ty).name, &|current| {
        let current = Value { ty: ty.clone(), name: current.into() };
        shader.keep(&current);
        inner_statements(shader);
        changed(shader, &current).name
    });
    shader.output(&Value { ty, name });
}

/// A value that depends on the old one.
fn changed(shader: &Shader, old: &Value) -> Value {
    match old.ty.scalar() {
        Type::Int(_) => integer_step(shader, old),
        Type::Float(_) => value!(shader, old.ty, "select {}, {old}, {}", shader.condition(), shader.value(&old.ty)),
        _ => {
            let index = shader.random.below(old.ty.elements().len() as u32) as usize;
            shader.insert(old, &changed(shader, &shader.extract(old, index)), index)
        }
    }
}

fn switch(shader: &Shader) {
    let (count, selector_type) = (shader.random.between(2, 4), shader.integer_type());
    if selector_type.bits() < 3 {
        return switch(shader);
    }
    let first = -i128::from(shader.random.below(3));
    let selector =
        value!(shader, selector_type, "add {}, {first}", shader.resize(&shader.index(count), &selector_type, "zext"));
    let (labels, is_covered): (Vec<_>, _) =
        ((0..count).map(|_| shader.fresh("case")).collect(), shader.random.one_in(2));
    let default = if is_covered { shader.fresh("impossible") } else { labels[0].clone() };
    let cases = (first..).zip(&labels).filter(|(_, label)| **label != default);
    let cases: String = cases.map(|(number, label)| format!(" {selector_type} {number}, label %{label}")).collect();
    emit!(shader, "switch {selector}, label %{default} [{cases} ]");
    if is_covered {
        shader.start_block(&default);
        emit!(shader, "unreachable");
    }
    let ty = shader.any_type();
    shader.output(&Value { name: join(shader, &labels, &ty.to_string(), &|| any_arm(shader, &ty)), ty });
}

/// Ends the threads for which `condition` holds with `ending`.
fn leave_if(shader: &Shader, condition: &Value, ending: &str) {
    let (exit, onward) = (shader.fresh("exit"), shader.fresh("onward"));
    emit!(shader, "br {condition}, label %{exit}, label %{onward}");
    shader.start_block(&exit);
    emit!(shader, "{ending}");
    shader.start_block(&onward);
}

fn never(shader: &Shader) {
    leave_if(shader, &value!(shader, BOOL, "icmp ugt {}, 7", shader.index(5)), "unreachable");
}

fn early_return(shader: &Shader) {
    leave_if(shader, &value!(shader, BOOL, "icmp eq {}, 0", shader.index(7)), "ret void");
    shader.text.borrow_mut().has_diverged = true;
}

/// Defines a function whose parameters are a word and `parameter`, and returns its name.
pub fn helper(shader: &Shader, result: &str, parameter: &str, write_body: &dyn Fn()) -> String {
    let (name, word) = (shader.fresh("@helper"), Value { ty: WORD, name: "%word".into() });
    let scope = shader.scope.replace(Scope { values: vec![word], in_helper: true, ..Scope::default() });
    let caller = std::mem::take(&mut shader.text.borrow_mut().body);
    write_body();
    let body = std::mem::replace(&mut shader.text.borrow_mut().body, caller);
    shader.scope.replace(scope);
    let inlining = shader.random.word("alwaysinline noinline nounwind");
    shader.add_to_module(format!("define internal {result} {name}(i32 %word, {parameter}) {inlining} {{\n{body}}}"));
    name
}

fn call(shader: &Shader) {
    let ty = shader.any_type();
    let parameter = Value { ty: ty.clone(), name: "%value".into() };
    let name = helper(shader, &ty.to_string(), &parameter.to_string(), &|| {
        shader.keep(&parameter);
        shader.random.pick(arithmetic::STATEMENTS)(shader);
        emit!(shader, "ret {}", changed(shader, &parameter));
    });
    shader.output(&value!(shader, ty, "call {ty} {name}({}, {})", shader.word(), shader.value(&ty)));
}
