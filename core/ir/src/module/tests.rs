//! The invariants of use lists, names and replacement, seen through printed IR.

use crate::parse::{ParseOptions, parse};
use crate::print::print;
use crate::*;

fn parsed(source: &str) -> Module {
    parse(source, &ParseOptions::default()).unwrap().module
}

fn local(module: &Module, name: &str) -> InstId {
    module.lookup(module.function_named("f"), name).and_then(Value::as_inst).unwrap()
}

fn user_names(module: &Module, value: InstId) -> Vec<&str> {
    module.users(value).map(|user| module.name(user)).collect()
}

const CHAIN: &str = "define i32 @f(i32 %p) {
  %x = add i32 %p, 1
  %y = add i32 %p, 2
  %a = mul i32 %x, 2
  %b = mul i32 %x, 3
  ret i32 %b
}";

#[test]
fn uses_are_newest_first_and_replacing_reverses_them() {
    let mut module = parsed(CHAIN);
    let (x, y) = (local(&module, "x"), local(&module, "y"));
    assert_eq!(user_names(&module, x), ["b", "a"]);
    module.replace_uses(x, y);
    assert_eq!((user_names(&module, x), user_names(&module, y)), (vec![], vec!["a", "b"]));
}

#[test]
fn one_counter_serves_all_clashes_and_erasing_frees_a_name() {
    let mut module = parsed(CHAIN);
    let (a, b) = (local(&module, "a"), local(&module, "b"));
    module.set_name(a, "x");
    module.set_name(b, "y");
    assert_eq!((module.name(a), module.name(b)), ("x1", "y2"));
    module.erase(local(&module, "y"));
    module.set_name(b, "y");
    assert_eq!(module.name(b), "y");
}

#[test]
fn a_split_renames_its_own_entries_in_every_phi_that_it_leads_to() {
    let mut module = parsed(
        "define i32 @f(i32 %n) {
         entry:
           switch i32 %n, label %join [ i32 0, label %side  i32 1, label %join ]
         side:
           %own = phi i32 [ 7, %entry ]
           br label %join
         join:
           %all = phi i32 [ 2, %side ], [ 1, %entry ], [ 1, %entry ]
           ret i32 %all
         }",
    );
    let (own, all) = (local(&module, "own"), local(&module, "all"));
    let entry = module.incoming(own).next().unwrap().1;
    let switch = module.terminator(entry).unwrap();
    let (head, tail) = module.split_block(switch, "tail").unwrap();
    let sources = |phi| module.incoming(phi).map(|(_, from)| module.name(from)).collect::<Vec<_>>();
    assert_eq!((sources(own), sources(all)), (vec!["tail"], vec!["side", "tail", "tail"]));
    let places = [(all, tail), (all, head), (own, tail)].map(|(phi, from)| module.incoming_place(phi, from));
    assert_eq!(places, [Some(1), None, Some(0)]);
}

#[test]
fn growing_operand_lists_keep_their_uses() {
    let mut module = parsed(CHAIN);
    let (x, y) = (local(&module, "x"), local(&module, "y"));
    let block = module[x].block.unwrap();
    let phis = [(); 2].map(|()| Builder::before(&mut module, x).phi(TypeId::I32));
    for phi in phis.into_iter().cycle().take(100) {
        module.add_incoming(phi, y.into(), block);
    }
    assert!(module.users(y).eq(phis.into_iter().rev().cycle().take(100)));
    assert!(module.uses(y).all(|used| module.operand(used.user, used.index) == y.into()));
    module.erase(phis[0]);
    assert_eq!((module.users(y).count(), module.has_uses(block)), (50, false));
}

#[test]
fn replacing_a_global_reaches_constants_initializers_and_metadata() {
    let mut module = parsed(
        "@old = global [2 x i32] zeroinitializer
         @new = global [2 x i32] zeroinitializer
         @table = global [2 x ptr] [ptr @old, ptr getelementptr (i8, ptr @old, i32 4)]
         define i32 @f() {
           %x = load i32, ptr getelementptr (i8, ptr @old, i32 4)
           ret i32 %x
         }
         !list = !{!0}
         !0 = !{ptr @old}",
    );
    let expected = print(&module).replace("@old = global [2 x i32] zeroinitializer\n", "").replace("@old", "@new");
    let [old, new] = ["old", "new"].map(|name| module.global_named(name).unwrap());
    module.replace_uses(old, new);
    assert!(!module.is_referenced(old) && module.is_referenced(new));
    module.erase_global(old);
    assert_eq!(print(&module), expected);
}

#[test]
fn the_builder_stamps_what_it_makes_and_folds_constants() {
    let mut module = parsed(CHAIN);
    let a = local(&module, "a");
    module.stage = 7;
    let mut builder = Builder::before(&mut module, a);
    let minus_seven = builder.const_int(TypeId::I8, -7);
    let halved = builder.named("lost").binary_int(BinOp::AShr, minus_seven, 1);
    let undefined = builder.binary_int(BinOp::SDiv, minus_seven, 0);
    let tenth = builder.const_float(TypeId::DOUBLE, 0.1);
    let rounded = builder.cast(CastOp::FpTrunc, tenth, TypeId::FLOAT);
    let made = builder.binary_int(BinOp::Add, a.into(), 1).as_inst().unwrap();
    assert_eq!((module.as_i64(halved), module.is_poison(undefined)), (Some(-4), true));
    assert_eq!(module.as_bits(rounded), Some(0.1f32.to_bits().into()));
    assert_eq!(module[made].stamp, Stamp { stage: 7, origin: Some(a), span: module.span_of(a) });
    assert!(!module.has_name(made));
}

#[test]
fn an_address_sums_a_chain_of_geps() {
    let module = parsed(
        "define void @f(ptr %p, i32 %i) {
           %a = getelementptr { i8, [4 x <3 x float>] }, ptr %p, i32 0, i32 1, i32 %i, i32 2
           %b = getelementptr i8, ptr %a, i8 -4
           %c = getelementptr i32, ptr %b, i32 %i
           ret void
         }",
    );
    let address = analysis::address::Address::of(&module, local(&module, "c").into());
    let terms: Vec<_> = address.terms.iter().map(|term| (module.name(term.index), term.stride)).collect();
    assert_eq!((module.name(address.root), address.offset, terms), ("p", 16 + 8 - 4, vec![("i", 16 + 4)]));
}
