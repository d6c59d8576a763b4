//! The second stage: gives up every right that a bot does not need, and becomes the bot.

use std::{
    convert::Infallible,
    error::Error,
    fs,
    os::{fd::RawFd, unix::process::CommandExt},
    path::{Path, PathBuf},
    process::{self, Command},
    thread,
};

use caps::{CapSet, Capability};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, path_beneath_rules,
};
use nix::sys::{prctl, signal::Signal};
use rlimit::Resource;

use super::{Orders, installation, syscalls, usage};

/// Older kernels enforce what they know of this, and the filter of system calls does the rest.
const LANDLOCK: ABI = ABI::V6;

/// Whether this kernel lets a thread confine itself, found out by doing so.
pub fn check() -> Result<(), String> {
    let trial = || restrict(&[], &[], &[]).map_err(|error| error.to_string());
    thread::spawn(trial).join().expect("the trial does not panic")
}

pub fn become_bot(orders: &Orders) -> Result<Infallible, Box<dyn Error>> {
    prctl::set_pdeathsig(Signal::SIGKILL)?;
    fs::write(orders.layout.group_file(), process::id().to_string())?;
    close_inherited_files()?;
    limit_resources()?;
    drop_capabilities()?;
    let readable =
        [installation::system(), orders.layout.own_files()?, orders.readable.clone()].concat();
    restrict(&readable, &[&orders.own_folder], &[&orders.work(), Path::new("/dev/null")])?;
    Err(Command::new(&orders.words[0]).args(&orders.words[1..]).exec().into())
}

fn restrict(
    readable: &[PathBuf],
    listable: &[&Path],
    writable: &[&Path],
) -> Result<(), Box<dyn Error>> {
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK) & !devices))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("this kernel has no Landlock, which came with Linux 5.13".into());
    }
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    syscalls::filter(strict.scope(Scope::Signal).is_ok())
}

/// Landlock does not govern files that are already open, such as those of the caller's shell.
fn close_inherited_files() -> std::io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<RawFd> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // One of them was the listing's own, and is closed already.
        nix::unistd::close(descriptor).ok();
    }
    Ok(())
}

/// What the kernel can refuse to one process. The warden adds up all of the bot's.
fn limit_resources() -> std::io::Result<()> {
    for (resource, limit) in [
        (Resource::DATA, usage::MEMORY.as_u64()),
        (Resource::FSIZE, usage::FILE_SIZE.as_u64()),
        (Resource::NOFILE, usage::OPEN_FILES),
        (Resource::CORE, 0),
        // This counts all of the user's threads, so it only slows a flood until the warden looks.
        (Resource::NPROC, usage::threads_of_system()? + 8 * usage::THREADS),
    ] {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    Ok(())
}

/// Root could raise its limits again. It keeps its way past file modes, which Landlock overrules.
fn drop_capabilities() -> Result<(), caps::errors::CapsError> {
    let mut kept = caps::read(None, CapSet::Effective)?;
    kept.retain(|&capability| capability == Capability::CAP_DAC_OVERRIDE);
    caps::clear(None, CapSet::Inheritable)?;
    caps::set(None, CapSet::Effective, &kept)?;
    caps::set(None, CapSet::Permitted, &kept)
}
