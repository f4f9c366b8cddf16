//! Groups, barriers, atomics, and the lanes of a wave parting and meeting.

use crate::Shader;

const COUNT_LANES: &str = "%lanes = call i32 @llvm.dx.wave.active.countbits(i1 true)\n store i32 %lanes, ptr %out";

fn on_four_lanes(body: &str) -> Vec<i32> {
    Shader::new(&body.replace("COUNT_LANES", COUNT_LANES), &[0; 4]).threads("4,1,1").words()
}

#[test]
fn lanes_meet_after_a_branch_even_if_some_return() {
    let body = "switch i32 %id, label %join [i32 0, label %inner\n i32 1, label %inner]
        inner:\n %leaves = icmp eq i32 %id, 0\n br i1 %leaves, label %end, label %join
        join:\n COUNT_LANES\n br label %end\n end:";
    assert_eq!(on_four_lanes(body), [0, 3, 3, 3]);
}

#[test]
fn lanes_meet_after_a_loop_that_they_leave_at_different_times() {
    let body = "br label %test
        test:\n %i = phi i32 [0, %entry], [%next, %latch]\n %done = icmp eq i32 %i, %id\n br i1 %done, label %after, label %body
        body:\n %next = add i32 %i, 1\n %leaves = icmp eq i32 %i, 2\n br i1 %leaves, label %end, label %latch
        latch:\n br label %test\n after:\n COUNT_LANES\n br label %end\n end:";
    assert_eq!(on_four_lanes(body), [3, 3, 3, 0]);
}

#[test]
fn code_before_a_break_runs_within_its_iteration() {
    let body = "%pair = lshr i32 %id, 1\n br label %test
        test:\n %i = phi i32 [0, %entry], [%next, %body]\n %done = icmp eq i32 %i, 9\n br i1 %done, label %end, label %body
        body:\n %next = add i32 %i, 1\n %mine = icmp eq i32 %i, %pair\n br i1 %mine, label %break, label %test
        break:\n COUNT_LANES\n br label %end\n end:";
    assert_eq!(on_four_lanes(body), [2; 4]);
}

#[test]
fn a_lane_that_continues_waits_for_the_iteration_to_end() {
    let body = "br label %top
        top:\n %i = phi i32 [0, %entry], [1, %skip], [1, %slow]\n COUNT_LANES\n %done = icmp eq i32 %i, 1
          br i1 %done, label %end, label %skip
        skip:\n %odd = trunc i32 %id to i1\n br i1 %odd, label %top, label %slow\n slow:\n br label %top\n end:";
    assert_eq!(on_four_lanes(body), [4; 4]);
}

#[test]
fn phis_swap_at_once() {
    let body = "br label %top
        top:\n %a = phi i32 [1, %entry], [%b, %top]\n %b = phi i32 [2, %entry], [%a, %top]\n %i = phi i32 [0, %entry], [%next, %top]
          %next = add i32 %i, 1\n %done = icmp eq i32 %i, %id\n br i1 %done, label %end, label %top
        end:\n store i32 %b, ptr %out";
    assert_eq!(on_four_lanes(body), [2, 1, 2, 1]);
}

#[test]
fn wave_operations_see_the_other_lanes() {
    let each = |call: &str| on_four_lanes(&format!("%r = call i32 {call}\n store i32 %r, ptr %out"));
    assert_eq!(each("@llvm.dx.wave.prefix.sum(i32 %id)"), [0, 0, 1, 3]);
    assert_eq!(each("@llvm.dx.wave.prefix.product(i32 3)"), [1, 3, 9, 27]);
    assert_eq!(each("@llvm.dx.wave.readlane(i32 %id, i32 2)"), [2; 4]);
    assert_eq!(each("@llvm.dx.quad.read.across.y(i32 %id)"), [2, 3, 0, 1]);
}

#[test]
fn a_quad_is_a_square_in_a_group_of_even_sides() {
    let body = "%below = call i32 @llvm.dx.quad.read.across.y(i32 %id)\n store i32 %below, ptr %out";
    assert_eq!(Shader::new(body, &[0; 8]).threads("4,2,1").words(), [4, 5, 6, 7, 0, 1, 2, 3]);
}

#[test]
fn a_barrier_holds_every_wave_of_the_group() {
    let body = "%old = atomicrmw add ptr addrspace(3) @total, i32 %id monotonic
        call void @llvm.dx.group.memory.barrier.with.group.sync()
        %total = load i32, ptr addrspace(3) @total\n store i32 %total, ptr %out --- @total = addrspace(3) global i32 0";
    assert_eq!(Shader::new(body, &[0; 70]).threads("70,1,1").words(), [69 * 70 / 2; 70]);
}

#[test]
fn a_barrier_that_was_copied_into_both_arms_works_but_is_in_doubt() {
    let barrier = "call void @llvm.dx.group.memory.barrier.with.group.sync()";
    let body = format!(
        "%last = icmp eq i32 %id, 1\n br i1 %last, label %writer, label %reader
        writer:\n store i32 5, ptr addrspace(3) @word\n {barrier}\n br label %end
        reader:\n {barrier}\n %word = load i32, ptr addrspace(3) @word\n store i32 %word, ptr %out\n br label %end
        end: --- @word = addrspace(3) global i32 undef"
    );
    let shader = Shader::new(&body, &[0; 2]).threads("2,1,1");
    assert_eq!(shader.words(), [5, 0]);
    assert!(shader.run().unwrap().doubt.unwrap().message.contains("different barriers"));
}

#[test]
fn each_group_has_fresh_shared_memory_and_the_counter_goes_on() {
    let body = "%slot = call i32 @llvm.dx.resource.updatecounter($WORDS %buffer, i8 1)
        %old = atomicrmw add ptr addrspace(3) @total, i32 1 monotonic\n %thread = call i32 @llvm.dx.thread.id(i32 0)
        %tens = mul i32 %thread, 10\n %sum = add i32 %tens, %old
        %at = call ptr @llvm.dx.resource.getpointer($WORDS %buffer, i32 %slot)\n store i32 %sum, ptr %at
        --- @total = addrspace(3) global i32 0";
    let mut shader = Shader::new(body, &[0; 4]).threads("2,1,1");
    shader.pipeline.groups = [2, 1, 1];
    assert_eq!((shader.words(), shader.run().unwrap().counters(0)), (vec![0, 11, 20, 31], vec![4]));
}
