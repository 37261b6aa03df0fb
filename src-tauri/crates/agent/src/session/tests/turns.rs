//! Streaming, permissions, cancelling and a connection that breaks.

use futures::FutureExt;
use serde_json::json;

use super::peer::in_turn;
use crate::{Access, Event, PermissionRequest, Session, Stop, Tokens, ToolStatus, TurnEnd};

async fn end(session: &mut Session) -> TurnEnd {
    match session.next().await {
        Event::Ended(end) => end,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn every_chunk_comes_in_order_before_the_end_even_if_the_agent_then_exits() {
    let (mut session, mut peer, id) = in_turn(Access::Ask).await;
    assert!(session.next().now_or_never().is_none());
    tokio::spawn(async move {
        peer.print("Loaded cached credentials.").await;
        for number in 0..2000 {
            peer.say(&number.to_string()).await;
        }
        let usage = json!({"totalTokens": 30, "inputTokens": 20, "outputTokens": 10});
        peer.send(json!({"id": id, "result": {"stopReason": "end_turn", "usage": usage}})).await;
    });
    for number in 0..2000 {
        assert!(matches!(session.next().await, Event::Text(text) if text == number.to_string()));
    }
    assert_eq!(
        end(&mut session).await,
        TurnEnd { result: Ok(Stop::Finished), tokens: Some(Tokens { input: 20, output: 10, cached: 0 }) }
    );
    session.prompt("again");
    assert!(end(&mut session).await.result.unwrap_err().message.starts_with("plain stopped unexpectedly"));
}

#[tokio::test]
async fn a_permission_is_answered_once_by_kind_and_dropping_it_denies() {
    let (mut session, mut peer, _) = in_turn(Access::Ask).await;
    let answers: [(fn(PermissionRequest), _); 3] =
        [(PermissionRequest::allow, "yes"), (PermissionRequest::deny, "no"), (drop, "no")];
    for (answer, option) in answers {
        peer.ask("make").await;
        let Event::Permission(request) = session.next().await else { panic!() };
        assert_eq!(request.call.command.as_deref(), Some("make"));
        answer(request);
        assert_eq!(peer.chosen_option().await, option);
    }
}

#[tokio::test]
async fn full_access_allows_what_is_still_asked() {
    let (mut session, mut peer, _) = in_turn(Access::Full).await;
    peer.ask("make").await;
    assert!(matches!(session.next().await, Event::Tool(_)));
    assert_eq!(peer.chosen_option().await, "yes");
}

#[tokio::test]
async fn a_command_too_long_to_show_is_refused() {
    let (mut session, mut peer, _) = in_turn(Access::Ask).await;
    peer.ask(&"é".repeat(40_000)).await;
    assert!(matches!(session.next().await, Event::Tool(call) if call.status == ToolStatus::Failed));
    assert_eq!(peer.chosen_option().await, "no");
}

#[tokio::test]
async fn requests_that_rota_does_not_serve_are_answered() {
    let (_session, mut peer, _) = in_turn(Access::Ask).await;
    peer.send(json!({"id": 1, "method": "fs/write_text_file", "params": {"sessionId": "s"}})).await;
    assert_eq!(peer.read().await.unwrap()["error"]["code"], -32601);
}

#[tokio::test]
async fn closing_cancels_the_turn_and_its_open_request_then_hangs_up() {
    let (mut session, mut peer, id) = in_turn(Access::Ask).await;
    peer.ask("make").await;
    let _held = session.next().await;
    tokio::join!(session.close(), async {
        peer.expect("session/cancel").await;
        assert_eq!(peer.read().await.unwrap()["result"]["outcome"]["outcome"], "cancelled");
        peer.send(json!({"id": id, "result": {"stopReason": "cancelled"}})).await;
        assert_eq!(peer.read().await, None);
    });
}

#[tokio::test]
async fn garbage_ends_the_turn_with_what_was_printed() {
    for (garbage, fault) in
        [(r#"{"jsonrpc":"2.0","id"#.into(), "broken protocol"), ("junk\n".repeat(300), "not the Agent")]
    {
        let (mut session, mut peer, _) = in_turn(Access::Ask).await;
        peer.print(&garbage).await;
        let message = end(&mut session).await.result.unwrap_err().message;
        assert!(message.contains(fault) && message.contains(&garbage[..4]), "{message}");
    }
}
