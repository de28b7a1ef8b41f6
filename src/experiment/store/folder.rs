//! The folder of one experiment. A whole run has it alone, and shards share it, each with a file
//! of its own. The locks are the system's, so a killed process holds none.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind::AlreadyExists};
use std::path::{Path, PathBuf};

use fixedbitset::FixedBitSet;

use super::Manifest;
use super::appender::Appender;
use super::manifest::{self, Host};
use super::reading::scan;
use crate::experiment::plan::Plan;
use crate::experiment::{ExperimentError, Shard};
use crate::util::sorting;
use crate::util::stored::replace_file;

pub(super) const RECORDS: &str = "records.csv";
const PACKED_RECORDS: &str = "records.csv.gz";
const SHARDS: &str = "shards";
/// A whole run holds it alone, and shards share it.
const RUN_LOCK: &str = ".run.lock";
/// Held briefly, while the manifest is read and written.
const MANIFEST_LOCK: &str = ".manifest.lock";

pub(in crate::experiment) struct Folder {
    path: PathBuf,
    /// Where this process's records go.
    records: PathBuf,
    _locks: Vec<File>,
}

fn lock_file(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Takes a lock without waiting. If it is taken, the error says that `holder` is running.
fn locked(path: &Path, lock: fn(&File) -> Result<(), TryLockError>, holder: &str) -> io::Result<File> {
    let file = lock_file(path)?;
    match lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::other(format!("{holder} is running in this folder"))),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Takes a folder for as long as the file is held, unless a run is going on in it.
pub(super) fn lock_if_idle(folder: &Path) -> Option<File> {
    locked(&folder.join(RUN_LOCK), File::try_lock, "").ok()
}

/// Makes a new folder for records that are set aside. Several shards may do this at once, so a name is
/// claimed by creating it, and not by looking whether it is free.
fn spare_folder(folder: &Path) -> io::Result<PathBuf> {
    let mut number = 1u64;
    loop {
        let spare = folder.join(format!("earlier-{number}"));
        match std::fs::create_dir(&spare) {
            Err(error) if error.kind() == AlreadyExists => number += 1,
            made => return made.map(|()| spare),
        }
    }
}

/// Copies a file of records that is about to be written again or removed.
pub(super) fn keep_copy(folder: &Path, file: &Path, warnings: &mut Vec<String>) -> io::Result<()> {
    let copy = spare_folder(folder)?.join(file.file_name().unwrap_or_default());
    std::fs::copy(file, &copy)?;
    warnings.push(format!("{} is kept as it was in {}", file.display(), copy.display()));
    Ok(())
}

pub(super) fn shard_files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder.join(SHARDS)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = entries.filter(|path| path.extension().is_some_and(|kind| kind == "csv")).collect();
    sorting::sort(&mut files);
    files
}

pub(super) fn record_files(folder: &Path) -> Vec<PathBuf> {
    let whole = [RECORDS, PACKED_RECORDS].map(|name| folder.join(name));
    whole.into_iter().filter(|path| path.exists()).chain(shard_files(folder)).collect()
}

/// The experiments in a folder that has no records of its own, in order of their names.
#[cfg(feature = "cli")]
pub(crate) fn experiments_in(folder: &Path) -> Vec<PathBuf> {
    let is_experiment = |folder: &Path| folder.join(manifest::NAME).exists() || !record_files(folder).is_empty();
    if is_experiment(folder) {
        return Vec::new();
    }
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = entries.filter(|path| is_experiment(path)).collect();
    sorting::sort(&mut found);
    found
}

