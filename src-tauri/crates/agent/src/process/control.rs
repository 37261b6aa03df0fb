//! What the host and a supervisor say over the socket that is the supervisor's standard input.
//!
//! The host sends the child's standard input and output. After that, the end of the stream
//! means "end the tree", whether the host asked or died. The supervisor answers with two lines:
//! the child's process id at the start, and its wait status once the tree is gone.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

/// The first argument that turns a Rota binary into a supervisor.
pub const SUPERVISE: &str = "--rota-supervise";

/// The same, for a supervisor inside a sandbox.
pub const SUPERVISE_CONFINED: &str = "--rota-supervise-confined";
/// The supervisor's status when it cannot start the child, as a shell's would be.
pub const CANNOT_START: i32 = 127;

pub fn send_streams(socket: impl AsFd, descriptors: [BorrowedFd; 2]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut ancillary, SendFlags::empty())?;
    Ok(())
}

pub fn receive_streams(socket: impl AsFd) -> io::Result<[OwnedFd; 2]> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, RecvFlags::empty())?;
    let streams = ancillary.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next().zip(descriptors.next()),
        _ => None,
    });
    let (input, output) = streams.ok_or_else(|| io::Error::other("the host sent no streams"))?;
    // The clones are close-on-exec, so the child holds each only once.
    Ok([input.try_clone()?, output.try_clone()?])
}
