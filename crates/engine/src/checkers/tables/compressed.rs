//! A table of results as it is stored, and read a page at a time.
//!
//! After the file's header come little-endian 32-bit words, which its checksum covers: the number of patterns, the
//! patterns, and two for each page. Those are where the page ends and its CRC-32, or its filler if it is empty. Then
//! come the pages.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};

use rules::Stop;

use super::BuildError;
use super::cache::CACHE;
use super::codes::{self, BLOCK, Block, Blocks, Code, Codes};
use super::file::{self, Folder, HEADER};
use super::page::{self, MOST_PATTERNS, PAGE};
use super::set::Table;

/// Raise this with any change to the index or the encoding. A file of another version is built again.
const VERSION: u32 = 2;
const WORD: usize = size_of::<u32>();

pub(super) struct Compressed {
    name: String,
    source: Source,
    entries: usize,
    patterns: Vec<Block>,
    pages: Vec<Listing>,
    /// The first page's serial number in the cache.
    first_page: u64,
    /// Set once a page could not be read. The table then answers only from the cache.
    has_failed: AtomicBool,
}

enum Source {
    File(Folder),
    /// The file's bytes, if it is not saved, or its storage cannot read a part of it.
    Memory(Vec<u8>),
}

impl Source {
    fn read(&self, name: &str, start: usize, length: usize) -> io::Result<Vec<u8>> {
        match self {
            Source::File(folder) => folder.files.read_part(&folder.path.join(name), start as u64, length),
            Source::Memory(bytes) => {
                let part = bytes.get(start..).and_then(|rest| rest.get(..length));
                Ok(part.ok_or(ErrorKind::UnexpectedEof)?.to_vec())
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Listing {
    /// Counted from the first page's start.
    end: u32,
    checksum_or_filler: u32,
}

impl Compressed {
    pub fn of(name: String, entries: usize, Codes(blocks): &Codes, stop: &Stop) -> Result<Compressed, BuildError> {
        let dictionary = page::dictionary_for(blocks);
        let (mut words, mut pages) = (vec![dictionary.patterns.len() as u32], Vec::new());
        words.extend(&dictionary.patterns);
        for blocks in blocks.chunks(PAGE) {
            if stop.is_raised() {
                return Err(BuildError::Stopped);
            }
            let filler = page::filler_of(blocks);
            let page = page::compress(blocks, filler, &dictionary);
            pages.extend(&page);
            words.extend([pages.len() as u32, if page.is_empty() { filler.into() } else { crc32fast::hash(&page) }]);
        }
        let directory: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let bytes = [file::header(&name, VERSION, &directory), directory, pages].concat();
        Compressed::from_source(&name, entries, Source::Memory(bytes)).ok_or(BuildError::Unreadable(name))
    }

    fn from_source(name: &str, entries: usize, source: Source) -> Option<Compressed> {
        let start = source.read(name, 0, HEADER + WORD).ok()?;
        let (patterns, pages) = (u32::from_le_bytes(*start.last_chunk()?) as usize, entries.div_ceil(BLOCK * PAGE));
        let words = (patterns <= MOST_PATTERNS).then(|| 1 + patterns + 2 * pages)?;
        let directory = source.read(name, HEADER, WORD * words).ok()?;
        if file::header(name, VERSION, &directory) != start[..HEADER] {
            return None;
        }
        let words: Vec<u32> = directory.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (patterns, listings) = words[1..].split_at(patterns);
        let listing = |&[end, checksum_or_filler]: &[u32; 2]| Listing { end, checksum_or_filler };
        let table = Compressed {
            name: name.to_owned(),
            source,
            entries,
            patterns: patterns.to_vec(),
            pages: listings.as_chunks().0.iter().map(listing).collect(),
            first_page: CACHE.number_pages(pages),
            has_failed: AtomicBool::new(false),
        };
        table.pages.is_sorted_by_key(|page| page.end).then_some(table)
    }

    /// Where in the file a page starts, or the last one ends.
    fn start_of(&self, page: usize) -> usize {
        let first = HEADER + WORD * (1 + self.patterns.len() + 2 * self.pages.len());
        first.saturating_add(page.checked_sub(1).map_or(0, |before| self.pages[before].end as usize))
    }

    /// The block that an empty page is full of.
    fn filler(&self, page: usize) -> Option<Block> {
        let is_empty = self.start_of(page) == self.start_of(page + 1);
        is_empty.then(|| codes::all(self.pages[page].checksum_or_filler as Code & 3))
    }

    fn read_page(&self, page: usize) -> Option<Vec<u8>> {
        if self.has_failed() {
            return None;
        }
        let start = self.start_of(page);
        match (self.source.read(&self.name, start, self.start_of(page + 1) - start), &self.source) {
            (Ok(bytes), _) if crc32fast::hash(&bytes) == self.pages[page].checksum_or_filler => return Some(bytes),
            // Opening a file reads no pages, so it is emptied for the next launch to see that it is damaged.
            (Ok(_), Source::File(folder)) => drop(folder.write(&self.name, &[])),
            _ => {}
        }
        self.has_failed.store(true, Ordering::Relaxed);
        None
    }

    #[inline(never)]
    fn read_block(&self, number: usize) -> Option<Block> {
        let page = Some(number / PAGE).filter(|&page| page < self.pages.len())?;
        self.filler(page).or_else(|| {
            let look = |bytes: &[u8]| page::block(bytes, number % PAGE, &self.patterns);
            CACHE.in_page(self.first_page + page as u64, || self.read_page(page), look)
        })
    }

    /// The whole table, for the solver, which reads too much of it for the cache to be of use.
    pub fn expand(&self) -> Result<Codes, BuildError> {
        let mut codes = Codes::with_length(self.entries)?;
        let expanded = codes.0.chunks_mut(PAGE).enumerate().try_for_each(|(page, blocks)| {
            let Some(filler) = self.filler(page) else {
                return page::expand(&self.read_page(page)?, &self.patterns, blocks);
            };
            blocks.fill(filler);
            Some(())
        });
        expanded.map(|()| codes).ok_or_else(|| BuildError::Unreadable(self.name.clone()))
    }
}

impl Blocks for Compressed {
    #[inline(always)]
    fn block(&self, number: usize) -> Option<Block> {
        CACHE.block(self.first_page * PAGE as u64 + number as u64, || self.read_block(number))
    }
}

impl Table for Compressed {
    const EXTENSION: &str = "results";

    fn open(folder: &Folder, name: &str, entries: usize) -> Option<Compressed> {
        let (path, files) = (folder.path.join(name), &folder.files);
        let length = folder.length_of(name)?;
        let source = match files.read_part(&path, 0, 0) {
            Err(fault) if fault.kind() == ErrorKind::Unsupported => Source::Memory(files.read(&path).ok()?),
            _ => Source::File(folder.clone()),
        };
        Compressed::from_source(name, entries, source).filter(|table| table.start_of(table.pages.len()) == length)
    }

    fn save(&self, folder: &Folder, name: &str) -> io::Result<()> {
        folder.write(name, &[&self.source.read(&self.name, 0, self.start_of(self.pages.len()))?])
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    fn is_sound(&self) -> bool {
        (0..self.pages.len()).all(|page| self.filler(page).is_some() || self.read_page(page).is_some())
    }
}
