//! A temporary file beside a download, which is removed even if the command is interrupted.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// Every temporary file that has been made. The lock is held while one is made, so that a signal cannot miss it.
static CREATED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn created() -> MutexGuard<'static, Vec<PathBuf>> {
    CREATED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Temporary(NamedTempFile);

impl Temporary {
    /// An ordinary new file in `folder`, or one with the mode and owner of the file that it `replaces`.
    pub fn create(folder: &Path, replaces: Option<&Metadata>) -> io::Result<Self> {
        let mut created = created();
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        {
            if created.is_empty() {
                remove_on_signals()?;
            }
            // It is private until it has the other file's mode.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, if replaces.is_some() { 0o600 } else { 0o666 });
        }
        let file = tempfile::Builder::new().prefix(".rowcall-").make_in(folder, |path| options.open(path))?;
        created.push(file.path().to_owned());
        #[cfg(unix)]
        if let Some(replaced) = replaces {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only a member may choose its group. Otherwise it is the user's own.
            let _ = fchown(file.as_file(), None, Some(replaced.gid()));
            let _ = fchown(file.as_file(), Some(replaced.uid()), None);
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self(file))
    }

    pub fn file(&mut self) -> &mut File {
        self.0.as_file_mut()
    }

    /// Puts it in the place of `target`, in one step.
    pub fn persist(self, target: &Path) -> io::Result<()> {
        Ok(self.0.persist(target).map(drop)?)
    }
}

/// Has Ctrl-C and its like remove the temporary files before they end the process.
#[cfg(unix)]
fn remove_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use std::io::IsTerminal;

    // `nohup` moves standard error off the terminal, and its job must go on ignoring the hang-up.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    let remove = move || {
        for signal in &mut signals {
            let created = created();
            created.iter().for_each(|path| drop(std::fs::remove_file(path)));
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(remove).map(drop)
}
