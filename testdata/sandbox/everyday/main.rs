use std::{fs, io};

fn main() -> io::Result<()> {
    fs::create_dir("/tmp/own")?;
    fs::write("/tmp/own/a", fs::read("/dev/stdin")?)?;
    fs::copy(fs::canonicalize("/tmp/own/a")?, "/dev/shm/b")?;
    fs::remove_dir_all("/tmp/own")?;
    assert!(fs::metadata("/dev/shm/b")?.len() > 0);
    print!("{}", std::thread::spawn(|| fs::read_to_string("/dev/shm/b")).join().unwrap()?);
    Ok(())
}
