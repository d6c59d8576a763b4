//! A class's export: names and contents in turn, with a NUL between them.

#![no_main]

#[allow(dead_code, unused_imports, reason = "the command uses the rest")]
#[path = "../../src/class/export/mod.rs"]
mod export;

use std::io::Write;

use bytesize::ByteSize;
use zip::{ZipWriter, write::SimpleFileOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut zip = ZipWriter::new(tempfile::tempfile().unwrap());
    for [name, content] in Vec::from_iter(text.split('\0')).as_chunks().0 {
        if zip.start_file(*name, SimpleFileOptions::default()).is_ok() {
            zip.write_all(content.as_bytes()).unwrap();
        }
    }
    let Ok(entries) = export::list_zip(zip.finish().unwrap(), ByteSize::mib(1)) else { return };
    let count = entries.len();
    let class = export::Export::of(entries).submissions;
    assert!(class.iter().all(|submission| !submission.students.is_empty()));
    assert!(class.iter().map(|submission| submission.entries.len()).sum::<usize>() <= count);
});
