//! An automation's memory and its versions.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use rota_workspace::Memory;
use tempfile::TempDir;

fn memory() -> (TempDir, Memory) {
    let root = TempDir::new().unwrap();
    let memory = Memory::at(root.path());
    fs::create_dir(memory.folder()).unwrap();
    (root, memory)
}

fn put(memory: &Memory, path: &str, content: impl AsRef<[u8]>) {
    let path = memory.folder().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn paths(memory: &Memory) -> Vec<String> {
    memory.files().unwrap().into_iter().map(|(path, _)| path).collect()
}

#[test]
fn only_a_difference_makes_a_version() {
    let (root, memory) = memory();
    assert_eq!(memory.save("Empty").unwrap(), None);
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    put(&memory, "seen.txt", "one\n");
    memory.save("First").unwrap().unwrap();
    assert_eq!(memory.save("Same").unwrap(), None);
    put(&memory, "seen.txt", "two\n");
    let patch = String::from_utf8(memory.patch(&memory.save("Second").unwrap().unwrap()).unwrap()).unwrap();
    assert!(patch.ends_with("@@ -1 +1 @@\n-one\n+two\n"), "{patch}");
    let messages: Vec<_> = memory.versions().unwrap().into_iter().map(|version| version.message).collect();
    assert_eq!(messages, ["Second", "First"]);
}

#[test]
fn git_files_in_the_folder_change_nothing_of_what_is_saved() {
    let (_root, memory) = memory();
    put(&memory, ".gitignore", "*\n");
    put(&memory, ".gitattributes", "* text\n");
    put(&memory, ".git/config", "");
    put(&memory, "é/notes.txt", "a\r\n");
    memory.save("First").unwrap();
    assert_eq!(paths(&memory), [".gitattributes", ".gitignore", "é/notes.txt"]);
    assert_eq!(memory.read("é/notes.txt").unwrap(), "a\r\n");
}

#[test]
fn a_rollback_restores_files_modes_and_links_and_can_be_undone() {
    let (_root, memory) = memory();
    put(&memory, "bin/check", "true\n");
    let script = memory.folder().join("bin/check");
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    symlink("bin/check", memory.folder().join("link")).unwrap();
    let first = memory.save("First").unwrap().unwrap();
    fs::remove_dir_all(memory.folder()).unwrap();
    put(&memory, "unsaved.txt", "by hand\n");

    memory.restore(&first).unwrap();
    assert_eq!(paths(&memory), ["bin/check", "link"]);
    assert_ne!(fs::metadata(script).unwrap().permissions().mode() & 0o100, 0);
    assert!(memory.folder().join("link").is_symlink());
    memory.restore(&memory.versions().unwrap()[1].id).unwrap();
    assert_eq!(memory.read("unsaved.txt").unwrap(), "by hand\n");
}

#[test]
fn an_edit_stays_inside_the_folder_and_overwrites_nothing_unseen() {
    let (root, memory) = memory();
    let outside = root.path().join("outside.txt");
    fs::write(&outside, "mine").unwrap();
    symlink(root.path(), memory.folder().join("up")).unwrap();
    symlink(&outside, memory.folder().join("link")).unwrap();
    let seen = memory.save("First").unwrap();
    for path in ["", "../outside.txt", "up/outside.txt", outside.to_str().unwrap(), ".git/config"] {
        assert!(memory.write(path, Some("x"), seen.as_ref()).is_err(), "{path}");
    }
    memory.write("link", Some("x"), seen.as_ref()).unwrap();
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
    assert!(memory.write("link", Some("y"), seen.as_ref()).unwrap_err().to_string().contains("has changed"));
    memory.write("other", Some("y"), seen.as_ref()).unwrap();
}

#[test]
fn over_fifty_mebibytes_is_not_saved() {
    let (_root, memory) = memory();
    fs::File::create(memory.folder().join("big")).unwrap().set_len((50 << 20) + 1).unwrap();
    assert!(memory.save("Big").unwrap_err().to_string().contains("over 50 MiB"));
    assert_eq!(memory.versions().unwrap(), []);
}
