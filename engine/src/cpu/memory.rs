//! Hints that shorten the wait for memory: prefetching and huge pages.

/// Starts loading a value into the cache, so that other work can hide the wait. Set `ONCE` for a value
/// that will not be needed again soon, so that it evicts less from the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<const ONCE: bool>(value: &impl Sized) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes the value.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_NTA, _MM_HINT_T0, _mm_prefetch};
        let address = std::ptr::from_ref(value).cast();
        if ONCE { _mm_prefetch::<_MM_HINT_NTA>(address) } else { _mm_prefetch::<_MM_HINT_T0>(address) }
    }
}

/// Asks for fresh memory to be mapped in huge pages. Random access to a large table otherwise spends
/// much of its time on translating addresses.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub(crate) fn prefer_huge_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            allow_requested_huge_pages();
            #[allow(unsafe_code)]
            // SAFETY: the range lies within `memory`, and this advice never changes its contents.
            unsafe {
                libc::madvise(start.add(skipped).cast(), length - length % HUGE_PAGE, libc::MADV_HUGEPAGE);
            }
        }
    }
}

/// If huge pages are turned off for this process, turns them on again for only the memory that asks for them.
///
/// An allocator may turn them off to keep its own heap small, as the server's does, and its heap is not
/// affected. Linux before 6.18 refuses the request, and then nothing changes.
#[cfg(target_os = "linux")]
fn allow_requested_huge_pages() {
    const NONE: libc::c_ulong = 0;
    const DISABLE: libc::c_ulong = 1;
    const EXCEPT_ADVISED: libc::c_ulong = 2;
    #[allow(unsafe_code)]
    // SAFETY: these calls take no pointers, and change only the size of the pages that memory is mapped in.
    unsafe {
        if libc::prctl(libc::PR_GET_THP_DISABLE, NONE, NONE, NONE, NONE) == 1 {
            libc::prctl(libc::PR_SET_THP_DISABLE, DISABLE, EXCEPT_ADVISED, NONE, NONE);
        }
    }
}
