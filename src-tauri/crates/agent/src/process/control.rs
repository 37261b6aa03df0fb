//! What the host and a supervisor say over the socket that is the supervisor's standard input.
//!
//! The host sends one descriptor, the child's standard input. After that, the end of the stream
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

pub fn send_input(socket: impl AsFd, input: BorrowedFd) -> io::Result<()> {
    let descriptors = [input];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&descriptors));
    sendmsg(socket, &[IoSlice::new(&[0])], &mut ancillary, SendFlags::empty())?;
    Ok(())
}

pub fn receive_input(socket: impl AsFd) -> io::Result<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, RecvFlags::empty())?;
    let input = ancillary.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
        _ => None,
    });
    // The clone is close-on-exec, so the child holds its input only once.
    input.ok_or_else(|| io::Error::other("the host sent no input"))?.try_clone()
}
