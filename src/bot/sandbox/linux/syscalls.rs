//! The system calls that a bot may make. Landlock decides which files they reach.

use std::{collections::BTreeMap, env, error::Error, process};

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// A call, and conditions on its arguments that must all hold.
type Case = (c_long, Vec<Condition>);
/// An argument's index, a test and a value.
type Condition = (u8, SeccompCmpOp, u32);

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv,
    SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek, SYS_copy_file_range,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_fcntl, SYS_dup, SYS_dup3,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_readlinkat, SYS_umask,
    SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat,
    // Pipes, and waiting for them
    SYS_pipe2, SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_eventfd2,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    SYS_mincore, SYS_membarrier,
    // Processes and threads
    SYS_clone, SYS_execve, SYS_execveat, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_prctl, SYS_prlimit64,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu, SYS_getrusage,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid,
    SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_seccomp,
    // Signals
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall,
    SYS_kill, SYS_tkill, SYS_tgkill,
    // Time, chance and the machine. `timer_create` is left out, since its signal could end a pause.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_timerfd_gettime, SYS_getrandom, SYS_uname, SYS_sysinfo,
    #[cfg(not(target_arch = "riscv64"))] SYS_renameat,
];

/// Older forms of the same, which later processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALLOWED_ON_X86: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_getdents, SYS_readlink, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll,
    SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl,
    SYS_getrlimit, SYS_setrlimit, SYS_getpgrp, SYS_alarm, SYS_pause, SYS_time,
];

/// Not allowed either, but worth a plainer error than "not implemented".
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    SYS_setsid, SYS_setpgid, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,
    SYS_truncate, SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
];

/// Others can change a file that is open only for reading.
const IOCTLS: [Ioctl; 8] =
    [TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];

/// Missing from `libc`.
const F_SETOWN_EX: c_int = 15;

/// `are_signals_scoped` says whether Landlock keeps signals among the bot's own processes.
pub fn filter(are_signals_scoped: bool) -> Result<(), Box<dyn Error>> {
    let mut refused = refused();
    if !are_signals_scoped {
        refused.extend(signals_to_others());
    }
    let error = |number: c_int| SeccompAction::Errno(number as u32);
    // "Not implemented" makes a library fall back from a newer call to one that is listed. Of two
    // errors the later filter's is given.
    apply(allowed(), SeccompAction::Allow, error(ENOSYS))?;
    apply(refused, error(EPERM), SeccompAction::Allow)?;
    apply(vec![(SYS_socket, vec![])], error(ENETUNREACH), SeccompAction::Allow)
}

fn allowed() -> Vec<Case> {
    let calls = ALLOWED.iter();
    #[cfg(target_arch = "x86_64")]
    let calls = calls.chain(ALLOWED_ON_X86);
    let ioctls = IOCTLS.map(|request| (SYS_ioctl, vec![is(1, request as c_int)]));
    calls.map(|&call| (call, vec![])).chain(ioctls).collect()
}

fn refused() -> Vec<Case> {
    let mut cases: Vec<Case> = REFUSED.iter().map(|&call| (call, vec![])).collect();
    cases.extend([
        (SYS_clone, vec![has(0, CLONE_NEWUSER)]),
        // Another process's limits.
        (SYS_prlimit64, vec![is_not(0, 0)]),
        // A datagram can be addressed to any socket on the machine.
        (SYS_socketpair, vec![is_not(0, AF_UNIX)]),
        (SYS_socketpair, vec![masked(1, 0xf, SOCK_DGRAM)]),
        (SYS_socketpair, vec![masked(1, 0xf, SOCK_RAW)]),
        // These have the kernel signal another process, or hold up one that opens a file.
        (SYS_fcntl, vec![is(1, F_SETOWN)]),
        (SYS_fcntl, vec![is(1, F_SETOWN_EX)]),
        (SYS_fcntl, vec![is(1, F_SETLEASE)]),
        // These would hide open files, or memory, from the warden and the limits.
        (SYS_prctl, vec![is(0, PR_SET_DUMPABLE)]),
        (SYS_mmap, vec![has(3, MAP_SHARED | MAP_ANONYMOUS)]),
    ]);
    // Before Linux 6.2, Landlock lets a file be emptied as it is opened without a right to write.
    for mode in [O_RDONLY, O_ACCMODE] {
        let truncates = |index| vec![masked(index, O_ACCMODE | O_TRUNC, mode | O_TRUNC)];
        cases.push((SYS_openat, truncates(2)));
        #[cfg(target_arch = "x86_64")]
        cases.push((SYS_open, truncates(1)));
    }
    cases
}

/// Before Linux 6.12 only the bot's first process can be told from a stranger.
fn signals_to_others() -> [Case; 3] {
    let own = process::id() as c_int;
    [SYS_kill, SYS_tkill, SYS_tgkill].map(|call| (call, vec![is_not(0, own)]))
}

fn apply(
    cases: Vec<Case>,
    matched: SeccompAction,
    otherwise: SeccompAction,
) -> Result<(), Box<dyn Error>> {
    let mut rules = BTreeMap::<_, Vec<_>>::new();
    for (call, conditions) in cases {
        let rules = rules.entry(call).or_default();
        if !conditions.is_empty() {
            let conditions = conditions.into_iter().map(|(index, test, value)| {
                SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value.into())
            });
            rules.push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
        }
    }
    let filter = SeccompFilter::new(rules, otherwise, matched, env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

fn is(index: u8, value: c_int) -> Condition {
    (index, SeccompCmpOp::Eq, value as u32)
}

fn is_not(index: u8, value: c_int) -> Condition {
    (index, SeccompCmpOp::Ne, value as u32)
}

fn has(index: u8, flags: c_int) -> Condition {
    masked(index, flags, flags)
}

fn masked(index: u8, mask: c_int, value: c_int) -> Condition {
    (index, SeccompCmpOp::MaskedEq(mask as u64), value as u32)
}

#[cfg(test)]
mod tests {
    use std::{fs, io::ErrorKind, os::unix::fs::OpenOptionsExt, process::Command, thread};

    use nix::{errno::Errno, sys::signal::kill, unistd::Pid};

    use super::*;

    /// The filter holds for one thread, and here has no help from Landlock.
    #[test]
    fn the_filter_does_what_an_old_landlock_cannot() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "kept").unwrap();
        let mut other = Command::new("sleep").arg("30").spawn().unwrap();
        let (path, pid) = (file.path().to_owned(), Pid::from_raw(other.id() as i32));
        let attempts = thread::spawn(move || {
            filter(false).unwrap();
            let emptied = fs::OpenOptions::new().read(true).custom_flags(O_TRUNC).open(path);
            (kill(pid, None), kill(Pid::this(), None), emptied.unwrap_err().kind())
        });
        let outcomes = attempts.join();
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!(outcomes.unwrap(), (Err(Errno::EPERM), Ok(()), ErrorKind::PermissionDenied));
        assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
    }
}
