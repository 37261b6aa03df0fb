use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use tempfile::TempDir;

use crate::mask;

#[test]
fn a_large_binary_file_is_scrubbed_and_keeps_its_mode() {
    let (folder, mask) = (TempDir::new().unwrap(), mask(&["swordfish"]));
    let path = folder.path().join("dump");
    // Ten bytes each, so that some lie across the ends of chunks.
    fs::write(&path, b"\xffswordfish".repeat(60_000)).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o555)).unwrap();
    assert!(mask.found_in_file(&path).unwrap());
    assert!(mask.scrub_file(&path).unwrap());
    assert!(fs::read(&path).unwrap() == b"\xff***".repeat(60_000));

    let scrubbed = fs::metadata(&path).unwrap();
    assert_eq!(scrubbed.mode() & 0o777, 0o555);
    assert!(!mask.scrub_file(&path).unwrap());
    assert_eq!(fs::metadata(&path).unwrap().ino(), scrubbed.ino());
}

#[test]
fn a_folder_is_scrubbed_without_touching_what_its_links_lead_to() {
    let (root, mask) = (TempDir::new().unwrap(), mask(&["swordfish"]));
    let at = |path: &str| root.path().join(path);
    for folder in ["outside", "inside/deep", "inside/.git"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    for file in ["outside/key", "inside/deep/notes", "inside/.git/index"] {
        fs::write(at(file), "swordfish").unwrap();
    }
    fs::write(at("inside/clean"), "sword").unwrap();
    symlink(at("outside"), at("inside/folder-link")).unwrap();
    symlink(at("outside/key"), at("inside/file-link")).unwrap();
    fs::hard_link(at("outside/key"), at("inside/hard-link")).unwrap();

    assert_eq!(mask.scrub_folder(&at("inside")).unwrap(), [at("inside/deep/notes"), at("inside/hard-link")]);
    for path in ["inside/file-link", "inside/folder-link", "inside/absent"] {
        assert!(!mask.scrub_file(&at(path)).unwrap() && !mask.found_in_file(&at(path)).unwrap());
        assert!(mask.scrub_folder(&at(path)).unwrap().is_empty());
    }
    assert_eq!(fs::read_to_string(at("outside/key")).unwrap(), "swordfish");
    assert_eq!(fs::read_to_string(at("inside/deep/notes")).unwrap(), "***");
}
