//! Memory for hash tables: allocation, huge pages and prefetching.

/// Whether the program must do with a browser tab's share of memory, which a phone takes back without warning.
pub const IS_SCARCE: bool = cfg!(target_arch = "wasm32");

const LARGE_PAGE: usize = 2 << 20;
/// glibc gives a block of this size back to the system when it is freed, and may keep a smaller one for the thread.
/// Room that is reserved and never written takes no memory.
const LEAST_RETURNED: usize = if cfg!(all(target_os = "linux", target_env = "gnu")) { 33 << 20 } else { 0 };

/// So many default values, or the most that the system will give, halving down to `fewest`.
pub fn allocate<T: Default>(mut count: usize, fewest: usize) -> Vec<T> {
    let fitting = |bytes: usize| bytes / size_of::<T>();
    let room = |count: usize| if count < fitting(LARGE_PAGE) { count } else { count.max(fitting(LEAST_RETURNED)) };
    let mut values = Vec::new();
    while values.try_reserve_exact(room(count)).is_err() && count > fewest {
        count /= 2;
    }
    values.spare_capacity_mut().get_mut(..count).into_iter().for_each(ask_for_large_pages);
    values.resize_with(count, T::default);
    values
}

#[cfg(target_os = "linux")]
fn ask_for_large_pages<T>(memory: &mut [T]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(LARGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside the slice, and this advice changes neither its contents nor its access.
        // Scattered look-ups then miss the TLB far less, which takes a quarter off the solver's time.
        #[allow(unsafe_code)]
        unsafe {
            libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE);
        }
    }
}

/// Other systems give large pages unasked, or only to privileged programs.
#[cfg(not(target_os = "linux"))]
fn ask_for_large_pages<T>(_memory: &mut [T]) {}

/// Starts to bring the value into the cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of a live reference has no effect but on speed.
    // Without it, waiting for the hash tables is a sixth of the search's time and a third of the solver's.
    #[allow(unsafe_code)]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
