//! Counts who is using the server, so that a command can leave without cutting anyone off.

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Gate(watch::Sender<State>);

#[derive(Default)]
struct State {
    inside: usize,
    ever_admitted: u64,
    closed: bool,
}

/// One user, for as long as it lives.
pub struct Pass(Gate);

/// A moment at which nobody was inside.
pub struct Vacancy(u64);

impl Gate {
    pub fn admit(&self) -> Option<Pass> {
        let admitted = self.0.send_if_modified(|state| {
            if !state.closed {
                state.inside += 1;
                state.ever_admitted += 1;
            }
            !state.closed
        });
        admitted.then(|| Pass(self.clone()))
    }

    pub async fn vacancy(&self) -> Vacancy {
        let mut changes = self.0.subscribe();
        let state = changes.wait_for(|state| state.inside == 0).await.expect("the gate holds the sender");
        Vacancy(state.ever_admitted)
    }

    /// Closes, unless someone has come since.
    pub fn close_if_still(&self, vacancy: Vacancy) -> bool {
        self.0.send_if_modified(|state| {
            state.closed |= state.ever_admitted == vacancy.0;
            state.closed
        })
    }

    pub fn close(&self) {
        self.0.send_modify(|state| state.closed = true);
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.0.0.send_modify(|state| state.inside -= 1);
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_user_keeps_the_gate_from_being_vacant() {
        let gate = Gate::default();
        let pass = gate.admit();
        assert!(gate.vacancy().now_or_never().is_none());
        drop(pass);
        assert!(gate.vacancy().now_or_never().is_some());
    }

    #[tokio::test]
    async fn a_user_who_came_and_went_since_the_vacancy_keeps_it_open() {
        let gate = Gate::default();
        let vacancy = gate.vacancy().await;
        drop(gate.admit());
        assert!(!gate.close_if_still(vacancy));
        assert!(gate.close_if_still(gate.vacancy().await));
        assert!(gate.admit().is_none());
    }
}
