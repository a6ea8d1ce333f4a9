//! A run of choices, each in as few bits as its number of options needs.

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    bytes: Vec<u8>,
    /// The bits written or read so far.
    #[serde(skip)]
    at: usize,
}

impl Choices {
    pub fn put(&mut self, choice: usize, options: usize) {
        for bit in 0..width(options) {
            self.bytes.resize(self.at / 8 + 1, 0);
            self.bytes[self.at / 8] |= ((choice >> bit & 1) as u8) << (self.at % 8);
            self.at += 1;
        }
    }

    /// `None` once the bits have run out. Bits that we did not write may give a choice past the last option.
    pub fn take(&mut self, options: usize) -> Option<usize> {
        (0..width(options)).try_fold(0, |choice, bit| {
            let is_set = self.bytes.get(self.at / 8)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(choice | usize::from(is_set) << bit)
        })
    }

    pub fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), 2);
    }

    pub fn take_flag(&mut self) -> Option<bool> {
        self.take(2).map(|choice| choice == 1)
    }
}

fn width(options: usize) -> u32 {
    options.next_power_of_two().ilog2()
}
