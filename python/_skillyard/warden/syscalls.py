"""Which system calls confined code may make. Any other fails as if the kernel did not have it."""

import errno
import fcntl
import os
import termios

ALLOWED = """
read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup dup2 dup3
creat pipe pipe2 sendfile copy_file_range fsync fdatasync ftruncate fadvise64 flock umask getcwd chdir fchdir
stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64
mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat mknod mknodat
brk munmap mremap mprotect madvise msync mincore membarrier pkey_alloc pkey_free pkey_mprotect
poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
fork vfork execve execveat exit exit_group wait4 waitid arch_prctl set_tid_address set_robust_list rseq
futex futex_waitv sched_yield sched_getaffinity sched_getparam sched_getscheduler getpriority getcpu
sched_get_priority_max sched_get_priority_min restart_syscall
rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep times getrusage getrlimit setrlimit
getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid getgroups capget
setuid setgid setresuid setresgid setreuid setregid uname sysinfo getrandom
recvfrom recvmsg recvmmsg shutdown getsockname getpeername getsockopt setsockopt
landlock_create_ruleset landlock_add_rule landlock_restrict_self
""".split()

# Landlock leaves these alone, or its first versions do, so the warden decides. See answers.py.
ASKED = "kill tkill tgkill setpgid chmod fchmod fchmodat utimensat truncate".split()

# An answer of 0 reports success and does nothing.
ANSWERED = {
    0: "setsid chown fchown lchown fchownat".split(),
    errno.EOPNOTSUPP: """
        fallocate getxattr lgetxattr fgetxattr setxattr lsetxattr fsetxattr listxattr llistxattr flistxattr
        removexattr lremovexattr fremovexattr
    """.split(),
    errno.EACCES: "listen accept accept4".split(),
}

INT = 0xFFFFFFFF
SHARED_ANONYMOUS = 0x21
_NEW_NAMESPACES = 0x7E020000
_FAST_OPEN = 0x20000000
_OPENING = os.O_TRUNC | os.O_ACCMODE
_OPEN_MODES = [os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC]
_TCGETS2 = 0x802C542A

# A call is allowed when its argument of this number, under this mask, has one of these values.
ALLOWED_WITH: dict[str, tuple[int, int, list[int]]] = {
    "open": (1, _OPENING, _OPEN_MODES),
    "openat": (2, _OPENING, _OPEN_MODES),
    "clone": (0, _NEW_NAMESPACES, [0]),
    "mmap": (3, SHARED_ANONYMOUS, [0, 0x01, 0x20]),
    "prlimit64": (0, INT, [0]),
    # Opening a connection while sending would pass by `connect`.
    "sendto": (3, _FAST_OPEN, [0]),
    "sendmsg": (2, _FAST_OPEN, [0]),
    "sendmmsg": (3, _FAST_OPEN, [0]),
    # Streams and packets. A datagram socket could be sent to any path.
    "socketpair": (1, 0xF, [1, 5]),
    # Not those that send signals to other processes, or take leases.
    "fcntl": (
        1,
        INT,
        [*range(8), 36, 37, 38, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETPIPE_SZ],
    ),
    "ioctl": (
        1,
        INT,
        [termios.TCGETS, _TCGETS2, termios.TIOCGWINSZ, termios.TIOCGPGRP]
        + [termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX],
    ),
    # The death signal, the name, reading capabilities, and no new privileges.
    "prctl": (0, INT, [1, 2, 15, 16, 23, 38, 39]),
}
