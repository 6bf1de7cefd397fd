//! A result file that is being added to.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Damage, Fault, FileError, Header, JobId, Ledger, Reader, Record};
use crate::CancelToken;

/// What was written survives `kill -9`.
const WRITE_INTERVAL: Duration = Duration::from_millis(50);
/// What was synced survives a power cut.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Holds the file's lock for as long as it lives.
pub struct Checkpoint {
    path: PathBuf,
    file: File,
    job: JobId,
    pub damage: Damage,
    /// Why the file is not locked, on a file system without locks.
    pub lock_error: Option<io::Error>,
}

impl Checkpoint {
    /// The header of the file at `path`, or `None` if a run would start it afresh.
    pub fn peek(path: &Path) -> Result<Option<Header>, FileError> {
        let header = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
            Ok(metadata) if !metadata.is_file() => Err(Fault::NotAFile),
            Ok(_) => Reader::open(path).map(|reader| reader.map(|reader| reader.header)),
        };
        header.map_err(|fault| fault.at(path))
    }

    /// Opens or creates the file for `header`, and returns it with the units that it has.
    pub fn open(path: &Path, header: Header) -> Result<(Checkpoint, Ledger), FileError> {
        Self::lock_and_read(path, header).map_err(|fault| fault.at(path))
    }

    fn lock_and_read(path: &Path, wanted: Header) -> Result<(Checkpoint, Ledger), Fault> {
        if !path.exists() {
            // Where this fails, as it does without hard links, the file starts out empty instead.
            let _ = publish(path, &wanted.line());
        }
        let file = File::options().read(true).append(true).create(true).open(path)?;
        let lock_error = match file.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(Fault::Locked),
            Err(TryLockError::Error(error)) => Some(error),
        };
        let mut source = BufReader::new(&file);
        let is_utf16 = matches!(
            source.fill_buf()?,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, 0, ..] | [_, 0, _, 0, ..]
        );
        let mut ledger = Ledger::new(wanted.job);
        let damage = match Reader::new(source)? {
            None => start(&file, &wanted.line()).map(|()| Damage::default()).map_err(Fault::Unsaved)?,
            Some(reader) if reader.header != wanted => {
                return Err(Fault::OtherJob { found: reader.header, wanted });
            }
            Some(_) if is_utf16 => return Err(Fault::Utf16),
            Some(mut reader) => {
                ledger.read(&mut reader, path)?;
                if reader.damage.torn_line.is_some() {
                    file.set_len(reader.lines.start).map_err(Fault::Unsaved)?;
                } else if !reader.lines.is_ended {
                    (&file).write_all(b"\n").map_err(Fault::Unsaved)?;
                }
                reader.damage
            }
        };
        Ok((Checkpoint { path: path.to_owned(), file, job: wanted.job, damage, lock_error }, ledger))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs `work`, and saves the records that it hands over; all are on disk when this returns.
    /// Another thread does the writing, so workers never wait for a disk. If a write fails, that
    /// thread sets `cancel`.
    pub fn saving<R>(
        &self,
        cancel: &CancelToken,
        work: impl FnOnce(&(dyn Fn(Record) + Sync)) -> R,
    ) -> Result<R, FileError> {
        let (sender, records) = mpsc::channel();
        let (working, work_ended) = mpsc::channel();
        let outcome = thread::scope(|scope| {
            let write = move || self.write_until(&work_ended, &records).inspect_err(|_| cancel.cancel());
            let writer = thread::Builder::new().spawn_scoped(scope, write)?;
            // Sending fails only after the writer has, and its error is the one to report.
            let result = work(&|record| sender.send(record).unwrap_or(()));
            drop(working);
            writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| result)
        });
        outcome.map_err(|error| Fault::Unsaved(error).at(&self.path))
    }

    fn write_until(&self, work_ended: &Receiver<()>, records: &Receiver<Record>) -> io::Result<()> {
        let (mut synced_at, mut is_synced) = (Instant::now(), true);
        loop {
            let is_last = work_ended.recv_timeout(WRITE_INTERVAL) != Err(RecvTimeoutError::Timeout);
            let batch: Vec<Record> = records.try_iter().collect();
            if !batch.is_empty() {
                (&self.file).write_all(Record::lines(&self.job, batch).as_bytes())?;
                is_synced = false;
            }
            if !is_synced && (is_last || synced_at.elapsed() >= SYNC_INTERVAL) {
                self.file.sync_data()?;
                (synced_at, is_synced) = (Instant::now(), true);
            }
            if is_last {
                return Ok(());
            }
        }
    }
}

/// Makes `path` appear with its whole header or not at all. Unlike a rename, a link never replaces
/// a file that another process made meanwhile.
fn publish(path: &Path, header: &str) -> io::Result<()> {
    let draft = path.with_file_name(format!(".queenside-{:016x}.new", fastrand::u64(..)));
    let file = File::create_new(&draft)?;
    let linked = start(&file, header).and_then(|()| fs::hard_link(&draft, path));
    drop(file);
    fs::remove_file(&draft)?;
    linked?;
    File::open(path.with_file_name("."))?.sync_all()
}

/// Writes the header of an empty file, which stays empty if the disk has room for only a part.
fn start(mut file: &File, header: &str) -> io::Result<()> {
    file.set_len(0)?;
    file.write_all(header.as_bytes()).and_then(|()| file.sync_data()).inspect_err(|_| {
        let _ = file.set_len(0);
    })
}
