//! The processor time of a plugin's thread, as the thread that watches it can read it.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

pub struct Clock {
    /// While it is held, the system does not give the thread's identity to another.
    thread: JoinHandle<()>,
    started: (Instant, ProcessTime),
}

impl Clock {
    pub fn of(thread: JoinHandle<()>) -> Self {
        Self { thread, started: (Instant::now(), ProcessTime::now()) }
    }

    /// Where the system does not tell, the thread has used no more than the time that has passed, or the process's.
    pub fn elapsed(&self) -> Duration {
        time_of(&self.thread).unwrap_or_else(|| self.started.0.elapsed().min(self.started.1.elapsed()))
    }
}

#[cfg(any(target_os = "linux", target_os = "freebsd"))]
fn time_of(thread: &JoinHandle<()>) -> Option<Duration> {
    use std::os::unix::thread::JoinHandleExt;

    let (mut clock, mut time) = (0, libc::timespec::default());
    // SAFETY: the thread is neither joined nor detached, and both calls write only to these locals.
    let is_read = unsafe {
        libc::pthread_getcpuclockid(thread.as_pthread_t() as libc::pthread_t, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    // A thread that has ended has no clock, and has sent its result.
    (is_read || thread.is_finished()).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(any(target_os = "linux", target_os = "freebsd")))]
fn time_of(_: &JoinHandle<()>) -> Option<Duration> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::mpsc::channel;

    use cpu_time::ThreadTime;

    use super::*;

    #[test]
    fn the_work_of_other_threads_does_not_count() {
        let (_keep_waiting, receiver) = channel::<()>();
        let clock = Clock::of(std::thread::spawn(move || receiver.recv().unwrap_or_default()));
        let (own, work) = (ThreadTime::now(), Duration::from_millis(200));
        while own.elapsed() < work {}
        assert!(clock.elapsed() < work);
    }
}
