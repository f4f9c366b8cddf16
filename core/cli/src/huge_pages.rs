//! The system allocator, asking Linux for huge pages behind large blocks.
//!
//! A large module's arenas span hundreds of megabytes. `docs/performance.md` has what this saves on them.

#![allow(unsafe_code, reason = "an allocator and madvise have no safe form")]

use std::alloc::{GlobalAlloc, Layout, System};

const PAGE: usize = 4 << 10;
/// Two huge pages, so that rounding up wastes little.
const LARGE: usize = 4 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: the range is the pages of a live block, and this advice changes no contents. If it fails, nothing is lost.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), size + lead, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: each method passes its arguments to `System`, and returns what that returns.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