impl Folder {
    /// Takes the folder for a whole run, or for one shard, if what it holds is part of this plan. The plan
    /// is then numbered to fit the records there.
    pub fn claim(
        path: &Path,
        plan: &mut Plan<'_>,
        shard: Option<Shard>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ExperimentError> {
        let records = shard.map_or(RECORDS.into(), |Shard { number, of }| format!("{SHARDS}/{number}-of-{of}.csv"));
        let records = path.join(records);
        let locks = match shard {
            None => vec![locked(&path.join(RUN_LOCK), File::try_lock, "another experiment")],
            Some(shard) => vec![
                locked(&path.join(RUN_LOCK), File::try_lock_shared, "a whole experiment"),
                locked(&records.with_extension("lock"), File::try_lock, &format!("shard {shard}")),
            ],
        };
        let locks = locks.into_iter().collect::<Result<_, _>>().map_err(|error| ExperimentError::at(path, error))?;
        let folder = Self { path: path.to_owned(), records, _locks: locks };
        folder.reconcile_manifest(plan, shard.is_none(), warnings).map(|()| folder)
    }

    /// As [`Folder::claim`], for a process that submits shards and makes no run itself.
    #[cfg(feature = "cli")]
    pub fn inspect(path: &Path, plan: &mut Plan<'_>, warnings: &mut Vec<String>) -> Result<Self, ExperimentError> {
        let is_alone = plan.experiment.fresh;
        let take = if is_alone { File::try_lock } else { File::try_lock_shared };
        let lock = locked(&path.join(RUN_LOCK), take, "another experiment");
        let locks = vec![lock.map_err(|error| ExperimentError::at(path, error))?];
        let folder = Self { path: path.to_owned(), records: path.join(RECORDS), _locks: locks };
        folder.reconcile_manifest(plan, is_alone, warnings).map(|()| folder)
    }

    /// While the file is held, no other process reads or writes the manifest.
    fn lock_manifest(&self) -> Result<File, ExperimentError> {
        let locked = lock_file(&self.path.join(MANIFEST_LOCK)).and_then(|file| file.lock().map(|()| file));
        locked.map_err(|error| ExperimentError::at(&self.path, error))
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<(), ExperimentError> {
        let written = replace_file(&self.path.join(manifest::NAME), manifest.text().as_bytes());
        written.map_err(|error| ExperimentError::at(&self.path, error))
    }

    /// Refuses a plan that conflicts with the folder's manifest, and otherwise writes the manifest. Only a process
    /// that `is_alone` in the folder may replace another plan.
    fn reconcile_manifest(
        &self,
        plan: &mut Plan<'_>,
        is_alone: bool,
        warnings: &mut Vec<String>,
    ) -> Result<(), ExperimentError> {
        let _manifest_lock = self.lock_manifest()?;
        if plan.experiment.fresh && is_alone {
            self.set_aside(warnings).map_err(|error| ExperimentError::at(&self.path, error))?;
        }
        let refuse = |reason: &str| {
            let advice = "Use another folder, or --fresh to set these records aside";
            Err(ExperimentError::at(&self.path, format_args!("{reason}. {advice}")))
        };
        let has_records = record_files(&self.path).iter().any(|file| file.metadata().is_ok_and(|file| file.len() > 0));
        let new = Manifest::of(plan, &self.path);
        let manifest = match Manifest::read(&self.path)?.map(|old| (old.conflict(&new), old)) {
            Some((None, old)) => old.grown_to(new),
            Some((Some(reason), _)) if has_records || !is_alone => return refuse(&reason),
            None if has_records => return refuse("there are records here with no manifest"),
            _ => new,
        };
        plan.number_after(&manifest.earlier);
        self.write_manifest(&manifest)
    }

    /// Names this build and machine in the manifest, as one that is about to make runs with so many `jobs`.
    pub fn add_host(&self, jobs: usize, warnings: &mut Vec<String>) -> Result<(), ExperimentError> {
        let (_manifest_lock, host) = (self.lock_manifest()?, Host::this(jobs));
        let Some(mut manifest) = Manifest::read(&self.path)?.filter(|manifest| !manifest.hosts.contains(&host)) else {
            return Ok(());
        };
        if !manifest.hosts.is_empty() {
            warnings
                .push("earlier runs here had another build, processor or number of jobs: see the manifest".to_owned());
        }
        manifest.hosts.push(host);
        self.write_manifest(&manifest)
    }

    /// Moves the records and the manifest into a spare folder, for a fresh start.
    fn set_aside(&self, warnings: &mut Vec<String>) -> io::Result<()> {
        let names = [RECORDS, PACKED_RECORDS, SHARDS, manifest::NAME];
        let kept: Vec<_> = names.into_iter().filter(|name| self.path.join(name).exists()).collect();
        if !kept.is_empty() {
            let spare = spare_folder(&self.path)?;
            kept.iter().try_for_each(|name| std::fs::rename(self.path.join(name), spare.join(name)))?;
            warnings.push(format!("the earlier records are now in {}", spare.display()));
        }
        Ok(())
    }

    pub fn appender(&self, warnings: &mut Vec<String>) -> Result<Appender, ExperimentError> {
        Appender::open(self.records.clone(), &mut |file| keep_copy(&self.path, file, warnings))
    }

    /// The runs that have a record, in any file. Each record must be of the run whose number it has.
    pub fn finished(&self, plan: &Plan<'_>) -> Result<FixedBitSet, ExperimentError> {
        let mut finished = FixedBitSet::with_capacity(plan.capacity());
        for file in record_files(&self.path) {
            scan(&file, &mut |record| plan.check(&record).map(|()| finished.insert(record.run)))?;
        }
        Ok(finished)
    }
}
