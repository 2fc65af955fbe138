//! Memory for hash tables.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use inarow_core::language::phrases;

phrases! {
    /// The machine cannot hold a table of this size.
    pub enum OutOfMemory {
        Table { mib: u64 },
    }
}

/// Zeroed words that threads may share.
///
/// Natively they are mapped, so that a page costs nothing until it is touched, and are huge where
/// the system allows: a table lookup is otherwise a TLB miss as well as a cache miss.
pub struct TableMemory {
    #[cfg(not(target_family = "wasm"))]
    map: memmap2::MmapRaw,
    #[cfg(target_family = "wasm")]
    words: Vec<AtomicU64>,
}

#[cfg(not(target_family = "wasm"))]
impl TableMemory {
    pub fn new(count: u64) -> Result<Self, OutOfMemory> {
        let bytes = count.saturating_mul(8);
        let length = usize::try_from(bytes).map_err(|_| OutOfMemory::Table { mib: bytes >> 20 })?;
        let map = memmap2::MmapMut::map_anon(length).map_err(|_| OutOfMemory::Table { mib: bytes >> 20 })?;
        // Only a hint: the table works without.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into() })
    }
}

#[cfg(target_family = "wasm")]
impl TableMemory {
    pub fn new(count: u64) -> Result<Self, OutOfMemory> {
        let too_large = OutOfMemory::Table { mib: count >> 17 };
        let mut words = Vec::new();
        match usize::try_from(count) {
            Ok(count) if words.try_reserve_exact(count).is_ok() => words.resize_with(count, AtomicU64::default),
            _ => return Err(too_large),
        }
        Ok(Self { words })
    }
}

impl Deref for TableMemory {
    type Target = [AtomicU64];

    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, writable, page-aligned, zeroed and lives as long as `self`.
        // It is only ever reached through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / 8) }
    }

    #[cfg(target_family = "wasm")]
    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        &self.words
    }
}

/// Starts to load an item that will be read soon.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the same holds for this instruction on ARM, which has no stable intrinsic.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

impl TableMemory {
    /// Starts to load a word that will be read soon.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self, index);
    }

    /// Spreads a hash evenly over `buckets`, by its high bits.
    #[inline(always)]
    pub fn bucket_of(hash: u64, buckets: usize) -> usize {
        (((hash >> 32) * buckets as u64) >> 32) as usize
    }
}
